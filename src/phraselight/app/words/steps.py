"""The steps and the actions of work on words, and what each does to a draft."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from phraselight.app.record import FileName, Index, Plain, Setup, Tagged
from phraselight.documents.draft import Corrections, Draft
from phraselight.errors import UsageError

AnyDraft = TypeVar("AnyDraft", bound=Draft)


class Look(Plain, frozen=True):
    style: str | None = None
    color: str | None = None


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


def corrected(draft: AnyDraft, step: object) -> AnyDraft:
    """The draft after a step. One that is no correction leaves it as it is."""
    match step:
        case Pin(words, stressed):
            return draft.pin(words, stressed)
        case Rule(word, rule):
            return draft.rule(word, rule)
        case Density(value):
            return draft.with_density(value)
        case Reset():
            return draft.with_corrections(Corrections())
    return draft


def check_rule(draft: Draft, step: Rule) -> None:
    """Fail if a new rule could change no word."""
    if step.rule is None:
        return
    if not (words := draft.matches(step.word)):
        raise UsageError(f"“{step.word}” is not in this text. Check its spelling.")
    if step.rule == "always" and all(word.locked and not word.authored for word in words):
        raise UsageError(f"“{step.word}” is only where no mark can go, such as a heading or code.")
    if step.rule == "never" and all(word.authored for word in words):
        raise UsageError(f"the mark on “{step.word}” is in the file itself, so it stays.")
