"""The store is private, survives crashes and other runs, and keeps nothing that was deleted."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from phraselight.app import store
from tests.app.conftest import App

TEXT = " ".join(f"word{n}" for n in range(40))


def stress(app, work, word):
    return app.act(work, "stress", words=[word], stressed=True)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_a_store_that_others_could_read_is_closed_to_them(app, tmp_path):
    folders = [tmp_path / "store", *(tmp_path / "store").iterdir()]
    for folder in folders:
        folder.chmod(0o755)
    app.start()
    assert {folder.stat().st_mode & 0o777 for folder in folders} == {0o700}


def test_the_copy_and_the_record_are_on_disk_before_they_get_their_names(app, monkeypatch):
    synced, sync = [], os.fsync
    monkeypatch.setattr(
        os, "fsync", lambda file: (synced.append(os.fstat(file).st_ino), sync(file))
    )
    work = app.add("a.txt", TEXT)
    app.act(work, "open")
    files = list((store.store_folder() / "works" / work).iterdir())
    assert len(files) == 2 and {file.stat().st_ino for file in files} <= set(synced)


def test_two_apps_on_one_store_keep_every_edit_that_they_acknowledged(app):
    work, other = app.add("a.txt", TEXT), App()
    app.act(work, "open")
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda n: stress((app, other)[n % 2], work, n), range(40)))
    other.stop()
    assert sorted(reply["revision"] for reply in replies) == list(range(2, 42))
    assert app.act(work, "open")["state"]["marks"] == "+" * 40


@pytest.mark.parametrize("content", [b"", b'{"format": 2, "name": "a.t', b'{"format": 2}', None])
def test_a_damaged_record_is_listed_left_alone_and_can_be_deleted(app, content, tmp_path):
    work = app.add("a.txt", TEXT)
    app.act(work, "open")
    record = tmp_path / "store/works" / work / "work.json"
    record.unlink() if content is None else record.write_bytes(content)
    assert work in app.act(work, "open")["error"]
    app.start()
    (listed,) = app.call("GET", "works")
    assert listed["id"] == work and "work.json" in listed["problem"]
    assert content is None or record.read_bytes() == content
    app.call("DELETE", f"works/{work}")
    assert app.call("GET", "works") == []


def test_a_record_with_a_damaged_step_says_so(app, tmp_path):
    work = app.add("a.txt", TEXT)
    app.act(work, "open")
    record = tmp_path / "store/works" / work / "work.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"steps": [{"type": "?"}]}))
    app.start()
    assert "work.json is damaged" in app.act(work, "open")["error"]


def test_what_a_killed_run_left_is_cleared_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASELIGHT_WORK", str(tmp_path))
    killed = """if True:
        import os
        from phraselight.app.store import Store, store_folder

        def cut_off():
            yield b"half"
            os._exit(0)

        store = Store(store_folder())
        store.attach(store.add("whole.txt", [b"All of it"], "words"), "photo.png", [b"unused"])
        store.add("half.txt", cut_off(), "words")
    """
    subprocess.run([sys.executable, "-c", killed], check=True)
    assert len(list(tmp_path.glob("works/*/*.txt"))) == 2
    (older := tmp_path / "works/0123456789ab").mkdir()
    (older / "ba9876543210.txt").write_text("half of an upload, as format 1 left it")
    monkeypatch.setattr(store, "_UNUSED_SECONDS", -1)
    App().stop()
    (work,) = (tmp_path / "works").iterdir()
    assert [file.read_text() for file in work.iterdir() if file.suffix != ".json"] == ["All of it"]


def test_deleting_work_deletes_its_downloads(app, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    app.start()
    work = app.add("a.txt", TEXT)
    app.act(work, "open")
    url = app.act(work, "export", what="file", format="txt")["url"]
    assert list(scratch.rglob("*.txt"))
    app.call("DELETE", f"works/{work}")
    assert app.request("GET", url).status == 404
    assert not list(scratch.rglob("*.txt"))
