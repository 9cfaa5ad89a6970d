import io
import json
import logging
import sys
import warnings
from contextlib import nullcontext, suppress
from pathlib import Path

import pytest
from hypothesis import assume, given, strategies as st

from phraselight.errors import InputError, PhraselightError, PhraselightWarning, UsageError
from phraselight.files.tables import limits, read_table, write_table
from phraselight.files.tables.cells import present
from tests.files.table_forms import delimited, forms

PHRASES = ["café, noir", "NA", "null", "007", 'a 12" pan', "title", "=1+1", "one; two"]


@pytest.fixture
def read(tmp_path):
    def call(text, name="list.csv", **options):
        (tmp_path / name).write_bytes(text.encode())
        return read_table(tmp_path / name, **options)

    # A warning that a test does not ask for fails it.
    with warnings.catch_warnings(action="error", category=PhraselightWarning):
        yield call


@pytest.mark.parametrize("header", [["Keyword", "Volume"], ["Sorte", "Menge"], ["phrase"]])
def test_every_form_gives_the_same_phrases_and_weights(tmp_path, header):
    rows = [[phrase, 1000 * number][: len(header)] for number, phrase in enumerate(PHRASES)]
    for form, path in forms(tmp_path, header, rows).items():
        with pytest.warns(match="Windows-125") if form == "windows-1252" else nullcontext():
            table = read_table(path)
        is_unclear = form == "quoted line breaks" and header[0] == "Sorte"
        assert table.texts(header[0] if is_unclear else None) == PHRASES, form
        if len(header) > 1 and form != "text":
            assert table.numbers(header[1]) == [row[1] for row in rows], form


@pytest.mark.parametrize(
    "text",
    [
        "Keyword;Volume\ntea;1,5\nrye;2,5\n",
        "Keyword|Volume\rtea|1\rrye|2\r",
        'Keyword, Volume\n"tea", "1,200"\nrye, 2\n',
        "Keywords\nKeyword,Volume\ntea,1\nrye,2",
        "Account:,Shop\nDate:,today\nKeyword,Volume\ntea,1\nrye,2\n",
        "Account,Shop\n\nKeyword,Volume\ntea,1\nrye,2\n",
        "# Exported: today\n# Source: shop\nKeyword\ntea\nrye\n",
        ",,,\n,Keyword,Volume,\n,tea,1,\n,rye,2,\n",
        "Keyword,Volume,Note\ntea\nrye\n",
        ",Keyword\n0,tea\n1,rye\n",
        "Name,Keyword\nAnn,tea\nBo,rye\n",
        "Sorte,group_name\ntea,drinks\nrye,crops\n",
        "Keywords,Title\n4,tea\n9,rye\n",
        "Sorte,Seite,Tag der Ernte\ntea,https://example.com/a,2024-01-02\nrye,,2024-01-03\n",
        "```csv\nKeyword,Volume\ntea,1\nrye,2\n```\n",
        "Keyword\r\ntea\r\nrye\r\n\x1a",
    ],
)
def test_the_phrases_are_found_in_an_untidy_file(read, text):
    assert read(text).texts(None) == ["tea", "rye"]


def test_commas_in_a_single_column_belong_to_the_phrases(read):
    cities = ["Paris, France", "Rome, Italy", "Oslo, Norway"]
    assert read("\n".join(["city", *cities]), header=True).texts(None) == cities
    assert read("\n".join(cities), "list.txt").texts(None) == cities


@pytest.mark.parametrize(
    "phrases", [["tea", "rye", "name", "oats"], ["tea", "rye", "name, first", "oats"]]
)
def test_a_phrase_that_could_name_a_column_is_not_taken_for_the_header(read, phrases):
    with pytest.warns(PhraselightWarning, match="no header"):
        assert read("\n".join(phrases)).texts(None) == phrases


@pytest.mark.parametrize("text", ["tea\nrye\n", "tea,1\nrye,2\n", "tea,crop\nrye,crop\n"])
def test_a_first_row_of_data_is_kept_with_a_warning_unless_the_user_says(read, text):
    with pytest.warns(PhraselightWarning, match="`header=True` or `header=False`"):
        assert read(text).texts("1") == ["tea", "rye"]
    assert read(text, header=False).texts("1") == ["tea", "rye"]
    assert read(text, header=True).texts("tea") == ["rye"]


