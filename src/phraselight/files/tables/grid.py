"""From the rows of a text file or sheet to a table: titles, header, empty and uneven rows."""

import logging
from array import array
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, tee

from phraselight.errors import InputError, spell, warn
from phraselight.files.tables import limits, names
from phraselight.files.tables.cells import Cells, Record, Row, as_text, is_blank
from phraselight.files.tables.header import find_header, looks_like_data
from phraselight.files.tables.subheaders import header_rows
from phraselight.files.tables.table import Hidden, Table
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
    hidden_lines: Container[int] = (),
    hidden_columns: Container[int] = (),
) -> Table:
    """The table in a CSV or TSV file, or in a sheet if there is no `delimiter`."""
    unit = "line" if delimiter else "row"
    records, ahead = tee(records)
    head = head_of(ahead)
    del ahead
    if not head:
        raise empty(name)
    top = [] if header is False else _header(head, header, wanted, hidden_lines, name, unit)
    start, titles = (top[-1][0], max((row for _, row in top), key=len)) if top else (0, ())
    rows: list[Cells] = []
    lines = array("L")
    for line, row in records:
        if line > start:
            rows.append(row)
            lines.append(line)
    _leave_out_totals(rows, lines, len(titles), f"{name}, {unit}")

    width, widest = len(titles), max((_reach(row) for _, row in top), default=0)
    for line, row in zip(lines, rows, strict=True):
        if len(row) > widest and (reach := _reach(row)) > widest:
            if delimiter and titles and reach > width:
                raise InputError(
                    f"{name}, line {line} has {reach} cells, but the header has {width}. "
                    "Put quotes around a cell that holds the separator, or name the extra column."
                )
            widest = reach

    # A margin of empty columns is not part of the table.
    margin = next(i for i in range(widest) if _in_use(i, chain((row for _, row in top), rows)))
    kept = _rows_to_keep(rows, is_list=widest - margin == 1)
    limits.check_cells(widest * len(kept), name)
    padding = ("" if delimiter else None,) * widest
    for row_index in kept:
        if margin or len(rows[row_index]) != widest:
            rows[row_index] = (rows[row_index] + padding)[margin:widest]
    first, *subheaders = [(row + padding)[margin:widest] for _, row in top or [(0, ())]]
    columns = list(map(as_text, first))
    if not top:
        columns = ["phrase"] if len(columns) == 1 else names.distinct(columns)
    table = Table(
        name,
        columns,
        [rows[i] for i in kept],
        array("L", (lines[i] for i in kept)),
        unit=unit,
        delimiter=delimiter,
        typed=not delimiter,
        subheaders=subheaders,
    )
    numbered = enumerate(chain((line for line, _ in top), table.lines), start=-len(top))
    hidden = Hidden(
        table,
        frozenset(index for index, line in numbered if line in hidden_lines),
        frozenset(i - margin for i in range(margin, widest) if i in hidden_columns),
    )
    return _visible_part(hidden) if hidden.rows or hidden.columns else table


def _header(
    head: list[Record],
    header: bool | None,
    wanted: Sequence[str],
    hidden: Container[int],
    name: str,
    unit: str,
) -> list[Record]:
    """The header's rows, if there are any."""
    index, named = find_header(head, wanted)
    # A hidden row is the header only if no visible one will do.
    if head[index][0] in hidden and (shown := [r for r in head if r[0] not in hidden]):
        other, is_named = find_header(shown, wanted)
        if is_named or not (named or looks_like_data(shown, other)):
            index, named = head.index(shown[other]), is_named
    span = header_rows(head, index)
    line, row = head[span.start]
    if len(span) > 1:
        logger.info("The header of %s is in %ss %d to %d.", name, unit, line, head[span[-1]][0])
    elif header is None and not named and looks_like_data(head, index):
        first = names.quoted(next(as_text(cell) for cell in row if not is_blank(cell)))
        warn(
            f"{name} seems to have no header, so {unit} {line} ({first}) was read as data. "
            f"Settle it with {spell('header', True)} or {spell('header', False)}."
        )
        return []
    if span.start:
        logger.info("The header of %s is in %s %d. What is above it is left out.", name, unit, line)
    return head[span.start : span.stop]


def _visible_part(hidden: Hidden) -> Table:
    whole = hidden.whole
    rows = [index for index in range(len(whole)) if index not in hidden.rows]
    columns = [index for index in range(len(whole.header)) if index not in hidden.columns]
    if not columns or (whole.rows and not rows):
        raise InputError(f"everything in {whole.name} is hidden. Unhide what should be read.")
    counts = {"row": len(hidden.rows), "column": len(hidden.columns)}
    what = " and ".join(f"{n:,} hidden {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n)
    warn(f"{whole.name} has {what}. What is hidden stays so in xlsx, and is left out elsewhere.")

    def visible(row: Row) -> Cells:
        return tuple([row[column] for column in columns])

    subheaders = enumerate(whole.subheaders, start=-len(whole.subheaders))
    return replace(
        whole,
        header=[whole.header[column] for column in columns],
        rows=[visible(whole.rows[index]) for index in rows],
        lines=[whole.lines[index] for index in rows],
        subheaders=[visible(row) for index, row in subheaders if index not in hidden.rows],
        hidden=hidden,
    )


def _leave_out_totals(rows: list[Cells], lines: "array[int]", width: int, place: str) -> None:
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


def _reach(row: Cells) -> int:
    """The row's width without the blank cells at its end."""
    return next((i for i in range(len(row), 0, -1) if not is_blank(row[i - 1])), 0)


def _in_use(column: int, rows: Iterable[Cells]) -> bool:
    return any(column < len(row) and not is_blank(row[column]) for row in rows)


def _rows_to_keep(rows: list[Cells], *, is_list: bool) -> Sequence[int]:
    """In a list, an empty row between others is a blank phrase. Elsewhere it is only spacing."""
    kept = array("L", (i for i, row in enumerate(rows) if not all(map(is_blank, row))))
    return range(kept[0], kept[-1] + 1) if is_list and kept else kept
