from pathlib import Path

import pytest

from phraselight import Emphasizer, Word
from phraselight.errors import InputError
from phraselight.research.benchmarks.emphasis_lines import (
    ScoredLine,
    authors_table,
    figures,
    filler_auc,
    find_lines,
    score_lines,
    translated_table,
)
from phraselight.research.datasets.authors import TEST, TRAINING, TUNING
from tests.tiny_emphasis import write_marked, write_table

NUMBERS = Path(__file__).parents[2] / "stored" / "emphasis" / "format-2"


def line(scores, marked, chosen=(), genre="talk"):
    words = [Word("a", 0, 1, score, place in chosen) for place, score in enumerate(scores)]
    return ScoredLine(genre, words, marked)


def test_the_figures_of_lines_worked_out_on_paper():
    lines = [
        line([0.9, 0.5, 0.1], marked=[[0], [2]], chosen=[0]),
        line([0.2, 0.8, 0.1], marked=[[0]], chosen=[0, 1, 2]),
        line([0.3], marked=[], chosen=[0], genre="filler"),
        line([0.85], marked=[], genre="filler"),
    ]
    assert figures(lines) == pytest.approx([2, 1 / 2, 1 / 4, 2 * 2 / (3 + 4), None])
    assert filler_auc(lines) == 3 / 4


def test_whole_counts_only_the_marks_of_several_words_that_the_choice_touches():
    marks = [[0, 1], [2, 3], [4, 5], [6]]
    assert figures([line([0.5] * 7, marks, chosen=[0, 1, 2, 6])])[-1] == 1 / 2


def test_authors_sources_that_were_trained_on_are_not_scored(tmp_path):
    rows = [f"{source}\tWe keep **nine** lamps" for source in (*TRAINING, *TUNING, TEST[0])]
    path = write_marked(tmp_path / "marked.tsv", ["source\tsentence", *rows])
    table = authors_table({"numbers": Emphasizer(NUMBERS)}, path)
    assert [row[1:3] for row in table.rows] == [["test", 1], ["tuning", 2], ["both", 3]]


def test_a_word_is_marked_if_any_part_of_it_is(tmp_path):
    path = write_table(tmp_path / "lines.tsv", [("offer", "Only **$9 today**, for **un**locking")])
    (scored,) = score_lines(Emphasizer(NUMBERS), [path])
    assert scored.marked == [False, True, True, False, True]


def test_the_longest_word_gains_nothing_from_its_place_in_a_tie(tmp_path):
    (tmp_path / "translated").mkdir()
    write_table(tmp_path / "translated" / "en.tsv", [("talk", "We **keep** nine")])
    (row,) = translated_table({"numbers": Emphasizer(NUMBERS)}, tmp_path).rows
    assert row[-2:] == [0.5, 0.5]


def test_a_wrong_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="has no folder held-out"):
        find_lines(tmp_path)
