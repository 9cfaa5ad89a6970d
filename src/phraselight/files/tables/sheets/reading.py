"""Reading a sheet of an xlsx, xls or ods workbook."""

import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl.utils import get_column_letter
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from phraselight.errors import InputError, PhraselightError, UsageError, spell, warn
from phraselight.files.archives import check_archive
from phraselight.files.tables import limits, names
from phraselight.files.tables.cells import Cell, Formatted, Record
from phraselight.files.tables.grid import build_table, empty, head_of
from phraselight.files.tables.header import find_header
from phraselight.files.tables.sheets.details import Details, Place
from phraselight.files.tables.sheets.ods import Ods
from phraselight.files.tables.sheets.xls import Xls
from phraselight.files.tables.sheets.xlsx import Xlsx
from phraselight.files.tables.table import Table

logger = logging.getLogger(__name__)

_USUAL_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


class _Workbook:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._scanner: Ods | Xlsx | Xls
        if data.startswith(b"PK"):
            check_archive(data, name=name, kind="xlsx")
            archive = ZipFile(BytesIO(data))
            if "content.xml" in archive.namelist():
                self._scanner = Ods(archive, name)
            else:
                self._scanner = xlsx = Xlsx(archive, name)
                data = xlsx.in_usual_places() or data
            self._book = CalamineWorkbook.from_filelike(BytesIO(data))
        else:
            self._book = CalamineWorkbook.from_filelike(BytesIO(data))
            self._scanner = Xls(data, name)
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.titles = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def read(self, title: str) -> "_Sheet":
        details = self._scanner.details(title)
        sheet = self._book.get_sheet_by_name(title, load_merged_cells=False)
        return _Sheet(title, sheet.to_python(skip_empty_area=False), details)


class _Sheet:
    def __init__(self, title: str, values: list[list[Any]], details: Details) -> None:
        self.title, self.details, self._values = title, details, values
        for (row, column), value in details.values.items():
            values += ([] for _ in range(len(values), row + 1))
            values[row] += [""] * (column + 1 - len(values[row]))
            values[row][column] = value

    def records(self) -> Iterator[Record]:
        for row, values in enumerate(self._values):
            used = values if values.count("") < len(values) else ()
            yield row + 1, tuple([self._cell(value, (row, i)) for i, value in enumerate(used)])

    def _cell(self, value: Any, place: Place) -> Cell:
        if isinstance(value, str):
            if len(value) > limits.MAX_CELL_LENGTH:
                raise limits.too_long(f"{self.details.name}, row {place[0] + 1}")
            return value or None
        if isinstance(value, float) and not math.isfinite(value):
            return str(value)
        if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
            value = int(value)
        format = self.details.formats.get(place) or _USUAL_FORMATS.get(type(value))
        cell: Cell = Formatted(value, format) if format and not isinstance(value, bool) else value
        return cell


def read_sheet(
    data: bytes, *, name: str, sheet: str | None, header: bool | None, wanted: Sequence[str]
) -> Table:
    with _naming_faults(name):
        book = _Workbook(data, name)
        chosen = _named(book, sheet) if sheet else _likeliest(book, wanted)
    others = [title for title in book.titles if title != chosen.title]
    title = names.quoted(chosen.title)
    label = f"{name}, sheet {title}" if others else name
    if others and not sheet:
        hidden = " Hidden sheets are left out." * (book.visible != book.titles)
        logger.info(
            "Reading the sheet %s. Choose another with %s.%s", title, spell("sheet"), hidden
        )
    if place := chosen.details.unsaved:
        warn(
            f"{label} has formulas with no saved result, first in "
            f"{get_column_letter(place[1] + 1)}{place[0] + 1}. They were read as text. "
            "For their results, open the file in a spreadsheet and save it."
        )
    table = build_table(
        chosen.records(),
        name=label,
        header=header,
        wanted=wanted,
        hidden_lines={row + 1 for row in chosen.details.hidden_rows},
        hidden_columns=chosen.details.hidden_columns,
    )
    table.sheets = book.visible
    return table


@contextmanager
def _naming_faults(name: str) -> Iterator[None]:
    try:
        yield
    except (PhraselightError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise InputError(f"{name} has a password. Save it without one.") from error
    except BaseException as error:
        # Damage comes out as nearly every kind of error, and a panic in Rust is no Exception.
        raise InputError(
            f"{name} is damaged, or is not a workbook. Save it again as xlsx or CSV."
        ) from error


def _named(book: _Workbook, sheet: str) -> _Sheet:
    if (index := names.find(sheet, book.titles)) is not None:
        return book.read(book.titles[index])
    raise UsageError(
        f"{book.name} has no sheet {names.quoted(sheet)}. "
        f"Its sheets are: {names.listed(book.visible)}. Choose one with {spell('sheet')}.",
        option="sheet",
    )


def _likeliest(book: _Workbook, wanted: Sequence[str]) -> _Sheet:
    """The first visible sheet with a telling header, or else the fullest: a cover is short."""
    asked = set(map(names.plain, wanted))
    best, best_score = None, (False, False, 0)
    for sheet in map(book.read, book.visible):
        if head := head_of(sheet.records()):
            found = find_header(head, wanted)
            titles = {names.plain(cell) for cell in head[found.row][1] if isinstance(cell, str)}
            named = found.named and len(head) > found.row + 1
            score = (bool(asked & titles), named, 0 if named else len(head))
            if score > best_score:
                best, best_score = sheet, score
            if best_score[:2] == (bool(asked), True):
                break
    if best is None:
        raise empty(book.name)
    return best
