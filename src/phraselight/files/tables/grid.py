"""From the rows of a text file or sheet to a table: titles, header, empty and uneven rows."""

import logging
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee

from phraselight.errors import InputError, warn
from phraselight.files.tables import limits, names
from phraselight.files.tables.cells import Cells, Record, as_text, is_blank
from phraselight.files.tables.header import find_header, looks_like_data
from phraselight.files.tables.table import Table
from phraselight.files.tables.totals import Verdict, find_totals

logger = logging.getLogger(__name__)


def head_of(records: Iterable[Record]) -> list[Record]:
    """The first rows that are not empty, among which the header is looked for."""
    return list(islice((record for record in records if not all(map(is_blank, record[1]))), 100))


def empty(name: str) -> InputError:
    return InputError(f"{name} is empty. Give it a phrase per row.")


def build_table(
    records: Iterator[Record],
    *,
    name: str,
    header: bool | None,
    wanted: Sequence[str],
    delimiter: str | None = None,
) -> Table:
    """The table in a CSV or TSV file, or in a sheet if there is no `delimiter`."""
    unit = "line" if delimiter else "row"
    records, ahead = tee(records)
    head = head_of(ahead)
    del ahead
    if not head:
        raise empty(name)
    index = _header_index(head, header, wanted, name, unit)
    start, titles = (0, ()) if index is None else head[index]
    rows: list[Cells] = []
    lines = array("L")
    for line, row in records:
        if line > start:
            rows.append(row)
            lines.append(line)
    totals = _leave_out_totals(rows, lines, len(titles), f"{name}, {unit}")

    width, widest = len(titles), _reach(titles)
    for line, row in zip(lines, rows, strict=True):
        if len(row) > widest and (reach := _reach(row)) > widest:
            if delimiter and titles and reach > width:
                raise InputError(
                    f"{name}, line {line} has {reach} cells, but the header has {width}. "
                    "Put quotes around a cell that holds the separator, or name the extra column."
                )
            widest = reach

    # A margin of empty columns is not part of the table.
    margin = next(i for i in range(widest) if _in_use(i, chain([titles], rows)))
    kept = _rows_to_keep(rows, is_list=widest - margin == 1)
    limits.check_cells(widest * len(kept), name)
    padding = ("" if delimiter else None,) * widest
    for row_index in kept:
        if margin or len(rows[row_index]) != widest:
            rows[row_index] = (rows[row_index] + padding)[margin:widest]
    columns = [as_text(cell) for cell in (titles + padding)[margin:widest]]
    if not titles:
        columns = ["phrase"] if len(columns) == 1 else names.distinct(columns)
    left_out = ["rows above the header"] * bool(index) + ["totals"] * bool(totals)
    left_out += ["empty rows"] * (bool(kept) and len(kept) <= kept[-1] - kept[0])
    return Table(
        name,
        columns,
        [rows[i] for i in kept],
        array("L", (lines[i] for i in kept)),
        unit=unit,
        delimiter=delimiter,
        typed=not delimiter,
        left_out=left_out,
    )


def _header_index(
    head: list[Record], header: bool | None, wanted: Sequence[str], name: str, unit: str
) -> int | None:
    if header is False:
        return None
    found = find_header(head, wanted)
    line, row = head[found.index]
    if header is None and not found.named and looks_like_data(head, found.index):
        first = names.quoted(next(as_text(cell) for cell in row if not is_blank(cell)))
        warn(
            f"{name} seems to have no header, so {unit} {line} ({first}) was read as data. "
            "Settle it with --header or --no-header."
        )
        return None
    if found.index:
        logger.info("The header of %s is in %s %d. What is above it is left out.", name, unit, line)
    return found.index


def _leave_out_totals(rows: list[Cells], lines: "array[int]", width: int, place: str) -> int:
    """Delete the rows of totals, and return how many there were."""
    used = _rows_to_keep(rows, is_list=False)
    verdicts = {
        used[i]: verdict for i, verdict in find_totals([rows[i] for i in used], width).items()
    }
    for index, verdict in verdicts.items():
        cells = [as_text(cell).strip() for cell in rows[index] if not is_blank(cell)]
        warn(f"{place} {lines[index]} ({names.quoted(', '.join(cells))}) {verdict.value}")
    totals = [index for index, verdict in verdicts.items() if verdict is Verdict.TOTAL]
    for index in reversed(totals):
        del rows[index], lines[index]
    return len(totals)


def _reach(row: Cells) -> int:
    """The row's width without the blank cells at its end."""
    return next((i for i in range(len(row), 0, -1) if not is_blank(row[i - 1])), 0)


def _in_use(column: int, rows: Iterable[Cells]) -> bool:
    return any(column < len(row) and not is_blank(row[column]) for row in rows)


def _rows_to_keep(rows: list[Cells], *, is_list: bool) -> Sequence[int]:
    """In a list, an empty row between others is a blank phrase. Elsewhere it is only spacing."""
    kept = array("L", (i for i, row in enumerate(rows) if not all(map(is_blank, row))))
    return range(kept[0], kept[-1] + 1) if is_list and kept else kept
