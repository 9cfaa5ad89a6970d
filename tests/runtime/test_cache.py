import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from phraselight.errors import PhraselightWarning
from phraselight.runtime.cache import Cache, cached

DATABASE = "vectors-2.sqlite"


def work(items, maker="first", stop_at=None):
    """The items that had to be computed. Each item's array is its number, 300 times."""
    computed = []

    def compute(chunks):
        for chunk in chunks:
            if stop_at in chunk:
                raise KeyboardInterrupt
            computed.extend(chunk)
            yield [np.full(300, int(item), np.float32) for item in chunk]

    found = dict(cached({"model": maker}, items, compute, label="Working", chunk=2))
    assert [found[index].tolist() for index in range(len(items))] == [[int(i)] * 300 for i in items]
    return computed


def change(folder, statement):
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute(statement)


def test_only_what_this_maker_has_not_made_is_computed():
    assert work(["3", "1"]) == ["1", "3"]
    assert work(["1", "2", "3"]) == ["2"]
    assert work(["1"], maker="second") == ["1"]


def test_an_interrupted_run_keeps_its_finished_chunks():
    with pytest.raises(KeyboardInterrupt):
        work(list("1234"), stop_at="3")
    assert work(list("1234")) == ["3", "4"]


def test_a_damaged_entry_is_made_again(own_cache):
    work(["1", "2"])
    change(own_cache, "UPDATE results SET value = zeroblob(1200) WHERE rowid = 1")
    assert work(["1", "2"]) == ["1"]
    assert work(["1", "2"]) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("damage", [lambda data: data[:6000], lambda data: data[::-1]])
def test_a_damaged_database_is_started_again(own_cache, damage):
    work(["1", "2"])
    (own_cache / DATABASE).write_bytes(damage((own_cache / DATABASE).read_bytes()))
    assert work(["1", "2"]) == ["1", "2"]
    assert work(["1", "2"]) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize(("other", "mode"), [("arrays.sqlite", 0o700), ("notes.txt", 0o755)])
def test_nobody_else_can_read_the_cache_and_a_folder_of_the_users_stays_open(
    own_cache, other, mode
):
    own_cache.chmod(0o755)
    (own_cache / other).write_text("said")
    Cache({}, "transcripts").store(["sound"], [b"said"])
    assert own_cache.stat().st_mode & 0o777 == mode
    assert (own_cache / "transcripts-2.sqlite").stat().st_mode & 0o777 == 0o600
    assert not (own_cache / "arrays.sqlite").exists()


def test_a_forgotten_transcript_leaves_no_trace_whichever_model_heard_it(own_cache):
    for model in ("tiny", "small"):
        Cache({"speech": model}, "transcripts").store(["a", "b"], [b"my secret" * 900, b"kept"])
    Cache({}, "transcripts").forget(["a"])
    assert list(Cache({"speech": "tiny"}, "transcripts").find(["a", "b"])) == [(1, b"kept")]
    assert not any(b"secret" in file.read_bytes() for file in own_cache.iterdir())


def test_transcripts_are_listed_as_such_and_cleared(cli, own_cache):
    Cache({}, "transcripts").store(["sound"], [bytes(2_000_000)])
    assert cli("cache").out.split()[-6:] == "vectors: 0.0 MB transcripts: 2.0 MB".split()
    assert cli("cache", "clear").code == 0
    assert list(own_cache.iterdir()) == []


def test_a_full_disk_costs_one_warning_and_nothing_that_was_stored(monkeypatch):
    work(["1"])
    connect = Cache._connect

    def without_room(cache):
        database = connect(cache)
        database.execute("PRAGMA max_page_count = 1")
        return database

    with monkeypatch.context() as patch, pytest.warns(PhraselightWarning, match="full") as caught:
        patch.setattr(Cache, "_connect", without_room)
        work([str(number) for number in range(50)])
    assert len(caught) == 1
    assert work(["1"]) == []


def test_a_cache_folder_that_cannot_be_made_is_only_a_warning(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.warns(PhraselightWarning, match="Set PHRASELIGHT_CACHE"):
        assert work(["1"]) == ["1"]


WRITER = """
import sys, numpy
from phraselight.runtime.cache import Cache
print(flush=True)
for number in range(int(sys.stdin.read()), 80, 2):
    Cache({"model": "first"}).store([str(number)], [numpy.full(300, number, "<f4").tobytes()])
"""


def test_two_processes_fill_a_new_cache_at_once():
    command = [sys.executable, "-W", "error", "-c", WRITER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as even, subprocess.Popen(command, **pipes) as odd:
        for writer in (even, odd):
            writer.stdout.readline()
        for writer, start in ((even, b"0"), (odd, b"1")):
            writer.stdin.write(start)
            writer.stdin.close()
    assert (even.returncode, odd.returncode) == (0, 0)
    assert work([str(number) for number in range(80)]) == []
