"""Where the text, the subline, the attribution, the logo and the ornaments go on a card."""

import math
from dataclasses import dataclass, replace

from phraselight.cards.drawing.scene import Box, PlacedLogo, Rule, Scene, Shade
from phraselight.cards.layout.fitting import Fit
from phraselight.cards.layout.measuring import Ruler
from phraselight.cards.layout.painting import byline_palette, paint, palette, subline_palette
from phraselight.cards.layout.typesetting import Typesetter
from phraselight.cards.sizes import Size
from phraselight.emphasis.result import Emphasis
from phraselight.errors import InputError
from phraselight.text.colors import READABLE, luminance
from phraselight.text.scripts import reads_from_the_right
from phraselight.themes.theme import MIDDLE, Theme

_PADDING = 0.085
# Sizes of type to try, each with the most lines that it may take.
_SUBLINE_TYPE = ((0.05, 2), (0.038, 3), (0.028, math.inf))
# JPEG and rounding each take a little of the contrast.
_CONTRAST = READABLE + 0.6


@dataclass(frozen=True)
class CardText:
    """All that a card says."""

    emphasis: Emphasis
    subline: str
    by: str
    language: str


def compose(texts: CardText, theme: Theme, size: Size, ruler: Ruler, *, on_photo: bool) -> Scene:
    unit, box = size.unit, _live_area(size, theme.tilt)
    align = 1 - theme.align if reads_from_the_right(texts.emphasis.text) else theme.align
    colors = palette(theme, on_photo=on_photo)
    small = byline_palette(theme, on_photo=on_photo)
    logo = None
    if theme.logo:
        logo = PlacedLogo(box.x, box.y, box.width, 0.06 * unit, align, theme.logo)
        box = _trimmed(box, top=0.1 * unit)

    setter = Typesetter(theme, size, ruler, texts.language)
    byline = setter.byline(texts.by, box.width) if texts.by else None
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

    fit, subline, below = _fit(texts, setter, area, size)
    if fit is None:
        extras = " and ".join(["subline"] * bool(subline) + ["attribution"] * bool(byline))
        raise InputError(
            f"the text{extras and f' with its {extras}'} is too long to be read on a {size} "
            f"card in the {theme.name} theme. Shorten it, or split it over several cards."
        )
    if theme.tilt:
        # A tilted block has no edge to line up with, and looks adrift unless it is centred.
        width = max(block.width for block in (fit, subline, byline) if block)
        left = box.x + (box.width - width) / 2
        area, box = replace(area, x=left, width=width), replace(box, x=left, width=width)
    # The eye puts the middle of a page a little above its centre.
    anchor = 0.48 if theme.anchor == MIDDLE else theme.anchor
    top = area.y + anchor * (area.height - below - fit.height)
    bottom = top + fit.height + below
    lines = list(paint(fit, replace(area, y=top), align, colors))
    if subline:
        own_colors = subline_palette(theme, on_photo=on_photo)
        lines += paint(subline, replace(area, y=bottom - subline.height), align, own_colors)
    if byline:
        bottom = box.y + box.height if rules else bottom + foot
        lines += paint(byline, replace(box, y=bottom - byline.height), align, small)

    shade = None
    if on_photo and (bare := colors.on_ground() + small.on_ground()):
        brightest = (min(map(luminance, bare)) + 0.05) / _CONTRAST - 0.05
        shade = Shade(top - 0.01 * unit, bottom + 0.01 * unit, brightest)
    return Scene(size, theme.background, tuple(lines), theme.tilt, rules, logo, shade)


def _fit(
    texts: CardText, setter: Typesetter, area: Box, size: Size
) -> tuple[Fit | None, Fit | None, float]:
    """The text if it fits, the subline, and the height that the subline takes below the text."""
    if not texts.subline:
        return setter.text(texts.emphasis, area), None, 0.0
    for share, most_lines in _SUBLINE_TYPE:
        subline = setter.subline(texts.subline, area.width, share)
        below = subline.height + 1.1 * share * size.unit
        fit = setter.text(texts.emphasis, _trimmed(area, bottom=below))
        # A subline must not outshine the text.
        if fit and min(fit.sizes) >= 1.25 * subline.sizes[0] and len(subline.lines) <= most_lines:
            break
    return fit, subline, below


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
