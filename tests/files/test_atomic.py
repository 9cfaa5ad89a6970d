import os
import stat
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY

import pytest

from phraselight.errors import OutputError
from phraselight.files import atomic
from phraselight.files.manifest import read_manifest


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_file_appears_only_when_it_is_whole(tmp_path):
    target = tmp_path / "new" / "out.txt"
    with atomic.writing(target) as draft:
        draft.write_text("whole")
        assert (draft.suffix, target.exists()) == (".txt", False)
    assert contents(target.parent) == {"out.txt": "whole"}


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic.writing(tmp_path / "out.txt") as draft:
        draft.write_text("ha")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"out.txt": "old"}


def test_running_out_of_room_keeps_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "out.txt").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OutputError, match=r"cannot write .*out\.txt"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
        try:
            atomic.write_bytes(tmp_path / "out.txt", b"x" * 1000)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == {"out.txt": "old"}


def test_of_two_writers_at_once_the_last_wins_whole(tmp_path):
    with atomic.writing(tmp_path / "out.txt") as slow:
        slow.write_text("slow")
        atomic.write_bytes(tmp_path / "out.txt", b"quick")
    assert contents(tmp_path) == {"out.txt": "slow"}


def test_replacing_keeps_links_permissions_and_line_ends(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (tmp_path / "link").symlink_to(real)
    atomic.write_bytes(tmp_path / "link", "é\r\n".encode())
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"\xc3\xa9\r\n", 0o600)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        atomic.write_bytes(pipe, b"through")
        assert reader.read() == b"through"


def save(path: Path, text, error=None):
    with atomic.writing_folder(path) as draft:
        (draft / "marker").write_text(f'{{"format": 1, "age": "{text}"}}')
        (draft / "weights").write_text(text)
        if error:
            raise error


def test_saving_a_folder_again_keeps_the_users_own_files_and_permissions(tmp_path):
    save(folder := tmp_path / "model", "first")
    (folder / "notes").write_text("mine")
    (folder / "weights").chmod(0o640)
    save(folder, "second")
    with pytest.raises(OutputError, match="No space"):
        save(folder, "third", OSError(28, "No space left on device"))
    assert contents(folder) == {"marker": ANY, "weights": "second", "notes": "mine"}
    assert stat.S_IMODE((folder / "weights").stat().st_mode) == 0o640
    assert list(tmp_path.iterdir()) == [folder]


def test_a_folder_that_cannot_change_whole_does_not_change(tmp_path):
    (tmp_path / "marker").write_text("old")
    (tmp_path / "weights").mkdir()
    with pytest.raises(OutputError, match="cannot write"):
        save(tmp_path, "new")
    assert (tmp_path / "marker").read_text() == "old"


KILLED = """
import itertools, os, pathlib, sys
from phraselight.files import atomic
count = itertools.count()
sys.addaudithook(lambda e, _: e == "os.rename" and next(count) == int(sys.argv[2]) and os._exit(9))
with atomic.writing_folder(pathlib.Path(sys.argv[1])) as draft:
    (draft / "marker").write_text('{"format": 1, "age": "new"}')
    (draft / "weights").write_text("new")
"""


@pytest.mark.parametrize(("renames", "age"), [(0, "old"), (1, "new"), (2, "new")])
def test_a_folder_is_all_old_or_all_new_wherever_a_save_is_killed(renames, age, tmp_path):
    shown = tmp_path / "folder"
    save(shown, "old")
    killed = subprocess.run([sys.executable, "-c", KILLED, shown, str(renames)], check=False)
    assert killed.returncode == 9
    assert read_manifest(shown / "marker", 1, "model")["age"] == age
    assert (shown / "weights").read_text() == age
    save(shown, "next")
    assert contents(shown) == {"marker": ANY, "weights": "next"}


def test_the_draft_of_a_running_command_is_not_swept_up(tmp_path):
    (running := tmp_path / f".draft-{os.getppid()}-0123abcd.mp4").touch()
    atomic.write_bytes(tmp_path / "out", b"new")
    assert running.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_the_draft_of_a_private_file_is_private(tmp_path):
    (tmp_path / "out").touch(0o600)
    with atomic.writing(tmp_path / "out") as draft:
        draft.write_text("secret")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600


def test_a_file_is_on_disk_before_it_takes_the_old_ones_place(tmp_path, monkeypatch):
    (tmp_path / "out").write_text("old")
    seen = []
    monkeypatch.setattr(os, "fsync", lambda file: seen.append((os.fstat(file), contents(tmp_path))))
    atomic.write_bytes(tmp_path / "out", b"new")
    assert os.path.samestat(seen[0][0], (tmp_path / "out").stat())
    assert seen[0][1]["out"] == "old"
