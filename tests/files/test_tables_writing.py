import csv
import gc
import json
from pathlib import Path

import pytest
from hypothesis import example, given, strategies as st

from phraselight.errors import OutputError, PhraselightWarning, UsageError
from phraselight.files.replacing import forced
from phraselight.files.tables import check_table_output, read_table, write_table
from tests.files.table_forms import delimited


@pytest.fixture
def table_of(tmp_path):
    def call(text, name="in.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return read_table(tmp_path / name)

    return call


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_file_opens_in_excel_and_a_pipe_gets_plain_lines(tmp_path, table_of, capsysbinary):
    table = table_of('Keyword,,Note,Note\ncafé,007,"a\rb", c \n,1,2,3\n')
    write_table(table, {"group": [0, None]}, tmp_path / "out.csv")
    write_table(table, {"group": [0, None]}, None)
    lines = 'Keyword,,Note,Note,group\ncafé,007,"a\rb", c ,0\n,1,2,3,\n'
    assert (tmp_path / "out.csv").read_bytes() == lines.replace("\n", "\r\n").encode("utf-8-sig")
    assert capsysbinary.readouterr().out == lines.encode()


def test_semicolons_stay_semicolons(table_of, capsys):
    write_table(table_of("Keyword;CPC\ntea;1,5\n"), {"group": [0]}, Path("-"))
    assert capsys.readouterr().out == "Keyword;CPC;group\ntea;1,5;0\n"


def test_formulas_get_an_apostrophe_and_numbers_do_not(tmp_path, table_of):
    formulas = ["=1+1", "+tea", "-1+2", "@SUM(A1)", "\t=1"]
    others = ["-5", "+3.2", "-1,5", "-20%", "-1e5", "a=b"]
    cells = formulas + others
    table = table_of(delimited([["Keyword", "=A1"], *([cell, "x"] for cell in cells)]))
    write_table(table, {"name": cells}, tmp_path / "safe.csv")
    write_table(table, {"name": cells}, tmp_path / "raw.csv", escape_formulas=False)
    safe = [f"'{cell}" for cell in formulas] + others
    assert rows_in(tmp_path / "safe.csv") == [["Keyword", "'=A1", "name"]] + [
        [cell, "x", cell] for cell in safe
    ]
    assert [row[0] for row in rows_in(tmp_path / "raw.csv")[1:]] == cells


def test_json_values_come_back_as_they_were_spelled(table_of, capsys):
    lines = [
        '{"text": "café", "id": 12345678901234567890, "price": 1.10, "tags": [{"a": null}]}',
        '{"text": "half \\ud83d", "price": null, "new": true}',
    ]
    table = table_of("\n".join(lines), "in.jsonl")
    write_table(table, {"group": [0, None]}, None, format="jsonl")
    assert capsys.readouterr().out.splitlines() == [
        lines[0][:-1] + ', "group": 0}',
        lines[1][:-1] + ', "group": null}',
    ]
    assert table.texts(None)[1] == "half \ufffd"


@pytest.mark.parametrize(
    ("name", "text"),
    [("in.csv", "text,n,n\ntea,1,2"), ("in.jsonl", '{"text": "tea", "n": "1", "n": "2"}')],
)
def test_repeated_names_lose_nothing_in_json(table_of, capsys, name, text):
    write_table(table_of(text, name), {}, None, format="jsonl")
    assert json.loads(capsys.readouterr().out) == {"text": "tea", "n": "1", "n (2)": "2"}


def test_added_columns_give_way_to_the_users_own(table_of, capsys):
    table = table_of("Keyword,Group,group_name_2\ntea,mine,old\n")
    with pytest.warns(PhraselightWarning, match="group_3, group_name_3"):
        write_table(table, {"group": [0], "group_name": ["drinks"]}, None)
    assert capsys.readouterr().out.splitlines() == [
        "Keyword,Group,group_name_2,group_3,group_name_3",
        "tea,mine,old,0,drinks",
    ]


CELLS = st.text(st.sampled_from('aé東 ,;"\t\r\n=-<&\x01\u2028'), max_size=6)


@given(st.lists(CELLS, min_size=1, max_size=5), st.sampled_from(["csv", "tsv", "jsonl", "xlsx"]))
@example(["<r><t>a</t></r>", "{=A1}", "https://example.com"], "xlsx")
@example(["First_x0020_Name", "a_x000D_b"], "xlsx")
def test_what_is_written_reads_back_the_same(tmp_path, table_of, phrases, format):
    lines = (json.dumps({"phrase": phrase}) for phrase in phrases)
    table = table_of("\n".join(lines), "in.jsonl")
    write_table(table, {"group": range(len(phrases))}, tmp_path / f"out.{format}")
    assert read_table(tmp_path / f"out.{format}").texts("phrase") == phrases


def test_an_interrupted_write_leaves_the_old_file(tmp_path, table_of):
    class Interrupting(list):
        def __iter__(self):
            yield 0
            raise KeyboardInterrupt

        def __getitem__(self, row):
            raise KeyboardInterrupt

    table = table_of("Keyword\ntea\nrye\n")
    for name in ("out.csv", "out.xlsx"):
        (tmp_path / name).write_text("old")
        with pytest.raises(KeyboardInterrupt), forced(True):
            write_table(table, {"group": Interrupting([0, 1])}, tmp_path / name)
        assert (tmp_path / name).read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv", "out.xlsx"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("format", ["csv", "jsonl", "xlsx"])
def test_a_full_disk_is_named(table_of, format):
    with pytest.raises(OutputError, match="No space left"):
        write_table(table_of("Keyword\ntea\n"), {}, Path("/dev/full"), format=format)
    gc.collect()


@pytest.mark.parametrize(
    ("path", "format", "cause"),
    [
        (Path("out.pdf"), None, "`to`"),
        (None, "xlsx", "`output`"),
        (None, "yaml", "csv, tsv, jsonl or xlsx"),
        (Path("out.xlsx"), "csv", "Excel would refuse"),
    ],
)
def test_a_wrong_output_is_refused_before_the_work(path, format, cause):
    with pytest.raises(UsageError, match=cause):
        check_table_output(path, format)


def test_what_cannot_be_written_is_refused_before_the_work(tmp_path, table_of):
    table = table_of("text\ntea\n" + "a" * 40_000)
    with pytest.raises(OutputError, match="cannot write"):
        check_table_output(tmp_path / "in.csv" / "out.csv")
    with pytest.raises(OutputError, match=r"32,767 characters, and .*line 3"):
        check_table_output(tmp_path / "out.xlsx", table=table)
