import shutil

import pytest
import torch
import transformers

from phraselight.errors import ModelError, UsageError
from phraselight.runtime import devices, pretrained
from tests.tiny_text_models import tiny_bert


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return tiny_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    monkeypatch.setattr("phraselight.runtime.hub._download", lambda *_: None)


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "bert")


def encoder(folder):
    return pretrained.load_model(transformers.AutoModel, str(folder), optional=("pooler",))


@pytest.mark.parametrize(("on_disk", "calls"), [(True, [True]), (False, [True, True, False])])
def test_the_network_is_tried_only_for_a_model_that_is_not_on_disk(on_disk, calls):
    made = []

    def loader(name, local_files_only=False):
        made.append(local_files_only)
        if local_files_only and not on_disk:
            raise OSError
        return name

    assert pretrained.load(loader, "some/model") == "some/model"
    assert made == calls


def test_a_model_that_cannot_be_had_says_how_to_use_a_folder():
    def offline(name, **_):
        raise ConnectionError("no route\nand many more lines")

    with pytest.raises(ModelError, match=r"some/model \(no route\).*give its folder"):
        pretrained.load(offline, "some/model")
    with pytest.raises(ModelError, match=r"there is no model folder \./gone"):
        pretrained.load(offline, "./gone")


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_a_folder_that_is_cut_short_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-40])
    with pytest.raises(ModelError, match="bert is damaged, cut short"):
        encoder(folder)


def test_a_tokenizer_without_its_vocabulary_is_refused(folder):
    (folder / "tokenizer.json").unlink()
    with pytest.raises(ModelError, match="damaged"):
        pretrained.load_tokenizer(str(folder))


def test_missing_weights_are_an_error_unless_optional_and_then_seeded(folder, capfd):
    with pytest.raises(ModelError, match="no weights for pooler"):
        pretrained.load_model(transformers.AutoModel, str(folder))
    first = encoder(folder).pooler.dense.weight
    torch.rand(3)
    assert torch.equal(first, encoder(folder).pooler.dense.weight)
    assert capfd.readouterr() == ("", "")


def test_code_in_a_model_folder_is_never_run(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()")
    classes = '{"AutoConfig": "own.Config", "AutoModel": "own.Model"}'
    (folder / "config.json").write_text(f'{{"model_type": "own", "auto_map": {classes}}}')
    with pytest.raises(ModelError):
        encoder(folder)
    assert not (folder / "ran").exists()


@pytest.mark.parametrize("name", ["AMD EPYC", "Intel Xeon"])
def test_readying_a_model_for_inference_keeps_its_answers(folder, name, monkeypatch):
    monkeypatch.setattr(devices, "_processor", lambda: {"cpu_name": name})
    ids = torch.arange(5, 25).reshape(2, 10)
    quick = devices.for_inference(encoder(folder), torch.device("cpu"))
    torch.testing.assert_close(quick(ids)[0], encoder(folder)(ids)[0])


@pytest.mark.parametrize(
    ("name", "message"), [("gpu", "unknown"), ("cuda:x", "unknown"), ("cuda:99", "has no cuda:99")]
)
def test_a_device_that_is_not_there_is_refused(name, message):
    with pytest.raises(UsageError, match=message):
        devices.choose_device(name)
