"""Downloads, through the real libraries, from a hub on loopback."""

import logging
import shutil

import numpy as np
import pytest

from phraselight import embed, progress
from phraselight.errors import ModelError
from phraselight.runtime import hub
from tests.runtime.local_hub import NAME, serving

PHRASES = ["quiet garden", "the sea", "bright lamps in your garden " * 3]


@pytest.fixture
def served(tmp_path, monkeypatch):
    (tmp_path / "model").mkdir()
    with serving(tmp_path / "model", tmp_path / "hub", monkeypatch) as server:
        yield server


def put(served, files):
    for name, content in files.items():
        (served.folder / name).parent.mkdir(exist_ok=True)
        (served.folder / name).write_bytes(content)


def test_a_download_is_announced_shows_progress_and_happens_once(served, caplog, capfd):
    put(served, {"config.json": b"{}", "vocab.txt": b"a", "model.safetensors": bytes(25_000_000)})
    steps = []
    with (
        caplog.at_level(logging.INFO, "phraselight"),
        progress.listening(lambda _, done, total: steps.append((done, total))),
    ):
        folder = hub.model_folder(NAME)
    assert f"Downloading {NAME} (25 MB)" in caplog.text
    assert steps[-1] == (26, 26)
    assert any(5 < done < 25 for done, _ in steps)
    assert capfd.readouterr() == ("", "")
    asked = len(served.agents)
    assert hub.model_folder(NAME) == folder
    assert len(served.agents) == asked


@pytest.mark.parametrize("best", ["model.safetensors", "pytorch_model.bin"])
def test_one_copy_of_the_weights_is_fetched_and_last(served, best):
    others = ["pytorch_model.bin", "tf_model.h5", "onnx/model.onnx", "onnx/config.json"]
    put(served, {name: name.encode() for name in [best, *others]})
    put(served, {"config.json": b"{}", "tokenizer.json": bytes(999)})
    hub.model_folder(NAME)
    assert served.sent == ["config.json", "tokenizer.json", best]


def test_a_failed_download_is_an_error_and_the_next_run_finishes_it(served):
    put(served, {"config.json": b"{}", "vocab.txt": b"a", "model.safetensors": b"weights"})
    served.failing = {"vocab.txt"}
    with pytest.raises(ModelError, match=f"download of {NAME} is unfinished: vocab.txt"):
        hub.model_folder(NAME)
    served.failing = set()
    assert len(list(hub.model_folder(NAME).iterdir())) == 3


def test_a_download_that_was_cut_off_is_called_that_with_no_network(served, monkeypatch):
    parts = [f"model-0000{n}-of-00002.safetensors" for n in (1, 2)]
    put(served, {"config.json": b"{}", parts[0]: b"first part", parts[1]: b"last"})
    served.failing = {parts[1]}
    for offline in (False, True):
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", offline)
        with pytest.raises(ModelError, match=f"is unfinished: {parts[1]} did not come"):
            hub.model_folder(NAME)


def test_loading_a_model_fetches_no_kernels(tiny):
    import transformers

    from phraselight.runtime.pretrained import load_model

    assert not load_model(transformers.AutoModel, tiny("bert"), optional=("pooler",)).use_kernels


def test_a_model_that_is_not_there_is_named(served):
    with pytest.raises(ModelError, match="cannot get the model someone/else"):
        hub.model_folder("someone/else")
    with pytest.raises(ModelError, match=r"it has no config\.json"):
        hub.model_folder(NAME)


def test_a_hub_model_gives_its_folders_vectors(served, tiny):
    shutil.copytree(tiny("bert"), served.folder, dirs_exist_ok=True)
    expected = embed(PHRASES, by=f"topic={tiny('bert')}")
    np.testing.assert_array_equal(embed(PHRASES, by=f"topic={NAME}"), expected)


@pytest.fixture
def sentence_model(served, tiny):
    """It has everything that a plain mean would miss."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Transformer

    trunk = Transformer(tiny("bert"), max_seq_length=8)
    width = trunk.model.config.hidden_size
    parts = [trunk, Pooling(width, "cls"), Dense(width, 5)]
    model = SentenceTransformer(modules=parts, prompts={"q": "the "}, default_prompt_name="q")
    model.save(str(served.folder), create_model_card=False)
    return model


def test_a_sentence_model_keeps_its_pooling_dense_layer_length_and_prompt(served, sentence_model):
    expected = sentence_model.encode(PHRASES, normalize_embeddings=True)
    for name in (NAME, served.folder):
        np.testing.assert_allclose(embed(PHRASES, by=f"topic={name}"), expected, atol=1e-5)


def test_a_mirrors_bare_404_is_an_absent_file_and_is_remembered(served, sentence_model):
    (served.folder / "config_sentence_transformers.json").unlink()
    served.explains = False
    expected = embed(PHRASES, by=f"topic={served.folder}")
    np.testing.assert_allclose(embed(PHRASES, by=f"topic={NAME}"), expected, atol=1e-5)
    served.agents.clear()
    embed(["another lamp"], by=f"topic={NAME}")
    assert served.agents == []
    with pytest.raises(ModelError, match="cannot get the model someone/else"):
        embed(PHRASES, by="topic=someone/else")


@pytest.mark.parametrize(
    "file", ["1_Pooling/config.json", "modules.json", "config_sentence_transformers.json"]
)
def test_settings_that_fail_to_come_are_not_taken_for_absent(served, sentence_model, file):
    served.failing = {file}
    with pytest.raises(ModelError, match=r"cannot get the model|is unfinished"):
        embed(PHRASES, by=f"topic={NAME}")
    served.failing = set()
    expected = sentence_model.encode(PHRASES, normalize_embeddings=True)
    np.testing.assert_allclose(embed(PHRASES, by=f"topic={NAME}"), expected, atol=1e-5)


@pytest.mark.parametrize("half", [True, False])
def test_a_generator_fetches_only_the_precision_that_will_run(served, tiny, half):
    import diffusers
    import torch

    from phraselight.pictures.diffusion import load_pipeline

    pipeline = diffusers.DiffusionPipeline.from_pretrained(tiny("generator"))
    pipeline.save_pretrained(served.folder)
    pipeline.to(torch.float16).save_pretrained(served.folder, variant="fp16")
    put(served, {"whole.safetensors": b"x", "spare_vae/model.safetensors": b"y"})
    assert (load_pipeline(NAME, half=half).dtype == torch.float16) == half
    weights = [name for name in served.sent if name.endswith(".safetensors")]
    assert [".fp16" in name for name in weights] == [half] * 3
