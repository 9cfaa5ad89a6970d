"""Reading a sheet of an Excel workbook."""

import logging
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL

from phraselight.errors import InputError, PhraselightError, PhraselightWarning, UsageError, warn
from phraselight.files.archives import check_archive
from phraselight.files.tables import limits, names
from phraselight.files.tables.cells import Cell, Formatted, Record
from phraselight.files.tables.grid import build_table, empty, head_of
from phraselight.files.tables.header import find_header
from phraselight.files.tables.table import Table, sheet_named
from phraselight.files.workbooks import extras_of

logger = logging.getLogger(__name__)

# XML cannot hold control characters, so Excel spells them out, and openpyxl leaves them so.
# 005F is the underscore of text that only looks like such a spelling.
_CONTROL = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")


def read_xlsx(
    data: bytes, *, name: str, sheet: str | None, header: bool | None, wanted: Sequence[str]
) -> Table:
    check_archive(data, name=name, kind="xlsx")
    with warnings.catch_warnings():
        # These are about styles and extensions, which are not read.
        warnings.filterwarnings("ignore", module="openpyxl")
        with _opened(data, name, results=True) as book:
            chosen = _named(book, sheet, name) if sheet else _likeliest(book, wanted, name)
            several = len(book.worksheets) > 1
            label = f"{name}, sheet {names.quoted(chosen.title)}" if several else name
            if several and not sheet:
                title = names.quoted(chosen.title)
                logger.info("Reading the sheet %s. Choose another with --sheet.", title)
            others = [sheet.title for sheet in book.worksheets if sheet is not chosen]
            unsaved: set[int] = set()
            records = list(_records(chosen, label, unsaved))
        if unsaved and "formulas" in extras_of(BytesIO(data)).split(", "):
            with _opened(data, name, results=False) as book:
                _restore_formulas(book[chosen.title], records, label)
    table = build_table(iter(records), name=label, header=header, wanted=wanted)
    table.left_out += [sheet_named(title) for title in others]
    return table


@contextmanager
def _opened(data: bytes, name: str, *, results: bool) -> Iterator[Any]:
    try:
        book = openpyxl.load_workbook(
            BytesIO(data), read_only=True, data_only=results, keep_links=False
        )
        with closing(book):
            yield book
    except (PhraselightError, PhraselightWarning, MemoryError):
        raise
    except Exception as error:
        # Bad XML comes out of openpyxl as nearly every built-in kind of error.
        raise InputError(
            f"{name} is damaged, or is not an Excel workbook. Save it again as xlsx or CSV."
        ) from error


def _named(book: Any, sheet: str, name: str) -> Any:
    titles = [candidate.title for candidate in book.worksheets]
    if (index := names.find(sheet, titles)) is not None:
        return book.worksheets[index]
    raise UsageError(
        f"{name} has no sheet {names.quoted(sheet)}. Its sheets are: {names.listed(titles)}. "
        "Choose one with --sheet."
    )


def _likeliest(book: Any, wanted: Sequence[str], name: str) -> Any:
    """The first visible sheet with a telling header, or else the fullest: a cover is short."""
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(visible) == 1:
        return visible[0]
    asked = set(map(names.plain, wanted))
    best, best_score = None, (False, False, 0)
    for sheet in visible:
        if head := head_of(_records(sheet, name, set())):
            found = find_header(head, wanted)
            titles = {names.plain(cell) for cell in head[found.index][1] if isinstance(cell, str)}
            named = found.named and len(head) > found.index + 1
            score = (bool(asked & titles), named, 0 if named else len(head))
            if score > best_score:
                best, best_score = sheet, score
    if best is None:
        raise empty(name)
    return best


def _rows(sheet: Any, name: str) -> Iterator[tuple[int, Any]]:
    # The size that a sheet declares is often wrong, and openpyxl would cut it to that.
    sheet.reset_dimensions()
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells += len(row)
        limits.check_cells(cells, name)
        limits.check_lines(number, name)
        yield number, row


def _records(sheet: Any, name: str, unsaved: set[int]) -> Iterator[Record]:
    """Every row from the first on. Those that may have formulas with no result go in `unsaved`."""
    for number, row in _rows(sheet, name):
        cells: list[Cell] = []
        for cell in row:
            value = cell.value
            if value is None:
                if cell.data_type != "n":
                    value = ""
                elif cell is not EMPTY_CELL:
                    unsaved.add(number)
            elif isinstance(value, str):
                if len(value) > limits.MAX_CELL_LENGTH:
                    raise limits.too_long(f"{name}, row {number}")
                if "_x" in value:
                    value = _CONTROL.sub(lambda match: chr(int(match[1], 16)), value)
            elif cell.data_type == "n" and not abs(value) <= sys.float_info.max:
                value = str(value)
            elif cell.data_type != "b" and cell.number_format != "General":
                value = Formatted(value, cell.number_format)
            elif cell.data_type == "d":
                value = Formatted(value, "yyyy-mm-dd hh:mm:ss")
            cells.append(value)
        yield number, tuple(cells)


def _restore_formulas(sheet: Any, records: list[Record], name: str) -> None:
    """Put in the text of formulas that were never worked out, as scripts leave them."""
    first = None
    for number, row in _rows(sheet, name):
        cells = list(records[number - 1][1])
        for column, cell in enumerate(row):
            if cells[column] is None and cell.data_type == "f":
                cells[column] = str(getattr(cell.value, "text", cell.value))
                first = first or cell.coordinate
        records[number - 1] = number, tuple(cells)
    if first:
        warn(
            f"{name} has formulas with no saved result, first in {first}. They were read as text. "
            "For their results, open the file in a spreadsheet and save it."
        )
