"""The usual rules of broadcast subtitles: making cues that keep them, and finding breaches."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from phraselight.transcripts.breaks import Breaker, Part, Room
from phraselight.transcripts.cue import Cue, TimedWord, text_of
from phraselight.transcripts.phrasing import find_gaps
from phraselight.transcripts.times import SHORTEST_WORD, fit, length
from phraselight.transcripts.words import columns

SHORTEST, LONGEST = 0.834, 7.0
LINE = 42
CHARACTERS_A_SECOND = 20
GAP, WIDE_GAP = 0.084, 0.5
"""Cues are two frames apart, at 24 a second or more, or else half a second or more."""

PROBLEMS = {
    "brief": "under 5/6 s",
    "long": "over 7 s",
    "fast": f"over {CHARACTERS_A_SECOND} characters a second",
    "wide": f"over two lines of {LINE} characters",
    "gap": "neither two frames nor half a second from the next",
    "overlap": "overlapping the next",
}

_LEAD = 0.5
"""How long before its first word a cue may appear, if it would be too brief otherwise."""
_ROUNDING = 0.0005
_ROOM = Room(LINE, LINE, lambda text, _: columns(text), SHORTEST + GAP, brevity=20)


def make_cues(
    words: Sequence[TimedWord],
    language: str,
    ids: Iterator[int],
    *,
    hints: Container[int] = (),
    most_words: int | None = None,
    within: tuple[float, float] = (0.0, inf),
) -> list[Cue]:
    """Cues for a stream of words, shown `within` two times. `hints` are as for `find_gaps`."""
    if not words:
        return []
    edges = [*(word.start for word in words), within[1] + GAP]
    room = replace(_ROOM, words=most_words or _ROOM.words)
    parts = Breaker(words, find_gaps(words, language, hints), room, edges).parts()
    groups = [_in_lines(words, part) for part in parts]
    return [
        Cue(next(ids), start, end, fit(group, start, end))
        for group, (start, end) in zip(groups, _times(groups, *within), strict=True)
    ]


def fits(words: Sequence[TimedWord]) -> bool:
    """Whether the words have at most two lines, of `LINE` characters."""
    lines = Cue(0, 0, 0, tuple(words)).lines
    return len(lines) <= 2 and all(columns(text_of(line)) <= LINE for line in lines)


def unwrapped(words: Sequence[TimedWord]) -> tuple[TimedWord, ...]:
    return tuple(replace(word, wrapped=False) if word.wrapped else word for word in words)


def wrapped(words: Sequence[TimedWord], language: str) -> tuple[TimedWord, ...]:
    """A cue's words, on two lines if one is too short and the user has not broken it."""
    words = unwrapped(words)
    if fits(words) or any(word.space == "\n" for word in words[1:]):
        return words
    _, part = Breaker(words, find_gaps(words, language), _ROOM, ()).wrap(0, len(words))
    return _in_lines(words, part)


def problems(cue: Cue, following: Cue | None) -> list[str]:
    """The keys of `PROBLEMS` that a cue has. A gap beside one of the user's cues is their own."""
    seconds, gap = cue.end - cue.start, following.start - cue.end if following else inf
    is_good_gap = abs(gap - GAP) < _ROUNDING or gap > WIDE_GAP - _ROUNDING
    found = {
        "brief": seconds < 5 / 6 - _ROUNDING,
        "long": seconds > LONGEST + _ROUNDING,
        "fast": seconds < _reading_time(cue.words) - 2 * _ROUNDING,
        "wide": not fits(cue.words),
        "gap": not (is_good_gap or gap < 0 or cue.kept or (following and following.kept)),
        "overlap": gap < 0,
    }
    return [name for name, is_found in found.items() if is_found]


def report(cues: Sequence[Cue]) -> str:
    """A sentence about the cues that we made and could not bring inside the rules, if any."""
    pairs = enumerate(pairwise([*cues, None]), 1)
    found = {n: problems(cue, following) for n, (cue, following) in pairs if cue and not cue.kept}
    parts = []
    for name, count in Counter(name for names in found.values() for name in names).items():
        numbers = [str(number) for number, names in found.items() if name in names]
        listed = ", ".join(numbers[:8]) + f" and {count - 8:,} more" * (count > 8)
        parts.append(f"{PROBLEMS[name]} (cue{'s' * (count > 1)} {listed})")
    if not parts:
        return ""
    count = sum(map(bool, found.values()))
    return f"{count:,} of {len(cues):,} cues could not keep the subtitle rules: {'; '.join(parts)}."


def _in_lines(words: Sequence[TimedWord], part: Part) -> tuple[TimedWord, ...]:
    return tuple(
        replace(word, wrapped=True) if index == part.middle else word
        for index, word in enumerate(words[part.low : part.high], part.low)
    )


def _reading_time(words: Sequence[TimedWord]) -> float:
    return length(text_of(words)) / CHARACTERS_A_SECOND


def _times(
    groups: list[tuple[TimedWord, ...]], earliest: float, latest: float
) -> Iterator[tuple[float, float]]:
    """A cue stays into the silence after it. Only one that is still too brief comes early."""
    times: list[tuple[float, float]] = []
    limits = [*(group[0].start - GAP for group in groups[1:]), latest]
    for group, limit in zip(groups, limits, strict=True):
        start = group[0].start
        # A thousandth more, so that rounding cannot make it too fast.
        wanted = max(group[-1].end, start + SHORTEST, start + _reading_time(group) + 0.001)
        end = min(wanted, limit, start + LONGEST - WIDE_GAP)
        if end < start + SHORTEST_WORD:
            end = max(group[-1].end, start + 0.001)
        start = min(start, max(end - SHORTEST, start - _LEAD, earliest))
        times.append((start, end))
        earliest = end + GAP
    for (start, end), (following, _) in pairwise([*times, (inf, inf)]):
        if following - end < WIDE_GAP:
            end = max(end, following - GAP)
        yield round(start, 3), round(end, 3)
