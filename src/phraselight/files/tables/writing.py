"""Writing a table back out with columns added."""

import codecs
import csv
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import chain, count
from pathlib import Path
from typing import Any, BinaryIO

from phraselight.errors import UsageError, spell, warn
from phraselight.files.replacing import Kind, check_writable, write_bytes
from phraselight.files.tables import formulas, names
from phraselight.files.tables.cells import Row, SparseRow, as_json, as_text, present
from phraselight.files.tables.table import Table
from phraselight.files.tables.xlsx_writing import (
    Sheet,
    as_weight,
    check_fits,
    typed_cells,
    xlsx_bytes,
)

FORMATS = ("csv", "tsv", "jsonl", "xlsx")
Columns = Mapping[str, Sequence[str | int | float | None]]

_SUFFIXES = {f".{name}": name for name in FORMATS} | {".ndjson": "jsonl", ".txt": "tsv", "": "csv"}
_STDOUT = Path("-")


def check_table_output(
    path: Path | None,
    format: str | None = None,
    *,
    table: Table | None = None,
    quick: bool = False,
) -> None:
    """Fail now, before any long work, if a table (or this `table`) could not be written later."""
    chosen = _format(path, format)
    if path is None or path == _STDOUT:
        return
    check_writable(path, quick=quick)
    if table is not None and chosen == "xlsx":
        check_fits(table, path)


def write_table(table: Table, added: Columns, path: Path | None, **options: Any) -> None:
    """Write `table_bytes`, to standard output if `path` is None or "-"."""
    content = table_bytes(table, added, path, **options)
    if path is None or path == _STDOUT:
        # Bytes, so that the output is UTF-8 whatever the console's code page.
        sys.stdout.flush()
        sys.stdout.buffer.writelines(BytesIO(content))
        sys.stdout.buffer.flush()
    else:
        in_place = table.source and path.is_file() and os.path.samestat(table.source, path.stat())
        write_bytes(path, content, kind=Kind.CORRECTED if in_place else Kind.DRAFT)


def write_columns(columns: Columns, path: Path, **options: Any) -> None:
    """Write a table that has only these columns, such as a summary."""
    count = len(next(iter(columns.values())))
    write_table(Table(path.name, [], [()] * count, range(count)), columns, path, **options)


def table_bytes(
    table: Table,
    added: Columns,
    path: Path | None,
    *,
    format: str | None = None,
    escape_formulas: bool = True,
    summary: Columns | None = None,
    weight: str | None = None,
) -> bytes:
    """Every row with the `added` columns, as the file `path` should hold them.

    A workbook also gets `summary` as a second sheet, and numbers in the column `weight`.
    """
    if any(len(cells) != len(table) for cells in added.values()):
        raise ValueError("each added column needs a cell for every row")
    chosen, path = _format(path, format), None if path == _STDOUT else path
    new_names = free_names(table, list(added))
    if chosen == "xlsx" and path is not None:
        check_fits(table, path)
        sheets = [_rows_sheet(table, dict(zip(new_names, added.values(), strict=True)), weight)]
        if summary:
            sheets.append(Sheet("Summary", list(summary), zip(*summary.values(), strict=True)))
        return xlsx_bytes(sheets, path)
    rows = (row + tuple(more) for row, *more in zip(table.rows, *added.values(), strict=True))
    stream = BytesIO()
    if chosen == "jsonl":
        keys = table.columns + new_names
        for row in rows:
            line = as_json({keys[column]: cell for column, cell in present(row)})
            # Half a character goes back to the escape that it was read from.
            stream.write(f"{line}\n".encode(errors="backslashreplace"))
        return stream.getvalue()
    # Whoever saved semicolons has a spreadsheet that expects them.
    delimiter = "\t" if chosen == "tsv" else ";" if table.delimiter == ";" else ","
    # A text file's stray bytes go out as they came in. JSON's half characters have no bytes.
    errors = "backslashreplace" if table.typed else "surrogateescape"
    lines = _Lines(stream, errors, for_excel=path is not None)
    writer = csv.writer(lines, delimiter=delimiter)
    subheaders = (row + (None,) * len(added) for row in table.subheaders)
    for row in chain([(*table.header, *new_names)], subheaders, rows):
        texts = [""] * len(row)
        for column, cell in present(row):
            texts[column] = formulas.escape(as_text(cell)) if escape_formulas else as_text(cell)
        writer.writerow(texts)
    return stream.getvalue()


def _rows_sheet(table: Table, added: Columns, weight: str | None) -> Sheet:
    whole, hidden_rows, hidden_columns = table.hidden or (table, (), ())
    column = -1 if weight is None else table.index(weight, "weight")
    with warnings.catch_warnings(action="ignore"):  # They were given when the weights were read.
        weights = [] if weight is None else table.numbers(weight, lenient=True)

    header = whole.header + list(added)

    def rows() -> Iterator[Row]:
        visible = count()
        for index, cells in enumerate(typed_cells(whole)):
            if index not in hidden_rows:
                own = next(visible)
                cells.update(enumerate((new[own] for new in added.values()), len(whole.header)))
                if column in cells:
                    cells[column] = as_weight(cells[column], weights[own])
            yield SparseRow(cells, len(header))

    return Sheet("Rows", header, rows(), whole.subheaders, hidden_rows, hidden_columns)


def _format(path: Path | None, format: str | None) -> str:
    choices = f"{', '.join(FORMATS[:-1])} or {FORMATS[-1]}"
    to_stdout = path is None or path == _STDOUT
    suffix = path.suffix.lower() if path else ""
    if format is None:
        if suffix not in _SUFFIXES:
            raise UsageError(
                f"cannot tell which format {path} should have. End its name in {choices}, "
                f"or choose one with {spell('to')}.",
                option="to",
            )
        return _SUFFIXES[suffix]
    chosen = format.lower()
    if chosen not in FORMATS:
        problem = f"there is no table format {names.quoted(format)}. Choose {choices}."
    elif chosen == "xlsx" and to_stdout:
        problem = f"a workbook cannot go to standard output. Name a file with {spell('output')}."
    elif suffix == ".xlsx" and chosen != "xlsx":
        problem = f"{path} would hold {chosen}, which Excel would refuse. Leave out {spell('to')}."
    else:
        return chosen
    raise UsageError(problem, option="to")


def free_names(table: Table, wanted: list[str]) -> list[str]:
    """Names for the added columns. If one is taken all get the same number, and stay a set."""
    taken = {name.strip().casefold() for name in table.whole.columns}
    clashes = [name for name in wanted if name.casefold() in taken]
    if not clashes:
        return wanted
    number = next(n for n in count(2) if all(f"{w}_{n}".casefold() not in taken for w in wanted))
    free = [f"{name}_{number}" for name in wanted]
    warn(
        f"{table.name} already has a column {names.quoted(clashes[0])}. It is kept, and the new "
        f"columns are: {', '.join(free)}."
    )
    return free


class _Lines:
    """Takes the csv module's lines. Excel needs the byte-order mark, and a pipe is better without.

    The module always ends them in CRLF, because it quotes only the line ends that it writes.
    """

    def __init__(self, stream: BinaryIO, errors: str, *, for_excel: bool) -> None:
        self._stream = stream
        self._errors = errors
        self._end = b"\r\n" if for_excel else b"\n"
        if for_excel:
            stream.write(codecs.BOM_UTF8)

    def write(self, line: str) -> None:
        self._stream.write(line[:-2].encode(errors=self._errors) + self._end)
