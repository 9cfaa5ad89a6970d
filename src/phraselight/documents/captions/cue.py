"""What all caption formats have in common."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import nan
from typing import NamedTuple

import regex

from phraselight.text.passage import Passage
from phraselight.text.scripts import UNSPACED

CLOCK = r"-?(?:\d{1,15}:-?)?\d{1,3}:-?\d{1,2}(?:[,.:]-?\d{1,9})?"
"""Tools that shift captions write a time before zero with a minus on any of its fields."""

STYLE_LETTERS = {"bold": "b", "italic": "i", "underline": "u"}
"""The name of each style's tag."""

UNSAFE = re.compile(r"\\[^\s{\\]|\{[^}]*+\}?")
"""Players turn all captions into ASS. There a backslash would escape a mark, and a mark's brace
would close an open one and hide the text between them."""

SENTENCE_END = regex.compile(
    r"(?r)(?<!\b(?:Mrs?|Ms|Dr|Prof|St|\p{Lu})|\.\p{L})[.!?…。！？؟।][\"'”’»*]*\s*\Z"
)
"""For `match`, which looks at a text's end."""

_NEEDS_NO_SPACE = regex.compile(rf"[{UNSPACED}\u3000-\u303f\u30fb\uff00-\uffef]")
_CLINGS = regex.compile(r"[.,;:!?…%)\]]+\Z")


class Word(NamedTuple):
    """A word as a recogniser gives it, with the space before it. Times are in seconds."""

    text: str
    start: float | None
    end: float | None


class Spoken(NamedTuple):
    """When the characters from `low` to `high` of a cue's text are said, in seconds."""

    low: int
    high: int
    start: float
    end: float


@dataclass(frozen=True)
class Cue:
    """Text that is on screen from `start` to `end`, in seconds. A time that is not known is NaN."""

    start: float
    end: float
    passage: Passage
    speaker: str = ""
    track: str = ""
    """A sentence goes on only in cues of the same track."""
    spoken: tuple[Spoken, ...] = ()
    turn: bool = False
    """Whether a dash or a label says that someone starts to speak here."""

    def keeping(self, parts: Sequence[tuple[int, int]]) -> "Cue":
        """The cue with only these parts of its text, which are in order."""
        if not parts:
            return replace(self, passage=Passage([]), spoken=())
        lows = [low for low, _ in parts]
        before = list(accumulate((high - low for low, high in parts), initial=0))

        def moved(offset: int) -> int:
            index = max(0, bisect_right(lows, offset) - 1)
            return min(before[index] + max(0, offset - lows[index]), before[index + 1])

        first = bisect_right(self.spoken, lows[0], key=lambda word: word.high)
        stop = bisect_left(self.spoken, parts[-1][1], key=lambda word: word.low)
        spoken = (w._replace(low=moved(w.low), high=moved(w.high)) for w in self.spoken[first:stop])
        return replace(
            self,
            passage=Passage(run for part in parts for run in self.passage.cut(*part)),
            spoken=tuple(word for word in spoken if word.low < word.high),
        )

    def without(self, cuts: Iterable[tuple[int, int]], low: int = 0, high: int = -1) -> "Cue":
        """The text from `low` to `high`, or else to its end, less `cuts`, which are in order."""
        edges = [low, *(edge for cut in cuts for edge in cut)]
        if edges == [0] and high < 0:
            return self
        edges.append(len(self.passage.text) if high < 0 else high)
        return self.keeping([p for p in zip(edges[::2], edges[1::2], strict=True) if p[0] < p[1]])


def cue_of(words: Iterable[Word], speaker: str = "") -> Cue:
    """A cue of words that each have their own times."""
    words = list(words)
    texts = spaced([word.text for word in words])
    edges = list(accumulate(map(len, texts), initial=0))
    spoken = tuple(
        Spoken(low, high, known(word.start), known(word.end))
        for word, low, high in zip(words, edges, edges[1:], strict=False)
        if word.text.strip()
    )
    return Cue(nan, nan, Passage.of("".join(texts)), speaker, spoken=spoken)


def known(time: float | None) -> float:
    return nan if time is None else float(time)


def spaced(words: Sequence[str]) -> list[str]:
    """`words`, ready to be joined. If they come with spaces, one without is a part of a word."""
    if 10 * sum(word[:1].isspace() for word in words[1:]) >= len(words):
        return list(words)
    return [
        word if not before or joins(before, word) else f" {word}"
        for before, word in zip(["", *words], words, strict=False)
    ]


def joins(before: str, after: str) -> bool:
    """Whether no space goes between two texts, as in Chinese, Japanese and Thai."""
    is_unspaced = _NEEDS_NO_SPACE.match(before[-1:]) and _NEEDS_NO_SPACE.match(after)
    return bool(is_unspaced or _CLINGS.match(after) or "\udc80" <= after[:1] <= "\udcbf")


def seconds(clock: str) -> float:
    """The time in a match of `CLOCK`."""
    whole, _, fraction = clock.replace("-", "").replace(",", ".").partition(".")
    fields = whole.split(":")
    if len(fields) == 4 or (len(fields) == 3 and len(fields[2]) > 2):
        fraction = fields.pop()
    total = sum(int(field) * 60**place for place, field in enumerate(reversed(fields)))
    return (-1 if "-" in clock else 1) * float(total + float(f"0.{fraction}0"))
