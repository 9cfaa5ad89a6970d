"""A text ready to be broken into lines, and the search for its best breaks.

Lengths are in ems of the plain type.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from phraselight.cards.layout.measuring import Measured, Ruler
from phraselight.cards.layout.pieces import Piece
from phraselight.cards.layout.word_breaks import INSIDE_WORD, NEVER
from phraselight.themes.theme import Face

Range = tuple[int, int]
"""A line: its first piece, and the one after its last."""

_SMALL_WORD = 4
_RUNT = 30.0
_THINNEST = 0.05
_TILE_RIM = 0.06


@dataclass(frozen=True)
class HighlightShape:
    """The room that a highlight or a tile takes around its words."""

    padding: float = 0.0
    rise: float = 0.0
    fall: float = 0.0
    everywhere: bool = False


class Galley:
    """Pieces in one long row, in a plain and a stressed face. `solo` gives stress its own lines."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        faces: tuple[Face, Face],
        ruler: Ruler,
        highlight: HighlightShape,
        *,
        enlarge: float = 1.0,
        solo: bool = False,
    ) -> None:
        self.pieces, self.highlight, self.solo = pieces, highlight, solo
        self.measured = ruler.measure([(p.shown, faces[p.stressed], p.emoji) for p in pieces])
        self.spaces = [ruler.space(face) for face in faces]
        # What a line ends with, if the next one starts at the piece with this index.
        self.hyphens = {
            index: ruler.measure([("-", faces[before.stressed], False)])[0]
            for index, (before, piece) in enumerate(pairwise(pieces), 1)
            if piece.hyphen
        }
        self.scales = [1 + (enlarge - 1) * p.score**2 if p.stressed else 1.0 for p in pieces]
        self._pads = [
            highlight.padding * scale if piece.stressed or highlight.everywhere else 0.0
            for piece, scale in zip(pieces, self.scales, strict=True)
        ]
        # Where the ink or the mark of each piece begins and ends, along the row.
        self._lefts, self._rights, self.length = [], [], 0.0
        for index, (size, scale) in enumerate(zip(self.measured, self.scales, strict=True)):
            before, after = self.blanks(index, index + 1)
            self.length += self._gap(index) if index else 0.0
            self._lefts.append(self.length + before - self._pads[index])
            self.length += size.width * scale
            hyphen = self.hyphens[index + 1].width * scale if index + 1 in self.hyphens else 0.0
            self._rights.append(self.length + hyphen - after + self._pads[index])
        self._stressed = [0, *accumulate(len(p.shown) * p.stressed for p in pieces)]
        self._letters = [0, *accumulate(len(p.shown) or 1 for p in pieces)]
        self._forced = [False, *map(self._must_break, range(1, len(pieces)))]

    def space_before(self, index: int) -> tuple[Measured, float] | None:
        """The space before a piece, with its scale. Between tiles it is there only to be copied."""
        before, piece = self.pieces[index - 1 : index + 1]
        if not piece.spaced:
            return None
        if self.highlight.everywhere and before.stressed != piece.stressed:
            return self.spaces[0], 0.005
        if before.stressed and piece.stressed:
            return self.spaces[1], self.scales[index]
        return self.spaces[0], 1.0

    def blanks(self, start: int, end: int) -> tuple[float, float]:
        """The blank at each end of a line, which is left out so that the ink lines up."""
        first, last = self.measured[start], self.hyphens.get(end, self.measured[end - 1])
        return (
            0.0 if self._pads[start] else first.before * self.scales[start],
            0.0 if self._pads[end - 1] else last.after * self.scales[end - 1],
        )

    def width(self, start: int, end: int) -> float:
        return max(self._rights[end - 1] - self._lefts[start], _THINNEST)

    def ink(self, start: int, end: int) -> tuple[float, float]:
        """How far a line rises and falls from its baseline, with its marks."""
        rise = fall = 0.0
        rim = _TILE_RIM * self.highlight.everywhere
        for index in range(start, end):
            size, scale, marked = self.measured[index], self.scales[index], bool(self._pads[index])
            rise = max(rise, scale * max(size.rise + rim, self.highlight.rise * marked))
            fall = max(fall, scale * max(size.fall + rim, self.highlight.fall * marked))
        return rise, fall

    def longest_line(self) -> float:
        """The longest line there is if the text breaks only where it must."""
        starts = [0, *(index for index, forced in enumerate(self._forced) if forced)]
        return max(self.width(*line) for line in pairwise([*starts, len(self.pieces)]))

    def stressed_share(self, start: int, end: int) -> float:
        letters = self._letters[end] - self._letters[start]
        return (self._stressed[end] - self._stressed[start]) / letters

    def awkwardness(self, lines: Sequence[Range]) -> float:
        """How unnatural the breaks are: the mean of the ordinary ones, and every bad one."""
        costs = [self.pieces[start].cost for start, _ in lines[1:]]
        bad = sum(cost - INSIDE_WORD for cost in costs if cost >= INSIDE_WORD)
        mean = sum(costs) / len(costs) if costs else 0.3
        hyphens = sum(start in self.hyphens for start, _ in lines)
        return mean + 0.5 * bad + 0.6 * max(0, hyphens - 1) + self._runt_cost(lines[-1][0])

    def break_lines(
        self, line_cost: Callable[[int, int, float], float], widest: float
    ) -> list[Range]:
        """The lines whose costs and breaks add up to least. Only one piece may pass `widest`."""
        count = len(self.pieces)
        best = [math.inf] * count + [0.0]
        following = [count] * count
        for start in reversed(range(count)):
            if self.pieces[start].cost == NEVER:
                continue
            for end in range(start + 1, count + 1):
                if best[end] == math.inf:
                    continue
                width = self.width(start, end)
                if width > widest and best[start] < math.inf:
                    break
                cost = best[end] + line_cost(start, end, width)
                cost += self._runt_cost(start) if end == count else self.pieces[end].cost
                if cost < best[start]:
                    best[start], following[start] = cost, end
                if end < count and self._forced[end]:
                    break
        starts = [0]
        while starts[-1] < count:
            starts.append(following[starts[-1]])
        return list(pairwise(starts))

    def _gap(self, index: int) -> float:
        space = self.space_before(index)
        gap = space[0].width * space[1] if space else 0.0
        if self.pieces[index - 1].stressed != self.pieces[index].stressed:
            gap += self._pads[index - 1] + self._pads[index]
        return gap

    def _must_break(self, index: int) -> bool:
        before, piece = self.pieces[index - 1 : index + 1]
        if piece.starts_line:
            return True
        natural = piece.cost < INSIDE_WORD and self._runt_cost(index) < _RUNT
        if index == 1 and len(before.text) == 1:
            return False
        return self.solo and before.stressed != piece.stressed and natural

    def _runt_cost(self, start: int) -> float:
        """The cost of a last line that starts here, if that leaves one word alone on it."""
        first = self.pieces[start]
        if start == 0 or first.starts_line or len(self.pieces) - start > 3:
            return 0.0
        tail = self.pieces[start:]
        if any(piece.spaced and not piece.emoji for piece in tail[1:]):
            return 0.0
        if first.stressed and self.solo:
            return 0.0
        letters = sum(character.isalnum() for piece in tail for character in piece.text)
        return _RUNT if letters <= _SMALL_WORD else 0.0 if first.stressed else 0.15
