"""The cheapest way to cut words into parts of one or two lines: cues, or screens."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from phraselight.text.scripts import UNSPACED_LETTER
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.phrasing import CLAUSE, STRANDED, TIED, Gap

_LONGEST = 6.5
"""The most seconds of speech in a part. It may then stay for another half."""
_MOST_TIED = 8
"""The most words of a name or the like that stay together, whatever the room."""
_WORST_WRAP = 40
"""A bad break between lines, which are seen together, is never as bad as one between parts."""
_PART, _EMPTINESS, _SPARE_WORD, _SHRINKING = 3.0, 6.0, 4.5, 25.0
"""The costs of one more part, of an empty one, of a word too many and of type of no size."""


@dataclass(frozen=True)
class Room:
    """What a part can hold: `words`, on two lines of `width`, as `measure` counts it."""

    words: int
    width: float
    measure: Callable[[str, bool], float]
    """The width of a text, stressed or not."""
    shortest: float
    """The seconds that a part should last."""
    brevity: float
    """The least that a briefer one costs."""
    stretches: bool = False
    """Whether a part may have more words, to last long enough or to end on a better one."""
    smallest: float = 1.0
    """The share of their size to which words may shrink to stay together."""

    def space(self, before: TimedWord, word: TimedWord) -> float:
        return self.measure(" ", before.emphasized and word.emphasized) if word.space else 0.0

    def line_width(self, line: Sequence[TimedWord]) -> float:
        spaces = sum(self.space(*pair) for pair in pairwise(line))
        return spaces + sum(self.measure(word.text, word.emphasized) for word in line)


class Part(NamedTuple):
    """The words from `low` to `high`, whose second line, if any, starts at `middle`."""

    low: int
    middle: int
    high: int
    scale: float
    """The share of full size at which they fit."""


class Breaker:
    """Dynamic programming over all the words, so that no break leaves a bad one for later.

    `edges` has the time at which a part that starts at each word would start, and the latest end.
    """

    def __init__(
        self, words: Sequence[TimedWord], gaps: Sequence[Gap], room: Room, edges: Sequence[float]
    ) -> None:
        self._words, self._room, self._times = words, room, edges
        self._gaps = [*gaps, Gap(0)]
        self._spaces = [0.0, *(room.space(*pair) for pair in pairwise(words))]
        widths = (room.measure(word.text, word.emphasized) for word in words)
        self._lefts = [0.0, *accumulate(map(sum, zip(widths, self._spaces, strict=True)))]
        # A lone character of Chinese or Japanese is mostly a particle, or a part of a word.
        counts = (0.5 if UNSPACED_LETTER.fullmatch(word.text) else 1 for word in words)
        self._counts = list(accumulate(counts, initial=0.0))
        self._line_breaks = [index for index, word in enumerate(words) if word.space == "\n"]

    def parts(self) -> list[Part]:
        best = [(0.0, Part(0, 0, 0, 1.0))]
        for high in range(1, len(self._words) + 1):
            best.append(self._cheapest(high, best))
        parts = [best[-1][1]]
        while parts[-1].low:
            parts.append(best[parts[-1].low][1])
        return parts[::-1]

    def wrap(self, low: int, high: int) -> tuple[float, Part]:
        """The best lines for these words, and their cost. The user's line break is taken."""
        first = bisect_right(self._line_breaks, low)
        given = self._line_breaks[first : bisect_left(self._line_breaks, high)]
        whole, room = self._width(low, high), self._room.width
        if high - low == 1 or (whole <= room and not given):
            return 0.0, Part(low, high, high, room / max(whole, room))
        options = []
        for middle in given or range(low + 1, high):
            width = max(self._width(low, middle), self._width(middle, high))
            gap, imbalance = self._gaps[middle], 2 * width / (whole or 1) - 1
            cost = gap.cut - min(gap.keep, 4) + imbalance * (3 + 15 * imbalance)
            options.append((max(width, room), cost, middle))
        width, cost, middle = min(options)
        cost = inf if len(given) > 1 else min(max(cost, 0), _WORST_WRAP) / 4
        return cost, Part(low, middle, high, room / width)

    def _cheapest(self, high: int, best: list[tuple[float, Part]]) -> tuple[float, Part]:
        """The cheapest way to cut the words before `high`, and its last part."""
        room, words, found = self._room, self._words, None
        pause_weight, end = min(3, 20 / room.words), words[high - 1].end
        # One word is always a part, however far it has to shrink.
        least, kept, weakest, smallest = inf, 0.0, inf, 0.0
        for low in range(high - 1, -1, -1):
            count, width = self._counts[high] - self._counts[low], self._width(low, high)
            if low < high - 1:
                gap = self._gaps[low + 1]
                # On a short screen, a comma or a breath inside is a break that was missed.
                kept += gap.keep * (pause_weight if gap.keep <= CLAUSE.keep else 1)
                weakest = min(weakest, gap.cut)
                # Room that stretches takes a word more, or three if no break among them is good.
                is_bound = weakest >= (STRANDED if room.stretches else TIED).cut
                spare = room.stretches * (3 if is_bound else 1)
                most = max(room.words + spare, _MOST_TIED * (weakest >= TIED.cut))
                smallest = room.smallest if is_bound else 1.0
                is_wide = smallest * width > 2 * room.width
                if kept == inf or count > most or is_wide or end - words[low].start > _LONGEST:
                    break
            cost = best[low][0] + kept + self._cost(low, high, count, width)
            if cost < least:
                wrapping, part = self.wrap(low, high)
                cost += wrapping + _SHRINKING * (1 - part.scale)
                if cost < least and part.scale >= smallest:
                    least, found = cost, part
        assert found
        return least, found

    def _cost(self, low: int, high: int, count: float, width: float) -> float:
        room = self._room
        fullness = min(1, max(count / room.words, width / room.width / 2))
        cost = _PART + self._gaps[high].cut + _EMPTINESS * (1 - fullness) ** 2
        if count > room.words:
            cost += _SPARE_WORD * (1 + count - room.words)
        if (lack := room.shortest - self._times[high] + self._times[low]) > 0:
            cost += room.brevity + 40 * lack
        return cost

    def _width(self, low: int, high: int) -> float:
        return self._lefts[high] - self._lefts[low] - self._spaces[low]