def test_a_wanted_name_finds_the_header_and_the_skipped_rows_are_noted(read, caplog):
    with caplog.at_level(logging.INFO):
        table = read("Laden,Nord\nSorte,Farbe\ntea,green\n", wanted=["sorte"])
    assert table.texts("sorte") == ["tea"]
    assert "line 2" in caplog.text


def test_a_list_keeps_blank_lines_quotes_tabs_and_unusual_breaks(read):
    phrases = ['"exact match"', "", "\tone\u2028two", "\tthree\x0c", "\tfour"]
    table = read("\n" + "\r\n".join(phrases) + "\n\n", "list.txt")
    assert (table.columns, table.texts(None)) == (["phrase"], phrases)
    assert table.place(2).endswith("list.txt, line 4")


def test_a_list_that_starts_with_a_column_name_is_doubted(read):
    with pytest.warns(PhraselightWarning, match="header=True"):
        assert read("keyword\ntea\n", "list.txt").texts(None) == ["keyword", "tea"]
    assert read("keyword\ntea\n", "list.txt", wanted=["Keyword"]).texts(None) == ["tea"]


@pytest.mark.parametrize("form", ["clean", "text", "utf-16 with tabs", "json lines", "xlsx"])
def test_standard_input_is_told_by_its_content(tmp_path, monkeypatch, form):
    data = forms(tmp_path, ["Sorte", "Menge"], [["tea, green", 1], ["rye", 2]])[form].read_bytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert read_table(Path("-")).texts(None) == ["tea, green", "rye"]


def test_a_place_counts_the_lines_of_the_file(read):
    table = read('sep=;\nTitle\n\nKeyword;Note\ntea;"a\nb"\n\nrye;c\n')
    assert [table.place(row).split(", ")[-1] for row in (0, 1)] == ["line 5", "line 8"]


def test_an_unclear_or_unknown_column_gets_the_list_of_columns(read):
    table = read("Sorte,Farbe\ntea,green\n")
    with pytest.raises(InputError, match=r"columns are: Sorte, Farbe\. Choose one with `truth`"):
        table.texts(None, option="truth")
    with pytest.raises(UsageError, match=r'no column "Query"\. Its columns are: Sorte, Farbe'):
        table.texts("Query")


def test_a_file_that_is_no_workbook_has_no_sheets(read):
    with pytest.raises(UsageError, match="Leave out `sheet`"):
        read("Keyword\ntea\n", sheet="March")


def test_each_of_two_columns_with_one_name_can_be_chosen(read):
    table = read("Keyword,Keyword,Keyword (2)\ntea,rye,oats\n")
    with pytest.warns(PhraselightWarning, match=r'`column` as "Keyword \(3\)"'):
        assert table.texts(None) == ["tea"]
    assert table.texts("Keyword (3)") == ["rye"]
    assert table.texts("Keyword (2)") == ["oats"]


def test_tsv_that_was_written_without_quoting_keeps_its_quotes(read):
    with pytest.warns(PhraselightWarning, match="line 2"):
        table = read('Keyword\tVolume\n"best" tea\t1\n"rye\t2\n', "list.tsv")
    assert table.texts(None) == ['"best" tea', '"rye']


