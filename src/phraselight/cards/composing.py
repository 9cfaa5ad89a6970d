"""Where the text, the attribution, the logo and the ornaments go on a card."""

import math
from dataclasses import replace
from itertools import groupby

from phraselight.cards.fitting import Bounds, Fit, flow, stack, wrap
from phraselight.cards.lines import Galley, HighlightShape
from phraselight.cards.measuring import Ruler
from phraselight.cards.painting import byline_palette, paint, palette
from phraselight.cards.pieces import cut
from phraselight.cards.scene import Box, PlacedLogo, Rule, Scene, Shade
from phraselight.cards.sizes import Size
from phraselight.emphasis.result import Emphasis
from phraselight.errors import InputError
from phraselight.text.colors import READABLE, luminance
from phraselight.text.scripts import reads_from_the_right
from phraselight.themes.theme import BOTTOM, MIDDLE, Theme

_PADDING = 0.085
_SMALLEST_TYPE = 0.021
_SMALLEST_PIXELS = 7
_BYLINE_TYPE = 0.032
_LONGEST_SOLO = 24
_LONGEST_STACK = 100
# JPEG and rounding each take a little of the contrast.
_CONTRAST = READABLE + 0.6
_HIGHLIGHTS = {
    None: HighlightShape(),
    "stroke": HighlightShape(0.12, 0.87, 0.25),
    "tile": HighlightShape(0.26, 0.98, 0.3, everywhere=True),
}
_BYLINE_TILE = HighlightShape(0.55, 1.2, 0.5, everywhere=True)


def compose(
    emphasis: Emphasis, by: str, theme: Theme, size: Size, ruler: Ruler, *, on_photo: bool
) -> Scene:
    unit, box = size.unit, _live_area(size, theme.tilt)
    align = 1 - theme.align if reads_from_the_right(emphasis.text) else theme.align
    colors = palette(theme, on_photo=on_photo)
    small = byline_palette(theme, on_photo=on_photo)
    logo = None
    if theme.logo:
        logo = PlacedLogo(box.x, box.y, box.width, 0.06 * unit, align, theme.logo)
        box = _trimmed(box, top=0.1 * unit)

    byline = _byline(by, theme, box.width, unit, ruler) if by else None
    foot = byline.height + 0.055 * unit if byline else 0.0
    rules: tuple[Rule, ...] = ()
    if theme.ornament == "rules":
        hair = max(1, round(0.0016 * unit))
        low = box.y + box.height - (byline.height + 0.026 * unit if byline else 0) - hair
        rules = (
            Rule(box.x, round(box.y), box.width, 5 * hair, colors.plain),
            Rule(box.x, round(low), box.width, hair, colors.plain),
        )
        area = _trimmed(box, top=0.062 * unit, bottom=box.y + box.height - low + 0.055 * unit)
    else:
        area = _trimmed(box, bottom=foot)

    fit = _fit(emphasis, theme, area, size, ruler)
    if fit is None:
        raise InputError(
            f"the text{' with its attribution' if by else ''} is too long to be read on a {size} "
            f"card in the {theme.name} theme. Shorten it, or split it over several cards."
        )
    if theme.tilt:
        # A tilted block has no edge to line up with, and looks adrift unless it is centred.
        blocks = [fit, byline] if byline else [fit]
        width = max(block.width for block in blocks)
        left = box.x + (box.width - width) / 2
        area, box = replace(area, x=left, width=width), replace(box, x=left, width=width)
    # The eye puts the middle of a page a little above its centre.
    anchor = 0.48 if theme.anchor == MIDDLE else theme.anchor
    top = area.y + anchor * (area.height - fit.height)
    bottom = top + fit.height
    lines = list(paint(fit, replace(area, y=top), align, colors))
    if byline:
        bottom = box.y + box.height if rules else bottom + foot
        lines += paint(byline, replace(box, y=bottom - byline.height), align, small)

    shade = None
    if on_photo and (bare := colors.on_ground() + small.on_ground()):
        brightest = (min(map(luminance, bare)) + 0.05) / _CONTRAST - 0.05
        shade = Shade(top - 0.01 * unit, bottom + 0.01 * unit, brightest)
    return Scene(size, theme.background, tuple(lines), theme.tilt, rules, logo, shade)


def _live_area(size: Size, tilt: float) -> Box:
    side = max(_PADDING * size.short, 0.07 * size.width)
    # Apps lay their buttons over the top and the bottom of a story.
    end = max(_PADDING * size.short, (0.12 if size.height > 1.6 * size.width else 0) * size.height)
    swing = math.sin(math.radians(abs(tilt))) / 2
    side = max(side, 0.06 * size.short + swing * size.height)
    end = max(end, 0.06 * size.short + swing * size.width)
    return Box(side, end, size.width - 2 * side, size.height - 2 * end)


def _trimmed(box: Box, *, top: float = 0.0, bottom: float = 0.0) -> Box:
    return replace(box, y=box.y + top, height=box.height - top - bottom)


def _byline(by: str, theme: Theme, width: float, unit: float, ruler: Ruler) -> Fit:
    highlight = _BYLINE_TILE if theme.mark == "tile" else HighlightShape()
    galley = Galley(cut(Emphasis(by, ())), (theme.byline, theme.byline), ruler, highlight)
    return wrap(galley, width, max(_BYLINE_TYPE * unit, _SMALLEST_PIXELS), 1.3)


def _fit(emphasis: Emphasis, theme: Theme, area: Box, size: Size, ruler: Ruler) -> Fit | None:
    if min(area.width, area.height) <= 0:
        return None
    unit = size.unit
    smallest = max(_SMALLEST_TYPE * unit, _SMALLEST_PIXELS)
    giant = (0.6 if theme.stacked else 0.3) * unit
    # A banner holds few lines, so each can take more of its height.
    largest = theme.largest * unit * max(1.0, math.sqrt(size.width / size.height / 2))
    bounds = Bounds(area.width, area.height, smallest, max(largest, smallest), giant)

    pieces = cut(emphasis, capitals=theme.stacked)
    material = pieces, (theme.plain, theme.stressed), ruler, _HIGHLIGHTS[theme.mark]
    galleys = [Galley(*material, enlarge=theme.inline)]
    spans = sum(stressed for stressed, _ in groupby(piece.stressed for piece in pieces))
    short = spans <= 3 and len(pieces) <= _LONGEST_SOLO
    if galleys[0].length * smallest**2 > area.width * area.height:
        return None
    if theme.stacked and len(pieces) <= _LONGEST_STACK:
        fit = stack([*galleys, Galley(*material, solo=True)], bounds)
        # Lines of the user's own, or one very long word, may not stack at a readable size.
        if min(fit.sizes) >= smallest:
            return fit
    if theme.solo and spans and short:
        for enlarge in (theme.solo, math.sqrt(theme.solo * 1.2)):
            galleys.append(Galley(*material, enlarge=enlarge, solo=True))
    if theme.anchor == BOTTOM:
        # Leave the top of the picture in view, unless the text needs the room.
        low = flow(galleys, replace(bounds, height=0.6 * bounds.height), theme.leading)
        if min(low.sizes) >= 1.5 * smallest:
            return low
    elif not theme.ornament:
        bounds = replace(bounds, height=0.94 * bounds.height)
    fit = flow(galleys, bounds, theme.leading)
    return fit if min(fit.sizes) >= bounds.smallest else None
