"""The frozen descriptions of a token that the paper's models join."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from phraselight.emphasis.elbert.elmo import Elmo
from phraselight.emphasis.elbert.glove import read_glove
from phraselight.emphasis.elbert.tags import UNIVERSAL_TAGS, tag
from phraselight.emphasis.pieces import PieceEncoder, window_batches
from phraselight.emphasis.tokens import Texts, plain
from phraselight.errors import ModelError
from phraselight.runtime import devices, hub, pretrained
from phraselight.runtime.cache import Array, cached
from phraselight.runtime.revision import revision


class Source(Protocol):
    """Describes each token as `layers` rows of `width` numbers."""

    layers: int
    width: int

    def encode(self, texts: Texts) -> list[Array]: ...


@dataclass(frozen=True)
class Feature:
    """A feature as a saved model records it. `kind` is word, sentence, pos, elmo or glove."""

    kind: str
    model: str = ""
    revision: str = ""

    @property
    def source(self) -> Source:
        kind = "word" if self.kind == "sentence" else self.kind
        return _open(kind, self.model, self.revision)

    def encode(self, texts: Texts, *, keep: bool = False) -> list[Array]:
        """Tokens by layers by width, for each text. `keep` goes through the cache."""
        source = self.source
        if keep and self.kind in ("word", "sentence", "elmo"):
            arrays = self._through_cache(source, texts)
        else:
            arrays = source.encode(texts)
        if self.kind == "sentence":
            return [np.repeat(array[-1:], len(array) - 1, axis=0) for array in arrays]
        return [array[:-1] for array in arrays] if self.kind == "word" else arrays

    def _through_cache(self, source: Source, texts: Texts) -> list[Array]:
        def compute(chunks: Texts) -> Iterator[list[Array]]:
            return (source.encode([json.loads(item) for item in chunk]) for chunk in chunks)

        identity = {"job": "frozen features", "model": self.model, "revision": self.revision}
        items = [json.dumps(list(tokens)) for tokens in texts]
        found = dict(cached(identity, items, compute, label="Computing features", chunk=256))
        return [found[i].reshape(-1, source.layers, source.width) for i in range(len(texts))]


def current_feature(kind: str, model: str) -> Feature:
    """The feature for the version of `model` that is here now, fetching it if need be."""
    if kind in ("word", "sentence"):
        return Feature(kind, model, hub.fetched_revision(model))
    return Feature(kind, model, revision(model) if model else "")


@lru_cache(maxsize=6)
def _open(kind: str, model: str, wanted: str) -> Source:
    """Shared, so that an ensemble's members hold one copy of BERT between them."""
    if kind == "pos":
        return _Tags()
    kinds: dict[str, Callable[[str], Source]] = {"word": _Encoder, "elmo": Elmo, "glove": _Glove}
    source = kinds[kind](model)
    if wanted != revision(model):
        raise ModelError(
            f"{model} has changed since this model was trained on its features. "
            "Restore that version, or train again."
        )
    return source


class _Encoder:
    """The second-last layer, as BERT-as-Service pools it: a row per token, then the sentence's."""

    layers = 1

    def __init__(self, name: str) -> None:
        model = pretrained.load_model(transformers.AutoModel, name, optional=("pooler",))
        self._model = devices.for_inference(model, devices.choose_device(None))
        tokenizer = pretrained.load_tokenizer(name).backend_tokenizer
        self._pieces = PieceEncoder(tokenizer, pretrained.longest_input(model.config))
        self.width: int = model.config.hidden_size

    @torch.no_grad()
    def encode(self, texts: Texts) -> list[Array]:
        results = [np.zeros((len(text) + 1, 1, self.width), np.float32) for text in texts]
        for rows, windows in window_batches(self._pieces, texts, 1024):
            each = [torch.tensor(window.ids, device=self._model.device) for window in windows]
            ids = pad_sequence(each, batch_first=True)
            mask = pad_sequence([torch.ones_like(row) for row in each], batch_first=True)
            output = self._model(ids, mask, output_hidden_states=True).hidden_states[-2]
            for row, window, padded in zip(rows, windows, output.cpu().numpy(), strict=True):
                states, kept = padded[: len(window.ids)], window.kept
                results[row][window.first :][kept, 0] = window.token_means(states)[kept]
                results[row][-1, 0] += states.mean(0) * (kept.stop - kept.start) / len(texts[row])
        return results


class _Tags:
    layers = 1
    width = len(UNIVERSAL_TAGS)

    def encode(self, texts: Texts) -> list[Array]:
        one_hot = np.eye(self.width, dtype=np.float32)[:, None]
        return [one_hot[[UNIVERSAL_TAGS.index(name) for name in tag(text)]] for text in texts]


class _Glove:
    layers = 1

    def __init__(self, path: str) -> None:
        self._vectors = read_glove(Path(path))
        self.width = len(next(iter(self._vectors.values())))

    def encode(self, texts: Texts) -> list[Array]:
        return [np.stack([self._vector(plain(token)) for token in text])[:, None] for text in texts]

    def _vector(self, token: str) -> Array:
        unknown = np.zeros(self.width, np.float32)
        return self._vectors.get(token, self._vectors.get(token.lower(), unknown))
