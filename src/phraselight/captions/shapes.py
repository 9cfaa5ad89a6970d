"""The rounded boxes that are drawn behind words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from phraselight.text.scripts import has_right_to_left, reads_from_the_right
from phraselight.transcripts.cue import TimedWord
from phraselight.transcripts.formats.ass import color_tag

_BULGE = 0.448
"""How far from a corner, in radii, the control points of a quarter circle lie."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    radius: float


def drawing(boxes: Sequence[Box], color: str) -> str:
    """The text of an ASS event that fills `boxes`."""
    paths = " ".join(map(_path, boxes))
    return f"{{\\an7\\pos(0,0)\\bord0\\shad0{color_tag(color)}\\p1}}{paths}{{\\p0}}"


def left_to_right(line: Sequence[TimedWord]) -> list[TimedWord]:
    """A line's words in the order in which they are drawn. Numbers go with the words before."""
    is_reversed = state = reads_from_the_right(" ".join(word.text for word in line))
    flags = []
    for word in line:
        state = has_right_to_left(word.text) if any(map(str.isalpha, word.text)) else state
        flags.append(state)
    runs = [
        [word for _, word in group][:: -1 if flag else 1]
        for flag, group in groupby(zip(flags, line, strict=True), key=lambda pair: pair[0])
    ]
    return [word for run in runs[:: -1 if is_reversed else 1] for word in run]


def _path(box: Box) -> str:
    left, top, right, bottom, radius = box
    near = radius * _BULGE
    steps = (
        ("m", left + radius, top),
        ("l", right - radius, top),
        ("b", right - near, top, right, top + near, right, top + radius),
        ("l", right, bottom - radius),
        ("b", right, bottom - near, right - near, bottom, right - radius, bottom),
        ("l", left + radius, bottom),
        ("b", left + near, bottom, left, bottom - near, left, bottom - radius),
        ("l", left, top + radius),
        ("b", left, top + near, left + near, top, left + radius, top),
    )
    return " ".join(
        f"{item:.1f}" if i else str(item) for step in steps for i, item in enumerate(step)
    )
