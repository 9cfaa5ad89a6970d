"""Words cut into screens, and screens into lines, where a reader would pause."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

import regex

from phraselight.documents.captions.cue import SENTENCE_END
from phraselight.documents.captions.times import shares
from phraselight.documents.captions.transcript import TimedWord
from phraselight.text.bonds import find_ties
from phraselight.text.lexicon import fold, function_words
from phraselight.text.scripts import CLUSTER, UNSPACED_LETTER

_PAUSE = 0.7
"""Seconds of silence after which the screen is cleared."""
_LONG_PAUSE = 3.0
"""Not even a number and its unit stay together through this."""
_SHORTEST, _LONGEST = 0.6, 7.0
"""The seconds that a screen stays if there is room, and the most that its words may take."""
_MOST_TIED = 8
_SMALLEST = 0.4
"""A word that would have to shrink to less than this of its size is cut into parts."""

# What a break between two words costs. Another screen costs `_SCREEN`.
_ALWAYS, _CLAUSE, _BREATH, _PHRASE = -1.0, 0.0, 1.0, 2.0
_ANYWHERE, _STRANDED, _NEVER = 4.0, 8.0, 99.0
_SCREEN = 3.0

_PARTICLES = {"en": ("up", "down", "out", "off", "away", "back")}
_CLAUSE_END = regex.compile(r"(?r)[,;:，、；：،—–\])][\"'”’»]*\Z")
_OPENS = regex.compile(r"[(\[“«¿¡「]")
_PART = regex.compile(r"[^/\-._]*+[/\-._]*+")
_PUNCTUATION = regex.compile(r"\A\p{P}++|(?<!\p{P})\p{P}++\Z")


class ShownWord(NamedTuple):
    text: str
    start: float
    end: float
    stressed: bool
    index: int  # type: ignore[assignment]
    """Which word of the transcript it is, or is a part of."""
    space: bool
    """Whether a space goes before it, if it does not start a line."""


@dataclass(frozen=True)
class Screen:
    start: float
    end: float
    lines: list[list[ShownWord]]
    size: float = 1.0
    """The em of its plain words. A screen that would not fit has a smaller one."""
    top: float = 0.0


@dataclass(frozen=True)
class Room:
    """What a screen can hold: `words`, on two lines of `width`, as `measure` counts it."""

    words: int
    width: float
    measure: Callable[[str, bool], float]
    """The width of a text, stressed or not."""
    spell: Callable[[str], str] = str

    def gap(self, before: ShownWord, word: ShownWord) -> float:
        return self.measure(" ", before.stressed and word.stressed) if word.space else 0.0

    def line_width(self, line: Sequence[ShownWord]) -> float:
        gaps = sum(self.gap(*pair) for pair in pairwise(line))
        return gaps + sum(self.measure(word.text, word.stressed) for word in line)


def screens(
    words: Sequence[TimedWord], stressed: Sequence[bool], room: Room, language: str
) -> list[Screen]:
    """Screens in order, without overlap. Their sizes are the shares of full size that fit."""
    shown: list[ShownWord] = []
    costs: list[float] = []
    for index, cost in enumerate(_break_costs(words, stressed, language)):
        parts = list(_parts(words[index], index, stressed[index], room))
        shown += parts
        costs += [cost] + [_PHRASE] * (len(parts) - 1)
    starts = [index for index, cost in enumerate(costs) if cost == _ALWAYS]
    found = [
        screen
        for low, high in pairwise([*starts, len(shown)])
        for screen in _Clause(shown[low:high], costs[low:high], room).screens()
    ]
    timed = []
    for (lines, size), following in zip(found, [*found[1:], None], strict=False):
        start, end = lines[0][0].start, lines[-1][-1].end
        limit = following[0][0][0].start if following else inf
        end = limit if limit - end <= _PAUSE else max(end, start + _SHORTEST)
        timed.append(Screen(start, end, lines, size))
    return timed


def _break_costs(
    words: Sequence[TimedWord], stressed: Sequence[bool], language: str
) -> Iterator[float]:
    """What a break before each word costs."""
    if not words:
        return
    texts = [" " * word.space + word.text for word in words]
    text = "".join(texts)
    tied, named = bytearray(len(text)), bytearray(len(text))
    for start, end, kind in find_ties(text, language):
        (named if kind == "name" else tied)[start + 1 : end] = b"\1" * (end - start - 1)
    small = function_words(language)
    keys = [fold(_PUNCTUATION.sub("", word.text)) for word in words]
    # A small word leans on the next, unless it ends a clause or completes a verb.
    leans_back = [
        key in small and (key in _PARTICLES.get(language, ()) or not word.text[-1].isalnum())
        for key, word in zip(keys, words, strict=True)
    ]
    is_small = [key in small and not back for key, back in zip(keys, leans_back, strict=True)]
    yield _ALWAYS
    chain = 1
    for index, offset in enumerate(accumulate(map(len, texts[:-1])), 1):
        last, word = words[index - 1], words[index]
        pause = word.start - last.end
        if word.turn != last.turn or pause > _LONG_PAUSE:
            cost = _ALWAYS
        elif tied[offset] and chain < _MOST_TIED:
            cost = _NEVER
        elif pause > _PAUSE or SENTENCE_END.match(last.text):
            cost = _ALWAYS
        elif _CLAUSE_END.match(last.text) or _OPENS.match(word.text):
            cost = _CLAUSE
        elif named[offset] or (stressed[index - 1] and stressed[index]):
            cost = _STRANDED
        elif pause > 0.25 or (word.cue != last.cue and not word.timed):
            cost = _BREATH
        elif leans_back[index]:
            cost = _STRANDED
        elif is_small[index - 1]:
            cost = _STRANDED if not is_small[index] else _ANYWHERE + 1
        else:
            cost = _PHRASE if is_small[index] else _ANYWHERE
        chain = chain + 1 if cost == _NEVER else 1
        yield cost


def _parts(word: TimedWord, index: int, stressed: bool, room: Room) -> Iterator[ShownWord]:
    """A word, or the parts of one too long to be read on one line, such as an address."""
    text, widest = room.spell(word.text), room.width / _SMALLEST
    parts = [text]
    if room.measure(text, stressed) > widest:
        parts, width = [""], 0.0
        for piece in _PART.findall(text):
            fits = room.measure(piece, stressed) <= widest
            for bit in [piece] if fits else CLUSTER.findall(piece):
                if (width := width + room.measure(bit, stressed)) > widest and parts[-1]:
                    parts, width = [*parts, ""], room.measure(bit, stressed)
                parts[-1] += bit
    times = shares(word.start, word.end, parts)
    for number, (part, (start, end)) in enumerate(zip(parts, times, strict=True)):
        yield ShownWord(part, start, end, stressed, index, word.space and not number)


class _Clause:
    """Words with no certain break among them, and the cheapest way to cut them into screens."""

    def __init__(self, words: list[ShownWord], costs: list[float], room: Room) -> None:
        self._words, self._costs, self._room = words, [0.0, *costs[1:], 0.0], room
        self._gaps = [0.0, *(room.gap(*pair) for pair in pairwise(words))]
        widths = (
            room.measure(w.text, w.stressed) + gap for w, gap in zip(words, self._gaps, strict=True)
        )
        self._edges = list(accumulate(widths, initial=0.0))
        # A lone character of Chinese or Japanese is mostly a particle, or a part of a word.
        counts = (0.5 if UNSPACED_LETTER.fullmatch(word.text) else 1 for word in words)
        self._counts = list(accumulate(counts, initial=0.0))

    def screens(self) -> Iterator[tuple[list[list[ShownWord]], float]]:
        stops = [index for index, cost in enumerate(self._costs) if cost < _NEVER]
        best = [(0.0, 0)]
        for number, high in enumerate(stops[1:], 1):
            options = []
            for first in range(number - 1, -1, -1):
                cost = self._cost(stops[first], high, is_least=first == number - 1)
                if cost == inf:
                    break
                options.append((best[first][0] + cost, first))
            best.append(min(options))
        cuts = [len(stops) - 1]
        while cuts[-1]:
            cuts.append(best[cuts[-1]][1])
        for low, high in pairwise(stops[cut] for cut in reversed(cuts)):
            _, middle, width = self._wrap(low, high)
            lines = [line for line in (self._words[low:middle], self._words[middle:high]) if line]
            yield lines, min(1.0, self._room.width / width) if width else 1.0

    def _cost(self, low: int, high: int, *, is_least: bool) -> float:
        """`is_least` says that the words cannot be parted, and so have to fit somehow."""
        room, count = self._room, self._counts[high] - self._counts[low]
        is_long = self._words[high - 1].end - self._words[low].start > _LONGEST
        if not is_least and (count > room.words or is_long):
            return inf
        wrapping, _, width = self._wrap(low, high)
        if not is_least and width > room.width:
            return inf
        fullness = min(1, max(count / room.words, self._width(low, high) / room.width / 2))
        # On a short screen, a comma or a breath inside is a break that was missed.
        missed = sum(max(0.0, _PHRASE - cost) for cost in self._costs[low + 1 : high])
        return (
            _SCREEN
            + self._costs[high]
            + 6 * (1 - fullness) ** 2
            + wrapping / 4
            + missed * min(3, 20 / room.words)
        )

    def _wrap(self, low: int, high: int) -> tuple[float, int, float]:
        """The cost of the best line break, where it goes, and the width of the longer line."""
        whole, room = self._width(low, high), self._room.width
        if whole <= room or high - low == 1:
            return 0.0, high, whole
        options = []
        for middle in range(low + 1, high):
            width = max(self._width(low, middle), self._width(middle, high))
            cost = min(self._costs[middle], 2 * _STRANDED) + 10 * (2 * width / whole - 1)
            options.append((max(width, room), cost, middle, width))
        return min(options)[1:]

    def _width(self, low: int, high: int) -> float:
        return self._edges[high] - self._edges[low] - self._gaps[low]
