"""A coding as tables: the user's rows with columns added, and a row for each code.

People fix codes in the table that we wrote, and give it back. So that their fixes can be told from
the model's codes, on any machine, `doubt` has three decimals and then four check digits.
"""

import logging
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from phraselight.coding.codebook import NO_CODE, CodedRows, key_of, read_coded, split_names
from phraselight.coding.result import Coding
from phraselight.errors import warn
from phraselight.files.tables import Table, write_table
from phraselight.files.tables.writing import Columns, free_names, write_columns
from phraselight.phrases.segments import ALL

logger = logging.getLogger(__name__)

_TITLES = ["codes", "coded_by", "doubt"]
_FIGURES = ("count", "share", "low", "high", "precision", "recall", "examples")
_PICKED = 1000
"""The check digits of a row that the user coded, and that is no part of the random sample."""


def coded_rows(table: Table, column: str) -> CodedRows:
    """The user's codes. In a table that we wrote, those are their rows and the rows they fixed."""
    cells = table.texts(column, option="coded")
    if len(titles := _earlier_titles(table, column)) < len(_TITLES):
        return read_coded(cells, len(cells))
    _, by, doubt = titles
    digits = [round(1e7 * value) % 10_000 for value in table.numbers(doubt, lenient=True)]
    own, picked, suggested, unchecked = {}, set(), [], 0
    rows = zip(map(split_names, cells), map(key_of, table.texts(by)), digits, strict=True)
    for row, (names, who, check) in enumerate(rows):
        if who == "model" and (check % 2 == 0 or check == _check_digits(names)):
            suggested.append(names)
            unchecked += check % 2 == 0
        elif names or who:
            own[row] = names or [NO_CODE]
            if who == "model" or check == _PICKED:
                picked.add(row)
    if unchecked:
        warn(
            f"{doubt} was rounded in {unchecked:,} of the model's rows, so a fix in them "
            f'cannot be seen, and they are coded anew. To keep one, set its {by} to "you".'
        )
    if picked:
        logger.info("Rows that you fixed: %s. They teach, but are no random sample.", len(picked))
    return CodedRows(own, frozenset(picked), suggested)


def _check_digits(names: Iterable[str]) -> int:
    """An odd number of four digits. Rounding leaves an even one."""
    return 1001 + 2 * (zlib.crc32(";".join(sorted(map(key_of, names))).encode()) % 4500)


def _earlier_titles(table: Table, coded: str | None) -> list[str]:
    """Which of our three columns the table has already, if the user's codes are in the first."""
    name = table.whole.columns[table.index(coded, "coded")] if coded else ""
    titles = [title + name.removeprefix("codes") for title in _TITLES]
    if name not in table.columns:
        return []
    return titles if set(titles) <= set(table.whole.columns) else [name] * (name == "codes")


def _doubts(coding: Coding) -> list[float]:
    checks = {codes: _check_digits(codes) for codes in set(coding.codes)}
    doubts = [
        round(min(doubt, 0.999) + checks[codes] / 1e7, 7)
        for doubt, codes in zip(coding.doubts, coding.codes, strict=True)
    ]
    for row in coding.state.coded:
        doubts[row] = 0.0 if row in coding.sample else _PICKED / 1e7
    return doubts


def _row_columns(
    table: Table, coding: Coding, wide: bool, coded: str | None
) -> tuple[Columns, Columns]:
    """The table's own columns that are filled in, and those that are added to it."""
    earlier, columns = _earlier_titles(table, coded), table.whole.columns
    titles = earlier + free_names(table, _TITLES[len(earlier) :])
    cells = ["; ".join(codes) for codes in coding.codes], coding.coded_by, _doubts(coding)
    new: dict[str, Any] = dict(zip(titles, cells, strict=True))
    if titles == earlier:
        # Columns of 0 and 1 that an earlier run wrote would be out of date.
        later = columns[columns.index(titles[-1]) + 1 :]
        earlier += [title for title in later if set(table.texts(title)) <= {"0", "1", ""}]
    others = {*columns, *titles} - set(earlier[len(titles) :])
    taken = {title.strip().casefold() for title in others}
    for name in coding.names:
        title = f"{name} (code)" if name.casefold() in taken else name
        if wide or title in earlier:
            new[title] = [int(name in codes) for codes in coding.codes]
    filled = {title: new.pop(title) for title in earlier if title in new}
    return filled, new


def summary_columns(coding: Coding) -> Columns:
    """A row for each code, and then again for each segment."""
    rows = [(ALL, row) for row in coding.summary()]
    rows += [(segment, row) for segment in coding.segments for row in coding.summary(segment)]
    columns: dict[str, Any] = {"segment": [name for name, _ in rows]} if coding.segments else {}
    columns["code"] = [row.code for _, row in rows]
    for name in _FIGURES:
        values = (getattr(row, name) for _, row in rows)
        columns[name] = [value and round(value, 4) for value in values]
    return columns


def write_rows(
    table: Table,
    coding: Coding,
    path: Path | None,
    *,
    wide: bool = False,
    coded: str | None = None,
    **options: Any,
) -> None:
    """Every row with its codes. A workbook also gets the summary. Options are `write_table`'s.

    If `wide`, each code has a column of 0 and 1. `coded` is the column of the user's codes.
    """
    filled, added = _row_columns(table, coding, wide, coded)
    write_table(table.filled(filled), added, path, summary=summary_columns(coding), **options)


def write_summary(coding: Coding, path: Path, **options: Any) -> None:
    write_columns(summary_columns(coding), path, **options)
