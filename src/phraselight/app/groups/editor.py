"""The editor of groups. Every correction is the library's: this replays them, and shows them."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path

from msgspec.structs import replace

from phraselight import Groups, group
from phraselight.app.editor import Answer, Download, Editor, Source, View, at
from phraselight.app.forms import Field, Form, field, named
from phraselight.app.groups import steps
from phraselight.app.groups.steps import Grouped, GroupSetup, Step, corrected
from phraselight.app.record import Assign
from phraselight.app.results import Result, Writer, write_zip
from phraselight.app.setup import table_form, text_fields
from phraselight.app.store import new_name
from phraselight.documents.options import Options
from phraselight.documents.routes import ENDINGS
from phraselight.errors import InputError, PhraselightError, warn
from phraselight.files.tables import Table
from phraselight.files.tables.cells import Row
from phraselight.phrases.groups.options import GroupOptions
from phraselight.phrases.groups.regrouping import codebook_of, in_language
from phraselight.phrases.groups.report.listing import group_facts, page_order, phrase_facts
from phraselight.phrases.groups.report.page import ASSETS
from phraselight.phrases.groups.tables import write_rows, write_summary
from phraselight.phrases.items import Column

MOST_PHRASES = 200_000

_MOST_REPLAYED = 50
_STEP = 1.4
"""How many times as many groups one step finer has."""
_MOST_SEGMENTS = 50
"""A column with more values than this is not offered as a segment."""
_TABLES = [ending for ending, format in ENDINGS.items() if format == "table"]
_NONE = ("", "None")


class GroupsEditor(Editor):
    ENDINGS = frozenset({".txt", ".zip", *_TABLES})
    OPTIONS = GroupOptions
    REPORT = ASSETS
    SETUP = GroupSetup
    STEP = Step
    EDIT = steps.Edit
    QUERY = steps.Query

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._is_zip = source.path.suffix == ".zip"
        self._steps: Sequence[Step] = ()
        self._trail: list[tuple[Step, Groups]] = []
        """The groups after each step since they were last saved whole."""
        self._fresh: tuple[Step, Groups] | None = None
        self._learnt: tuple[Groups, Groups] | None = None
        self._viewed: Groups | None = None
        self._view, self._setup = View(GroupSetup(), {}, {}), GroupSetup()

    @property
    def _groups(self) -> Groups:
        return self._trail[-1][1]

    def form(self, setup: GroupSetup) -> Form:
        try:
            setup, table = self._read(setup)
        except PhraselightError as error:
            return Form(text_fields(self.source, Options), "Group", problem=str(error))
        form = table_form(self.source, table, Options, noun="phrases", verb="Group")
        counts = {column: len(set(table.texts(column))) for column in table.columns}
        parts = [
            c for c, count in counts.items() if 1 < count <= min(_MOST_SEGMENTS, len(table) / 2)
        ]
        own = [
            Field(name, name.title(), "choice", choices=[_NONE, *named(columns)], default=chosen)
            for name, columns, chosen in (
                ("weight", table.numeric_columns(), setup.weight),
                ("segment", [c for c in counts if c in parts or c == setup.segment], setup.segment),
            )
            if columns
        ]
        own.append(field(GroupOptions, "levels", choices=[(1, "Groups"), (2, "Themes and groups")]))
        return form._replace(fields=[*form.fields, *own, field(GroupOptions, "other")])

    def configure(self, setup: GroupSetup) -> Grouped:
        is_first, (setup, table) = setup == GroupSetup(), self._read(setup)
        phrases = Column(table.texts(setup.column), table.place)
        if len(listed := set(phrases)) > MOST_PHRASES:
            raise InputError(
                f"this list has {len(listed):,} different phrases, and at most {MOST_PHRASES:,} "
                "can be corrected at once. Split it, or sort it with “phraselight group”."
            )
        if is_first and setup.weight:
            warn(f"Each row counts by its “{setup.weight}”. To change that, open Options.")
        weights = table.numbers(setup.weight, lenient=True) if setup.weight else None
        segment = table.texts(setup.segment, option="segment") if setup.segment else None
        for old, groups in self._earlier():
            known = groups._state.members.items
            if 2 * sum(bool(known.find(phrase)) for phrase in listed) >= len(listed):
                groups = groups.assign(phrases, weights=weights, segment=segment)
                return self._saved(_with_options(groups, old, setup), setup)
        if (given := self.source.path if self._is_zip else self.source.given("groups")).exists():
            groups = Groups.load(given).assign(
                phrases, weights=weights, segment=segment, other=setup.other or None
            )
        else:
            options = {name: getattr(setup, name) for name in ("language", "other", "levels")}
            groups = group(phrases, weights=weights, segment=segment, **options)
        return self._saved(groups, setup)

    def show(self, steps: Sequence[Step]) -> View:
        self._steps = steps
        first, whole = max((n, step) for n, step in enumerate(steps) if isinstance(step, Grouped))
        for place, step in enumerate(steps[first:]):
            if place >= len(self._trail) or self._trail[place][0] != step:
                before = self._trail[place - 1][1] if place else None
                self._trail[place:] = [(step, self._after(before, step))]
        del self._trail[len(steps) - first :]
        if self._groups is not self._viewed or whole.setup != self._setup:
            state, content = self._groups._state, self._view.content
            order = page_order(state)
            if not content or whole.setup != self._setup:
                content = phrase_facts(state, order, whole.setup.weight or "")
            facts = group_facts(state, order) | {
                "untaught": int(state.untaught.sum()),
                "ownNames": list(codebook_of(state)),
            }
            self._view = View(whole.setup, content, facts)
            self._setup, self._viewed = whole.setup, self._groups
        return self._view

    def step(self, edit: steps.Edit) -> Step:
        groups, phrase = self._groups, partial(at, self._view.content["phrases"])
        match edit:
            case steps.Code(codebook, names, other):
                into = self.source.beside(codebook) if codebook else _codes(groups, names)
                return self._saved(groups.regroup(into=into, other=other), self._setup)
            case steps.Split(name):
                return self._saved(groups.split(name), self._setup)
            case steps.Regroup(detail):
                count = len(groups.names) - (groups.other is not None)
                wanted = max(1, int(count / _STEP)) if detail == "coarse" else ceil(count * _STEP)
                k = min(wanted, len(self._view.content["phrases"]))
                return self._saved(groups.regroup(k=k), self._setup)
            case steps.Learn(refused):
                homes = [groups.names[at(self._view.state["labels"], n)] for n in refused]
                back = steps.Moved(list(map(phrase, refused)), homes)
                return self._saved(corrected(self._taught(), back), self._setup)
            case steps.Move(phrases, to):
                step: steps.Correction = steps.Moved(list(map(phrase, phrases)), to)
            case steps.Keep(phrases):
                step = steps.Kept(list(map(phrase, phrases)))
            case _:
                step = edit
        if len(self._trail) < _MOST_REPLAYED:
            return step
        return self._saved(corrected(groups, step), self._setup)

    def answer(self, query: steps.Query) -> Answer:
        if isinstance(query, Assign):
            return partial(self.source.assign, query, "groups", self._groups.save, self._setup)
        old, taught = self._view.state, self._taught()._state
        pairs = zip(old["labels"], taught.labels[page_order(taught)].tolist(), strict=True)
        names = [(old["names"][before], taught.names[after]) for before, after in pairs]
        moves = [[index, *pair] for index, pair in enumerate(names) if pair[0] != pair[1]]
        return lambda: {"moves": moves}

    def downloads(self) -> list[Download]:
        groups, setup = self._groups, self._setup

        def rows(path: Path) -> None:
            write_rows(self._table(setup), groups, path, weight=setup.weight or None)

        def offer(what: str, file: str, label: str, hint: str, write: Writer) -> Download:
            result = Result(self.source.named(f"-{file}"), write)
            return Download(what, file.partition(".")[2], label, hint, result)

        report = partial(groups.report, title=f"Groups of {self.source.name}")
        summary, saved = partial(write_summary, groups), partial(write_zip, groups.save)
        hint = "Your rows with their groups"
        return [
            offer("table", "grouped.xlsx", "Workbook", f"{hint}, and a summary", rows),
            offer("table", "grouped.csv", "Table", hint, rows),
            offer("summary", "summary.csv", "Summary", "A row for each group", summary),
            offer(
                "report", "report.html", "Report", "One page that anyone can open, offline", report
            ),
            offer(
                "saved",
                "groups.zip",
                "Saved groups",
                "To open here, or for “phraselight assign”",
                saved,
            ),
        ]

    def _table(self, setup: GroupSetup) -> Table:
        if self._is_zip:
            return _rows_of(Groups.load(self.source.path), self.source.name)
        return self.source.table(setup, setup.weight, setup.segment)

    def _read(self, setup: GroupSetup) -> tuple[GroupSetup, Table]:
        """The table, and `setup` with columns for those that the user has not chosen."""
        table = self._table(setup)
        usual = GroupSetup(weight=table.obvious_weight())
        if given := self.source.given_setup(GroupSetup):
            usual = given
        elif self._is_zip:
            usual = GroupSetup(column="Phrase", weight="Weight", segment="Segment")
        names = (name for name in ("column", "weight", "segment") if getattr(setup, name) is None)
        chosen = {name: getattr(usual, name) for name in names}
        return replace(setup, **{n: c for n, c in chosen.items() if c in table.columns}), table

    def _earlier(self) -> Iterator[tuple[GroupSetup, Groups]]:
        """The groups as they last stood with each column, the latest first, unless untouched."""
        seen, end = set(), len(self._steps)
        for start, whole in reversed(list(enumerate(self._steps))):
            if not isinstance(whole, Grouped):
                continue
            if (read := (whole.setup.sheet, whole.setup.column)) not in seen and end > 1:
                seen.add(read)
                groups = self._groups if end == len(self._steps) else None
                for step in () if groups else self._steps[start:end]:
                    groups = self._after(groups, step)
                assert groups is not None
                yield whole.setup, groups
            end = start

    def _taught(self) -> Groups:
        """The groups once they have learnt, kept so that what is applied is what was shown."""
        if not self._learnt or self._learnt[0] is not self._groups:
            self._learnt = self._groups, self._groups.regroup()
        return self._learnt[1]

    def _after(self, groups: Groups | None, step: Step) -> Groups:
        if not isinstance(step, Grouped):
            assert groups is not None
            return corrected(groups, step)
        if self._fresh and self._fresh[0] == step:
            return self._fresh[1]
        return Groups.load(self.source.beside(step.folder))

    def _saved(self, groups: Groups, setup: GroupSetup) -> Grouped:
        levels = 2 if groups.parents else 1
        step = Grouped(replace(setup, other=groups.other is not None, levels=levels), new_name())
        groups.save(self.source.beside(step.folder))
        self._fresh = step, groups
        return step


def _rows_of(groups: Groups, name: str) -> Table:
    """The list that saved groups were made from, as far as they hold it."""
    members = groups._with_rows().members
    columns: dict[str, list[str | float]] = {
        "Phrase": [phrase or "" for phrase in members.items.for_rows(members.items.spellings)]
    }
    if members.row_weights is not None:
        columns["Weight"] = members.row_weights.tolist()
    if segments := members.segments:
        columns["Segment"] = [segments.names[row] for row in segments.rows]
    rows: list[Row] = list(zip(*columns.values(), strict=True))
    return Table(name, list(columns), rows, range(1, len(rows) + 1), unit="row", typed=True)


def _with_options(groups: Groups, old: GroupSetup, new: GroupSetup) -> Groups:
    """The same groups, sorted again only if an option asks for that."""
    if new.language != old.language:
        state = in_language(groups._state, new.language)
        groups, count = Groups._of(state), len(state.ids[: state.other])
        if state.model.has_codes:
            groups = groups.regroup(into=codebook_of(state))
        else:
            groups = groups.regroup(k=count or 1)
    if (new.other, new.levels) == (groups.other is not None, 2 if groups.parents else 1):
        return groups
    return groups.regroup(other=new.other, levels=new.levels)


def _codes(groups: Groups, names: Sequence[str]) -> dict[str, list[str]]:
    """A codebook of `names`. Those that are codes already keep their descriptions and examples."""
    known = {name.casefold(): texts for name, texts in codebook_of(groups._state).items()}
    wanted = {name.strip().casefold(): name.strip() for name in names}
    return {
        name: [text for text in known.get(key, ()) if text.casefold() not in wanted]
        for key, name in wanted.items()
    }
