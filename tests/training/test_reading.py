from pathlib import Path

import pytest

from phraselight.errors import InputError, UsageError
from phraselight.training.labelled import text_key
from phraselight.training.marked import read_genres, read_lines
from phraselight.training.reading import read_data, tables_in
from tests.tiny_emphasis import marked_lines, write_marked, write_table

DATA = Path(__file__).parents[2] / "data" / "emphasis"
ROWS = [("offer", "Only **$9** today"), ("filler", "so, yeah"), ("talk", "No marks here")]


def test_filler_is_kept_with_no_stress_and_other_plain_lines_are_not(tmp_path):
    offer, filler = read_genres(write_table(tmp_path / "a.tsv", ROWS))
    assert (offer.tokens, offer.shares) == (("Only", "$", "9", "today"), (0, 1, 1, 0))
    assert (filler.genre, filler.shares) == ("filler", (0, 0, 0))


def test_a_table_saved_by_a_spreadsheet_reads_the_same(tmp_path):
    rows = [("talk", line) for line in marked_lines(80)] + ROWS
    saved = [
        "Our lines;",
        "Text;Genre",
        *(f'"{text}";{genre.upper()}' for genre, text in rows),
        ";",
    ]
    (tmp_path / "a.CSV").write_text("\r\n".join(saved), encoding="utf-8-sig")
    assert read_data([tmp_path / "a.CSV"]) == read_data([write_table(tmp_path / "a.tsv", rows)])


def test_the_files_of_a_folder_are_held_out_whole(tmp_path):
    lines = marked_lines(90)
    for part, topic in enumerate(["baking", "insurance", "sleep"]):
        write_table(tmp_path / f"{topic}.tsv", [("talk", line) for line in lines[part::3]])
    texts, held_out = read_data([tmp_path])
    assert [text.topic for text in held_out] == ["insurance"] * 30
    assert {text.topic for text in texts} == {"baking", "sleep"}


@pytest.mark.parametrize("topic", ["baking", "insurance"])
def test_a_lone_topic_is_split_by_lines(topic, tmp_path):
    write_table(tmp_path / f"{topic}.tsv", [("talk", line) for line in marked_lines(80)])
    texts, held_out = read_data([tmp_path])
    assert len(texts) > len(held_out) > 0


def test_each_files_language_is_detected_unless_it_is_given():
    files = [DATA / "languages" / name for name in ("de.tsv", "ja.tsv")]
    assert {text.language for text in read_data(files)[0]} == {"de", "ja"}
    assert {text.language for text in read_data(files, "pt-BR")[0]} == {"pt"}
    with pytest.raises(UsageError, match="no language"):
        read_data(files, "German")


def test_filler_alone_is_too_little(tmp_path):
    table = write_table(tmp_path / "a.tsv", [("filler", f"um {n}") for n in range(99)])
    with pytest.raises(InputError, match="found 0 different texts"):
        read_data([table])


def test_a_folder_without_tables_is_named(tmp_path):
    write_marked(tmp_path / "notes.md", marked_lines(80))
    with pytest.raises(InputError, match=r"holds no \.tsv or \.csv"):
        read_data([tmp_path])


def test_no_line_with_marks_is_both_trained_and_reported_on():
    def keys(*folders):
        paths = [path for folder in folders for path in tables_in(DATA / folder)]
        return {text_key([line.text]) for p in paths for _, line in read_lines(p) if line.spans}

    assert len(trained := keys("train", "languages")) > 3000
    assert trained & keys("held-out", "translated") == set()
