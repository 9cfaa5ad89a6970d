"""Sharing a cue's time among its words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from math import isnan, nan
from unicodedata import combining

from phraselight.transcripts.cue import TimedWord

SHORTEST_WORD = 0.04

Times = tuple[float, float]

_SECONDS_A_LETTER = 0.03
"""Faster than anyone speaks."""


def length(text: str) -> int:
    """The same, whether or not accents are characters of their own."""
    return len(text) if text.isascii() else len(text) - sum(map(bool, map(combining, text)))


def shares(start: float, end: float, texts: Iterable[str]) -> Iterator[Times]:
    """The time from `start` to `end`, divided among texts by their lengths."""
    edges = list(accumulate((length(text) + 1 for text in texts), initial=0))
    return pairwise(start + (end - start) * edge / edges[-1] for edge in edges)


def fit(
    words: Sequence[TimedWord], start: float, end: float, times: Sequence[Times] | None = None
) -> tuple[TimedWord, ...]:
    """The words in order between `start` and `end`, as near to `times`, or their own, as can be.

    A word whose time is NaN goes between its neighbours. An aside among speech takes no time.
    """
    if not times and _fits(words, start, end):
        return tuple(words)
    spoken = [n for n, word in enumerate(words) if not word.aside] or range(len(words))
    wanted = [times[n] if times else (words[n].start, words[n].end) for n in spoken]
    _place_unknown(wanted, [words[n].text for n in spoken], start, end)
    found = dict(zip(spoken, _in_order(wanted, start, end), strict=True))
    fitted, clock = [], found[spoken[0]][0]
    for number, word in enumerate(words):
        since, clock = found.get(number, (clock, clock))
        is_same = (word.start, word.end) == (since, clock)
        fitted.append(word if is_same else replace(word, start=since, end=clock))
    return tuple(fitted)


def spread(words: Sequence[TimedWord], start: float, end: float) -> tuple[TimedWord, ...]:
    """The words with the time from `start` to `end` divided among them."""
    return fit(words, start, end, [(nan, nan)] * len(words))


def _fits(words: Sequence[TimedWord], clock: float, end: float) -> bool:
    """Whether fitting would change nothing, as it does for most words that were fitted before."""
    for word in words:
        is_whole = round(word.start, 3) == word.start and round(word.end, 3) == word.end
        if word.aside or not (is_whole and clock <= word.start <= word.end - SHORTEST_WORD):
            return False
        clock = word.end
    return clock <= end


def _place_unknown(times: list[Times], texts: list[str], start: float, end: float) -> None:
    flags = [isnan(since) or isnan(until) for since, until in times]
    for is_unknown, group in groupby(range(len(times)), key=flags.__getitem__):
        if not is_unknown:
            continue
        indexes = list(group)
        first, stop = indexes[0], indexes[-1] + 1
        low = times[first - 1][1] if first else start
        high = times[stop][0] if stop < len(times) else end
        if high - low < _SECONDS_A_LETTER * sum(len(text) + 1 for text in texts[first:stop]):
            # With no room, they share the time of a neighbour: the one before keeps its start.
            if first:
                first, low = first - 1, times[first - 1][0]
            elif stop < len(times):
                stop, high = stop + 1, times[stop][1]
        times[first:stop] = shares(low, max(low, high), texts[first:stop])


def _in_order(times: list[Times], start: float, end: float) -> Iterator[Times]:
    """The times, made to rise. They are whole milliseconds, so fitting them again moves none."""
    wanted = [[round(1000 * min(max(time, start), end)) for time in pair] for pair in times]
    clock, last = round(1000 * start), round(1000 * end)
    least = min(round(1000 * SHORTEST_WORD), (last - clock) // len(times))
    for number, (since, until) in enumerate(wanted, 1):
        latest = last - least * (len(times) - number)
        following = wanted[number][0] if number < len(times) else last
        since = min(max(since, clock), latest - least)
        clock = max(min(until, following, latest), since + least)
        yield since / 1000, clock / 1000
