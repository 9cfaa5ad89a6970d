import json
import shutil
from pathlib import Path

import pytest

from phraselight import Emphasizer, errors
from phraselight.emphasis.scorer import BUNDLED
from phraselight.errors import MissingExtraError, ModelError

STORED = Path(__file__).parents[1] / "stored" / "emphasis"
FILES = sorted(path.relative_to(STORED).as_posix() for path in STORED.glob("*/*"))


@pytest.fixture(autouse=True)
def copies(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "models"))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("share", [None, 0, 0.5])
def test_a_missing_or_cut_short_file_is_named(name, share):
    path = Path(name)
    content = path.read_bytes()
    path.unlink()
    if share is not None:
        path.write_bytes(content[: int(share * len(content))])
    with pytest.raises(ModelError, match=path.name):
        Emphasizer(path.parent)


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("transformer", {"format": 5}, "format 5, newer.*Upgrade"),
        ("transformer", {"kind": "forest"}, "unknown kind"),
        ("transformer", {"window": "wide"}, "model.json is damaged"),
        ("transformer", {"window": 0}, "model.json is damaged"),
        ("bilstm", {"features": [{"color": 1}]}, "model.json is damaged"),
        ("bilstm", {"features": []}, "model.json is damaged"),
        ("bilstm", {"layer_size": 10}, "weights.safetensors is damaged"),
    ],
)
def test_a_manifest_that_this_release_cannot_follow_is_refused(kind, change, message):
    manifest = Path(kind, "model.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(ModelError, match=message):
        Emphasizer(kind)


def test_files_of_two_models_mixed_up_are_an_error():
    shutil.copy(BUNDLED / "tokenizer.json", "transformer")
    with pytest.raises(ModelError, match="Copy the model's folder again"):
        Emphasizer("transformer").emphasize("Never stop learning")


def test_a_folder_that_is_not_there_is_named():
    with pytest.raises(ModelError, match="there is no folder nowhere"):
        Emphasizer(["transformer", "nowhere"])


def test_only_the_papers_models_need_the_extra(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda _: None)
    assert Emphasizer("transformer").emphasize("Keep 12 lamps").spans
    with pytest.raises(MissingExtraError, match=r"phraselight\[models\]"):
        Emphasizer("crf")
