"""The editor of groups."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any, Literal

from phraselight import Groups, group
from phraselight.app.editor import Answer, Download, Editor, Source, View, at, unknown
from phraselight.app.forms import Field, Form, named
from phraselight.app.jobs import Reply
from phraselight.app.record import FileName, Index, Setup, Tagged
from phraselight.app.results import Result
from phraselight.app.setup import numeric_columns, table_form, text_fields
from phraselight.app.store import new_name
from phraselight.documents.options import Options
from phraselight.documents.routes import ENDINGS
from phraselight.errors import InputError, PhraselightError
from phraselight.phrases.groups.report.listing import group_facts, page_order, phrase_facts
from phraselight.phrases.groups.report.page import ASSETS
from phraselight.phrases.groups.tables import write_rows, write_summary
from phraselight.phrases.items import Column

MOST_PHRASES = 200_000
GIVEN = "given-groups"
"""The folder of the groups that a file is assigned to, where it is not grouped by itself."""

_MOST_REPLAYED = 50
_STEP = 1.4
"""How many times as many groups one step finer has."""
_OFFERS = (
    ("table", "xlsx", "Workbook", "Your rows with their groups, and a summary"),
    ("table", "csv", "Table", "Your rows with their groups"),
    ("summary", "csv", "Summary", "A row for each group"),
    ("report", "html", "Report", "One page that anyone can open, offline"),
    ("saved", "zip", "Saved groups", "For “phraselight assign” and scripts"),
)


class GroupSetup(Setup, frozen=True):
    weight: str | None = None
    other: bool = False
    levels: int = 1


class Grouped(Tagged, frozen=True):
    """The groups are those saved in `folder`, whatever came before."""

    setup: GroupSetup
    folder: FileName


class Moved(Tagged, tag="move", frozen=True):
    phrases: list[str]
    to: str


class Rename(Tagged, frozen=True):
    group: str
    name: str


class Merge(Tagged, frozen=True):
    group: str
    into: str


class Move(Tagged, frozen=True):
    phrases: list[Index]
    to: str


class Split(Tagged, frozen=True):
    group: str


class Regroup(Tagged, frozen=True):
    detail: Literal["coarse", "fine"]


class Code(Tagged, frozen=True):
    """Sort the phrases into a codebook, or into `names`."""

    codebook: FileName | None = None
    names: tuple[str, ...] = ()
    other: bool = True


class Assign(Tagged, frozen=True):
    """Start a new piece of work, in which a stored file's phrases go into these groups."""

    file: FileName
    name: str


Step = Grouped | Moved | Rename | Merge
Edit = Move | Rename | Merge | Split | Regroup | Code


