"""Each cue cut into screens of a few words, and the time that each screen stays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

import regex

from phraselight.text.scripts import CLUSTER
from phraselight.transcripts.breaks import Breaker, Part, Room
from phraselight.transcripts.broadcast import GAP
from phraselight.transcripts.cue import Cue, TimedWord, text_of
from phraselight.transcripts.phrasing import ALWAYS, PAUSE, PHRASE, SENTENCE, Gap, find_gaps
from phraselight.transcripts.times import fit, length, shares, spread
from phraselight.transcripts.transcript import Transcript
from phraselight.transcripts.words import without_stops

SHORTEST = 0.51
"""The seconds that a screen should stay: half of one, after ASS has rounded its times."""
_EARLY, _LATE = 0.2, 0.08
"""The most seconds by which a screen leaves its measured words' time, to give a brief one more."""
_NEIGHBORS = 8
"""How many cues on each side may share their time with one that overlaps them."""
_CHARACTERS_A_SECOND = 28
_SMALLEST = 0.4
"""A word that would have to shrink to less than this of its size is cut into parts."""
_PART = regex.compile(r"[^/\-._]*+[/\-._]*+")


@dataclass(frozen=True)
class Screen:
    """Words of one cue that are shown together, spelt as they are drawn."""

    start: float
    end: float
    lines: list[list[TimedWord]]
    size: float = 1.0
    """The em of its plain words. A screen that would not fit has a smaller one."""
    top: float = 0.0


@dataclass(frozen=True)
class Cutter:
    """Cuts cues into screens. A cue's screens depend on no other cue's words."""

    room: Room
    spell: Callable[[str], str] = str
    punctuation: bool = True
    keeps_cues: bool = False
    """Whether a cue of the user's is one screen, if it fits, as in subtitles."""

    def screens(self, transcript: Transcript, indexes: range) -> Iterator[Screen]:
        """The screens of some cues, in order. Their sizes are the shares of full size that fit."""
        low = max(0, indexes.start - _NEIGHBORS)
        near = enumerate(transcript.cues[low : indexes.stop + _NEIGHBORS], low)
        said = {index: cue for index, cue in near if not all(word.aside for word in cue.words)}
        for (index, cue), (start, end) in zip(said.items(), _turns([*said.values()]), strict=True):
            if index in indexes:
                yield from self._screens(cue, start, end, transcript.language)

    def _screens(self, cue: Cue, start: float, end: float, language: str) -> Iterator[Screen]:
        is_cut_short, is_timed = start > cue.start or end < cue.end, cue.timed
        words = (spread if is_cut_short and not is_timed else fit)(cue.spoken, start, end)
        words, gaps = self._as_drawn(words, find_gaps(words, language))
        # A screen may stay into a pause, so the time up to the next one is all its own.
        edges = [start, *(word.start for word in words[1:]), end]
        for parts in self._options(cue, words, gaps, edges):
            times = [*(edges[part.low] for part in parts), end]
            starts = _lend(times, self.room.shortest, is_timed=is_timed)
            if len(parts) == 1 or min(b - a for a, b in pairwise(starts)) > SHORTEST - 0.001:
                break
        for part, (since, until) in zip(parts, pairwise(starts), strict=True):
            own = words[part.low : part.high]
            if part.high < len(words) and until - own[-1].end > PAUSE:
                until = max(own[-1].end, since + SHORTEST + 0.1)
            own, middle = fit(own, since, until), part.middle - part.low
            lines = [list(line) for line in (own[:middle], own[middle:]) if line]
            yield Screen(round(since, 3), round(until, 3), lines, part.scale)

    def _options(
        self, cue: Cue, words: Sequence[TimedWord], gaps: list[Gap], edges: list[float]
    ) -> Iterator[list[Part]]:
        """Ways to cut a cue, the best first. The next is tried if a screen would be too brief."""
        room = self.room
        if self.keeps_cues and cue.kept and not any(b.starts_turn(a) for a, b in pairwise(words)):
            cost, whole = Breaker(words, gaps, room, edges).wrap(0, len(words))
            is_short = len(words) <= room.words or room.stretches
            if cost < inf and whole.scale >= room.smallest and is_short:
                yield [whole]
        gaps = [ALWAYS if gap.cut == SENTENCE.cut else gap for gap in gaps]
        if room.shortest and not cue.timed:
            # Estimated times can be bent a long way, so that the breaks need hardly mind them.
            yield Breaker(words, gaps, replace(room, shortest=room.shortest / 3), edges).parts()
        yield Breaker(words, gaps, room, edges).parts()

    def _as_drawn(
        self, words: Sequence[TimedWord], gaps: list[Gap]
    ) -> tuple[tuple[TimedWord, ...], list[Gap]]:
        """The words as the look spells them, with any that is far too wide in parts."""
        drawn, between = list[TimedWord](), list[Gap]()
        for word, gap in zip(
            words if self.punctuation else without_stops(words), gaps, strict=True
        ):
            texts = self._parts(self.spell(word.text), word.emphasized)
            between += [gap] + [PHRASE] * (len(texts) - 1)
            if texts == [word.text]:
                drawn.append(word)
                continue
            for number, (start, end) in enumerate(shares(word.start, word.end, texts)):
                space = "" if number else word.space
                drawn.append(replace(word, text=texts[number], start=start, end=end, space=space))
        return tuple(drawn), between

    def _parts(self, text: str, stressed: bool) -> list[str]:
        """A word, or the parts of one too long to be read on one line, such as an address."""
        measure, widest = self.room.measure, self.room.width / _SMALLEST
        if measure(text, stressed) <= widest:
            return [text]
        parts, width = [""], 0.0
        for piece in _PART.findall(text):
            for bit in [piece] if measure(piece, stressed) <= widest else CLUSTER.findall(piece):
                if (width := width + measure(bit, stressed)) > widest and parts[-1]:
                    parts, width = [*parts, ""], measure(bit, stressed)
                parts[-1] += bit
        return parts


