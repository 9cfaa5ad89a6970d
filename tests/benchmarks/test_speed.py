"""That the benchmark runs and reports what it should. No test judges a time."""

import pytest

from phraselight import PhraselightError
from phraselight.benchmarks import speed
from phraselight.benchmarks.timing import Workspace, timed


def test_a_programs_output_and_peak_memory_are_read(tmp_path, monkeypatch):
    (tmp_path / "greedy.py").write_text("print(len(b'x' * 300_000_000))")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    timing = timed("greedy", cache=tmp_path)
    assert timing.output == "300000000\n"
    assert timing.megabytes >= 300


def test_a_program_that_fails_gives_no_figure(tmp_path):
    with pytest.raises(PhraselightError, match="emphasize failed: error"):
        timed("phraselight", "emphasize", "-i", tmp_path / "gone.txt", cache=tmp_path)


def test_growth_is_measured_on_ten_times_the_input(data, tmp_path):
    table = speed.lines(Workspace(tmp_path, data, scale=0.0001))
    titles = [
        f"{count} {what}"
        for what in ("lines of three words", "texts on one line")
        for count in (20, 200)
    ]
    assert [row[0] for row in table.rows] == titles
    assert "**" in (tmp_path / "out.txt").read_text(encoding="utf-8")


def test_an_unknown_part_lists_the_parts(cli):
    result = cli("bench", "speed", "--part", "everything")
    assert result.code == 2
    assert all(name in result.err for name in speed.PARTS)
