from pathlib import Path

import numpy as np
import onnx
import pytest
import torch

from phraselight.emphasis.scorer import load_scorer
from phraselight.errors import ModelError
from phraselight.training.export import export, restore
from phraselight.training.finetune import from_base
from phraselight.training.network import predict
from phraselight.training.pruning import prune
from phraselight.training.quantise import calibrated_ranges
from tests import tiny_text_models

FAMILIES = ["bert", "roberta", "mpnet", "distilbert"]
TEXTS = [
    ["Sea"],
    ["Never", "stop", "learning", "."],
    ["We", "do", "n't", "keep", "12", "unheard-of", "lamps", ","] * 15,
]


def network_of(family, folder):
    # The usual small weights would give every token almost the same score.
    base = getattr(tiny_text_models, f"tiny_{family}")(folder / "base", initializer_range=0.2)
    network, pieces = from_base(str(base), seed=0)
    torch.nn.init.normal_(network.case.weight, std=0.2)
    torch.nn.init.normal_(network.length, std=0.2)
    torch.nn.init.normal_(network.link.weight, std=0.3)
    return network.eval(), pieces


def flat(network, pieces):
    return np.concatenate(predict(network, pieces, TEXTS))


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict, raising=False)


@pytest.mark.parametrize(
    ("family", "options", "tolerance"),
    [
        *((family, {"int8": False}, 1e-5) for family in FAMILIES),
        *((family, {"sample": TEXTS}, 0.03) for family in FAMILIES),
        ("bert", {}, 0.03),
    ],
)
def test_a_saved_model_scores_and_restores_as_the_network_did(family, options, tolerance, tmp_path):
    network, pieces = network_of(family, tmp_path)
    expected = flat(network, pieces)
    assert expected.std() > 0.04
    export(network, pieces, tmp_path / "model", {}, **options)

    scorer = load_scorer(tmp_path / "model")
    saved = np.concatenate(scorer.score(TEXTS))
    assert saved == pytest.approx(expected, abs=tolerance)
    assert flat(*restore(tmp_path / "model")) == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize("sample", [(), TEXTS], ids=["own scales", "fixed scales"])
def test_int8_scores_do_not_depend_on_the_batch(sample, tmp_path):
    export(*network_of("bert", tmp_path), tmp_path / "model", {}, sample=sample)
    scorer = load_scorer(tmp_path / "model")
    texts = [[word, *TEXTS[1]] for word in ("a", "I", "1", ",", "?", "x") * 3]
    alone = [scorer.score([text])[0].tolist() for text in texts]
    assert len({tuple(scores) for scores in alone}) > 2
    assert [scores.tolist() for scores in scorer.score(texts)] == alone


def test_links_are_saved_and_restored(tmp_path):
    network, pieces = network_of("bert", tmp_path)
    export(network, pieces, tmp_path / "model", {}, int8=False)
    (saved,) = load_scorer(tmp_path / "model").predict(TEXTS[1:2])
    assert saved.links.std() > 0.01
    for one in (network, restore(tmp_path / "model")[0]):
        logits, _ = one.token_logits(list(pieces.windows(TEXTS[1])))
        assert logits[0, :, 1].sigmoid().tolist() == pytest.approx(saved.links, abs=1e-5)


def test_an_input_with_rare_huge_values_gets_no_fixed_scale(tmp_path):
    network, pieces = network_of("bert", tmp_path)
    layer = "encoder.encoder.layer.0.attention.self.query.weight.T"
    assert layer in calibrated_ranges(network, lambda: flat(network, pieces))

    def swell_the_first_piece(_module, _inputs, output):
        output[:, 0] *= 50

    network.encoder.embeddings.register_forward_hook(swell_the_first_piece)
    assert layer not in calibrated_ranges(network, lambda: flat(network, pieces))


@pytest.mark.parametrize("family", FAMILIES)
def test_a_pruned_model_is_smaller_and_saves_and_restores(family, tmp_path):
    network, pieces = network_of(family, tmp_path)
    size = sum(parameter.numel() for parameter in network.parameters())
    prune(network, pieces, TEXTS, 0.5)
    export(network, pieces, tmp_path / "model", {}, int8=False)
    restored, _ = restore(tmp_path / "model")
    assert sum(parameter.numel() for parameter in restored.parameters()) < size
    assert flat(restored, pieces) == pytest.approx(flat(network, pieces), abs=1e-5)


def test_pruning_loses_nothing_when_neurons_repeat_each_other(tmp_path):
    network, pieces = network_of("bert", tmp_path)
    with torch.no_grad():
        for layer in network.encoder.encoder.layer:
            dense = layer.intermediate.dense
            dense.weight[1::2], dense.bias[1::2] = dense.weight[::2], dense.bias[::2]
    expected = flat(network, pieces)
    prune(network, pieces, TEXTS, 0.5)
    assert flat(network, pieces) == pytest.approx(expected, abs=0.01)
    prune(network, pieces, TEXTS, 0.9)
    assert flat(network, pieces) != pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("name", ["transformer", "pruned", "format-2", "format-4"])
def test_a_model_of_any_format_is_restored_as_it_scores(name):
    folder = Path(__file__).parents[1] / "stored" / "emphasis" / name
    saved = np.concatenate(load_scorer(folder).score(TEXTS))
    assert flat(*restore(folder)) == pytest.approx(saved, abs=0.03)


def test_attention_is_saved_as_one_operator(teacher):
    kinds = {node.op_type for node in onnx.load(teacher / "model.onnx").graph.node}
    assert "MultiHeadAttention" in kinds and "Softmax" not in kinds


def test_a_saved_model_names_no_source_file(teacher):
    assert b".py" not in (teacher / "model.onnx").read_bytes()


def test_restoring_a_graph_that_is_cut_short_says_so(teacher, tmp_path):
    for path in teacher.iterdir():
        content = path.read_bytes()
        (tmp_path / path.name).write_bytes(content[:5000] if path.suffix == ".onnx" else content)
    with pytest.raises(ModelError, match=r"model\.onnx is damaged or cut short"):
        restore(tmp_path)
