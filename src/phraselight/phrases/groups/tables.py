"""Groups as tables: the user's rows with columns added, and a row for each group."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from phraselight.files.tables import Table, write_table
from phraselight.files.tables.writing import Columns
from phraselight.phrases.groups.groups import Groups


def row_columns(groups: Groups) -> Columns:
    """What is added to each row."""

    def for_rows(values: Sequence[Any]) -> list[Any]:
        return [None if label is None else values[label] for label in groups.labels]

    columns = {
        "group": groups.labels,
        "group_name": for_rows(groups.names),
        "group_fit": groups.fits,
    }
    if not (parents := groups.parents):
        return columns
    names = groups.parent_names
    return columns | {
        "group_parent": for_rows(parents),
        "group_parent_name": for_rows([names[parent] for parent in parents]),
    }


def summary_columns(groups: Groups) -> Columns:
    """A row for each group. Weights and parents have columns only if there are any."""
    rows = groups.summary()
    columns: dict[str, Sequence[Any]] = {
        "group": [row.group for row in rows],
        "group_name": [row.name for row in rows],
        "size": [row.size for row in rows],
        "examples": [", ".join(row.examples) for row in rows],
        "share": [round(row.share, 4) for row in rows],
        "weight": [_tidy(row.weight) for row in rows],
        "group_parent": [row.parent for row in rows],
        "group_parent_name": [row.parent_name for row in rows],
    }
    return {name: cells for name, cells in columns.items() if cells[0] is not None}


def write_rows(table: Table, groups: Groups, path: Path | None, **options: Any) -> None:
    """Every row with its group. A workbook also gets the summary. Options are `write_table`'s."""
    write_table(table, row_columns(groups), path, summary=summary_columns(groups), **options)


def write_summary(groups: Groups, path: Path, **options: Any) -> None:
    count = len(groups.names)
    write_table(
        Table("summary", [], [()] * count, range(count)), summary_columns(groups), path, **options
    )


def _tidy(total: float | None) -> float | None:
    """Without the noise of adding up, and without ".0"."""
    if total is None:
        return None
    rounded = float(f"{total:.12g}")
    return int(rounded) if rounded.is_integer() and rounded < 1e15 else rounded
