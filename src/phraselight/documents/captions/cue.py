"""What all caption formats have in common."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from phraselight.documents.passage import Passage

CLOCK = r"(?:\d{1,4}:)?\d{1,3}:\d{1,2}(?:[,.:]\d{1,9})?"

STYLE_LETTERS = {"bold": "b", "italic": "i", "underline": "u"}
"""The name of each style's tag."""

UNSAFE = re.compile(r"\\[^\s{\\]|\{[^}]*+\}?")
"""Players turn all captions into ASS. There a backslash would escape a mark, and a mark's brace
would close an open one and hide the text between them."""


class Spoken(NamedTuple):
    """When the characters from `low` to `high` of a cue's text are said, in seconds."""

    low: int
    high: int
    start: float
    end: float


@dataclass(frozen=True)
class Cue:
    """Text that is on screen from `start` to `end`, in seconds."""

    start: float
    end: float
    passage: Passage
    speaker: str = ""
    track: str = ""
    """A sentence goes on only in cues of the same track."""
    spoken: tuple[Spoken, ...] = ()


def seconds(clock: str) -> float:
    """The time in a match of `CLOCK`."""
    whole, _, fraction = clock.replace(",", ".").partition(".")
    fields = whole.split(":")
    if len(fields) == 4 or (len(fields) == 3 and len(fields[2]) > 2):
        fraction = fields.pop()
    total = sum(int(field) * 60**place for place, field in enumerate(reversed(fields)))
    return float(total + float(f"0.{fraction}0"))
