"""The steps of work on captions, and the state that they lead to.

Cues and words are named by their ids in the `Transcript`, which no other edit changes.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from msgspec import Meta

from phraselight.app.record import FileName, Setup, Tagged
from phraselight.app.words.steps import Density, Model, Reset, Rule
from phraselight.documents.draft import Corrections
from phraselight.errors import UsageError
from phraselight.transcripts.carrying import carried
from phraselight.transcripts.cue import Cue, TimedWord
from phraselight.transcripts.transcript import Transcript

Text = Annotated[str, Meta(max_length=10_000)]
Look = Mapping[str, str | float | int | bool | None]
SpeechModel = Literal["tiny", "base", "small", "medium", "large", "turbo"]
"""Any other name could be a path."""


class CaptionSetup(Setup, frozen=True):
    transcript: FileName | None = None
    align: bool = True
    script: str | None = None
    hint: tuple[str, ...] = ()
    track: int | None = None
    speech_model: SpeechModel | None = None


class Read(Tagged, frozen=True):
    setup: CaptionSetup
    transcript: FileName
    """What was heard or read, in our own JSON, so that its ids are the same in any release."""


class Retype(Tagged, frozen=True):
    cue: int
    text: Text


class Retime(Tagged, frozen=True):
    cue: int
    start: float
    end: float


class Split(Tagged, frozen=True):
    cue: int
    word: int


class Join(Tagged, frozen=True):
    cue: int


class Delete(Tagged, frozen=True):
    cue: int


class Pin(Tagged, frozen=True):
    cue: int
    words: list[int]
    stressed: bool | None


class Replace(Tagged, frozen=True):
    old: Text
    new: Text


class Restyle(Tagged, frozen=True):
    look: Look
    """The options that change. None leaves one to the preset."""


CueEdit = Retype | Retime | Split | Join | Delete | Pin
Edit = CueEdit | Replace | Restyle | Density | Rule | Model | Reset


class Batch(Tagged, frozen=True):
    """One action that changes several things."""

    steps: list[Read | Edit]


Step = Read | Edit | Batch


@dataclass(frozen=True)
class State:
    setup: CaptionSetup
    original: Transcript
    transcript: Transcript
    """With the user's edits and pins, and none of the model's choices."""
    worded: Transcript
    """The transcript when its words last changed."""
    scored: Transcript
    """The one that the model chooses from. Retyping a cue leaves it, and so moves no other mark."""
    replacements: tuple[tuple[str, str], ...] = ()
    corrections: Corrections = field(default_factory=Corrections)
    model: str | None = None
    look: Look = field(default_factory=dict)

    @classmethod
    def first(cls, setup: CaptionSetup, original: Transcript) -> "State":
        return cls(setup, original, original, original, original)


def after(state: State | None, step: Step, load: Callable[[str], Transcript]) -> State:
    if state is None:
        assert isinstance(step, Read)
        return State.first(step.setup, load(step.transcript))
    match step:
        case Read(setup, file):
            if (original := load(file)) == state.original:
                return replace(state, setup=setup)
            edited = carried(state.original, state.transcript, original, state.replacements)
            state = replace(state, setup=setup, original=original)
            return replace(state, transcript=edited, worded=edited, scored=edited)
        case Batch(steps):
            for each in steps:
                state = after(state, each, load)
            return state
        case Reset():
            return State.first(state.setup, state.original)
        case Restyle(change):
            return replace(state, look=restyled(state.look, change))
        case Model(style):
            return replace(state, model=style, scored=state.worded)
        case Density(value):
            corrections = replace(state.corrections, density=value)
            return replace(state, corrections=corrections, scored=state.worded)
        case Rule(phrase, rule):
            return replace(state, corrections=state.corrections.with_rule(phrase, rule))
        case Replace(old, new):
            edited = state.transcript.replace(old, new)
            replacements = (*state.replacements, (old, new))
            return replace(state, transcript=edited, worded=edited, replacements=replacements)
    edited = _edit_cue(state.transcript, step)
    worded = edited if isinstance(step, Retype | Delete) else state.worded
    return replace(state, transcript=edited, worded=worded)


def restyled(look: Look, change: Look) -> Look:
    return {name: value for name, value in {**look, **change}.items() if value is not None}


def _edit_cue(transcript: Transcript, edit: CueEdit) -> Transcript:
    i = _index(transcript.cues, edit.cue, "cue")
    match edit:
        case Retype():
            return transcript.retype(i, edit.text)
        case Retime():
            return transcript.retime(i, start=edit.start, end=edit.end)
        case Split():
            return transcript.split(i, _index(transcript.cues[i].words, edit.word, "word"))
        case Join():
            return transcript.join(i)
        case Delete():
            return transcript.delete(i)
        case Pin():
            for word in edit.words:
                place = _index(transcript.cues[i].words, word, "word")
                transcript = transcript.stress(i, place, edit.stressed)
            return transcript


def _index(items: Sequence[Cue | TimedWord], wanted: int, noun: str) -> int:
    for index, item in enumerate(items):
        if item.id == wanted:
            return index
    raise UsageError(f"that {noun} has been changed in the meantime. Try that again.")
