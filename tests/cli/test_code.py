import csv
import shutil
from pathlib import Path

import openpyxl
import pytest

EXAMPLE = Path(__file__).parents[2] / "examples/comments.csv"
CODE = ("code", "comments.csv", "--column", "Comment")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copy(EXAMPLE, tmp_path)
    monkeypatch.chdir(tmp_path)


def rows_of(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def test_rows_summary_report_and_folder_are_written_and_can_be_written_again(cli):
    files = ("-o", "out.csv", "--summary", "sum.csv", "--report", "r.html", "--save", "saved")
    for more in (
        ["--wide", "--segment", "Month"],
        ["--wide", "--segment", "Month", "--language", "en"],
    ):
        result = cli(*CODE, "--coded", "Mine", *files, *more)
        assert (result.code, result.out) == (0, "")
    assert all(said in result.err for said in ("random sample", "recall", "Too few examples"))
    rows, summary = rows_of("out.csv"), rows_of("sum.csv")
    assert list(rows[0])[:7] == ["Month", "Comment", "Mine", "codes", "coded_by", "doubt", "Staff"]
    for row in rows:
        assert (row["coded_by"] == "you") == bool(row["Mine"])
        assert row["Mine"] in ("", row["codes"])
        assert (row["Food"] == "1") == ("Food" in row["codes"])
    assert list(summary[0])[:6] == ["segment", "code", "count", "share", "low", "high"]
    assert [row["segment"] for row in summary[::6]] == ["(all)", "March", "April"]
    assert all(float(r["low"]) <= float(r["share"]) <= float(r["high"]) <= 1 for r in summary)


def test_a_saved_coding_is_assigned_with_its_weights(cli):
    cli(*CODE, "--coded", "Mine", "--save", "saved")
    Path("may.csv").write_text('Text,n\n"Kind nurses, cold soup","1,500"\nNo parking spaces,500\n')
    result = cli("assign", "saved", "may.csv", "--weight", "n", "--wide", "-o", "out.xlsx")
    assert result.code == 0
    book = openpyxl.load_workbook("out.xlsx")
    assert [row[1:3] for row in book["Rows"].values][1:] == [
        (1500, "Staff; Food"),
        (500, "Parking"),
    ]
    shares = {row[0]: row[2] for row in book["Summary"].values}
    assert shares["Food"] > 0.5 > shares["Parking"] > 0.1
    assert "--truth is for saved groups" in cli("assign", "saved", "may.csv", "--truth", "n").err


def test_without_coded_rows_the_result_is_called_rough(cli):
    result = cli(*CODE, "--codebook", "Staff,Parking", "--summary", "sum.csv")
    assert all(said in result.err for said in ("rough", "100", "--coded"))
    assert {row["low"] for row in rows_of("sum.csv")} == {""}


def test_an_unknown_code_is_placed_in_the_file(cli):
    result = cli(*CODE, "--coded", "Mine", "--codebook", "Staff,Waiting time,Parking")
    assert 'comments.csv, line 2: the code "Waiting"' in result.err
    assert '"Waiting time"' in result.err


def test_the_models_codes_in_our_own_table_are_not_taken_for_the_users(cli):
    cli(*CODE, "--coded", "Mine", "-o", "first.csv")
    cli("code", "first.csv", "--column", "Comment", "--coded", "codes", "-o", "second.csv")
    assert all(row["coded_by"] == row["coded_by_2"] for row in rows_of("second.csv"))


def test_the_column_of_codes_is_never_taken_for_the_answers(cli):
    Path("two.csv").write_text("Remark,Mine\nCold soup,Food\nRude nurse,Staff\nTasty meals,\n")
    assert (
        cli("code", "two.csv", "--coded", "Mine")
        .out.splitlines()[3]
        .startswith("Tasty meals,,Food")
    )