def _turns(cues: list[Cue]) -> Iterator[tuple[float, float]]:
    """When each cue is on the picture. One that is overlapped gives way, if it has been read by
    then. Otherwise the two share their time."""
    groups: list[list[Cue]] = []
    busy = -inf
    for cue in cues:
        if cue.start >= busy:
            groups.append([])
        groups[-1].append(cue)
        busy = min(cue.end, cue.start + length(text_of(cue.words)) / _CHARACTERS_A_SECOND)
    for group, limit in zip(groups, [*(group[0].start for group in groups[1:]), inf], strict=False):
        end = min(max(cue.end for cue in group), limit)
        # The two frames between cues that we made would be a flicker here.
        end = limit if not group[-1].kept and limit - end < 1.1 * GAP else end
        times = shares(group[0].start, end, (cue.text for cue in group))
        yield from ((round(start, 3), round(end, 3)) for start, end in times)


def _lend(edges: list[float], shortest: float, *, is_timed: bool) -> list[float]:
    """The times between screens, moved so that brief screens get some from their neighbours."""
    wanted = min(shortest, (edges[-1] - edges[0]) / (len(edges) - 1))
    moved, inner = list(edges), range(1, len(edges) - 1)
    # Coming early only cuts short the word before. Coming late hides the start of one.
    for is_early in (True, False, True):
        for n in reversed(inner) if is_early else inner:
            if is_early:
                loan = min(_EARLY, 0.45 * (edges[n] - edges[n - 1])) if is_timed else inf
                moved[n] = min(moved[n], max(moved[n + 1] - wanted, edges[n] - loan))
            else:
                loan = min(_LATE, 0.45 * (edges[n + 1] - edges[n])) if is_timed else inf
                moved[n] = max(moved[n], min(moved[n - 1] + wanted, edges[n] + loan))
    return moved
