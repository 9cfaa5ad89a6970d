"""What `group` and `assign` write: every row with its group, and a summary for the terminal."""

import shutil
import sys
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from phraselight.cli.terminal import printable, say
from phraselight.corpora.metrics import agreement
from phraselight.files.tables import Table, write_table
from phraselight.files.tables.writing import Columns
from phraselight.phrases.groups import Groups

_SHOWN = 60


def write_groups(
    table: Table, groups: Groups, output: Path | None, form: str | None, keep_formulas: bool
) -> None:
    added: Columns = {
        "group": groups.labels,
        "group_name": [None if label is None else groups.names[label] for label in groups.labels],
        "group_fit": groups.fits,
    }
    summary: Columns = {
        "group": range(len(groups.names)),
        "group_name": groups.names,
        "size": groups.sizes,
        "examples": [", ".join(examples) for examples in groups.examples],
    }
    escape = not keep_formulas
    write_table(table, added, output, format=form, escape_formulas=escape, summary=summary)
    sys.stdout.flush()
    _say_summary(groups, shutil.get_terminal_size((100, 24)).columns)


def _say_summary(groups: Groups, width: int) -> None:
    rows = [("group", "name", "size", "examples")] + [
        (str(label), printable(name), f"{size:,}", printable(", ".join(groups.examples[label])))
        for label, (name, size) in enumerate(zip(groups.names, groups.sizes[:_SHOWN], strict=False))
    ]
    names, sizes = (max(cell_len(row[column]) for row in rows) for column in (1, 2))
    for label, name, size, examples in rows:
        line = f"{label:>5}  {set_cell_size(name, names)}  {size:>{sizes}}  {examples}"
        say(line if cell_len(line) <= width else set_cell_size(line, width - 1) + "…")
    if len(groups.names) > _SHOWN:
        say(f"And {len(groups.names) - _SHOWN:,} more groups.")


def say_agreement(groups: Groups, truth: list[str]) -> None:
    """Rows without a phrase or a label are left out."""
    pairs = [
        (wanted.strip(), label)
        for wanted, label in zip(truth, groups.labels, strict=True)
        if wanted.strip() and label is not None
    ]
    if not pairs:
        say("warning: no row has both a phrase and a label, so there is no score.")
        return
    score = agreement(*zip(*pairs, strict=True))
    say(f"Against your labels, on {len(pairs):,} rows: ACC {score.acc:.3f}, NMI {score.nmi:.3f}.")
