"""A cue cut into screens of a few words, each word with its time."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

import regex

from phraselight.documents.captions.cue import Cue
from phraselight.text.scripts import UNSPACED, UNSPACED_LETTER

_PAUSE = 0.7
"""Seconds of silence after which the screen is cleared."""
_SHORTEST = 0.08
"""The seconds that a word without times gets, even if its neighbours leave it none."""

_WORD = regex.compile(
    rf"""
    [\p{{Ps}}\p{{Pi}}]{{0,3}} (?=[{UNSPACED}])\X [[\p{{P}}ー]--[\p{{Ps}}\p{{Pi}}]]*+
    | (?:[-–—♪♫«]\s)? [\S--[{UNSPACED}]]++ (?:\s[!?:;♪♫»]++(?!\S))?
    """,
    regex.VERBOSE | regex.V1,
)
_CLAUSE_END = regex.compile(r"(?<!\b(?:Mrs?|Ms|Dr|St))[.,;:!?…。，！？؟،\])][\"'”’]?$")


@dataclass
class TimedWord:
    """The characters from `low` to `high` of a cue's text, punctuation included."""

    low: int
    high: int
    start: float = 0.0
    end: float = 0.0
    placed: bool = False


def screens(cue: Cue, most_words: int, most_width: int) -> Iterator[list[TimedWord]]:
    text = cue.passage.text
    clause: list[TimedWord] = []
    for word in _timed_words(cue):
        if clause and (
            word.start - clause[-1].end > _PAUSE
            or _CLAUSE_END.search(text[clause[-1].low : clause[-1].high][-8:])
            or text[word.low] in "-–—["
        ):
            yield from _fit(clause, text, most_words, most_width)
            clause = []
        clause.append(word)
    yield from _fit(clause, text, most_words, most_width)


def _fit(
    words: list[TimedWord], text: str, most_words: int, most_width: int
) -> Iterator[list[TimedWord]]:
    """Screens of about equal length, so that a clause does not end on one stray word."""
    widths = [_width(text[word.low : word.high]) for word in words]
    # A word of Chinese is often one character here, so only its width counts.
    counts = [not UNSPACED_LETTER.search(text[word.low : word.high]) for word in words]
    first, left = 0, sum(counts)
    while first < len(words):
        share = -(-left // max(1, -(-left // most_words)))
        last, width, count = first + 1, widths[first], int(counts[first])
        while last < len(words) and count + counts[last] <= share:
            width += widths[last] + words[last].low - words[last - 1].high
            if width > most_width:
                break
            last, count = last + 1, count + counts[last]
        yield words[first:last]
        first, left = last, left - count


def _width(text: str) -> int:
    letters = (character for character in text if not unicodedata.combining(character))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def _timed_words(cue: Cue) -> list[TimedWord]:
    text, spoken = cue.passage.text, cue.spoken
    words: list[TimedWord] = []
    index, previous = 0, -1
    sharers: list[list[TimedWord]] = []
    for match in _WORD.finditer(text):
        low, high = match.span()
        while index < len(spoken) and spoken[index].high <= low:
            index += 1
        last = index
        while last < len(spoken) and spoken[last].low < high:
            last += 1
        if last == index:
            words.append(TimedWord(low, high))
        elif index == previous and words[-1].high == low and high - words[-1].low <= 4:
            words[-1].high = high
        else:
            words.append(TimedWord(low, high, spoken[index].start, spoken[last - 1].end, True))
            if index != previous:
                sharers.append([])
            sharers[-1].append(words[-1])
        previous = last - 1 if last > index else -1
    # Several words under one time share it.
    for group in sharers:
        if len(group) > 1:
            _spread(group, group[0].start, max(group[0].start, group[-1].end))
    _place(words, cue)
    return words


def _place(words: list[TimedWord], cue: Cue) -> None:
    """Give words without times the room between their neighbours, by their lengths."""
    for placed, group in groupby(range(len(words)), key=lambda index: words[index].placed):
        if placed:
            continue
        indices = list(group)
        first, stop = indices[0], indices[-1] + 1
        start = words[first - 1].end if first else cue.start
        end = words[stop].start if stop < len(words) else cue.end
        if end - start < _SHORTEST * (stop - first):
            if first:
                first, start = first - 1, words[first - 1].start
            elif stop < len(words):
                stop, end = stop + 1, words[stop].end
        _spread(words[first:stop], start, max(start, end))


def _spread(words: Sequence[TimedWord], start: float, end: float) -> None:
    edges = list(accumulate((word.high - word.low + 1 for word in words), initial=0))
    for index, word in enumerate(words):
        word.start, word.end = (
            start + (end - start) * edge / edges[-1] for edge in edges[index : index + 2]
        )
