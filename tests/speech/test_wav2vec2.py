"""Our graph, against the reference implementation with random weights."""

import json

import numpy as np
import pytest

from phraselight.errors import ModelError
from phraselight.speech.models.aligner import Aligner


@pytest.mark.parametrize("is_large", [False, True])
def test_the_graph_agrees_with_transformers(tmp_path, is_large):
    import torch
    from transformers import Wav2Vec2Config, Wav2Vec2ForCTC

    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "vocab_size": 6}
    config = Wav2Vec2Config(
        conv_dim=[16] * 7,
        intermediate_size=48,
        conv_bias=is_large,
        do_stable_layer_norm=is_large,
        feat_extract_norm="layer" if is_large else "group",
        **sizes,
    )
    torch.manual_seed(0)
    model = Wav2Vec2ForCTC(config).eval().requires_grad_(False)
    for parameter in model.parameters():
        parameter += 0.1 * torch.randn_like(parameter)
    model.save_pretrained(tmp_path)
    (tmp_path / "vocab.json").write_text(json.dumps({c: n for n, c in enumerate("_|abcd")}))
    samples = np.random.default_rng(0).normal(size=16_000).astype(np.float32)
    expected = model(torch.tensor(np.pad(samples, (0, 80)))[None]).logits[0].log_softmax(-1).numpy()
    found = Aligner.load(str(tmp_path)).log_probs(samples)
    assert found.shape == (50, 6)
    assert np.abs(found - expected).mean() < 0.1 * expected.std(axis=0).mean()


@pytest.mark.parametrize(
    ("architecture", "message"), [("BertModel", "cannot align"), ("Wav2Vec2ForCTC", "damaged")]
)
def test_a_wrong_or_damaged_model_is_named(tmp_path, architecture, message):
    (tmp_path / "config.json").write_text(json.dumps({"architectures": [architecture]}))
    (tmp_path / "model.safetensors").write_text("cut")
    with pytest.raises(ModelError, match=message):
        Aligner.load(str(tmp_path))
