"""The editor of a coding. It replays the user's steps on the library's `Coding`."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

from msgspec.structs import replace

from phraselight.app.coding.steps import (
    Add,
    Coded,
    CodeSetup,
    Correct,
    Edit,
    Learn,
    Merge,
    Query,
    Read,
    Remove,
    Rename,
    Step,
)
from phraselight.app.editor import Answer, Download, Editor, Source, View, at
from phraselight.app.forms import Field, Form, field, named
from phraselight.app.jobs import Reply
from phraselight.app.record import Assign
from phraselight.app.results import Result, write_zip
from phraselight.app.setup import table_form, text_fields
from phraselight.coding import starting
from phraselight.coding.codebook import CodedRows, checked, checked_name, key_of
from phraselight.coding.features import FeatureCache
from phraselight.coding.options import CodeOptions
from phraselight.coding.report.page import ASSETS, answers, share_facts, surest_first
from phraselight.coding.result import Coding
from phraselight.coding.state import Rows
from phraselight.coding.tables import coded_rows, write_rows, write_summary
from phraselight.documents.routes import ENDINGS
from phraselight.errors import PhraselightError
from phraselight.phrases.clustering.codebook import Code, read_codes
from phraselight.phrases.items import Column

_LEARN_EVERY = 5
_QUEUED = 30
"""Answers sent ahead, so that the page need not wait while the model learns."""
_MOST_REMEMBERED = 40
_NONE = (None, "None")
_COLUMNS = ("column", "coded", "weight", "segment")


class CodingEditor(Editor):
    ENDINGS = frozenset({".txt", *(end for end, format in ENDINGS.items() if format == "table")})
    OPTIONS = CodeOptions
    REPORT = ASSETS
    SETUP = CodeSetup
    STEP = Step
    EDIT = Edit
    QUERY = Query

    _read: Read | None = None
    _coding: Coding

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._steps: list[Step] = []
        self._after: dict[int, Coding] = {}
        """The coding after so many of those steps, for the latest few."""
        self._cache: FeatureCache | None = None
        self._keys: dict[tuple[str, int], int] = {}
        """The row of each text and occurrence."""
        self._content: Reply = {}
        self._shown: tuple[Coding, View] | None = None

    @property
    def asks_first(self) -> bool:
        return self._earlier is None

    @cached_property
    def _earlier(self) -> Coding | None:
        """The coding that this file is assigned to."""
        folder = self.source.given("coding")
        return Coding.load(folder) if folder.is_dir() else None

    def form(self, setup: CodeSetup) -> Form:
        try:
            table = self.source.table(setup)
        except PhraselightError as error:
            return Form(text_fields(self.source, CodeOptions), "Code", problem=str(error))
        form = table_form(self.source, table, CodeOptions, noun="answers", verb="Code")
        choices = {"coded": table.columns, "segment": table.columns}
        choices["weight"] = table.numeric_columns()
        own = [
            Field("names", "Codes", "list", "Your own codes. Without any, some are drafted."),
            field(CodeOptions, "codebook", type="file", label="Or a codebook"),
            *(
                field(CodeOptions, name, choices=[_NONE, *named(columns)])
                for name, columns in choices.items()
                if columns and len(table.columns) > 1
            ),
        ]
        first = [each for each in form.fields if each.name == "column"]
        return form._replace(
            fields=[*first, *own, *form.fields[len(first) :]],
            question=form.question or "Which codes should the answers get?",
            about="Type your codes, or leave them empty for a draft. You can change them later.",
        )

    def configure(self, setup: CodeSetup) -> Read:
        """Codes are only ever added here, so that every earlier step still finds its own."""
        if not self._read and (usual := self.source.given_setup(CodeSetup)):
            columns = self.source.table(setup).columns
            unset = (name for name in _COLUMNS if getattr(setup, name) is None)
            chosen = {name: getattr(usual, name) for name in unset}
            setup = replace(setup, **{n: c for n, c in chosen.items() if c in columns})
        rows, own, cache = self._input(setup)
        given = [Code(checked_name(name)) for name in setup.names]
        given += (
            read_codes(self.source.beside(setup.codebook), "codebook") if setup.codebook else ()
        )
        old = [Code(*code) for code in self._read.codebook] if self._read else []
        if self._read and all(isinstance(step, Read | Learn) for step in self._steps):
            # Before any work is done, the user's own codes take the place of a draft.
            old = [] if given or own.names else old
        old = [*self._earlier.codebook, *old] if self._earlier else old
        codes = {key_of(code.name): code for code in [*own.codes(), *old, *given]}
        order = dict.fromkeys([*(key_of(code.name) for code in [*old, *given]), *codes])
        return Read(setup, checked([codes[key] for key in order] or starting.drafted(rows, cache)))

    def show(self, steps: Sequence[Step]) -> View:
        read = next(step for step in reversed(steps) if isinstance(step, Read))
        if read != self._read:
            self._begin(read)
        same = 0
        while same < min(len(steps), len(self._steps)) and steps[same] == self._steps[same]:
            same += 1
        known = {count: coding for count, coding in self._after.items() if count <= same}
        # Learning starts afresh each time, so only the last time matters.
        last = max((n for n, step in enumerate(steps) if _learns(step)), default=-1)
        coding = known[done := max(known)]
        for number, step in enumerate(steps[done:], start=done):
            coding = self._applied(coding, step)
            if number >= last:
                known[number + 1] = coding = coding.learn() if number == last else coding
        self._after = {n: known[n] for n in known if not n or n > len(steps) - _MOST_REMEMBERED}
        self._steps, self._coding = list(steps), coding
        if not self._shown or self._shown[0] is not coding:
            self._shown = coding, View(read.setup, self._content, self._state())
        return self._shown[1]

    def step(self, edit: Edit) -> Step:
        # Replaying forgives a step that no longer applies, so a new one is tried here.
        coding = self._coding
        match edit:
            case Correct(row, codes, drawn):
                text = at(coding.texts, row)
                coding.correct(row, codes)
                learn = drawn and (len(coding.sample) + 1) % _LEARN_EVERY == 0
                return Coded(text, coding.texts[:row].count(text), codes, drawn, learn)
            case Add(name):
                coding.add(name)
            case Remove(code):
                coding.remove(code)
        return edit

    def answer(self, query: Query) -> Answer:
        if isinstance(query, Assign):
            assert self._read
            return partial(self.source.assign, query, "coding", self._coding.save, self._read.setup)
        state, label = self._coding.state, self._coding.label_of(query.code)
        among = state.suggestions.chosen[:, label].copy()
        among[list(state.coded)] = [label in labels for labels in state.coded.values()]
        if query.part and (segments := state.rows.segments):
            among &= segments.rows == query.part - 1
        rows = surest_first(state, among)
        return lambda: {"answers": answers(state, rows[: query.count]), "total": len(rows)}

    def downloads(self) -> list[Download]:
        assert self._read
        source, coding, setup = self.source, self._coding, self._read.setup

        def table(path: Path, *, wide: bool = False) -> None:
            rows = source.table(setup, setup.coded, setup.weight, setup.segment)
            write_rows(rows, coding, path, wide=wide, coded=setup.coded, weight=setup.weight)

        def offer(
            what: str, format: str, label: str, hint: str, write: Callable[[Path], object]
        ) -> Download:
            name = source.named(f"-{'coded' if what == 'table' else what}.{format}")
            return Download(what, format, label, hint, Result(name, write))

        report = partial(coding.report, title=f"Codes of {source.name}")
        saved = partial(write_zip, coding.save)
        return [
            offer("table", "xlsx", "Workbook", "Your rows with their codes, and a summary", table),
            offer("table", "csv", "Table", "Your rows with their codes", table),
            offer(
                "wide", "csv", "Wide table", "With 0 or 1 for each code", partial(table, wide=True)
            ),
            offer(
                "summary", "csv", "Summary", "Shares and intervals", partial(write_summary, coding)
            ),
            offer("report", "html", "Report", "One page that anyone can open, offline", report),
            offer("saved", "zip", "Saved coding", "For “phraselight assign”", saved),
        ]

    def _input(self, setup: CodeSetup) -> tuple[Rows, CodedRows, FeatureCache]:
        table = self.source.table(setup, setup.coded, setup.weight, setup.segment)
        rows = Rows.of(
            Column(table.texts(setup.column), table.place),
            table.numbers(setup.weight, lenient=True) if setup.weight else None,
            table.texts(setup.segment, option="segment") if setup.segment else None,
        )
        own = coded_rows(table, setup.coded) if setup.coded else CodedRows({})
        new, old = starting.cache_for(rows, setup.language), self._cache
        is_same = old and (old.encoder, old.language) == (new.encoder, new.language)
        self._cache = cache = old if old and is_same else new
        return rows, own, cache

    def _begin(self, read: Read) -> None:
        rows, own, cache = self._input(read.setup)
        codebook = [Code(*code) for code in read.codebook]
        coding = starting.start(rows, codebook, own, cache, self._earlier)
        seen: Counter[str] = Counter()
        self._keys = {}
        for row, text in enumerate(coding.texts):
            self._keys[text, seen[text]] = row
            seen[text] += 1
        # The page's row numbers are good for as long as this stays the same.
        self._content = {"texts": hashlib.sha256("\n".join(coding.texts).encode()).hexdigest()}
        self._read, self._steps, self._after = read, [], {0: coding}

    def _applied(self, coding: Coding, step: Step) -> Coding:
        match step:
            case Coded(text, occurrence, codes, drawn) if (text, occurrence) in self._keys:
                return coding.correct(self._keys[text, occurrence], codes, drawn=drawn)
            case Add(name) if key_of(name) not in map(key_of, coding.names):
                return coding.add(name)
            case Rename(code, name):
                return coding.rename(code, name)
            case Merge(code, into):
                return coding.merge(into, code)
            case Remove(code):
                return coding.remove(code)
        return coding

    def _state(self) -> Reply:
        coding = self._coding
        state = coding.state
        queue = answers(state, coding.draw(_QUEUED))
        return share_facts(coding.tally) | {"queue": queue, "canLearn": state.can_learn}


def _learns(step: Step) -> bool:
    return isinstance(step, Learn) or (isinstance(step, Coded) and step.learn)
