"""The editor of a document's stressed words."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from phraselight.app.editor import Answer, Download, Editor, View, at
from phraselight.app.forms import Form
from phraselight.app.jobs import Reply
from phraselight.app.record import Setup
from phraselight.app.setup import table_form, text_fields
from phraselight.app.words import outputs, training
from phraselight.app.words.steps import (
    Card,
    Look,
    Model,
    Pin,
    Read,
    Restyle,
    Rule,
    Setting,
    Stress,
    Train,
    check_rule,
    corrected,
)
from phraselight.cards.sizes import SIZES
from phraselight.documents.file_draft import FileDraft
from phraselight.documents.options import Options
from phraselight.documents.routes import ENDINGS
from phraselight.emphasis.ranking import DENSITY
from phraselight.errors import PhraselightError
from phraselight.text.sentences import sentence_spans
from phraselight.themes.theme import THEMES

Step = TypeVar("Step")

_VERB = "Mark the words"


class _Reading(NamedTuple):
    """The file as one setup and one model read it."""

    made_from: tuple[Read, Model]
    content: Reply
    density: float
    """Where the slider stands until it is moved."""
    drafts: list[tuple[object, FileDraft]]
    """The first draft, and then each step that was last shown, with the draft after it."""


class WordsEditor(Editor):
    ENDINGS = frozenset({*ENDINGS, ".txt"} - {".json"})
    OPTIONS: ClassVar[Any] = Options
    STEP: ClassVar[Any] = Read | Pin | Setting
    EDIT: ClassVar[Any] = Stress | Train | Setting
    QUERY: ClassVar[Any] = Card

    _draft: FileDraft
    _reading: _Reading | None = None
    _shown: tuple[list[object], View] | None = None

    def form(self, setup: Setup) -> Form:
        problem = ""
        if ENDINGS.get(self.source.path.suffix) == "table":
            try:
                table = self.source.table(setup)
                return table_form(self.source, table, Options, noun="texts", verb=_VERB)
            except PhraselightError as error:
                problem = str(error)
        return Form(text_fields(self.source, Options), _VERB, problem=problem)

    def configure(self, setup: Any) -> object:
        return Read(setup)

    def show(self, steps: Sequence[object]) -> View:
        if self._shown and self._shown[0] == steps:
            return self._shown[1]
        self._shown = None
        read, model = _last(steps, Read(Setup())), _last(steps, Model(None))
        look = _last(steps, Restyle(Look())).look
        if not self._reading or self._reading.made_from != (read, model):
            self._reading = self._read(read, model)
        draft = _after(steps, self._reading.drafts).with_options(style=look.style, color=look.color)
        state = {
            "marks": _marks(draft),
            "density": draft.corrections.density,
            "drafted": self._reading.density,
            "always": draft.corrections.always,
            "never": draft.corrections.never,
            "look": look,
            "model": model.style,
            "styles": self.source.store.house_styles(),
            "corrected": len(draft.pinned_passages()),
        }
        self._draft = draft
        self._shown = list(steps), View(read.setup, self._reading.content, state)
        return self._shown[1]

    def step(self, edit: Any) -> object:
        match edit:
            case Stress(words, stressed):
                return Pin([at(self._draft.words, index).key for index in words], stressed)
            case Train(every_line):
                lines = self._draft.training_lines(every=every_line)
                return Model(training.train(self.source, lines))
            case Rule():
                check_rule(self._draft, edit)
        return edit

    def answer(self, query: Card) -> Answer:
        first, last = (at(self._draft.words, index) for index in query.words)
        return outputs.card(self.source, self._draft.excerpt(first, last), query)

    def downloads(self) -> list[Download]:
        lines = outputs.training_lines(self.source, self._draft.training_lines)
        return outputs.files(self.source, self._draft) + lines

    def corrected_lines(self) -> list[str]:
        return self._draft.training_lines()

    def _read(self, read: Read, model: Model) -> _Reading:
        setup = {name: getattr(read.setup, name) for name in Setup.__struct_fields__}
        options = Options(**setup, model=model.style and self.source.store.styles / model.style)
        draft = FileDraft(self.source.path, options)
        content = {
            "passages": list(_rows(draft)),
            "canTrain": training.can_train(),
            "themes": list(THEMES),
            "sizes": list(SIZES),
        }
        # Separate texts each get their best words, whatever share that comes to.
        share = sum(draft.stressed()) / len(draft.words) if draft.document.separate else DENSITY
        return _Reading((read, model), content, share, [(None, draft)])


def _last(steps: Sequence[object], default: Step) -> Step:
    return next((step for step in reversed(steps) if isinstance(step, type(default))), default)


def _after(steps: Sequence[object], drafts: list[tuple[object, FileDraft]]) -> FileDraft:
    """The draft after `steps`. Only those that `drafts` does not start with are taken anew."""
    same = 0
    while same < min(len(steps), len(drafts) - 1) and steps[same] == drafts[same + 1][0]:
        same += 1
    del drafts[same + 1 :]
    for step in steps[same:]:
        drafts.append((step, corrected(drafts[-1][1], step)))
    return drafts[-1][1]


def _marks(draft: FileDraft) -> str:
    """A letter for each word, as `MARKS` in text.js reads them."""
    pins, given = draft.corrections.pins, draft.standing_out()
    return "".join(
        "a" if word.authored or word[:2] in given
        else "x" if word.locked
        else "-+"[is_on] if word.key in pins
        else ".s"[is_on]
        for word, is_on in zip(draft.words, draft.stressed(), strict=True)
    )  # fmt: skip


def _rows(draft: FileDraft) -> Iterator[Reply]:
    """Each paragraph. Its `parts` are by turns the text between words, and a word."""
    pairs = zip(draft.document.passages, draft.scored, strict=True)
    for number, (passage, scored) in enumerate(pairs, 1):
        starts = [word.start for word in scored.words]
        for low, high in passage.paragraphs():
            text, runs = passage.text[low:high], passage.cut(low, high)
            if not (runs := [run for run in runs if run.text.strip()]):
                continue
            first = bisect_left(starts, low)
            words = scored.words[first : bisect_left(starts, high)]
            edges = [edge - low for word in words for edge in (word.start, word.end)]
            ends = (bisect_left(starts, low + end) - first for _, end in sentence_spans(text)[:-1])
            has_time = passage.start is not None and math.isfinite(passage.start)
            row = {
                "parts": [text[a:b] for a, b in zip([0, *edges], [*edges, None], strict=True)],
                "sentences": list(ends),
                "slide": draft.format == "pptx" and number,
                "bullet": runs[0].bullet,
                "isTitle": all(run.role == "title" for run in runs),
                "isBold": all("bold" in run.styles for run in runs),
            }
            shown: Reply = {key: value for key, value in row.items() if value}
            yield shown | {"time": passage.start} if has_time else shown
