"""A coding as tables: the user's rows with columns added, and a row for each code."""

from pathlib import Path
from typing import Any

from phraselight.coding.result import Coding
from phraselight.files.tables import Table, write_table
from phraselight.files.tables.writing import Columns
from phraselight.phrases.segments import ALL

_FIGURES = ("count", "share", "low", "high", "precision", "recall", "examples")


def row_columns(coding: Coding, *, wide: bool = False) -> Columns:
    """What is added to each row. If `wide`, each code has a column of 0 and 1."""
    columns: dict[str, Any] = {
        "codes": ["; ".join(codes) for codes in coding.codes],
        "coded_by": coding.coded_by,
        "doubt": coding.doubts,
    }
    for name in coding.names * wide:
        title = f"{name} (code)" if name.casefold() in ("codes", "coded_by", "doubt") else name
        columns[title] = [int(name in codes) for codes in coding.codes]
    return columns


def summary_columns(coding: Coding) -> Columns:
    """A row for each code, and then again for each segment."""
    parts = {ALL: coding.summary()}.items(), ((s, coding.summary(s)) for s in coding.segments)
    rows = [(segment, row) for part in parts for segment, summary in part for row in summary]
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
    added = row_columns(coding, wide=wide)
    write_table(table, added, path, summary=summary_columns(coding), **options)


def write_summary(coding: Coding, path: Path, **options: Any) -> None:
    columns = summary_columns(coding)
    count = len(columns["code"])
    write_table(Table("summary", [], [()] * count, range(count)), columns, path, **options)
