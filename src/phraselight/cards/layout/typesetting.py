"""A text set in a theme: which arrangements are tried, and when a word is split."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from phraselight.cards.drawing.scene import Box
from phraselight.cards.layout.fitting import Bounds, Fit, flow, stack, wrap
from phraselight.cards.layout.lines import Galley, HighlightShape
from phraselight.cards.layout.measuring import Ruler
from phraselight.cards.layout.pieces import Piece, cut
from phraselight.cards.sizes import Size
from phraselight.cards.stress import starred
from phraselight.emphasis.result import Emphasis
from phraselight.themes.theme import BOTTOM, Face, Theme

_SMALLEST_TYPE = 0.021
_SMALLEST_PIXELS = 7
_BYLINE_TYPE = 0.032
# A word that cannot be set this large, as a share of the shorter side, may be hyphenated.
_LARGE_TYPE = 0.075
_LARGE_STACKED = 0.12
_LONGEST_SOLO = 24
_LONGEST_STACK = 100
_HIGHLIGHTS = {
    None: HighlightShape(),
    "stroke": HighlightShape(0.12, 0.87, 0.25),
    "tile": HighlightShape(0.26, 0.98, 0.3, everywhere=True),
}
_SMALL_HIGHLIGHTS = _HIGHLIGHTS | {"tile": HighlightShape(0.55, 1.2, 0.5, everywhere=True)}


@dataclass(frozen=True)
class Typesetter:
    theme: Theme
    size: Size
    ruler: Ruler
    language: str

    def text(self, emphasis: Emphasis, area: Box) -> Fit | None:
        """The best arrangement in `area`, or None if none can be read."""
        if min(area.width, area.height) <= 0:
            return None
        theme, size = self.theme, self.size
        smallest = max(_SMALLEST_TYPE * size.unit, _SMALLEST_PIXELS)
        giant = (0.6 if theme.stacked else 0.3) * size.unit
        # A banner holds few lines, so each can take more of its height.
        largest = theme.largest * size.unit * max(1.0, math.sqrt(size.width / size.height / 2))
        bounds = Bounds(area.width, area.height, smallest, max(largest, smallest), giant)

        pieces = partial(cut, emphasis, self.language, capitals=theme.stacked)
        whole = pieces()
        fit = self._arranged(whole, bounds)
        large = (_LARGE_STACKED if theme.stacked else _LARGE_TYPE) * size.short
        split = pieces(split_from=_shortest_obstacle(fit, area.width, large) if fit else 0)
        other = self._arranged(split, bounds) if split != whole else None
        return min(filter(None, [fit, other]), key=lambda fit: fit.cost, default=None)

    def subline(self, text: str, width: float, share: float) -> Fit:
        """`share` is the size of its type, as a share of the card."""
        face = self.theme.byline
        plain = replace(face, weight=face.weight + 100, tracking=0.0)
        return self._small(starred(text), (plain, replace(plain, weight=800)), width, share)

    def byline(self, text: str, width: float) -> Fit:
        face = self.theme.byline
        return self._small(Emphasis(text, ()), (face, face), width, _BYLINE_TYPE)

    def _small(self, text: Emphasis, faces: tuple[Face, Face], width: float, share: float) -> Fit:
        size = max(share * self.size.unit, _SMALLEST_PIXELS)
        for split_from in (math.inf, 0):
            pieces = cut(text, self.language, split_from=split_from)
            galley = Galley(pieces, faces, self.ruler, _SMALL_HIGHLIGHTS[self.theme.mark])
            fit = wrap(galley, width, size, 1.3)
            if fit.sizes[0] > 0.8 * size:
                break
        return fit

    def _arranged(self, pieces: Sequence[Piece], bounds: Bounds) -> Fit | None:
        theme = self.theme
        faces = theme.plain, theme.stressed
        galley = partial(Galley, pieces, faces, self.ruler, _HIGHLIGHTS[theme.mark])
        galleys = [galley(enlarge=theme.inline)]
        if galleys[0].length * bounds.smallest**2 > bounds.width * bounds.height:
            return None
        if theme.stacked and len(pieces) <= _LONGEST_STACK:
            fit = stack([*galleys, galley(solo=True)], bounds)
            # Lines of the user's own, or one very long word, may not stack at a readable size.
            if min(fit.sizes) >= bounds.smallest:
                return fit
        spans = sum(stressed for stressed, _ in groupby(piece.stressed for piece in pieces))
        if theme.solo and 0 < spans <= 3 and len(pieces) <= _LONGEST_SOLO:
            for enlarge in (theme.solo, math.sqrt(theme.solo * 1.2)):
                galleys.append(galley(enlarge=enlarge, solo=True))
        if theme.anchor == BOTTOM:
            # Leave the top of the picture in view, unless the text needs the room.
            low = flow(galleys, replace(bounds, height=0.6 * bounds.height), theme.leading)
            if min(low.sizes) >= 1.5 * bounds.smallest:
                return low
        elif not theme.ornament:
            bounds = replace(bounds, height=0.94 * bounds.height)
        fit = flow(galleys, bounds, theme.leading)
        return fit if min(fit.sizes) >= bounds.smallest else None


def _shortest_obstacle(fit: Fit, width: float, large: float) -> float:
    """The length of the shortest word that takes most of a line, and could not be set `large`."""
    galley = fit.galley
    lengths = (
        len(galley.pieces[index].text)
        for line, size in zip(fit.lines, fit.sizes, strict=True)
        for index in range(*line)
        if (ems := galley.width(index, index + 1)) * size > 0.6 * width
        and ems * large > width * galley.scales[index]
    )
    return min(lengths, default=math.inf)
