"""Rebuilding a bundled encoder, from tiny models."""

import json

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

from phraselight.phrases.views.encoders.bundled import VOCABULARY, BundledEncoder
from phraselight.phrases.views.encoders.encoder import WORD, Encoded, Fills, Text
from phraselight.research.encoder import head
from phraselight.research.encoder.export import export
from phraselight.research.encoder.network import PhraseNetwork
from phraselight.research.encoder.vocabulary import (
    choose_pieces,
    original,
    rounded,
    trimmed,
    write_vocabulary,
)
from phraselight.runtime.vocabulary import load_vocabulary


def units(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def test_a_rebuilt_encoder_gives_its_models_topic_and_what_its_head_was_taught(
    tiny, tmp_path, monkeypatch
):
    monkeypatch.setattr(head, "EPOCHS", 60)
    base, folder = str(tmp_path / "base"), tmp_path / "encoder"
    torch.manual_seed(0)
    model = transformers.AutoModel.from_config(
        transformers.AutoConfig.from_pretrained(tiny("bert"), num_hidden_layers=6)
    ).eval()
    model.save_pretrained(base)
    transformers.AutoTokenizer.from_pretrained(tiny("bert")).save_pretrained(base)
    tokenizer, table = original(base)
    write_vocabulary(tokenizer, rounded(table), folder / VOCABULARY, base)
    vocabulary = load_vocabulary(folder / VOCABULARY)
    phrases = ["quiet garden", "the sea", "bright lamps in your garden"]
    words = np.array([np.roll(list("abcdefghijkl"), row)[:10] for row in range(3)], WORD)
    shares = np.tile(0.5 ** np.arange(1, 11, dtype=np.float32), (3, 1))
    network = PhraseNetwork(base)
    taught = Encoded(np.eye(3, 200, dtype=np.float32), Fills(words, shares))
    known = head.add_head(network, vocabulary, phrases, taught)
    export(network, vocabulary, phrases, folder, {"words": known})

    found = BundledEncoder(folder).encode([Text("", phrase, "") for phrase in phrases])
    for phrase, topic in zip(phrases, found.vectors, strict=True):
        ids = torch.tensor([vocabulary.tokenizer.encode(phrase).ids])
        assert units(topic) @ units(model(ids)[0][0].mean(0).detach().numpy()) > 0.98
    np.testing.assert_allclose(units(found.kinds) @ units(found.kinds).T, np.eye(3), atol=0.2)
    assert found.fills.words[:, 0].tolist() == words[:, 0].tolist()


def test_trimming_keeps_every_character_so_a_dropped_word_is_spelt_out():
    pieces = [("<unk>", 0.0), *((letter, -9.0) for letter in "ceast"), ("sea", -8.0), ("cat", -8.0)]
    tokenizer = Tokenizer(models.Unigram(pieces, 0))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    kept = choose_pieces(pieces, np.array([0.0] * 6 + [1, 0]), 7)
    assert trimmed(json.loads(tokenizer.to_str()), kept).encode("sea cat").tokens == ["sea", *"cat"]