class GroupsEditor(Editor):
    ENDINGS = frozenset({".txt", *(end for end, format in ENDINGS.items() if format == "table")})
    OPTIONS = Options
    REPORT = ASSETS
    SETUP = GroupSetup
    STEP = Step
    EDIT = Edit
    QUERY = Assign

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._trail: list[tuple[Step, Groups]] = []
        """The groups after each step since they were last saved whole."""
        self._fresh: tuple[Step, Groups] | None = None
        self._setup = GroupSetup()
        self._view = View(self._setup, {}, {})
        self._viewed: Groups | None = None

    @property
    def _groups(self) -> Groups:
        return self._trail[-1][1]

    def form(self, setup: GroupSetup) -> Form:
        try:
            table = self.source.table(setup, setup.weight)
        except PhraselightError as error:
            return Form(text_fields(self.source, Options), "Group", problem=str(error))
        form = table_form(self.source, table, Options, noun="phrases", verb="Group")
        weights = [(None, "None"), *named(numeric_columns(table))]
        levels = [(1, "Groups"), (2, "Themes and groups")]
        own = [
            *[Field("weight", "Weight", "choice", choices=weights)] * (len(weights) > 1),
            Field("levels", "Levels", "choice", choices=levels, default=1),
            Field("other", "Put phrases that suit no group into “other”", "check"),
        ]
        return form._replace(fields=[*form.fields, *own])

    def configure(self, setup: GroupSetup) -> Grouped:
        return self._saved(self._made(setup), setup)

    def show(self, steps: Sequence[Step]) -> View:
        first, whole = max((n, step) for n, step in enumerate(steps) if isinstance(step, Grouped))
        for place, step in enumerate(steps[first:]):
            if place >= len(self._trail) or self._trail[place][0] != step:
                self._trail[place:] = [(step, self._after(step, place))]
        del self._trail[len(steps) - first :]
        if self._groups is not self._viewed or whole.setup != self._setup:
            state = self._groups._state
            order = page_order(state)
            content = self._view.content
            if not content or whole.setup != self._setup:
                content = phrase_facts(state, order, whole.setup.weight or "")
            self._view = View(whole.setup, content, group_facts(state, order))
            self._setup, self._viewed = whole.setup, self._groups
        return self._view

    def step(self, edit: Edit) -> Step:
        match edit:
            case Code(codebook, names, other):
                into = self.source.beside(codebook) if codebook else names
                return self._saved(self._made(self._setup, into=into, other=other), self._setup)
            case Split(name):
                return self._saved(self._groups.split(name), self._setup)
            case Regroup(detail):
                count = len(self._groups.names) - (self._groups.other is not None)
                wanted = max(1, int(count / _STEP)) if detail == "coarse" else ceil(count * _STEP)
                k = min(wanted, len(self._view.content["phrases"]))
                return self._saved(self._groups.regroup(k=k), self._setup)
            case Move(phrases, to):
                step: Step = Moved([at(self._view.content["phrases"], n) for n in phrases], to)
            case Rename() | Merge():
                step = edit
            case _:
                raise unknown(edit)
        if len(self._trail) < _MOST_REPLAYED:
            return step
        return self._saved(self._after(step, len(self._trail)), self._setup)

    def answer(self, query: Assign) -> Answer:
        return partial(_assign, self.source, self._groups, query)

    def downloads(self) -> list[Download]:
        source, groups, setup = self.source, self._groups, self._setup
        writers: dict[str, tuple[str, Callable[[Path], object]]] = {
            "table": (
                "grouped",
                lambda path: write_rows(source.table(setup, setup.weight), groups, path),
            ),
            "summary": ("summary", partial(write_summary, groups)),
            "report": ("report", partial(groups.report, title=f"Groups of {source.name}")),
            "saved": ("groups", partial(_zip, groups)),
        }
        return [
            Download(what, format, label, hint, Result(source.named(f"-{word}.{format}"), write))
            for what, format, label, hint in _OFFERS
            for word, write in [writers[what]]
        ]

    def _after(self, step: Step, place: int) -> Groups:
        if isinstance(step, Grouped):
            if self._fresh and self._fresh[0] == step:
                return self._fresh[1]
            return Groups.load(self.source.beside(step.folder))
        groups = self._trail[place - 1][1]
        match step:
            case Moved(phrases, to):
                return groups.move(phrases, to)
            case Rename(old, new):
                return groups.rename(old, new)
            case Merge(name, into):
                return groups.merge(into, name, name=into)
        raise unknown(step)

    def _made(self, setup: GroupSetup, **codebook: Any) -> Groups:
        table = self.source.table(setup, setup.weight)
        phrases = Column(table.texts(setup.column), table.place)
        if (count := len(set(phrases))) > MOST_PHRASES:
            raise InputError(
                f"this list has {count:,} different phrases, and at most {MOST_PHRASES:,} can be "
                "corrected at once. Split it, or sort it with `phraselight group`."
            )
        weights = table.numbers(setup.weight) if setup.weight else None
        if (given := self.source.beside(GIVEN)).is_dir() and not codebook:
            return Groups.load(given).assign(phrases, weights=weights, other=setup.other or None)
        target = codebook or {"other": setup.other, "levels": setup.levels}
        return group(phrases, weights=weights, language=setup.language, **target)

    def _saved(self, groups: Groups, setup: GroupSetup) -> Grouped:
        step = Grouped(setup, new_name())
        groups.save(self.source.beside(step.folder))
        self._fresh = step, groups
        return step


def _assign(source: Source, groups: Groups, wanted: Assign) -> Reply:
    upload = source.beside(wanted.file)
    work = source.store.add(wanted.name, [upload.read_bytes()], "groups")
    groups.save(source.store.folder(work) / GIVEN)
    upload.unlink()
    return {"work": work}


def _zip(groups: Groups, path: Path) -> None:
    groups.save(path.with_name("groups"))
    shutil.make_archive(str(path.with_suffix("")), "zip", path.with_name("groups"))
