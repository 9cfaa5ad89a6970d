"""The editor of a document's stressed words."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from phraselight.app.captions.old_words import outputs
from phraselight.app.captions.old_words.steps import (
    Card,
    Model,
    Pin,
    Read,
    Setting,
    State,
    Stress,
    Train,
    state_after,
)
from phraselight.app.editor import Answer, Download, Editor, Source, View, at
from phraselight.app.forms import Form
from phraselight.app.jobs import Reply
from phraselight.app.record import Setup
from phraselight.app.setup import table_form, text_fields
from phraselight.app.store import new_name
from phraselight.cards.sizes import SIZES
from phraselight.documents.old_draft import Draft, FileDraft
from phraselight.documents.options import Options
from phraselight.documents.routes import ENDINGS
from phraselight.emphasis.ranking import DENSITY
from phraselight.errors import InputError, MissingExtraError, PhraselightError, require_extra
from phraselight.themes.theme import THEMES

_VERB = "Mark the words"


class WordsEditor(Editor):
    ENDINGS = frozenset({*ENDINGS, ".txt"} - {".json"})
    OPTIONS: ClassVar[Any] = Options
    STEP: ClassVar[Any] = Read | Pin | Setting
    EDIT: ClassVar[Any] = Stress | Train | Setting
    QUERY: ClassVar[Any] = Card

    draft: Draft

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.state = State()
        self._read: tuple[object, Draft, Reply] | None = None
        """What the draft was made from, the draft, and its content."""
        self._shown: tuple[list[object], View] | None = None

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
        self._shown, state = None, state_after(steps)
        draft, content = self.drafted(steps, state)
        corrections, self.draft, self.state = state.corrections, draft, state
        self.styled()
        marks = [
            "a" if word.authored and not draft.can_change(word)
            else "x" if word.locked
            else "-+"[is_on] if word.key in state.pins
            else ".s"[is_on]
            for word, is_on in zip(draft.words, draft.stressed(corrections), strict=True)
        ]  # fmt: skip
        is_by_line = draft.document.separate and state.density is None
        shown = {
            "marks": "".join(marks),
            "density": state.density,
            "drafted": marks.count("s") / len(marks) if is_by_line else DENSITY,
            "always": corrections.always,
            "never": corrections.never,
            "look": state.look,
            "model": state.model,
            "styles": self.source.store.house_styles(),
            "corrected": len(draft.corrected(corrections)),
        }
        self._shown = list(steps), View(state.read.setup, content, shown)
        return self._shown[1]

    def step(self, edit: Any) -> object:
        match edit:
            case Stress(words, stressed):
                return Pin([at(self.draft.words, index).key for index in words], stressed)
            case Train(every_line):
                return Model(self._train(every_line))
        return edit

    def answer(self, query: Any) -> Answer:
        return outputs.card(self.source, self.draft, self.state, query)

    def downloads(self) -> list[Download]:
        assert isinstance(self.draft, FileDraft)
        files = outputs.files(self.source, self.draft, self.state, self.styled())
        return [*files, *outputs.training_lines(self.source, self.draft, self.state)]

    def corrected_lines(self) -> list[str]:
        return self.draft.training_lines(self.state.corrections)

    def styled(self) -> Options:
        """The draft's options, with the look that the user chose."""
        return replace(self.draft.options, style=self.state.look.style, color=self.state.look.color)

    def drafted(self, steps: Sequence[object], state: State) -> tuple[Draft, Reply]:
        made_from = state.read, state.model
        if not self._read or self._read[0] != made_from:
            draft = FileDraft(self.source.path, self.options(state))
            self._read = made_from, draft, content_of(draft)
        return self._read[1:]

    def options(self, state: State) -> Options:
        setup = {name: getattr(state.read.setup, name) for name in Setup.__struct_fields__}
        return Options(**setup, model=state.model and self.source.store.styles / state.model)

    def _train(self, every_line: bool) -> str:
        """A house style from this file's lines, and the corrected ones of every other."""
        from phraselight.training.reading import FEWEST_TEXTS
        from phraselight.training.settings import Settings
        from phraselight.training.train import train

        store, style = self.source.store, new_name()
        lines = self.draft.training_lines(self.state.corrections, every=every_line)
        lines += [line for other in self.source.others("pin") for line in other.corrected_lines()]
        if (count := len(set(lines))) < FEWEST_TEXTS:
            raise InputError(
                f"a house style needs {FEWEST_TEXTS} different lines, and there are {count} so "
                "far. Correct more, in this file or in others."
            )
        with TemporaryDirectory(dir=store.styles) as folder:
            file, model = Path(folder, "your lines.md"), Path(folder, "model")
            file.write_text("\n".join(lines), encoding="utf-8", errors="replace")
            train([file], model, "finetune", Settings())
            model.rename(store.styles / style)
        return style


def content_of(draft: Draft) -> Reply:
    passages = []
    for passage, scored in zip(draft.document.passages, draft.scored, strict=True):
        edges = [edge for word in scored.words for edge in (word.start, word.end)]
        cuts = zip([0, *edges], [*edges, None], strict=True)
        shown: Reply = {"parts": [passage.text[low:high] for low, high in cuts]}
        if passage.start is not None and math.isfinite(passage.start):
            shown["time"] = passage.start
        if passage.runs and all(run.role == "title" for run in passage.runs):
            shown["isTitle"] = True
        passages.append(shown)
    return {
        "passages": passages,
        "canTrain": _can_train(),
        "themes": list(THEMES),
        "sizes": list(SIZES),
    }


def _can_train() -> bool:
    with suppress(MissingExtraError):
        require_extra("models", "Training")
        return True
    return False
