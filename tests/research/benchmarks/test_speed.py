"""That the benchmark runs and reports what it should. No test judges a time."""

from pkgutil import resolve_name

import pytest

from phraselight import PhraselightError, PhraselightWarning
from phraselight.research.benchmarks import phrase_speed, speed, timing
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


@pytest.mark.filterwarnings("ignore:.*differs from the published file")
def test_known_duplicates_are_scored_among_ten_times_the_titles(cli, tmp_path, monkeypatch):
    (tmp_path / "tuning").mkdir()
    lists = {
        "duplicates": ["KX-6700 phone,1", "phone kx6700,1", "rye bread,2", "sourdough,2"],
        "products": [f"acme lamp model {n},lamps" for n in range(10)],
    }
    for name, rows in lists.items():
        (tmp_path / f"tuning/{name}.csv").write_text("\n".join(["phrase,label", *rows]))
    monkeypatch.setattr(timing, "timed", lambda _, *given, cache: Timing(1, 0, cli(*given).out))
    table = phrase_speed.duplicates(Workspace(tmp_path, tmp_path, scale=0.002))
    assert [row[0] for row in table.rows] == ["20 titles", "200 titles"]
    assert [row[-2:] for row in table.rows] == [pytest.approx([2 / 3] * 2)] * 2
