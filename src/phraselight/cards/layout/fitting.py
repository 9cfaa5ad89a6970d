"""Choosing the lines and the size of type that suit a box. Lengths are in pixels.

Breaks are found for a range of line lengths, and each result is judged as a whole: by how large
its type is, how even its lines are, and how natural its breaks.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, pstdev

from phraselight.cards.layout.lines import Galley, Range

_CAP_HEIGHT = 0.72
_CLEARANCE = 0.06
_STACK_GAP = 0.13
_SMALL_LINE = 0.15
"""As a share of the largest type."""
_TOO_SMALL = 100.0


@dataclass(frozen=True)
class Bounds:
    width: float
    height: float
    smallest: float
    largest: float
    """Of plain type."""
    giant: float
    """The largest type of any kind."""


@dataclass(frozen=True)
class Fit:
    galley: Galley
    lines: Sequence[Range]
    sizes: Sequence[float]
    baselines: Sequence[float]
    height: float
    cost: float

    @property
    def width(self) -> float:
        lines = zip(self.lines, self.sizes, strict=True)
        return max(self.galley.width(*line) * size for line, size in lines)


def flow(galleys: Sequence[Galley], bounds: Bounds, leading: float) -> Fit:
    """Lines of about equal length, in one size of type."""
    fits = (
        _flowed(galley, lines, bounds, leading)
        for galley in galleys
        for lines in dict.fromkeys(
            _even_lines(galley, t) for t in _lengths(galley, bounds, leading)
        )
    )
    return min(fits, key=lambda fit: fit.cost)


def stack(galleys: Sequence[Galley], bounds: Bounds) -> Fit:
    """Lines that each fill the width, so that the shortest are the largest."""
    fits = (
        _stacked(galley, lines, bounds)
        for galley in galleys
        for lines in dict.fromkeys(
            _poster_lines(galley, target, boost)
            for target in _lengths(galley, bounds, 1.1, spread=2.6)
            for boost in (0.3, 1.5)
        )
    )
    return min(fits, key=lambda fit: fit.cost)


def wrap(galley: Galley, width: float, size: float, leading: float) -> Fit:
    """As few even lines as hold the text at `size`, which shrinks only for a very long word."""
    count = math.ceil(galley.length * size / width)
    target, widest = max(galley.length / max(count, 1), 1.0), width / size
    lines = galley.break_lines(
        lambda _start, _end, length: 2 + 3 * (length / target - 1) ** 2, widest
    )
    return _flowed(galley, lines, Bounds(width, math.inf, 0, size, size), leading)


def _lengths(
    galley: Galley, bounds: Bounds, leading: float, spread: float = 1.45
) -> Iterator[float]:
    """Line lengths around the one that gives the text the shape of its box."""
    filling = math.sqrt(max(galley.length, 1.0) * leading * bounds.width / bounds.height)
    length = 0.7 * filling
    while length < spread * max(filling, min(galley.length, bounds.width / bounds.largest)):
        yield length
        length *= 1.08
    if any(piece.starts_line for piece in galley.pieces) and galley.longest_line() < 3 * length:
        yield galley.longest_line()


def _even_lines(galley: Galley, target: float) -> tuple[Range, ...]:
    def cost(_start: int, end: int, width: float) -> float:
        off = width / target - 1
        if off > 0:
            return 14 * off * off
        # A paragraph needs even lines but for its last. A headline would sooner break by sense.
        paragraph = len(galley.pieces) > 20
        return (5 if not paragraph else 3 if end == len(galley.pieces) else 12) * off * off

    return tuple(galley.break_lines(cost, 1.45 * target))


def _flowed(galley: Galley, lines: Sequence[Range], bounds: Bounds, leading: float) -> Fit:
    widths = [galley.width(*line) for line in lines]
    scales = [max(galley.scales[start:end]) for start, end in lines]
    inks = [galley.ink(*line) for line in lines]
    # Words enlarged within a line must not make the lines uneven.
    bodies = scales if galley.solo else [(1 + max(scales)) / 2] * len(lines)
    baselines = [max(inks[0][0], _CAP_HEIGHT * scales[0])]
    for (above, below), (upper, lower) in zip(pairwise(inks), pairwise(bodies), strict=True):
        if galley.highlight.everywhere:
            pitch = above[1] + below[0] + 0.13
        else:
            body = _CAP_HEIGHT * lower + (leading - _CAP_HEIGHT) * math.sqrt(min(upper, lower))
            pitch = max(
                body + 0.1 * abs(upper - lower),
                above[1] + below[0] + _CLEARANCE * max(upper, lower),
            )
        baselines.append(baselines[-1] + pitch)
    height = baselines[-1] + inks[-1][1]
    largest = bounds.largest * max(1.0, 3 / math.sqrt(max(galley.length, 2.0)))
    size = min(
        bounds.width / max(widths), bounds.height / height, largest, bounds.giant / max(scales)
    )

    plain = [w for w, scale in zip(widths, scales, strict=True) if scale == 1 or not galley.solo]
    rag = math.sqrt(fmean((1 - width / max(widths)) ** 2 for width in plain)) if plain else 0.0
    cost = -1.3 * math.log(size) + 0.8 * galley.awkwardness(lines)
    cost += (0.5 if galley.solo else 1 + min(len(galley.pieces), 60) / 60) * rag
    cost += 0.4 * (1 - max(widths) * size / bounds.width) + _TOO_SMALL * (size < bounds.smallest)
    cost -= (0.35 + 0.8 * math.log(max(scales))) * galley.solo
    return Fit(
        galley, lines, [size] * len(lines), [y * size for y in baselines], height * size, cost
    )


def _poster_lines(galley: Galley, target: float, boost: float) -> tuple[Range, ...]:
    def cost(start: int, end: int, width: float) -> float:
        share = galley.stressed_share(start, end)
        off = math.log(width * (1 + boost * share) / target)
        return (0.4 if share == 1 and off < 0 else 3) * off * off

    return tuple(galley.break_lines(cost, 1.7 * target))


def _stacked(galley: Galley, lines: Sequence[Range], bounds: Bounds) -> Fit:
    """Worked out for a block one pixel wide, then scaled to the box."""
    widths = [galley.width(*line) for line in lines]
    shares = [galley.stressed_share(*line) for line in lines]
    full = [1 / width for width in widths]
    # A short line of plain words stays short, sooner than shout down the stressed ones.
    loudest = max((s for s, share in zip(full, shares, strict=True) if share > 0.5), default=0.0)
    ceiling = max(0.8 * loudest, min(full)) if loudest else 1.6 * min(full)
    sizes = [
        min(size, 7 * min(full) if share > 0.5 else ceiling)
        for size, share in zip(full, shares, strict=True)
    ]
    gap = _STACK_GAP * math.exp(fmean(map(math.log, sizes)))
    baselines, height = [], -gap
    for line, size in zip(lines, sizes, strict=True):
        rise, fall = galley.ink(*line)
        baselines.append(height + gap + max(rise, _CAP_HEIGHT) * size)
        # A comma may hang into the gap.
        height = baselines[-1] + max(0.0, fall * size - 0.4 * gap)
    height = baselines[-1] + fall * size
    scale = min(bounds.width, bounds.height / height, bounds.giant / max(sizes))

    stressed: list[float] = []
    plain: list[float] = []
    for (start, end), size in zip(lines, sizes, strict=True):
        for piece in galley.pieces[start:end]:
            (stressed if piece.stressed else plain).append(math.log(size))
    prominence = 0.0
    if stressed and plain:
        prominence = 0.75 * min(fmean(stressed) - fmean(plain), 0.9)
        prominence += 0.5 * min(min(stressed) - max(plain), 0.3)
    unfilled = sum(1 - size / whole for size, whole in zip(sizes, full, strict=True))
    cost = -0.6 * math.log(scale * scale * height) + 0.6 * (1 - scale / bounds.width)
    cost -= 0.25 * math.log(min(sizes) * scale)
    # Small lines on a card that is half empty are worse than lines that do not fill the width.
    shortfall = max(0.0, math.log(_SMALL_LINE * bounds.giant / (min(sizes) * scale)))
    cost += 10 * shortfall * max(0.0, 0.7 - height * scale / bounds.height)
    cost += 0.8 * galley.awkwardness(lines) - 0.9 * prominence + 0.9 * unfilled
    cost += 1.1 * pstdev(plain or [0.0]) + _TOO_SMALL * (min(sizes) * scale < bounds.smallest)
    return Fit(
        galley,
        lines,
        [size * scale for size in sizes],
        [y * scale for y in baselines],
        height * scale,
        cost,
    )
