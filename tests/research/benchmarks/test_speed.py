"""That the benchmark runs and reports what it should. No test judges a time."""

from pkgutil import resolve_name

import pytest

from phraselight import PhraselightError, PhraselightWarning
from phraselight.research.benchmarks import speed, timing
from phraselight.research.benchmarks.timing import Timing, Workspace, timed
from tests.tiny_emphasis import write_voted


def test_a_programs_output_and_peak_memory_are_read(tmp_path, monkeypatch):
    (tmp_path / "greedy.py").write_text("print(len(b'x' * 300_000_000))")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = timed("greedy", cache=tmp_path)
    assert result.output == "300000000\n"
    assert result.megabytes >= 300


def test_a_program_that_fails_gives_no_figure(tmp_path):
    with pytest.raises(PhraselightError, match="emphasize failed: error"):
        timed("phraselight", "emphasize", "-i", tmp_path / "gone.txt", cache=tmp_path)


def test_growth_is_measured_on_ten_times_the_input(cli, tmp_path, monkeypatch):
    def words_marked_as_seconds(_, *arguments, cache):
        assert cli(*arguments).code == 0
        return Timing(len(arguments[-1].read_text().split()), 0, "")

    (tmp_path / "semeval2020").mkdir()
    write_voted(tmp_path / "semeval2020/train.txt", ["We keep **two** lamps"])
    monkeypatch.setattr(timing, "timed", words_marked_as_seconds)
    with pytest.warns(PhraselightWarning, match="differs from the published file"):
        table = speed.lines(Workspace(tmp_path, tmp_path, scale=0.0001))
    assert [(row[0], row[1].value) for row in table.rows] == [
        ("20 lines of three words", 60),
        ("200 lines of three words", 600),
        ("20 texts on one line", 80),
        ("200 texts on one line", 800),
    ]
    assert [row[3].value for row in table.rows[1::2]] == [10, 10]


def test_every_part_names_a_function():
    assert all(callable(resolve_name(name)) for name in speed.PARTS.values())


def test_an_unknown_part_lists_the_parts(cli):
    result = cli("bench", "speed", "--part", "everything")
    assert result.code == 2
    assert all(name in result.err for name in speed.PARTS)
