"""The shapes of video, and the part of each that players' buttons and titles leave clear."""

import re
from typing import NamedTuple

from phraselight.errors import UsageError

FRAMES = {"portrait": (1080, 1920), "square": (1080, 1080), "landscape": (1920, 1080)}
_SIDES = range(16, 16_385)


class Margins(NamedTuple):
    """As shares of the frame's width or height."""

    side: float
    top: float
    bottom: float


MARGINS = {
    # Short-video apps have a column of buttons on the right, and the description at the bottom.
    "portrait": Margins(side=0.125, top=0.14, bottom=0.25),
    "square": Margins(side=0.07, top=0.08, bottom=0.12),
    "landscape": Margins(side=0.1, top=0.08, bottom=0.12),
}


class Frame(NamedTuple):
    """A picture's size in pixels, as it is shown."""

    width: int
    height: int

    @property
    def shape(self) -> str:
        """4:5 and 4:3 are shown in feeds, as a square is."""
        ratio = self.width / self.height
        return "portrait" if ratio < 0.7 else "square" if ratio < 1.4 else "landscape"

    @property
    def unit(self) -> float:
        """Sizes are given for a frame whose short side is 1080."""
        return min(self) / 1080

    @property
    def clear(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the area that text stays in."""
        side, top, bottom = MARGINS[self.shape]
        return (
            self.width * side,
            self.height * top,
            self.width * (1 - side),
            self.height * (1 - bottom),
        )


def frame_named(name: str | None) -> Frame:
    """One of `FRAMES`, or a size such as "1280x720"."""
    spelt = "portrait" if name is None else str(name).strip().lower()
    size = re.fullmatch(r"([0-9]{1,5}) ?[x×] ?([0-9]{1,5})", spelt)
    width, height = map(int, size.groups()) if size else FRAMES.get(spelt, (0, 0))
    if width not in _SIDES or height not in _SIDES:
        raise UsageError(
            f'there is no frame "{name}". Give {", ".join(FRAMES)}, or a size such as 1280x720.',
            option="frame",
        )
    return Frame(width, height)
