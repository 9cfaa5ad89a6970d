"""Workbooks of every format. LibreOffice saved formats.xls and formats.ods from formats.xlsx."""

import datetime
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

from phraselight.errors import InputError, OutputError, PhraselightWarning
from phraselight.files.tables import read_table, write_table

SAMPLES = Path(__file__).parent / "samples"
STRICT = {
    "schemas.openxmlformats.org/spreadsheetml/2006": "purl.oclc.org/ooxml/spreadsheetml",
    "schemas.openxmlformats.org/officeDocument/2006": "purl.oclc.org/ooxml/officeDocument",
}


def repacked(source, path, texts=(), names=()):
    """A copy with replacements in the content of its parts, and in their names."""

    def replaced(text, changes):
        for old, new in dict(changes).items():
            text = text.replace(old, new)
        return text

    with zipfile.ZipFile(SAMPLES / source) as old, zipfile.ZipFile(path, "w") as new:
        for part in old.namelist():
            content = replaced(old.read(part).decode("latin-1"), texts).encode("latin-1")
            new.writestr(replaced(part, names), content)
    return path


def check_values_and_formats(path, tmp_path):
    table = read_table(path)
    assert table.texts(None) == ["crème  brûlée", "tea", "=rye"]
    assert table.texts("Code") == ["007", "123", "007"]
    assert table.texts("Seen") == ["2024-03-01"] * 3
    assert table.texts("Ratio") == ["2", "2", "#DIV/0!"]
    assert table.place(0).endswith('sheet "Data", row 3')
    assert read_table(path, sheet="old").texts(None) == ["oats"]

    write_table(table, {}, tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2][1:7]
    day, hours = datetime.datetime(2024, 3, 1), datetime.timedelta(hours=30)
    assert [cell.value for cell in cells] == [7, 0.25, day, 1200.5, True, hours]
    formats = [cell.number_format.replace("\\", "") for cell in cells]
    assert formats == ["000", "0.0%", "dd/mm/yyyy", "#,##0.00", "General", "[hh]:mm"]


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_each_format_gives_the_same_values_and_number_formats(ending, tmp_path):
    check_values_and_formats(SAMPLES / f"formats.{ending}", tmp_path)


ODD = {
    "strict": (STRICT, {}),
    "renamed sheets": 2 * ({"worksheets/sheet": "tabs/page"},),
    "renamed book": 2 * ({"workbook.xml": "book2.xml"},),
    "renamed strings": 2 * ({"sharedStrings.xml": "strings2.xml"},),
    "renamed styles": 2 * ({"styles.xml": "looks.xml"},),
    "other folder": 2 * ({"xl/": "book/"},),
    "no folder": 2 * ({"xl/": ""},),
    "other case": ({}, {"sharedStrings": "SharedStrings", "sheet2": "Sheet2"}),
    "backslashes": ({}, {"/": "\\"}),
    "absolute links": ({'Target="worksheets': 'Target="/xl/worksheets'}, {}),
    "links that climb": ({'Target="worksheets': 'Target="../xl/worksheets'}, {}),
}


@pytest.mark.parametrize("oddity", ODD)
def test_parts_may_be_named_and_placed_in_any_way(oddity, tmp_path):
    check_values_and_formats(repacked("formats.xlsx", tmp_path / "a.xlsx", *ODD[oddity]), tmp_path)


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
@pytest.mark.parametrize(("name", "count"), [("strict.xlsx", 2), ("empty-style.xlsx", 3)])
def test_workbooks_of_other_writers_are_read(name, count):
    texts = read_table(SAMPLES / name, header=True).texts(None)
    assert (len(texts), all(texts)) == (count, True)


def test_a_workbook_with_another_sheet_is_not_written_over_itself(tmp_path):
    path = Path(shutil.copy(SAMPLES / "two-sheets.xlsx", tmp_path))
    with pytest.raises(OutputError, match="not an untouched result"):
        write_table(read_table(path), {}, path)
    assert path.read_bytes() == (SAMPLES / "two-sheets.xlsx").read_bytes()


def test_a_long_id_keeps_every_digit(tmp_path):
    path = repacked("formats.xlsx", tmp_path / "a.xlsx", {">123<": ">12345678901234567891<"})
    assert read_table(path).texts("Code")[1] == "12345678901234567891"


def test_an_ods_formula_with_no_result_is_not_read_as_blank(tmp_path):
    formula = {"<table:table-cell/>": '<table:table-cell table:formula="of:=1+1"/>'}
    with pytest.warns(PhraselightWarning, match="no saved result, first in A2"):
        table = read_table(repacked("formats.ods", tmp_path / "a.ods", formula), sheet="Data")
    assert table.texts("1")[0] == "=1+1"


def test_an_ods_row_repeated_past_the_limit_is_refused(tmp_path):
    repeated = {"<table:table-row ": '<table:table-row table:number-rows-repeated="9000000" '}
    with pytest.raises(InputError, match="limit of 5,000,000 rows"):
        read_table(repacked("formats.ods", tmp_path / "a.ods", repeated))


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_workbook_that_is_cut_short_is_called_damaged(ending, tmp_path):
    (path := tmp_path / f"a.{ending}").write_bytes(
        (SAMPLES / f"formats.{ending}").read_bytes()[:3000]
    )
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


def test_a_folders_old_workbooks_become_xlsx(cli, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(SAMPLES / "formats.ods", tmp_path / "in")
    result = cli("emphasize", "-i", tmp_path / "in", "-o", tmp_path / "out", "--column", "Keyword")
    assert result.code == 0
    assert read_table(tmp_path / "out" / "formats.xlsx").columns[-1] == "emphasized"
