"""Exports with several header rows."""

import csv

import openpyxl
import pytest

from phraselight.files.tables import read_table, write_table
from tests.files.table_forms import delimited, save_xlsx

ANSWERS = ["The queue was long", "Why is it so cold?", "More bread"]
QUESTION = "What should we improve?"
DATES = [f"2025-03-1{n} 09:00:00" for n in range(3)]
IMPORT_IDS = ['{"ImportId":"startDate","timeZone":"Z"}', '{"ImportId":"_recordId"}']
QUALTRICS = [
    ["StartDate", "ResponseId", "Q1"],
    ["Start Date", "Response ID", QUESTION],
    [*IMPORT_IDS, '{"ImportId":"QID1_TEXT"}'],
]
RESPONSES = [[day, f"R_{n}", ANSWERS[n]] for n, day in enumerate(DATES)]
IDS_AND_DATES = [[str(100 + n), day] for n, day in enumerate(DATES)]
EXPORTS = {
    "Qualtrics": (QUALTRICS, RESPONSES, "Q1"),
    "Qualtrics, by the question": (QUALTRICS, RESPONSES, QUESTION),
    "Qualtrics for Excel": (QUALTRICS[:2], RESPONSES, "Q1"),
    "Qualtrics without questions": (QUALTRICS[::2], RESPONSES, "3"),
    "Qualtrics in German": ([QUALTRICS[0], ["Start am", "Kennung", "Was fehlt?"]], RESPONSES, "Q1"),
    "Qualtrics, one column": ([row[2:] for row in QUALTRICS], [[a] for a in ANSWERS], "Q1"),
    "Qualtrics, cut down": (
        [["Q1", "Q2"], ["How likely are you to return?", "Say why"]],
        [[str(n), answer] for n, answer in enumerate(ANSWERS)],
        "Q2",
    ),
    "SurveyMonkey": (
        [["Respondent ID", "Start Date", QUESTION], ["", "", "Open-Ended Response"]],
        [[*row, answer] for row, answer in zip(IDS_AND_DATES, ANSWERS, strict=True)],
        QUESTION,
    ),
    "SurveyMonkey, with choices": (
        [["Respondent ID", "Start Date", "About you", "", ""], ["", "", "Name", "Town", "Other"]],
        [[*row, "Al", "", answer] for row, answer in zip(IDS_AND_DATES, ANSWERS, strict=True)],
        "Other",
    ),
}


@pytest.mark.parametrize("title", [[], [["Spring survey"], []]], ids=["plain", "titled"])
@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("export", EXPORTS)
def test_header_rows_are_no_answers_and_are_written_back(tmp_path, export, ending, title):
    header, rows, column = EXPORTS[export]
    path, grid = tmp_path / f"in.{ending}", [*title, *header, *rows]
    if ending == "xlsx":
        save_xlsx(path, Data=grid)
    elif ending == "tsv":
        path.write_bytes(delimited(grid, "\t").encode("utf-16"))
    else:
        path.write_bytes(delimited(grid).encode())
    table = read_table(path, wanted=[column])
    assert table.texts(column) == ANSWERS

    write_table(table, {"group": [0, 1, 0]}, out := tmp_path / "out.csv")
    written = list(csv.reader(out.read_text("utf-8-sig").splitlines()))
    assert [row[:-1] for row in written] == [*header, *rows]
    assert [row[-1] for row in written] == ["group", *[""] * (len(header) - 1), "0", "1", "0"]
    assert read_table(out, wanted=[column]).texts(column) == ANSWERS


def test_a_workbook_gets_every_header_row_and_figures_below_them(tmp_path):
    header, rows, _ = EXPORTS["Qualtrics, cut down"]
    (path := tmp_path / "in.csv").write_text(delimited([*header, *rows]))
    write_table(read_table(path), {"group": [0, 1, 0]}, tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert list(sheet.values)[1:3] == [(*header[1], None), (0, ANSWERS[0], 0)]
    assert sheet.freeze_panes == "A3"


@pytest.mark.parametrize(
    "rows",
    [
        [["Keyword", "Volume", "CPC"], ["tea", "unknown", "tbd"], ["rye", "5", "1"]],
        [["Keyword", "Volume"], ["keyword", "9"], ["rye", "5"]],
        [["Keyword", "Volume"], ["keyword", ""], ["rye", "5"]],
        [["Id", "Text"], ["", "a late answer"], ["2", "rye"]],
        [["Id", "Text"], ["1", "Response"], ["2", "rye"]],
        [["Q1", "Text"], ["n/a", "Why is it cold?"], ["2", "rye"]],
    ],
)
def test_an_odd_first_answer_is_still_an_answer(tmp_path, rows):
    (path := tmp_path / "in.csv").write_text(delimited([*rows, rows[-1]]))
    assert len(read_table(path)) == 3
