"""The steps and the actions of work on words, and what the steps add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from phraselight.app.record import FileName, Index, Plain, Setup, Tagged
from phraselight.documents.old_draft import Corrections


class Look(Plain, frozen=True):
    style: str | None = None
    color: str | None = None
    preset: str | None = None
    position: str | None = None


class Read(Tagged, frozen=True):
    setup: Setup


class Pin(Tagged, frozen=True):
    words: list[str]
    """Keys, as `DraftWord.key` has them."""
    stressed: bool


class Density(Tagged, frozen=True):
    value: Annotated[float, Meta(ge=0, le=1)] | None


class Rule(Tagged, frozen=True):
    word: str
    rule: Literal["always", "never"] | None


class Restyle(Tagged, frozen=True):
    look: Look


class Model(Tagged, frozen=True):
    style: FileName | None
    """A house style of the store, or None for the bundled model."""


class Reset(Tagged, frozen=True):
    """The pins, the rules and the density are dropped."""


class Stress(Tagged, frozen=True):
    words: list[Index]
    stressed: bool


class Train(Tagged, frozen=True):
    every_line: bool = False


class Card(Tagged, frozen=True):
    words: tuple[Index, Index]
    """The first and the last."""
    theme: str
    size: str
    by: str = ""
    subline: str = ""
    photo: FileName | None = None
    format: Literal["png", "jpg", "webp", "svg", "pdf"] = "png"


Setting = Density | Rule | Restyle | Model | Reset
"""The actions that are stored as they come."""


@dataclass
class State:
    read: Read = field(default_factory=lambda: Read(Setup()))
    model: str | None = None
    look: Look = field(default_factory=Look)
    density: float | None = None
    rules: dict[str, Rule] = field(default_factory=dict)
    pins: dict[str, bool] = field(default_factory=dict)

    @property
    def corrections(self) -> Corrections:
        always, never = (
            tuple(rule.word for rule in self.rules.values() if rule.rule == kind)
            for kind in ("always", "never")
        )
        return Corrections(self.density, always, never, self.pins)


def state_after(steps: Sequence[object]) -> State:
    state = State()
    for step in steps:
        match step:
            case Read():
                state.read = step
            case Model(style):
                state.model = style
            case Restyle(look):
                state.look = look
            case Density(value):
                state.density = value
            case Pin(words, stressed):
                state.pins |= dict.fromkeys(words, stressed)
            case Rule(word):
                state.rules[word.casefold()] = step
                # The latest word of the user's counts.
                starts = tuple(word.casefold() + sign for sign in "#@") if step.rule else ()
                state.pins = {
                    key: on
                    for key, on in state.pins.items()
                    if not key.casefold().startswith(starts)
                }
            case Reset():
                state.density, state.rules, state.pins = None, {}, {}
    return state
