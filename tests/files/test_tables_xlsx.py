import datetime
import zipfile

import openpyxl
import pytest
import xlsxwriter

from phraselight.errors import InputError, OutputError, PhraselightWarning, UsageError
from phraselight.files.tables import limits, read_table, write_table, xlsx_writing
from tests.files.table_forms import save_xlsx

TABLE = [["Keyword", "Volume"], ["tea", 7], ["rye", 8]]


def edited(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (parts | {sheet: parts[sheet].replace(old, new)}).items():
            archive.writestr(name, content)
    return path


def test_the_sheet_with_the_table_is_found_behind_a_cover(tmp_path):
    path = save_xlsx(tmp_path / "a.xlsx", Cover=[["Keywords"]], Data=TABLE, Old=TABLE[:2])
    assert read_table(path).texts(None) == ["tea", "rye"]
    assert read_table(path, sheet="old").texts(None) == ["tea"]
    assert read_table(path, sheet="3").place(0).endswith('a.xlsx, sheet "Old", row 2')
    with pytest.raises(UsageError, match="Its sheets are: Cover, Data, Old"):
        read_table(path, sheet="New")


def test_a_hidden_sheet_is_read_only_when_it_is_named(tmp_path):
    book = openpyxl.load_workbook(path := save_xlsx(tmp_path / "a.xlsx", Old=TABLE[:2], New=TABLE))
    book.active, book["Old"].sheet_state = 1, "hidden"
    book.save(path)
    assert [len(read_table(path, sheet=sheet)) for sheet in (None, "Old")] == [2, 1]


def test_a_point_in_a_file_with_semicolons_is_not_made_a_decimal_one(tmp_path):
    (tmp_path / "in.csv").write_text("Keyword;Volume\ntea;1.200\n")
    write_table(read_table(tmp_path / "in.csv"), {}, tmp_path / "out.xlsx")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["B2"].value == "1.200"


def test_numbers_and_dates_keep_their_type_and_format(tmp_path):
    book = openpyxl.Workbook()
    values = [7, 0.25, datetime.datetime(2024, 3, 1), True, datetime.timedelta(hours=30)]
    book.active.append(["Keyword", "Share", "Seen", "Live", "Took"])
    book.active.append(values)
    book.active["A2"].number_format, book.active["B2"].number_format = "000", "0%"
    book.save(tmp_path / "in.xlsx")
    table = read_table(tmp_path / "in.xlsx")
    assert [table.texts(name)[0] for name in table.columns[:3]] == ["007", "0.25", "2024-03-01"]

    write_table(table, {}, tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in cells] == values
    assert [cell.number_format for cell in cells[:2]] == ["000", "0%"]


def test_a_formatted_column_has_one_type_in_json(tmp_path, capsys):
    book = openpyxl.Workbook()
    for row in (["Keyword", "CPC", "Code"], ["a", 2.5, 7], ["b", 2.55, 123], ["c", -3, -7]):
        book.active.append(row)
    for _, price, code in book.active.iter_rows(min_row=2):
        price.number_format, code.number_format = "0.00", "000"
    book.save(tmp_path / "in.xlsx")
    write_table(read_table(tmp_path / "in.xlsx"), {}, None, format="jsonl")
    assert capsys.readouterr().out.splitlines() == [
        '{"Keyword": "a", "CPC": 2.50, "Code": "007"}',
        '{"Keyword": "b", "CPC": 2.55, "Code": "123"}',
        '{"Keyword": "c", "CPC": -3.00, "Code": "-007"}',
    ]


def test_text_stays_text_and_plain_figures_become_numbers(tmp_path):
    (tmp_path / "in.csv").write_text("Keyword,Code,Volume,CPC\n=1+1,007,-5,2.50\n@a,12,880,1\n")
    summary = {"name": ["=SUM(A1)"], "size": [2]}
    table = read_table(tmp_path / "in.csv")
    write_table(table, {"fit": [0.5, None]}, tmp_path / "out.xlsx", summary=summary)
    rows, totals = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert list(rows.values)[1:] == [("=1+1", "007", -5, 2.5, 0.5), ("@a", "12", 880, 1, None)]
    assert list(totals.values) == [("name", "size"), ("=SUM(A1)", 2)]
    assert rows["A2"].data_type == totals["A2"].data_type == "s"
    assert rows["D2"].number_format == "0.00"


def test_a_formula_gives_its_saved_result(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Keyword")
        sheet.write_formula("A2", '=LOWER("TEA")', None, "tea")
    assert read_table(tmp_path / "a.xlsx").texts(None) == ["tea"]


def test_a_formula_with_no_result_is_not_read_as_blank(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "Keyword", "=tea"
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(PhraselightWarning, match="no saved result, first in A2"):
        assert read_table(tmp_path / "a.xlsx").texts(None) == ["=tea"]


def test_a_sheet_that_understates_its_size_is_read_whole(tmp_path):
    path = edited(save_xlsx(tmp_path / "a.xlsx", Data=TABLE), b'ref="A1:B3"', b'ref="A1"')
    assert read_table(path).rows == [("tea", 7), ("rye", 8)]


@pytest.mark.parametrize("number", [b"9" * 400, b"1e999"], ids=["long", "infinite"])
def test_a_number_too_large_for_a_sheet_is_written_as_text(tmp_path, number):
    path = edited(save_xlsx(tmp_path / "a.xlsx", Data=TABLE), b"<v>7<", b"<v>%s<" % number)
    write_table(read_table(path), {}, tmp_path / "out.xlsx")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["B2"].data_type == "s"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"</sheetData>", b"", "damaged"),
        (b"<v>7<", b"<v>seven<", "damaged"),
        (b'<c r="B3"', b'<c r="XFD1048576"', "limit of 1,000 rows"),
    ],
)
def test_a_broken_sheet_gets_a_message(tmp_path, monkeypatch, old, new, cause):
    monkeypatch.setattr(limits, "MAX_LINES", 1000)
    with pytest.raises(InputError, match=cause):
        read_table(edited(save_xlsx(tmp_path / "a.xlsx", Data=TABLE), old, new))


def test_a_workbook_that_unpacks_to_far_more_than_it_could_hold_is_refused(tmp_path):
    path = save_xlsx(tmp_path / "a.xlsx", Data=TABLE)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(20 << 20))
    with pytest.raises(InputError, match="unpacks to over the limit"):
        read_table(path)


def test_rows_that_do_not_fit_a_sheet_are_not_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_writing, "MAX_ROWS", 1)
    table = read_table(save_xlsx(tmp_path / "a.xlsx", Data=TABLE))
    with pytest.raises(OutputError, match="Write CSV"):
        write_table(table, {}, tmp_path / "out.xlsx")
