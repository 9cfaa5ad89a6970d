"""Rows of totals and stray quotes, as other programs leave them."""

import pickle
import warnings
from pathlib import Path

import pytest

from phraselight.errors import InputError, OutputError
from phraselight.files.tables import read_table, write_table
from tests.files.table_forms import forms, save_xlsx

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def read(tmp_path):
    """The table in a text or file, and all the warnings about it."""

    def call(source, name="a.csv", **options):
        if isinstance(source, str):
            (tmp_path / name).write_bytes(source.encode())
            source = tmp_path / name
        with warnings.catch_warnings(record=True, action="always") as caught:
            table = read_table(source, **options)
        return table, "\n".join(str(warning.message) for warning in caught)

    return call


def test_a_total_whose_label_has_no_column_is_left_out_and_reported(read):
    table, said = read(SAMPLES / "grand-total.csv")
    assert table.texts(None) == ["rye bread", "sourdough", "opening hours", "closing time"]
    assert table.numbers("Event count") == [30, 20, 7, 3]
    assert 'line 8 ("60, Grand total") is a row of totals' in said
    assert table.place(0).endswith("line 9")


def test_comments_that_outnumber_the_rows_do_not_hide_the_header(read):
    table, _ = read("# ---\n# Pages\n# Free form\n# ---\n\nPage,Views\n,3,Total\ntea,1\nrye,2\n")
    assert (table.columns, table.texts(None)) == (["Page", "Views"], ["tea", "rye"])


@pytest.mark.parametrize("is_top", [True, False])
@pytest.mark.parametrize(
    "totals",
    [
        "Total,1500",
        'total,"1,500"',
        "TOTAL,9000",
        "Total,700",
        "Grand Total,4",
        "Total (2),1.5K",
        "Total: Search terms,1500\nTotal: Other search terms,12",
        "Totals,=SUM(B2:B3)",
        "Gesamtergebnis,1.500",
        "Summe:,1500",
        "Total général,1 500",
        "Итого,1500",
        "合計,1500",
    ],
)
def test_totals_at_either_end_are_never_phrases(read, totals, is_top):
    parts = [totals, "tea,1000\nrye,500"]
    table, said = read("Keyword,Volume\n" + "\n\n".join(parts if is_top else parts[::-1]))
    assert table.texts(None) == ["tea", "rye"]
    assert said.count("is a row of totals") == len(totals.splitlines())


def test_every_form_with_a_header_loses_the_same_totals(read, tmp_path):
    paths = forms(tmp_path, ["Keyword", "Volume"], [["thé", 5], ["rye", 4], ["Total", 9]])
    del paths["text"], paths["json lines"]
    for path in paths.values():
        assert read(path)[0].texts(None) == ["thé", "rye"], path.name


@pytest.mark.parametrize(
    ("text", "is_doubted"),
    [
        ("Keyword,Volume\ntea,4\nrye,5\ntotal gym,9", False),
        ("Keyword,Volume\nTotal War: Rome,9\ntea,4\nrye,5", False),
        ("Keyword,Volume\ntea,4\nTotal,9\nrye,5", False),
        ("Keyword,Device,Volume\ntea,Phone,4\nrye,Phone,5\noats,Total,9", False),
        ("Keyword\ntea\nrye\nTotal", False),
        ("Keyword,Volume\ntea,40\nrye,50\nsum,45", True),
        ("Name,Staff\nTotal,900\nShell,800\nEni,300", True),
        ("id,text\n1,Fine\n2,Slow\n3,Total: a waste of time", True),
    ],
)
def test_a_phrase_that_resembles_a_total_is_kept(read, text, is_doubted):
    table, said = read(text)
    assert (len(table), "was read as a phrase" in said) == (3, is_doubted)


def test_totals_with_no_label_stay_as_a_blank_phrase(read):
    table, said = read("Keyword,Volume\ntea,4\nrye,5\n,9\n")
    assert (table.texts(None), "line 4" in said) == (["tea", "rye", ""], True)


def test_a_table_with_totals_is_not_written_over_itself(read, tmp_path):
    path = save_xlsx(tmp_path / "a.xlsx", Data=[["Keyword", "n"], ["tea", 4], ["Total", 4]])
    with pytest.raises(OutputError, match="not an untouched result"):
        write_table(read(path)[0], {}, path)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("delimiter", "\t,;|")
def test_two_stray_quotes_do_not_swallow_the_rows_between(read, delimiter, end):
    text = (SAMPLES / "stray-quotes.tsv").read_text().replace("\t", delimiter).replace("\n", end)
    table, said = read(text, "a.tsv" if delimiter == "\t" else "a.csv", wanted=["text"])
    phrases = ['"Fresh bread every day', "Never stop learning", 'Pipe is 12"', "Last row here"]
    assert (table.texts("text"), "quotes were read as plain text" in said) == (phrases, True)


@pytest.mark.parametrize(
    "text",
    [
        'text,topic\n"Fresh bread,food\nNever stop,life\nPipe is 12",tools\n',
        'text,note\n"Fresh bread,\nNever stop,\nPipe is 12",\n',
        'text,size\n"Fresh bread,1\nNever stop\nPipe,12"\n',
        'text\tsize\tnote\n"Fresh bread\t1\nNever stop\t2\nPipe is 12"\t3\tlong\n',
        'text\n"Fresh bread\nNever stop\nPipe is 12"\n',
    ],
)
def test_quotes_that_may_have_swallowed_rows_are_pointed_out(read, text):
    assert "lines 2 to 4: quotes make these one row" in read(text)[1]


@pytest.mark.parametrize(
    "cell", ["one\ntwo", "Dear Ann,\nthanks, and\nbye", "a, b\nc, d", "a\n\nb"]
)
@pytest.mark.parametrize("form", ['id,text\n1,"{}"\n', 'text,id\n"{}",1\n'])
def test_a_cell_of_several_lines_is_read_in_silence(read, form, cell):
    table, said = read(form.format(cell))
    assert (table.texts("text"), said) == ([cell], "")


def test_the_error_for_an_open_quote_crosses_processes_unchanged(read):
    with pytest.raises(InputError) as caught:
        read('Keyword,Volume\ntea,1\n"rye,2\n')
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert str(caught.value).count("opens with a quote") == 1
