"""Written words matched with the words that were heard, to give them their times."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from phraselight.speech.spelling import spoken_form
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.times import Times, shares

_ANCHOR = 3
"""So many equal words in a row are trusted. What lies between such runs is compared closely."""
_MOST_CELLS = 100_000
_SAME = -0.3
_UNLIKE = 0.6
"""For each word of a pair that has no letter in common."""
_LONE_WORD, _GAP_WORD = 0.9, 0.35
_GAP_EDGE, _GAP_EDGE_AT_BREAK = 0.7, 0.35
_JOINS = ((1, 2), (2, 1), (1, 3), (3, 1), (1, 4), (4, 1))
"""As "ice cream" may be heard for "icecream", or "25" for "twenty five"."""
_ALIKE = 0.75


class Match(NamedTuple):
    """Some written words and some heard ones, by index."""

    written: range
    heard: range
    similarity: float | None
    """Of their letters, from 0 to 1. None where the two texts part."""

    @property
    def is_alike(self) -> bool:
        return (self.similarity or 0) >= _ALIKE


def match(
    written: Sequence[str], breaks: set[int], heard: Sequence[TimedWord], language: str
) -> list[Match]:
    """Both texts, cut into parts that correspond. `breaks` has where written sentences start."""
    from anyascii import anyascii
    from rapidfuzz.distance import Levenshtein

    def key(word: str) -> str:
        return anyascii(spoken_form(word, language)).lower().replace("'", "")

    left, right = [*map(key, written)], [key(word.text) for word in heard]
    found, i, j = [], 0, 0
    for run in Levenshtein.opcodes(left, right).as_matching_blocks():
        if run.size < _ANCHOR:
            continue
        # A run's outer words may belong to the other end of a skipped sentence just as well.
        slack = min(2, (run.size - 1) // 2)
        for index in range(run.a + slack, run.a + run.size - slack):
            twin = run.b + index - run.a
            found += _compare(left, right, range(i, index), range(j, twin), breaks)
            found.append(Match(range(index, index + 1), range(twin, twin + 1), 1.0))
            i, j = index + 1, twin + 1
    return found + _compare(left, right, range(i, len(left)), range(j, len(right)), breaks)


def times_of(part: Match, written: Sequence[str], heard: Sequence[TimedWord]) -> Iterator[Times]:
    """The time of the part's heard words, shared among its written ones."""
    start, end = heard[part.heard[0]].start, heard[part.heard[-1]].end
    return shares(start, end, [written[index] for index in part.written])


_State = tuple[int, int, bool]
"""The next word of each text, and whether the texts have parted there."""


def _compare(
    left: Sequence[str], right: Sequence[str], rows: range, columns: range, breaks: set[int]
) -> list[Match]:
    """The cheapest way through two runs of words. Parting costs, so it happens in few places."""
    if not rows or not columns or len(rows) * len(columns) > _MOST_CELLS:
        return [Match(rows, columns, None)] if rows or columns else []
    first, last = (rows.start, columns.start, False), (rows.stop, columns.stop, False)
    best: dict[_State, tuple[float, _State, float | None]] = {first: (0.0, first, None)}

    def offer(source: _State, target: _State, cost: float, similarity: float | None = None) -> None:
        total = best[source][0] + cost if source in best else inf
        if target[0] <= last[0] and target[1] <= last[1] and total < best.get(target, (inf,))[0]:
            best[target] = total, source, similarity

    for i in range(rows.start, rows.stop + 1):
        edge = _GAP_EDGE_AT_BREAK if i in breaks else _GAP_EDGE
        for j in range(columns.start, columns.stop + 1):
            together, apart = (i, j, False), (i, j, True)
            offer(apart, together, edge)
            for row, column in ((i + 1, j), (i, j + 1)):
                offer(together, (row, column, False), _LONE_WORD)
                offer(together, (row, column, True), edge + _GAP_WORD)
                offer(apart, (row, column, True), _GAP_WORD)
            for a, b, similarity in _pairings(left[i : i + 4], right[j : j + 4]):
                cost = _SAME if similarity == 1 else _UNLIKE * (a + b) * (1 - similarity)
                offer(together, (i + a, j + b, False), cost, similarity)

    steps, state = [], last
    while state != first:
        _, before, alike = best[state]
        steps.append(Match(range(before[0], state[0]), range(before[1], state[1]), alike))
        state = before
    return _merged(_widened(_merged(steps[::-1]), breaks))


def _merged(parts: list[Match]) -> list[Match]:
    """With gaps that lie side by side made one."""
    merged = []
    for is_gap, group in groupby(parts, key=lambda part: part.similarity is None):
        first, *_, last = 2 * (run := list(group))
        written = range(first.written.start, last.written.stop)
        heard = range(first.heard.start, last.heard.stop)
        merged += [Match(written, heard, None)] if is_gap else run
    return merged


def _widened(parts: list[Match], breaks: set[int]) -> list[Match]:
    """With each long gap taking in words that match by chance, as "the" does in any two sentences.

    It spreads to the ends of its sentence, or until two words in a row are alike.
    """
    parts = list(parts)
    for index, gap in enumerate(list(parts)):
        if gap.similarity is not None or max(len(gap.written), len(gap.heard)) <= _ANCHOR:
            continue
        for side in (range(index + 1, len(parts)), range(index - 1, -1, -1)):
            for place, near in enumerate(side):
                edge = parts[near].written.start if near > index else parts[near].written.stop
                if edge in breaks or all(parts[n].is_alike for n in side[place : place + 2]):
                    break
                parts[near] = parts[near]._replace(similarity=None)
    return parts


def _pairings(left: Sequence[str], right: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    """How many first words of each may go together, and how alike they then are."""
    from rapidfuzz.distance.Indel import normalized_similarity as alike

    if not left or not right:
        return
    yield 1, 1, alike(left[0], right[0])
    for a, b in _JOINS:
        joined = alike("".join(left[:a]), "".join(right[:b]))
        is_close = joined >= _ALIKE and a <= len(left) and b <= len(right)
        if is_close and all(joined > alike(x, y) for x in left[:a] for y in right[:b]):
            yield a, b, joined
