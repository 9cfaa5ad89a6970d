"""A coding as tables: the user's rows with columns added, and a row for each code."""

import logging
from pathlib import Path
from typing import Any

from phraselight.coding.codebook import NO_CODE
from phraselight.coding.result import Coding
from phraselight.files.tables import Table, write_table
from phraselight.files.tables.writing import Columns, free_names, write_columns
from phraselight.phrases.segments import ALL

logger = logging.getLogger(__name__)

_FIGURES = ("count", "share", "low", "high", "precision", "recall", "examples")


def coded_cells(table: Table, column: str) -> list[str]:
    """The user's codes. In a table that we wrote, those of the model's rows are not theirs."""
    cells = table.texts(column, option="coded")
    name = table.whole.columns[table.index(column, "coded")]
    if not name.startswith("codes") or (by := f"coded_by{name[5:]}") not in table.columns:
        return cells
    logger.info('Rows with "model" in %s are coded anew. To keep one, change that to "you".', by)
    return [
        "" if who == "model" else cell or NO_CODE * (who == "you")
        for cell, who in zip(cells, table.texts(by), strict=True)
    ]


def row_columns(table: Table, coding: Coding, *, wide: bool = False) -> Columns:
    """What is added to each row. If `wide`, each code has a column of 0 and 1."""
    cells = ["; ".join(codes) for codes in coding.codes], coding.coded_by, coding.doubts
    titles = free_names(table, ["codes", "coded_by", "doubt"])
    columns: dict[str, Any] = dict(zip(titles, cells, strict=True))
    taken = {title.strip().casefold() for title in (*table.whole.columns, *titles)}
    for name in coding.names * wide:
        title = f"{name} (code)" if name.casefold() in taken else name
        columns[title] = [int(name in codes) for codes in coding.codes]
    return columns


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
    table: Table, coding: Coding, path: Path | None, *, wide: bool = False, **options: Any
) -> None:
    """Every row with its codes. A workbook also gets the summary. Options are `write_table`'s."""
    added = row_columns(table, coding, wide=wide)
    write_table(table, added, path, summary=summary_columns(coding), **options)


def write_summary(coding: Coding, path: Path, **options: Any) -> None:
    write_columns(summary_columns(coding), path, **options)
