"""The files that `group`, `code` and `assign` write, and the groups' summary for the terminal."""

import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len, set_cell_size

from phraselight.cli.terminal import printable, say
from phraselight.files.replacing import check_distinct, check_folder, check_writable, is_copy
from phraselight.files.tables import Table, check_table_output
from phraselight.phrases.clustering.agreement import agreement
from phraselight.phrases.groups.groups import Groups
from phraselight.phrases.groups.saving import ARRAYS, MANIFEST
from phraselight.phrases.groups.tables import write_rows, write_summary
from phraselight.phrases.naming.names import LONGEST, shortened

if TYPE_CHECKING:
    from phraselight.coding.result import Coding

Writer = Callable[..., None]

_SHOWN = 60


@dataclass(frozen=True)
class Outputs:
    rows: Path | None
    format: str | None
    keep_formulas: bool
    summary: Path | None
    report: Path | None
    save: Path | None = None
    weight: str | None = None
    """The column of weights, which a workbook gets as numbers."""

    def check(self, manifest: str = MANIFEST, files: Sequence[str] = (ARRAYS,)) -> None:
        """Fail now if something could not be written later. A saved folder has these `files`."""
        check_table_output(self.rows, self.format)
        saved = [self.save / name for name in ("", manifest, *files)] if self.save else []
        named = [self.rows or Path("-")]
        for path in filter(None, (self.summary, self.report, *saved)):
            check_distinct(path, *named)
            named.append(path)
        if self.summary:
            check_table_output(self.summary)
        if self.report:
            check_writable(self.report)
        if self.save:
            check_folder(self.save, manifest, files=files)

    def check_table(self, table: Table) -> None:
        check_table_output(self.rows, self.format, table=table)

    def write(self, source: Path, table: Table, groups: Groups, truth: list[str] | None) -> None:
        title = f"Groups of {source.name if source.name != '-' else 'phrases'}"
        rows = partial(write_rows, table, groups)
        self.write_files(groups, title, rows, partial(write_summary, groups))
        _say_summary(groups, shutil.get_terminal_size((100, 24)).columns)
        if truth is not None:
            _say_agreement(groups, truth)

    def write_files(
        self, result: "Groups | Coding", title: str, rows: Writer, summary: Writer
    ) -> None:
        escape = {"escape_formulas": not self.keep_formulas}
        # The rows go last: a closed pipe then costs nothing else.
        writers: list[tuple[Path | None, Callable[[Path], None]]] = [
            (self.save, result.save),
            (self.report, partial(result.report, title=title)),
            (self.summary, partial(summary, **escape)),
            (
                self.rows or Path("-"),
                partial(rows, format=self.format, weight=self.weight, **escape),
            ),
        ]
        wanted = [(path, write) for path, write in writers if path]
        # A copy of an earlier result passed the first check, and may yet be refused.
        for path, write in sorted(wanted, key=lambda writer: not is_copy(writer[0])):
            write(path)
        sys.stdout.flush()


def counted_by(table: Table, weight: str | None, segment: str | None) -> dict[str, Any]:
    """The keywords `weights` and `segment`, from the columns of those names."""
    return {
        "weights": None if weight is None else table.numbers(weight),
        "segment": None if segment is None else table.texts(segment, option="segment"),
    }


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
    for topic in groups.new_topics()[:_SHOWN]:
        name = "  new: " + printable(shortened(topic.name, LONGEST))
        rows.append(("", name, f"{topic.size:,}", printable(", ".join(topic.examples))))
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
