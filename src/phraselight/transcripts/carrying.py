"""Carrying the user's edits over to a new transcript of the same recording."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count, groupby

from phraselight.transcripts.cue import Cue, TimedWord
from phraselight.transcripts.reading.cues import Contents
from phraselight.transcripts.times import fit
from phraselight.transcripts.transcript import Transcript
from phraselight.transcripts.words import key_of

_DRIFT = 1.5
"""The seconds by which two transcripts may disagree about when a word is said."""


def carried(
    original: Transcript,
    edited: Transcript,
    new: Transcript,
    replacements: Iterable[tuple[str, str]],
) -> Transcript:
    """`new`, with the edits that made `edited` of `original`.

    A cue that the user changed or deleted takes the place of whatever `new` has in its time.
    """
    if not edited.edited:
        return new
    for pair in replacements:
        original, new = original.replace(*pair), new.replace(*pair)
    untouched = set(map(_shape, original.cues)) & set(map(_shape, edited.cues))
    own = [cue for cue in edited.cues if _shape(cue) not in untouched]
    claimed = _Times([*own, *(cue for cue in original.cues if _shape(cue) not in untouched)])
    pinned = (w for cue in edited.cues if _shape(cue) in untouched for w in cue.words)
    pins = _pins([word for word in pinned if word.pin is not None], new.words)
    parts = [part for cue in new.cues for part in _unclaimed(cue, claimed, _Times(own), pins)]
    ids = count()
    cues = [
        replace(cue, id=next(ids), words=tuple(replace(word, id=next(ids)) for word in cue.words))
        for cue in sorted([*own, *parts], key=lambda cue: cue.start)
    ]
    return Transcript.of(Contents(cues, new.language, next(ids), edited=True))


class _Times:
    """The times that some cues cover."""

    def __init__(self, cues: Iterable[Cue]) -> None:
        spans = sorted((cue.start, cue.end) for cue in cues)
        self._starts = [start for start, _ in spans]
        self._ends = list(accumulate((end for _, end in spans), max, initial=0.0))

    def around(self, time: float) -> tuple[float, float]:
        """The latest end of those that start by `time`, and the next start."""
        place = bisect_right(self._starts, time)
        return self._ends[place], (self._starts[place : place + 1] or [float("inf")])[0]


def _shape(cue: Cue) -> object:
    return cue.start, cue.end, cue.text


def _middle(word: TimedWord) -> float:
    return (word.start + word.end) / 2


def _unclaimed(cue: Cue, claimed: _Times, own: _Times, pins: dict[int, bool]) -> Iterator[Cue]:
    """The runs of a cue's words that are said outside the `claimed` times, each as a cue."""

    def is_free(word: TimedWord) -> bool:
        return claimed.around(_middle(word))[0] <= _middle(word)

    for (free, (earliest, latest)), run in groupby(
        cue.words, key=lambda word: (is_free(word), own.around(_middle(word)))
    ):
        if free:
            words = [replace(word, pin=pins.get(word.id, word.pin)) for word in run]
            start = cue.start if words[0].id == cue.words[0].id else words[0].start
            end = cue.end if words[-1].id == cue.words[-1].id else words[-1].end
            start, end = max(start, earliest), min(end, latest)
            yield replace(cue, start=start, end=end, words=fit(words, start, end))


def _pins(pinned: Sequence[TimedWord], words: Sequence[TimedWord]) -> dict[int, bool]:
    """For each pinned word, the same word near its time, or else the one that is heard there."""
    words, pins = sorted((word for word in words if not word.aside), key=_middle), {}
    for old in pinned:
        low, high = (bisect_left(words, _middle(old) + by, key=_middle) for by in (-_DRIFT, _DRIFT))
        ranked = [
            (key_of(word.text) != key_of(old.text), abs(_middle(word) - _middle(old)), word.id)
            for word in words[low:high]
        ]
        if ranked:
            pins[min(ranked)[-1]] = bool(old.pin)
    return pins
