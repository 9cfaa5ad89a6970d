import json

import pytest

from phraselight.errors import InputError
from phraselight.research.datasets.emoji import emoji_set, read_emoji
from phraselight.research.datasets.entities import read_pairs, read_set, read_spans, read_tagged


@pytest.mark.parametrize(
    ("name", "mentions", "classes"),
    [
        ("conll2003", 30_027, 3),
        ("bc5cdr", 28_354, 2),
        ("wnut2017", 3_890, 6),
        ("mitmovie", 9_920, 2),
    ],
)
def test_each_set_has_the_papers_count(data, name, mentions, classes):
    found = read_set(name, data)
    assert (len(found), len({mention.label for mention in found})) == (mentions, classes)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "lines",
    [
        ["-DOCSTART- -X- O", "", "Old X I-LOC", "Town X I-LOC", "Rome X B-LOC", "", "Oslo X I-LOC"],
        ["Old\tB-LOC", "Town\tI-LOC", "Rome\tB-LOC", "\t", "Oslo\tB-LOC", ""],
        ["B-LOC\tOld", "I-LOC\tTown", "B-LOC\tRome", "", "B-LOC\tOslo"],
    ],
)
def test_each_tagging_scheme_gives_the_same_mentions(tmp_path, lines, end):
    (tmp_path / "tags").write_bytes(end.join(lines).encode())
    assert list(read_tagged(tmp_path / "tags")) == [
        ("Old Town", "LOC", "Old Town Rome"),
        ("Rome", "LOC", "Old Town Rome"),
        ("Oslo", "LOC", "Oslo"),
    ]


def test_an_unusual_space_is_no_token(tmp_path):
    (tmp_path / "tags").write_text("\u2028 Oslo X I-LOC", encoding="utf-8")
    assert [mention.phrase for mention in read_tagged(tmp_path / "tags")] == ["Oslo"]


def test_a_spans_last_token_belongs_to_it(tmp_path):
    entry = {"sentences": [["a", "sore", "throat", "."]], "ner": [[[1, 2, "Disease"]]]}
    (tmp_path / "spans").write_text(json.dumps(entry) + "\n\n")
    assert [mention.phrase for mention in read_spans(tmp_path / "spans")] == ["sore throat"]


@pytest.mark.parametrize("read", [read_tagged, read_spans])
def test_a_damaged_line_is_named(tmp_path, read):
    (tmp_path / "bad").write_text("\nhalf a line\n")
    with pytest.raises(InputError, match="line 2"):
        list(read(tmp_path / "bad"))


@pytest.mark.parametrize("span", [[0, 1, True], [1, 0, "X"], [1, 2, "X"], [-1, 1, "X"]])
def test_a_span_outside_its_sentence_or_without_a_label_is_refused(tmp_path, span):
    (tmp_path / "spans").write_text(json.dumps({"sentences": [["a", "b"]], "ner": [[span]]}))
    with pytest.raises(InputError, match="line 1"):
        list(read_spans(tmp_path / "spans"))


@pytest.mark.parametrize(
    "content", ["phrase,label\noak,tree\n", "\rphrase,label\roak,tree", "label;phrase\r\ntree;oak"]
)
def test_a_tuning_set_is_read_however_it_was_saved(tmp_path, content):
    (tmp_path / "set.csv").write_bytes(content.encode())
    assert read_pairs(tmp_path / "set.csv") == [("oak", "tree", "")]


@pytest.mark.parametrize(
    ("content", "message"),
    [("oak,tree\nelm,tree", "needs the columns"), ("phrase,label\noak,tree\nelm", "line 3")],
)
def test_a_tuning_set_without_its_labels_is_refused(tmp_path, content, message):
    (tmp_path / "set.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / "set.csv")


@pytest.mark.parametrize("code", ["1F6000", "F" * 30, " "])
def test_an_emoji_that_is_no_character_is_refused(tmp_path, code):
    (tmp_path / "list").write_text(f"\n{code} ; fully-qualified # x E0.6 wave")
    with pytest.raises(InputError, match="line 2"):
        read_emoji(tmp_path / "list")


def test_flags_skin_tones_and_partial_forms_are_left_out(tmp_path):
    lines = [
        "# group: Hands",
        "1F44B ; fully-qualified # x E0.6 wave",
        "1F44B 1F3FB ; fully-qualified # x E1.0 wave: light skin tone",
        "270C ; unqualified # x E0.6 two fingers",
        "# group: Flags",
        "1F3C1 ; fully-qualified # x E0.6 finish",
    ]
    (tmp_path / "list").write_text("\n".join(lines))
    assert read_emoji(tmp_path / "list") == [("wave", "Hands", "👋")]


def test_without_its_files_the_emoji_set_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "phraselight.research.datasets.emoji._SYSTEM", dict.fromkeys("ab", str(tmp_path))
    )
    with pytest.raises(InputError, match="unicode-data"):
        emoji_set()
