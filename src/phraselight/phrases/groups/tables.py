"""Groups as tables: the user's rows with columns added, and a row for each group."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from phraselight.files.tables import Table, write_table
from phraselight.files.tables.writing import Columns, write_columns
from phraselight.phrases.groups.groups import Groups
from phraselight.phrases.groups.summary import Part, new_topics, summarise, whole_groups
from phraselight.phrases.segments import ALL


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
    """A row for each group, and again for each segment. A new topic has its own, out of "other".

    Segments, weights and parents have columns only if there are any.
    """
    state, whole = groups._state, groups.summary()
    parts, segments = whole_groups(state), state.members.segments
    if topics := new_topics(state):
        label, name, items = parts.pop()
        rest = items[~np.isin(items, np.concatenate([topic.items for topic in topics]))]
        parts += [topic._replace(name=f"{name}: {topic.name}") for topic in topics]
        parts.append(Part(label, name, rest))
        whole[label:] = summarise(state, parts[label:])
    blocks = [(ALL if segments else None, whole)]
    if segments:
        blocks += [(name, summarise(state, parts, segments.mask(name))) for name in segments.names]
    rows = [
        {
            "segment": segment,
            "group": row.group,
            "group_name": row.name,
            "size": row.size,
            "examples": ", ".join(row.examples),
            "share": round(row.share, 4),
            "weight": None if row.weight is None else _tidy(row.weight),
            "group_parent": row.parent,
            "group_parent_name": row.parent_name,
            "weight_share": None if row.weight is None else round(row.weight / total, 4),
        }
        for segment, block in blocks
        for total in [sum(row.weight or 0 for row in block) or 1]
        for row in block
    ]
    return {name: [row[name] for row in rows] for name, cell in rows[0].items() if cell is not None}


def write_rows(table: Table, groups: Groups, path: Path | None, **options: Any) -> None:
    """Every row with its group. A workbook also gets the summary. Options are `write_table`'s."""
    is_workbook = path and (options.get("format") or path.suffix[1:]).lower() == "xlsx"
    summary = summary_columns(groups) if is_workbook else None
    write_table(table, row_columns(groups), path, summary=summary, **options)


def write_summary(groups: Groups, path: Path, **options: Any) -> None:
    write_columns(summary_columns(groups), path, **options)


def _tidy(total: float) -> float:
    """Without the noise of adding up, and without ".0"."""
    rounded = float(f"{total:.12g}")
    return int(rounded) if rounded.is_integer() and rounded < 1e15 else rounded
