"""From fitted lines to runs of type, each with its place, color and mark."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from phraselight.cards.drawing.scene import Box, Highlight, Line, Segment, StyledRun
from phraselight.cards.layout.fitting import Fit
from phraselight.cards.layout.lines import Galley
from phraselight.text.colors import (
    BLACK,
    READABLE,
    WHITE,
    contrast,
    lightened,
    luminance,
    mix,
    readable_on,
)
from phraselight.text.scripts import has_right_to_left, reads_from_the_right
from phraselight.themes.theme import Theme

# The darker the type, the more of a photo is lost to the shade that it needs.
_ON_PHOTO = 0.68


@dataclass(frozen=True)
class Palette:
    plain: str
    stressed: str
    plain_mark: str | None = None
    stressed_mark: str | None = None

    def on_ground(self) -> list[str]:
        """The colors of the type that has no mark behind it."""
        plain = [] if self.plain_mark else [self.plain]
        return plain + ([] if self.stressed_mark else [self.stressed])


def palette(theme: Theme, *, on_photo: bool) -> Palette:
    text = WHITE if on_photo and luminance(theme.text) < _ON_PHOTO else theme.text
    if theme.mark == "stroke":
        return Palette(text, readable_on(theme.accent, theme.text), None, theme.accent)
    if theme.mark == "tile":
        dark = mix(theme.background, BLACK, 0.72)
        plain = readable_on(theme.text, dark)
        return Palette(plain, readable_on(theme.accent, dark), theme.text, theme.accent)
    if on_photo:
        return Palette(text, lightened(theme.accent, _ON_PHOTO))
    return Palette(text, theme.accent)


def byline_palette(theme: Theme, *, on_photo: bool) -> Palette:
    if theme.mark == "tile":
        dark = mix(theme.background, BLACK, 0.72)
        return Palette(WHITE, WHITE, dark, dark)
    color = WHITE if on_photo else mix(theme.text, theme.background, 0.25)
    if not on_photo and contrast(color, theme.background) < READABLE:
        color = theme.text
    return Palette(color, color)


def subline_palette(theme: Theme, *, on_photo: bool) -> Palette:
    colors = palette(theme, on_photo=on_photo)
    if theme.mark != "tile":
        return colors
    small = byline_palette(theme, on_photo=on_photo)
    return replace(colors, plain=small.plain, plain_mark=small.plain_mark)


def paint(fit: Fit, box: Box, align: float, colors: Palette) -> Iterator[Line]:
    """The lines of `fit`, from the top of `box`."""
    galley = fit.galley
    text = "".join(piece.text for piece in galley.pieces)
    rtl, mixed = reads_from_the_right(text), has_right_to_left(text)
    for (start, end), size, baseline in zip(fit.lines, fit.sizes, fit.baselines, strict=True):
        width = galley.width(start, end) * size
        before, after = (blank * size for blank in galley.blanks(start, end))
        x = box.x + align * (box.width - width) - (0.0 if rtl else before)
        segments = tuple(_segments(galley, range(start, end), size, colors, mixed))
        yield Line(x, box.y + baseline, width + before + after, rtl, segments)


def _segments(
    galley: Galley, line: range, size: float, colors: Palette, mixed: bool
) -> Iterator[Segment]:
    for stressed, group in groupby(line, lambda index: galley.pieces[index].stressed):
        indices = list(group)
        color = colors.stressed if stressed else colors.plain
        runs: list[StyledRun] = []
        for index in indices:
            piece = galley.pieces[index]
            if index > line.start and (space := galley.space_before(index)):
                blank = replace(
                    space[0].run, text=" ", shown=" ", size=size * space[1], color=color
                )
                if runs:
                    _append(runs, blank)
                else:
                    yield Segment((blank,))
            run, scaled = galley.measured[index].run, size * galley.scales[index]
            _append(runs, replace(run, text=piece.text, size=scaled, color=color))
            if index + 1 == line.stop and (hyphen := galley.hyphens.get(line.stop)):
                # It is no part of the text that is copied from a PDF.
                _append(runs, replace(hyphen.run, text="", size=scaled, color=color))
        fill = colors.stressed_mark if stressed else colors.plain_mark
        if fill is None:
            yield Segment(tuple(runs))
            continue
        shape, em = galley.highlight, size * galley.scales[indices[0]]
        rise, fall = (size * ink for ink in galley.ink(line.start, line.stop))
        padding = shape.padding * em
        mark = Highlight("tile" if shape.everywhere else "stroke", fill, em, padding, rise, fall)
        rtl = reads_from_the_right("".join(run.text for run in runs))
        yield Segment(tuple(runs), mark, "" if not mixed else "\u200f" if rtl else "\u200e")


def _append(runs: list[StyledRun], run: StyledRun) -> None:
    """Neighbours in one style are joined, so that their letters are shaped together."""
    if runs and replace(runs[-1], text=run.text, shown=run.shown) == run:
        runs[-1] = replace(run, text=runs[-1].text + run.text, shown=runs[-1].shown + run.shown)
    else:
        runs.append(run)
