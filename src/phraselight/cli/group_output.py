"""What `group` and `assign` write: every row with its group, and a summary for the terminal."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from phraselight.cli.terminal import printable, say
from phraselight.files.replacing import check_distinct, check_folder, check_writable
from phraselight.files.tables import Table, check_table_output
from phraselight.phrases.groups.groups import Groups
from phraselight.phrases.groups.saving import MANIFEST
from phraselight.phrases.groups.tables import write_rows, write_summary
from phraselight.phrases.naming.names import LONGEST, shortened
from phraselight.training.metrics import agreement

_SHOWN = 60


@dataclass(frozen=True)
class Outputs:
    rows: Path | None
    format: str | None
    keep_formulas: bool
    summary: Path | None
    report: Path | None
    save: Path | None = None

    def check(self) -> None:
        """Fail now, before the work, if something could not be written after it."""
        check_table_output(self.rows, self.format)
        named = [self.rows or Path("-")]
        for path in filter(None, (self.summary, self.report, self.save)):
            check_distinct(path, *named)
            named.append(path)
        if self.summary:
            check_table_output(self.summary)
        if self.report:
            check_writable(self.report)
        if self.save:
            check_folder(self.save, MANIFEST)

    def check_table(self, table: Table) -> None:
        check_table_output(self.rows, self.format, table=table)

    def write(self, source: Path, table: Table, groups: Groups, truth: list[str] | None) -> None:
        escape = not self.keep_formulas
        if self.save:
            groups.save(self.save)
        if self.report:
            title = f"Groups of {source.name if source.name != '-' else 'phrases'}"
            groups.report(self.report, title=title)
        if self.summary:
            write_summary(groups, self.summary, escape_formulas=escape)
        # The rows go last: a closed pipe then costs nothing else.
        write_rows(table, groups, self.rows, format=self.format, escape_formulas=escape)
        sys.stdout.flush()
        _say_summary(groups, shutil.get_terminal_size((100, 24)).columns)
        if truth is not None:
            _say_agreement(groups, truth)


def _say_summary(groups: Groups, width: int) -> None:
    """The largest groups, under their parents if they have any, and always "other"."""
    summary = groups.summary()
    shown = [row for row in summary if row.group < _SHOWN or row.group == groups.other]
    rows, parent = [("group", "name", "size", "examples")], None
    for row in sorted(shown, key=lambda row: row.parent or 0):
        if row.parent != parent:
            parent = row.parent
            size = sum(child.size for child in summary if child.parent == parent)
            rows.append(("", printable(row.parent_name or ""), f"{size:,}", ""))
        name = "  " * (parent is not None) + printable(shortened(row.name, LONGEST + 4))
        rows.append((str(row.group), name, f"{row.size:,}", printable(", ".join(row.examples))))
    names, sizes = (max(cell_len(row[column]) for row in rows) for column in (1, 2))
    for label, name, count, examples in rows:
        line = f"{label:>5}  {set_cell_size(name, names)}  {count:>{sizes}}  {examples}".rstrip()
        say(line if cell_len(line) <= width else set_cell_size(line, width - 1) + "…")
    if len(shown) < len(summary):
        say(f"And {len(summary) - len(shown):,} more groups.")


def _say_agreement(groups: Groups, truth: list[str]) -> None:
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
