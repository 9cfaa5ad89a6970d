"""The editor of captions."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from phraselight.app.captions import fields, steps
from phraselight.app.captions.listing import Listing
from phraselight.app.captions.outputs import Shown
from phraselight.app.captions.recording import Recording
from phraselight.app.captions.steps import Batch, CaptionSetup, Look, Pin, Read, Replace, State
from phraselight.app.captions.stress import Stress
from phraselight.app.editor import Answer, Download, Editor, Source, View, unknown
from phraselight.app.forms import Form
from phraselight.app.jobs import Reply
from phraselight.app.record import Tagged
from phraselight.app.store import new_name
from phraselight.app.words import outputs, training
from phraselight.app.words.steps import Card, Model, Rule, Train
from phraselight.cards.sizes import SIZES
from phraselight.documents.file_draft import MOST_WORDS
from phraselight.documents.options import Options
from phraselight.emphasis.ranking import DENSITY
from phraselight.errors import InputError, UsageError
from phraselight.files import atomic
from phraselight.files.media import MEDIA_ENDINGS
from phraselight.themes.frames import frame_named
from phraselight.themes.theme import THEMES
from phraselight.transcripts import formats
from phraselight.transcripts.transcript import Transcript
from phraselight.video.options import CaptionOptions


class Screens(Tagged, frozen=True):
    """The captions around a time, perhaps with a change of look that is only being tried."""

    time: float
    look: Look | None = None


class Preview(Tagged, frozen=True):
    """A copy of the recording that any browser plays."""


class Waveform(Tagged, frozen=True):
    pass


class CaptionsEditor(Editor):
    ENDINGS = MEDIA_ENDINGS | set(formats.ENDINGS)
    OPTIONS = CaptionOptions
    SETUP = CaptionSetup
    STEP = steps.Step
    EDIT = steps.Edit | Train
    QUERY = Screens | Preview | Waveform | Card

    _shown: Shown

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._recording = Recording(source.path) if source.path.suffix in MEDIA_ENDINGS else None
        self._trail: list[tuple[steps.Step, State]] = []
        """Each step that was last shown, with the state after it. They share their memory."""
        self._view: View | None = None
        self._listing: tuple[Transcript, CaptionSetup, Listing, Reply] | None = None
        self._stress: tuple[object, Stress] | None = None

    @property
    def asks_first(self) -> bool:
        return self._recording is not None

    @classmethod
    def forget(cls, folder: Path) -> None:
        for file in folder.glob("*.*"):
            if file.suffix in MEDIA_ENDINGS and not file.name.startswith("preview"):
                Recording(file).forget()

    def form(self, setup: CaptionSetup) -> Form:
        return fields.form(self.source, self._recording, setup)

    def configure(self, setup: CaptionSetup) -> Read:
        if self._recording and not setup.transcript:
            transcript = self._recording.transcribed(setup)
        else:
            path = self.source.beside(setup.transcript) if setup.transcript else self.source.path
            transcript = Transcript.load(path, encoding=setup.encoding, language=setup.language)
            if not transcript.cues:
                raise InputError(f"{path} has no captions. Choose another file.")
            if (count := len(transcript.words)) > MOST_WORDS:
                raise InputError(
                    f"{path} has {count:,} words, and at most {MOST_WORDS:,} can be corrected at "
                    "once. Split it."
                )
            if self._recording and setup.align:
                transcript = self._recording.with_word_times(transcript, setup)
        stored = self.source.beside(new_name("transcript.json"))
        atomic.write_bytes(stored, transcript.to("json").encode())
        return Read(setup, stored.name)

    def show(self, taken: Sequence[steps.Step]) -> View:
        state = self._state_after(taken)
        if self._view and state is self._shown.state:
            return self._view
        (listing, content), stress = self._listed(state), self._stress_in(state)
        options = fields.look_options(state.look, state.setup.language)
        picture = self._recording and self._recording.picture
        frame = picture.frame if picture else frame_named(options.frame)
        drafted = stress.ids(state.worded, state.corrections)
        shown = listing.of(state.transcript, drafted) | {
            "density": state.corrections.density,
            "drafted": DENSITY,
            "always": state.corrections.always,
            "never": state.corrections.never,
            "look": state.look,
            "lookInForce": fields.in_force(options, frame),
            "frame": frame,
            "model": state.model,
            "styles": self.source.store.house_styles(),
        }
        self._shown = Shown(state, drafted, frame, stress.scores)
        self._view = View(state.setup, content, shown)
        return self._view

    def step(self, edit: Any) -> object:
        state = self._shown.state
        match edit:
            case Train(every_line):
                lines = self._shown.training_lines(every=every_line)
                return Model(training.train(self.source, lines))
            case Replace(old):
                taken = [*(step for step, _ in self._trail), edit]
                if self._state_after(taken).transcript is state.transcript:
                    raise UsageError(f"“{old}” is nowhere a whole word or phrase. Type all of it.")
            case Rule(phrase, rule) if rule:
                if (named := self._stress_in(state).matches(state.worded, phrase)) is None:
                    raise UsageError(f"“{phrase}” is not in these captions. Check its spelling.")
                return Batch([*_unpinning(state.transcript, named), edit])
        return edit

    def answer(self, query: Any) -> Answer:
        shown, recording = self._shown, self._recording
        match query:
            case Screens(time, look):
                return partial(shown.screens, time, look or {})
            case Card((word, _)):
                return outputs.card(self.source, shown.sentence_with(word), query)
            case Preview() if recording:
                return partial(recording.playable_copy, shown.state.setup.track)
            case Waveform() if recording:
                return partial(recording.waveform, shown.state.setup.track)
        raise unknown(query)

    def downloads(self) -> list[Download]:
        lines = outputs.training_lines(self.source, self._shown.training_lines)
        return [*self._shown.downloads(self.source), *lines]

    def corrected_lines(self) -> list[str]:
        return self._shown.training_lines()

    def _state_after(self, taken: Sequence[steps.Step]) -> State:
        trail = self._trail
        pairs = enumerate(zip(taken, trail, strict=False))
        same = next(
            (n for n, (step, (old, _)) in pairs if step != old), min(len(taken), len(trail))
        )
        del trail[same:]
        for step in taken[same:]:
            trail.append((step, steps.after(trail[-1][1] if trail else None, step, self._load)))
        return trail[-1][1]

    def _load(self, file: str) -> Transcript:
        return Transcript.load(self.source.beside(file))

    def _listed(self, state: State) -> tuple[Listing, Reply]:
        old, recording = self._listing, self._recording
        if not old or old[0] is not state.original or old[1] != state.setup:
            listing = Listing(state.original)
            content = {
                "cues": listing.originals,
                "recording": recording and recording.facts(state.setup.track),
                "lookFields": fields.look_fields(bool(recording and recording.picture)),
                "canTrain": training.can_train(),
                "themes": list(THEMES),
                "sizes": list(SIZES),
            }
            old = self._listing = state.original, state.setup, listing, content
        return old[2:]

    def _stress_in(self, state: State) -> Stress:
        made_from, old = (state.model, state.setup.language), self._stress
        if not old or old[0] != made_from or old[1].scores.transcript is not state.scored:
            known = old[1].scores.draft.scored if old and old[0] == made_from else ()
            model = state.model and self.source.store.styles / state.model
            options = Options(language=state.setup.language, model=model)
            old = self._stress = made_from, Stress(state.scored, options, known)
        return old[1]


def _unpinning(transcript: Transcript, ids: frozenset[int]) -> list[Pin]:
    """A rule is the user's latest word on these words."""
    pinned = (
        (cue.id, [word.id for word in cue.words if word.id in ids and word.pin is not None])
        for cue in transcript.cues
    )
    return [Pin(cue, words, None) for cue, words in pinned if words]
