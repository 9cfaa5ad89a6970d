import shutil
from pathlib import Path

from phraselight.runtime.revision import lasting_name, revision


def test_a_folders_revision_follows_its_content_and_not_its_place(tmp_path):
    (folder := tmp_path / "model" / "part").mkdir(parents=True)
    (folder / "weights").write_text("one")
    first = revision(folder.parent)
    (folder / ".DS_Store").write_text("hidden")
    assert revision(shutil.copytree(folder.parent, tmp_path / "copy")) == first
    (folder / "weights").write_text("three")
    second = revision(folder.parent)
    (folder / "weights").rename(folder / "renamed")
    assert len({first, second, revision(folder.parent)}) == 3


def test_a_hub_models_revision_is_its_commit_on_disk(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert revision("some/model") == revision("not a / hub id") == ""
    stored, commit = tmp_path / "models--some--model", "c" * 40
    for name, content in {"refs/main": commit, f"snapshots/{commit}/config.json": "{}"}.items():
        (stored / name).parent.mkdir(parents=True)
        (stored / name).write_text(content)
    assert revision("some/model") == commit


def test_a_local_name_becomes_absolute_and_a_hub_id_stays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    assert lasting_name("mine") == str(tmp_path.resolve() / "mine")
    assert lasting_name("some/model") == "some/model"
