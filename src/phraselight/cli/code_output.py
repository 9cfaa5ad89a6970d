"""What `code` and `assign` write of a coding: its files, and a summary for the terminal."""

from functools import partial
from pathlib import Path
from typing import Any

from rich.cells import cell_len, set_cell_size

from phraselight.cli.group_output import Outputs
from phraselight.cli.terminal import printable, say
from phraselight.coding.result import Coding
from phraselight.coding.summary import FEW_EXAMPLES
from phraselight.coding.tables import write_rows, write_summary
from phraselight.files.tables import Table, names

_SHOWN = 60


def write_coding(
    outputs: Outputs, source: Path, table: Table, coding: Coding, **columns: Any
) -> None:
    """`columns` are the keywords of `write_rows` that say which it writes."""
    title = f"Codes of {source.name if source.name != '-' else 'answers'}"
    rows = partial(write_rows, table, coding, **columns)
    outputs.write_files(coding, title, rows, partial(write_summary, coding))
    _say_summary(coding)


def _say_summary(coding: Coding) -> None:
    summary = sorted(coding.summary(), key=lambda row: -row.share)
    decimals = 0 if summary[0].count >= 100 else 2
    lines: list[tuple[str, ...]] = [
        ("code", "count", "share", "95% interval", "precision", "recall")
    ]
    for row in summary[:_SHOWN]:
        interval = "" if row.low is None else f"{row.low:.0%} to {row.high:.0%}"
        quality = ("" if value is None else f"{value:.0%}" for value in (row.precision, row.recall))
        name = printable(names.shortened(row.code))
        count = f"{round(row.count, decimals):,.15g}"
        lines.append((name, count, f"{row.share:.0%}", interval, *quality))
    columns = [column for column in zip(*lines, strict=True) if any(column[1:])]
    widths = [max(map(cell_len, column)) for column in columns]
    for name, *figures in zip(*columns, strict=True):
        say("  ".join([set_cell_size(name, widths[0]), *map(str.rjust, figures, widths[1:])]))
    if len(summary) > _SHOWN:
        say(f"And {len(summary) - _SHOWN:,} more codes.")
    if coding.f1 is not None:
        say(f"On your rows, each left out in turn, F1 is {coding.f1:.0%}.")
        if few := [row.code for row in summary if row.has_few_examples]:
            say(f"Too few examples (under {FEW_EXAMPLES}): {printable(names.listed(few))}.")
