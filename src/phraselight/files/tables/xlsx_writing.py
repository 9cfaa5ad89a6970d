"""Writing an Excel workbook in which text is never anything but text."""

import math
import re
import traceback
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any

from phraselight.errors import OutputError
from phraselight.files.atomic import naming_faults, scratch_folder
from phraselight.files.decoding import encodable
from phraselight.files.tables.cells import (
    Cell,
    Formatted,
    JsonNumber,
    NumberFormat,
    Row,
    as_text,
    present,
)
from phraselight.files.tables.table import Table

MAX_ROWS = 1_048_575
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767

# Only what Excel shows digit for digit: no leading zero, and too short to be rounded.
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,10}")
_DECIMAL = re.compile(r"(?=.{1,15}$)-?(?:0|[1-9][0-9]{0,10})(?:\.[0-9]+)?")
_GROUPED = re.compile(r"[1-9][0-9.,'’\s]{0,14}")


@dataclass(frozen=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Iterable[Row]
    subheaders: Sequence[Row] = ()
    hidden_rows: Container[int] = ()
    """Indexes into `rows`. The header's rows have the negative ones."""
    hidden_columns: Container[int] = ()


def check_fits(table: Table, path: Path) -> None:
    table = table.whole
    if len(table) > MAX_ROWS:
        raise _too_much(path, f"a sheet holds {MAX_ROWS:,} rows, and there are {len(table):,}")
    for index, row in enumerate(table.rows):
        if any(len(as_text(cell)) > MAX_CELL_LENGTH for _, cell in present(row)):
            problem = f"a cell holds {MAX_CELL_LENGTH:,} characters"
            raise _too_much(path, f"{problem}, and {table.place(index)} has a longer one")


def typed_cells(table: Table) -> Iterator[dict[int, Cell]]:
    """Each row's cells by column. A text file's columns of plain figures become numbers."""
    # With semicolons, 1.200 may well be a thousand and more.
    figure = _INTEGER if table.delimiter == ";" else _DECIMAL
    numeric = [
        not table.typed and all(figure.fullmatch(as_text(row[i]) or "0") for row in table.rows)
        for i in range(len(table.header))
    ]
    for row in table.rows:
        yield {
            i: _number(as_text(cell)) if cell and (numeric[i] or type(cell) is JsonNumber) else cell
            for i, cell in present(row)
        }


def as_weight(cell: Cell, weight: float) -> Cell:
    """A weight typed as "8,750" becomes a number. A range such as "1K – 10K" stays text."""
    if not (isinstance(cell, str) and weight and _GROUPED.fullmatch(cell.strip())):
        return cell
    decimals = len(f"{weight:.15g}".partition(".")[2])
    return Formatted(weight, f"#,##0.{'0' * decimals}".rstrip("."))


def xlsx_bytes(sheets: Sequence[Sheet], path: Path) -> bytes:
    """The workbook. `path` is for messages."""
    import xlsxwriter

    with naming_faults(path), scratch_folder() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        # Packed in memory: a zip file that fails on a full disk prints a traceback when dropped.
        packed = BytesIO()
        book = xlsxwriter.Workbook(packed, options)
        formats: dict[NumberFormat, Any] = {}
        for sheet in sheets:
            _write_sheet(book, sheet, formats, path)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            # Its frames hold the open zip file, which must go before the buffer does.
            traceback.clear_frames(error.args[0].__traceback__)
            raise error.args[0] from None
        return packed.getvalue()


def _number(text: str) -> Cell:
    if not _DECIMAL.fullmatch(text) or text == "-0":
        return text
    decimals = len(text.partition(".")[2])
    return Formatted(float(text), f"0.{'0' * decimals}") if decimals else int(text)


def _write_sheet(book: Any, sheet: Sheet, formats: dict[NumberFormat, Any], path: Path) -> None:
    if len(sheet.header) > MAX_COLUMNS:
        raise _too_much(path, f"a sheet holds {MAX_COLUMNS:,} columns")
    page = book.add_worksheet(sheet.title)
    rows = iter(sheet.rows)
    first = list(islice(rows, 200))
    bold = book.add_format({"bold": True})
    for column, title in enumerate(sheet.header):
        longest = max([len(title) + 2, *(len(as_text(row[column])) for row in first)])
        hidden = {"hidden": column in sheet.hidden_columns}
        page.set_column(column, column, min(longest + 2, 60), None, hidden)
    top, number = 1 + len(sheet.subheaders), 0
    for number, row in enumerate(chain([tuple(sheet.header)], sheet.subheaders, first, rows)):
        if number - top in sheet.hidden_rows:
            page.set_row(number, options={"hidden": True})
        for column, cell in present(row):
            if isinstance(cell, Formatted):
                if cell.format not in formats:
                    formats[cell.format] = book.add_format({"num_format": cell.format})
                is_figure = isinstance(cell.value, int | float)
                write = page.write_number if is_figure else page.write_datetime
                write(number, column, cell.value, formats[cell.format])
            elif isinstance(cell, bool):
                page.write_boolean(number, column, cell)
            elif isinstance(cell, int | float) and math.isfinite(cell):
                page.write_number(number, column, cell)
            else:
                _write_text(page, number, column, as_text(cell), path, None if number else bold)
    page.freeze_panes(top, 0)
    page.autofilter(top - 1, 0, number, len(sheet.header) - 1)


def _write_text(page: Any, row: int, column: int, text: str, path: Path, style: Any) -> None:
    text = encodable(text)
    if len(text) > MAX_CELL_LENGTH:
        raise _too_much(path, f"a cell holds {MAX_CELL_LENGTH:,} characters")
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, and would not escape it.
        page.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    elif text:
        page.write_string(row, column, text, style)


def _too_much(path: Path, problem: str) -> OutputError:
    return OutputError(f"cannot write {path}: {problem}. Write CSV or JSON Lines.")
