"""The Words half."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from phraselight.app import actions, outputs
from phraselight.app.corrections import State, state_after
from phraselight.app.editor import Answer, Source, View, at, unknown
from phraselight.app.jobs import Reply
from phraselight.app.record import Density, Model, Pin, Read, Reset, Restyle, Retyped, Rule, Step
from phraselight.app.store import new_name
from phraselight.app.uploads import is_recording
from phraselight.cards.sizes import SIZES
from phraselight.documents.old_draft import Draft, FileDraft
from phraselight.documents.options import Options
from phraselight.documents.routes import ENDINGS
from phraselight.documents.transcript_draft import TranscriptDraft
from phraselight.emphasis.ranking import DENSITY
from phraselight.errors import InputError, MissingExtraError, PhraselightError, require_extra
from phraselight.themes.presets import PRESETS
from phraselight.themes.theme import THEMES


class WordsEditor:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._state = State()
        self._first: tuple[object, Draft] | None = None
        """The draft before anything was retyped, and what it was made from."""
        self._latest: tuple[object, Draft, Reply] | None = None
        self._shown: tuple[list[Step], View] | None = None

    @property
    def _draft(self) -> Draft:
        assert self._latest
        return self._latest[1]

    def show(self, steps: Sequence[Step]) -> View:
        if self._shown and self._shown[0] == steps:
            return self._shown[1]
        self._shown, state = None, state_after(steps)
        draft, content = self._drafted(state)
        corrections, self._state = state.corrections, state
        outputs.styled(draft, state)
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
            "styles": self._source.store.house_styles(),
            "corrected": len(draft.corrected(corrections)),
        }
        self._shown = list(steps), View(content, shown)
        return self._shown[1]

    def step(self, edit: actions.Edit) -> Step:
        match edit:
            case actions.Configure():
                return self._read(edit)
            case actions.Stress(words, stressed):
                return Pin([at(self._draft.words, index).key for index in words], stressed)
            case actions.Retype(passage, text) if isinstance(self._draft, TranscriptDraft):
                at(self._draft.scored, passage)
                return Retyped(*self._draft.retyping(passage, text))
            case actions.Train(every_line):
                return Model(self._train(every_line))
            case Density() | Rule() | Restyle() | Model() | Reset():
                return edit
        raise unknown(edit)

    def answer(self, query: actions.Query) -> Answer:
        draft, state = self._draft, self._state
        match query:
            case actions.Export():
                return outputs.export(self._source, draft, state, query)
            case actions.Card():
                return outputs.card(self._source, draft, state, query)
            case actions.Screens() if isinstance(draft, TranscriptDraft):
                return partial(outputs.screens, draft, state, query)
        raise unknown(query)

    def _read(self, edit: actions.Configure) -> Read:
        if edit.transcript or not is_recording(self._source.name):
            return Read(edit.setup, edit.transcript)
        from phraselight import caption

        heard, setup = new_name("heard.json"), edit.setup
        hints = [hint.strip() for hint in (setup.hints or "").split(",") if hint.strip()]
        caption(self._source.path, self._source.beside(heard), language=setup.language, hint=hints)
        return Read(setup, heard)

    def _drafted(self, state: State) -> tuple[Draft, Reply]:
        made_from = state.read, state.model
        if not self._first or self._first[0] != made_from:
            self._first, self._latest = (made_from, self._first_draft(state)), None
        if not self._latest or self._latest[0] != state.retyped:
            draft = self._first[1]
            if state.retyped and isinstance(draft, TranscriptDraft):
                draft = draft.retyped(state.retyped, self._draft.scored if self._latest else ())
            self._latest = state.retyped, draft, _content(self._source, draft)
        return self._latest[1:]

    def _first_draft(self, state: State) -> Draft:
        setup, source = state.read.setup, self._source
        options = Options(
            column=setup.column,
            sheet=setup.sheet,
            header=setup.header,
            encoding=setup.encoding,
            language=setup.language,
            model=state.model and source.store.styles / state.model,
        )
        if state.read.transcript:
            return TranscriptDraft.read(source.beside(state.read.transcript), options)
        is_transcript = ENDINGS.get(source.path.suffix) == "whisper"
        return (TranscriptDraft.read if is_transcript else FileDraft)(source.path, options)

    def _train(self, every_line: bool) -> str:
        """A house style from this file's lines, and the corrected ones of every other."""
        from phraselight.training.reading import FEWEST_TEXTS
        from phraselight.training.settings import Settings
        from phraselight.training.train import train

        store, style = self._source.store, new_name()
        lines = self._draft.training_lines(self._state.corrections, every=every_line)
        for work, record in store.records().items():
            source = replace(
                self._source, path=store.folder(work) / record.source, name=record.name
            )
            if source.path != self._source.path and state_after(record.done).pins:
                with suppress(PhraselightError):
                    other = WordsEditor(source)
                    other.show(record.done)
                    lines += other._draft.training_lines(other._state.corrections)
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


def _content(source: Source, draft: Draft) -> Reply:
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
    starts = list(map(draft.start_of, draft.words)) if isinstance(draft, TranscriptDraft) else None
    is_transcript = starts is not None
    return {
        "passages": passages,
        "recording": is_recording(source.name),
        "starts": starts,
        "canRetype": is_transcript,
        "canTrain": _can_train(),
        "presets": list(PRESETS) if is_transcript else None,
        "themes": list(THEMES),
        "sizes": list(SIZES),
        "downloads": [offer._asdict() for offer in outputs.offers(source, draft)],
    }


def _can_train() -> bool:
    with suppress(MissingExtraError):
        require_extra("models", "Training")
        return True
    return False