@pytest.mark.parametrize(
    "text",
    [
        '{"id": 1, "text": "tea"}\n\n{"text": 1.10}\n',
        '"tea"\r\n"1.10"',
        '[\n {"text": "tea"},\n {"text": "1.10"}\n]\n',
    ],
)
def test_json_rows_are_objects_or_strings(read, text):
    assert read(text, "list.jsonl").texts(None) == ["tea", "1.10"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", 'Keyword,Volume\ntea,1\n"rye,2\noats,3\n', "line 3: a cell opens with a quote"),
        ("a.csv", "Keyword,Volume\ntea,1\nrye, dark,2\n", "line 3 has 3 cells"),
        ("a.csv", " \n,\n", "is empty"),
        ("a.txt", "\n\n", "is empty"),
        ("a.xls", "<html><table>", "web page"),
        ("a.jsonl", '{"text": "tea"}\n{"text": "r', "line 2 is not valid JSON"),
        ("a.jsonl", '{"text": "tea"}\n[1]', "line 2 is not a JSON object"),
        ("a.json", '["tea", "rye"', "cut short"),
        ("a.jsonl", '{"a":' * 101 + "1" + "}" * 101, "nested deeper than the limit of 100"),
        ("a.jsonl", '{"a":' * 100_000, "nested deeper than the limit of 100"),
        ("a.jsonl", f'"{"a" * 100_001}"', "line 1: a cell is over the limit of 100,000"),
        ("a.txt", "a" * 100_001, "line 1: a cell is over the limit of 100,000"),
        ("a.csv", "text\n" + "a" * 100_001, "line 2: a cell is over the limit of 100,000"),
        ("a.csv", "text\n" + "a" * 200_000, "line 2: a cell is over the limit of 100,000"),
        ("a.csv", "a," * 20_000, "limit of 16,384 columns"),
        ("a.txt", "a\n" * 5_000_001, "limit of 5,000,000 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_line(read, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, name)


def test_an_oversized_file_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1 << 20)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read("tea\n" * 300_000)


def test_gaps_count_towards_the_limit_on_cells(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    with pytest.raises(InputError, match="limit of 100 cells"):
        read("".join(f'{{"key {i}": 1}}\n' for i in range(11)), "a.jsonl")
    with pytest.raises(InputError, match="limit of 100 cells"):
        read("text,a,b,c,d\n" + "tea\n" * 21)


PIECES = ["tea", "Keyword", "1,5", "sep=", '{"a":', *'",;\t\r\n\0 []}']


@given(
    st.lists(st.sampled_from(PIECES), max_size=20).map("".join),
    st.sampled_from(["a.csv", "a.tsv", "a.txt", "a.jsonl", "a"]),
)
def test_any_text_gives_an_even_table_or_a_message(read, text, name):
    with suppress(PhraselightError), warnings.catch_warnings(action="ignore"):
        table = read(text, name)
        assert all(len(row) == len(set(table.columns)) for row in table.rows)
        assert len(table.texts(None)) == len(table)


CELLS = st.text(st.sampled_from('ab1 ,;"\t\n'), max_size=5).map(lambda text: f"x{text}")


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
@given(st.lists(st.tuples(CELLS, st.integers(0, 99).map(str)), min_size=1), st.sampled_from(",;\t"))
def test_any_well_formed_table_gives_its_rows(tmp_path, rows, delimiter):
    # Such a cell can hold whole rows, which is then put down to stray quotes.
    assume(not any("\n" in text and delimiter in text for text, _ in rows))
    text = delimited([("Keyword", "Volume"), *rows], delimiter)
    (tmp_path / "a.csv").write_bytes(text.encode())
    assert read_table(tmp_path / "a.csv").rows == rows


def test_a_new_key_in_each_row_takes_no_room_in_the_others(read, tmp_path):
    objects = [{"note": f"tea {i}", f"key {i}": i} for i in range(300)]
    table = read("".join(f"{json.dumps(fields)}\n" for fields in objects), "a.jsonl")
    assert sum(len(list(present(row))) for row in table.rows) < 3 * len(objects)
    assert (table.texts(None)[-1], table.numbers("key 299")[-2:]) == ("tea 299", [0, 299])
    for ending in ("jsonl", "csv", "xlsx"):
        write_table(table, {"group": range(300)}, path := tmp_path / f"out.{ending}")
        again = read_table(path, wanted=["note"])
        assert again.columns[:2] == ["note", "key 0"]
        assert [again.texts(name)[200] for name in ("key 200", "key 9", "group")] == [
            "200",
            "",
            "200",
        ]


def test_a_stray_byte_is_no_part_of_a_phrase_and_is_written_back(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"Keyword,Volume\ncaf\xe9 cr\xc3\xa8me,1\n")
    with pytest.warns(PhraselightWarning, match="line 2"):
        table = read_table(tmp_path / "a.csv", encoding="utf-8")
    assert table.texts(None) == ["caf\ufffd crème"]
    write_table(table, {"group": [0]}, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().endswith(b"caf\xe9 cr\xc3\xa8me,1,0\r\n")
