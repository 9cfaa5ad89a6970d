import os
import stat
from pathlib import Path
from unittest.mock import ANY

import pytest

from phraselight.errors import OutputError, UsageError
from phraselight.files import atomic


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
            atomic.write_text(tmp_path / "out.txt", "x" * 1000)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == {"out.txt": "old"}


def test_of_two_writers_at_once_the_last_wins_whole(tmp_path):
    with atomic.writing(tmp_path / "out.txt") as slow:
        slow.write_text("slow")
        atomic.write_text(tmp_path / "out.txt", "quick")
    assert contents(tmp_path) == {"out.txt": "slow"}


def test_replacing_keeps_links_permissions_and_line_ends(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (tmp_path / "link").symlink_to(real)
    atomic.write_text(tmp_path / "link", "é\r\n")
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"\xc3\xa9\r\n", 0o600)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        atomic.write_text(pipe, "through")
        assert reader.read() == b"through"


@pytest.mark.parametrize(
    ("name", "folder", "message"),
    [(".", False, "is a folder"), ("file", True, "is a file"), ("file/a/b", False, "cannot write")],
)
def test_a_place_that_cannot_be_written_is_known_beforehand(name, folder, message, tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(OutputError, match=message):
        atomic.check_writable(tmp_path / name, folder=folder)
    atomic.check_writable(tmp_path / "not" / "yet" / "made")
    assert contents(tmp_path) == {"file": ""}


def test_a_file_is_known_under_another_spelling_of_its_name(tmp_path):
    atomic.check_distinct(tmp_path / "a", None, tmp_path / "b")
    with pytest.raises(UsageError, match="named twice"):
        atomic.check_distinct(tmp_path / "a", None, tmp_path / "b" / ".." / "a")


def test_a_writer_that_did_not_ask_beforehand_is_still_refused(tmp_path):
    (photo := tmp_path / "photo").write_bytes(b"\xff\xd8\xff\xe0\0\x10JFIF")
    with pytest.raises(OutputError, match="holds a picture"):
        atomic.write_text(photo, "words")
    assert [path.read_bytes()[-4:] for path in tmp_path.iterdir()] == [b"JFIF"]


@pytest.mark.parametrize("old", [b"a line with one \0 in it, and many more words\n", bytes(99)])
def test_text_with_a_stray_zero_or_a_zeroed_file_is_replaced(old, tmp_path):
    (tmp_path / "out").write_bytes(old)
    atomic.write_text(tmp_path / "out", "new")
    assert contents(tmp_path) == {"out": "new"}


def save(path: Path, text, error=None):
    with atomic.writing_folder(path, "marker") as draft:
        (draft / "marker").write_text('{"format": 1}')
        (draft / "weights").write_text(text)
        if error:
            raise error


def test_saving_a_folder_again_keeps_the_users_own_files(tmp_path):
    save(tmp_path / "model", "first")
    (tmp_path / "model" / "notes").write_text("mine")
    save(tmp_path / "model", "second")
    with pytest.raises(OutputError, match="No space"):
        save(tmp_path / "model", "third", OSError(28, "No space left on device"))
    assert contents(tmp_path / "model") == {"marker": ANY, "weights": "second", "notes": "mine"}
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_folder_that_fails_halfway_keeps_its_old_marker(tmp_path):
    (tmp_path / "marker").write_text(old := '{"format": 1, "age": "old"}')
    (tmp_path / "weights").mkdir()
    with pytest.raises(OutputError, match="cannot write"):
        save(tmp_path, "new")
    assert (tmp_path / "marker").read_text() == old


def test_a_folder_that_is_not_ours_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(OutputError, match="already holds other files"):
        save(tmp_path, "first")
    assert contents(tmp_path) == {"notes": "mine"}
