"""A cue as its file has it: what every format's parser gives."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import nan
from typing import NamedTuple

from phraselight.text.passage import Passage, Styles
from phraselight.transcripts.words import spaced

DRAFTED = "drafted"
"""The style of words that the model stressed, in JSON of ours that has no format number."""

Token = tuple[str, float | None, float | None]
"""A recogniser's word or part of one, perhaps with a space before it, and its start and end."""


class Timing(NamedTuple):
    """When the characters from `low` to `high` of a block's text are said, in seconds."""

    low: int
    high: int
    start: float
    end: float


@dataclass(frozen=True)
class Block:
    """Text that is shown from `start` to `end`, in seconds. A time that is not known is NaN.

    Its passage knows where each character is in the file, so that marks can be put there.
    """

    start: float
    end: float
    passage: Passage
    voices: tuple[tuple[int, str], ...] = ()
    """Where in the text each speaker starts whom the format names apart from it."""
    timings: tuple[Timing, ...] = ()
    track: str = ""
    """A sentence goes on only in blocks of the same track."""
    turn: bool = False
    """Whether someone unnamed starts to speak here."""
    base: Styles = frozenset()
    """The look that a style sheet gives the whole block."""
    settings: str = ""

    @property
    def speaker(self) -> str:
        return self.voices[0][1] if self.voices else ""

    def keeping(self, parts: Sequence[tuple[int, int]]) -> "Block":
        """The block with only these parts of its text, which are in order."""
        if not parts:
            return replace(self, passage=Passage([]), timings=())
        lows = [low for low, _ in parts]
        before = list(accumulate((high - low for low, high in parts), initial=0))

        def moved(offset: int) -> int:
            index = max(0, bisect_right(lows, offset) - 1)
            return min(before[index] + max(0, offset - lows[index]), before[index + 1])

        first = bisect_right(self.timings, lows[0], key=lambda timing: timing.high)
        stop = bisect_left(self.timings, parts[-1][1], key=lambda timing: timing.low)
        timings = (
            t._replace(low=moved(t.low), high=moved(t.high)) for t in self.timings[first:stop]
        )
        return replace(
            self,
            passage=Passage(run for part in parts for run in self.passage.cut(*part)),
            voices=tuple((moved(offset), name) for offset, name in self.voices),
            timings=tuple(timing for timing in timings if timing.low < timing.high),
        )


def voice(name: str) -> tuple[tuple[int, str], ...]:
    """The `voices` of a block with one speaker, or with none if `name` is empty."""
    return ((0, name),) if name else ()


def block_of(tokens: Iterable[Token]) -> Block:
    """A block of tokens that each have their own times."""
    tokens = list(tokens)
    texts = spaced([text for text, _, _ in tokens])
    edges = list(accumulate(map(len, texts), initial=0))
    timings = tuple(
        Timing(low, high, *(nan if time is None else float(time) for time in times))
        for (text, *times), low, high in zip(tokens, edges, edges[1:], strict=False)
        if text.strip()
    )
    return Block(nan, nan, Passage.of("".join(texts)), timings=timings)
