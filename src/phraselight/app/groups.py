"""The Groups half."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from phraselight import Groups, group
from phraselight.app import actions
from phraselight.app.editor import Answer, Offer, Source, View, at, offered, unknown
from phraselight.app.jobs import Reply
from phraselight.app.record import Grouped, Merge, Move, Rename, Setup, Step
from phraselight.app.results import Result
from phraselight.app.store import new_name
from phraselight.errors import InputError
from phraselight.phrases.groups.report.listing import group_facts, in_page_order, phrase_facts
from phraselight.phrases.groups.tables import write_rows, write_summary
from phraselight.phrases.items import Column

MOST_PHRASES = 200_000
GIVEN = "given-groups"
"""The folder of the groups that a file is assigned to, where it is not grouped by itself."""

_MOST_REPLAYED = 50
_STEP = 1.4
"""How many times as many groups one step finer has."""
_OFFERS = (
    Offer("table", "xlsx", "Workbook", "Your rows with their groups, and a summary"),
    Offer("table", "csv", "Table", "Your rows with their groups"),
    Offer("summary", "csv", "Summary", "A row for each group"),
    Offer("report", "html", "Report", "One page that anyone can open, offline"),
    Offer("saved", "zip", "Saved groups", "For “phraselight assign” and scripts"),
)


class GroupsEditor:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._trail: list[tuple[Step, Groups]] = []
        """The groups after each step since they were last saved whole."""
        self._fresh: tuple[Step, Groups] | None = None
        self._setup = Setup()
        self._view = View({}, {})
        self._viewed: Groups | None = None

    @property
    def _groups(self) -> Groups:
        return self._trail[-1][1]

    def show(self, steps: Sequence[Step]) -> View:
        first, whole = max((n, step) for n, step in enumerate(steps) if isinstance(step, Grouped))
        for place, step in enumerate(steps[first:]):
            if place >= len(self._trail) or self._trail[place][0] != step:
                self._trail[place:] = [(step, self._after(step, place))]
        del self._trail[len(steps) - first :]
        if self._groups is not self._viewed or whole.setup != self._setup:
            members = in_page_order(self._groups.members())
            content = self._view.content
            if not content or whole.setup != self._setup:
                content = phrase_facts(members, whole.setup.weight or "")
                content["downloads"] = [offer._asdict() for offer in _OFFERS]
            self._view = View(content, group_facts(members, self._groups.summary()))
            self._setup, self._viewed = whole.setup, self._groups
        return self._view

    def step(self, edit: actions.Edit) -> Step:
        match edit:
            case actions.Configure(setup):
                return self._saved(self._made(setup), setup)
            case actions.Code(codebook, names, other):
                into = self._source.beside(codebook) if codebook else names
                return self._saved(self._made(self._setup, into=into, other=other), self._setup)
            case actions.Split(name):
                return self._saved(self._groups.split(name), self._setup)
            case actions.Regroup(detail):
                count = len(self._groups.names) - (self._groups.other is not None)
                wanted = max(1, int(count / _STEP)) if detail == "coarse" else ceil(count * _STEP)
                k = min(wanted, len(self._view.content["phrases"]))
                return self._saved(self._groups.regroup(k=k), self._setup)
            case actions.Move(phrases, to):
                step: Step = Move([at(self._view.content["phrases"], n) for n in phrases], to)
            case Rename() | Merge():
                step = edit
            case _:
                raise unknown(edit)
        if len(self._trail) < _MOST_REPLAYED:
            return step
        return self._saved(self._after(step, len(self._trail)), self._setup)

    def answer(self, query: actions.Query) -> Answer:
        source, groups, setup = self._source, self._groups, self._setup
        if isinstance(query, actions.Assign):
            return partial(_assign, source, groups, query)
        if not isinstance(query, actions.Export):
            raise unknown(query)
        writers: dict[str, tuple[str, Callable[[Path], object]]] = {
            "table": ("grouped", lambda path: write_rows(source.table(setup), groups, path)),
            "summary": ("summary", partial(write_summary, groups)),
            "report": ("report", partial(groups.report, title=f"Groups of {source.name}")),
            "saved": ("groups", partial(_zip, groups)),
        }
        word, write = writers[offered(_OFFERS, query).what]
        return Result(source.named(f"-{word}.{query.format}"), write)

    def _after(self, step: Step, place: int) -> Groups:
        if isinstance(step, Grouped):
            if self._fresh and self._fresh[0] == step:
                return self._fresh[1]
            return Groups.load(self._source.beside(step.folder))
        groups = self._trail[place - 1][1]
        match step:
            case Move(phrases, to):
                return groups.move(phrases, to)
            case Rename(old, new):
                return groups.rename(old, new)
            case Merge(name, into):
                return groups.merge(into, name, name=into)
        raise unknown(step)

    def _made(self, setup: Setup, **codebook: Any) -> Groups:
        table = self._source.table(setup)
        phrases = Column(table.texts(setup.column), table.place)
        if (count := len(set(phrases))) > MOST_PHRASES:
            raise InputError(
                f"this list has {count:,} different phrases, and at most {MOST_PHRASES:,} can be "
                "corrected at once. Split it, or sort it with `phraselight group`."
            )
        weights = table.numbers(setup.weight, flag="--weight") if setup.weight else None
        if (given := self._source.beside(GIVEN)).is_dir() and not codebook:
            return Groups.load(given).assign(phrases, weights=weights, other=setup.other or None)
        target = codebook or {"other": setup.other, "levels": setup.levels}
        return group(phrases, weights=weights, language=setup.language, **target)

    def _saved(self, groups: Groups, setup: Setup) -> Grouped:
        step = Grouped(setup, new_name())
        groups.save(self._source.beside(step.folder))
        self._fresh = step, groups
        return step


def _assign(source: Source, groups: Groups, wanted: actions.Assign) -> Reply:
    with source.store.receiving(wanted.name) as copy:
        source.beside(wanted.file).replace(copy)
        groups.save(copy.with_name(GIVEN))
        return {"work": source.store.add(copy, wanted.name, "groups", fresh=True)}


def _zip(groups: Groups, path: Path) -> None:
    groups.save(path.with_name("groups"))
    shutil.make_archive(str(path.with_suffix("")), "zip", path.with_name("groups"))
