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


def test_a_report_does_not_replace_a_file_of_the_saved_coding(cli):
    cli(*CODE, "--coded", "Mine", "--save", "saved")
    result = cli("assign", "saved", "comments.csv", "--column", "2", "--report", "saved/rows.json")
    assert (result.code, "is part of a saved folder" in result.err) == (1, True)


def test_without_coded_rows_the_result_is_called_rough(cli):
    result = cli(*CODE, "--codebook", "Staff,Parking", "--summary", "sum.csv")
    assert all(said in result.err for said in ("rough", "100", "--coded"))
    assert {row["low"] for row in rows_of("sum.csv")} == {""}


def test_an_unknown_code_is_placed_in_the_file(cli):
    result = cli(*CODE, "--coded", "Mine", "--codebook", "Staff,Waiting time,Parking")
    assert 'comments.csv, line 2: the code "Waiting"' in result.err
    assert '"Waiting time"' in result.err


def code_again(cli, rows):
    with Path("fixed.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    result = cli("code", "fixed.csv", "--column", "Comment", "--coded", "codes", "-o", "next.csv")
    assert result.code == 0
    return rows_of("next.csv"), result.err


def test_fixes_in_our_own_table_hold_and_the_models_rows_stay_the_models(cli):
    cli(*CODE, "--coded", "Mine", "--wide", "-o", "first.csv")
    first = rows_of("first.csv")
    sample = sum(row["coded_by"] == "you" for row in first)
    fixed, emptied, retyped = [row for row in first if row["coded_by"] == "model"][:3]
    fixed["codes"], emptied["codes"] = "Lifts; Food", ""
    retyped["codes"] = f" {retyped['codes'].upper()};"
    rows = first
    for _ in range(2):
        rows, said = code_again(cli, rows)
        assert list(rows[0]) == list(first[0])
        assert f"Your {sample} coded rows count" in said
        for old, new in zip(first, rows, strict=True):
            is_own = old is fixed or old is emptied or old["coded_by"] == "you"
            assert (new["coded_by"] == "you") == is_own
            assert new["codes"] == old["codes"] or not is_own
            assert (new["Food"] == "1") == ("Food" in new["codes"])


def test_rounded_doubts_make_no_row_the_users_and_the_codes_keep_their_names(cli):
    cli(*CODE, "--codebook", "Staff,Parking,Food", "-o", "first.csv")
    rounded = [row | {"doubt": f"{float(row['doubt']):.5f}"} for row in rows_of("first.csv")]
    rows, said = code_again(cli, rounded)
    assert "doubt was rounded" in said
    assert {row["coded_by"] for row in rows} == {"model"}
    assert {name for row in rows for name in row["codes"].split("; ")} >= {"Staff", "Food"}


def test_a_column_called_codes_is_filled_in_and_a_hidden_row_keeps_its_cell(cli):
    book = openpyxl.Workbook()
    rows = [("Cold soup", "Food"), ("Hidden", "Mine"), ("Rude nurse", "Staff"), ("Tasty meals",)]
    for row in [("Text", "codes"), *rows]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save("in.xlsx")
    cli("code", "in.xlsx", "--coded", "codes", "-o", "out.xlsx")
    assert [row[1:3] for row in openpyxl.load_workbook("out.xlsx").active.values] == [
        ("codes", "coded_by"),
        ("Food", "you"),
        ("Mine", None),
        ("Staff", "you"),
        ("Food", "model"),
    ]


def test_the_column_of_codes_is_never_taken_for_the_answers(cli):
    Path("two.csv").write_text("Remark,Mine\nCold soup,Food\nRude nurse,Staff\nTasty meals,\n")
    assert (
        cli("code", "two.csv", "--coded", "2").out.splitlines()[3].startswith("Tasty meals,,Food")
    )
