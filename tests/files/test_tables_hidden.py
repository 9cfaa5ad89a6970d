"""What a sheet hides. xlwt saved hidden.xls, with the cells of `hidden_xlsx`."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest

from phraselight.errors import InputError, PhraselightWarning
from phraselight.files.tables import read_table, table_bytes, write_table

pytestmark = pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")

DAY = datetime.datetime(2025, 4, 3)
ROWS = [["Salary", "Answer", "Day"], [10, "tea", DAY], [20, "secret row", DAY], [30, "rye", DAY]]


def hidden_xlsx(path, rows=(3,), columns="A", cells=ROWS):
    book = openpyxl.Workbook()
    book.active.title, book.active.sheet_state = "Private", "hidden"
    for row in (["Answer"], ["secret sheet"]):
        book.active.append(row)
    book.active = sheet = book.create_sheet("Data")
    for row in cells:
        sheet.append(row)
    for cell in sheet["C"]:
        cell.number_format = "mm-dd-yy"
    for row in rows:
        sheet.row_dimensions[row].hidden = True
    for column in columns:
        sheet.column_dimensions[column].hidden = True
    book.save(path)
    return path


def hidden_ods(path):
    def row(cells, state="visible"):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        inner = "".join(map(cell.format, cells))
        return f'<table:table-row table:visibility="{state}">{inner}</table:table-row>'

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    content = f"""<office:document-content {spaces}><office:automatic-styles>
        <style:style style:name="off" style:family="table">
        <style:table-properties table:display="false"/></style:style></office:automatic-styles>
        <office:body><office:spreadsheet><table:table table:name="Private" table:style-name="off">
        {row(["Answer"])}{row(["secret sheet"])}</table:table><table:table table:name="Data">
        <table:table-column table:visibility="collapse"/>
        {row(ROWS[0])}{row(ROWS[1])}{row(ROWS[2], "filter")}{row(ROWS[3])}</table:table>
        </office:spreadsheet></office:body></office:document-content>"""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    return path


@pytest.fixture(params=["xlsx", "xls", "ods"])
def path(request, tmp_path):
    if request.param == "xls":
        return Path(__file__).parent / "samples" / "hidden.xls"
    return {"xlsx": hidden_xlsx, "ods": hidden_ods}[request.param](tmp_path / f"a.{request.param}")


def test_what_is_hidden_is_not_read_or_passed_on(path):
    with pytest.warns(PhraselightWarning, match="1 hidden row and 1 hidden column"):
        table = read_table(path, wanted=["Answer"])
    assert (table.columns, table.sheets) == (["Answer", "Day"], ["Data"])
    assert table.texts("Answer") == table.texts("2") == ["tea", "rye"]
    assert table.place(1).endswith("row 4")
    for format in ("csv", "tsv", "jsonl"):
        written = table_bytes(table, {"group": [0, 1]}, None, format=format)
        assert b"rye" in written
        assert not any(secret in written for secret in (b"secret", b"Salary", b"30"))


def test_what_is_hidden_stays_hidden_in_a_workbook(path, tmp_path):
    write_table(read_table(path), {"group": [0, 1]}, tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [row[1::2] for row in sheet.values][1:] == [("tea", 0), ("secret row", None), ("rye", 1)]
    assert [sheet.row_dimensions[row].hidden for row in (2, 3, 4)] == [False, True, False]
    assert [sheet.column_dimensions[column].hidden for column in "AB"] == [True, False]
    if path.suffix != ".ods":
        assert (sheet["C2"].value, sheet["C2"]._style.numFmtId) == (DAY, 14)


def test_a_hidden_column_is_read_if_it_is_named(path):
    assert read_table(path).numbers("Salary") == [10, 30]


def test_a_hidden_header_still_names_the_columns(tmp_path):
    table = read_table(hidden_xlsx(tmp_path / "a.xlsx", rows=[1]))
    assert table.texts("Answer") == ["tea", "secret row", "rye"]


def test_a_hidden_row_above_the_header_is_not_taken_for_it(tmp_path):
    path = hidden_xlsx(tmp_path / "a.xlsx", rows=[1], cells=[["k1", "k2", "k3"], *ROWS])
    assert read_table(path).columns == ["Answer", "Day"]


def test_a_sheet_that_hides_every_row_says_so(tmp_path):
    with pytest.raises(InputError, match="Unhide"):
        read_table(hidden_xlsx(tmp_path / "a.xlsx", rows=[2, 3, 4]))
