"""The sizes that a card comes in."""

import math
import re
from dataclasses import dataclass

from phraselight.errors import UsageError

SHORTEST_SIDE = 100
LONGEST_SIDE = 6000


@dataclass(frozen=True)
class Size:
    """A size in pixels. `points` is the length of a pixel in a PDF or SVG."""

    width: int
    height: int
    points: float = 0.75

    @property
    def short(self) -> int:
        return min(self.width, self.height)

    @property
    def unit(self) -> float:
        """The length that type is sized by: the side of an equal square, less on a long strip."""
        return min(math.sqrt(self.width * self.height), 1.25 * self.short)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


SIZES = {
    "square": Size(1080, 1080),
    "story": Size(1080, 1920),
    "slide": Size(1920, 1080),
    "link": Size(1200, 630),
    "a4": Size(2480, 3508, 72 / 300),
}


def parse_size(size: str | tuple[int, int]) -> Size:
    name = "x".join(map(str, size)) if isinstance(size, tuple) else str(size).strip().lower()
    if name in SIZES:
        return SIZES[name]
    match = re.fullmatch(r"(\d{1,9}) *[x×] *(\d{1,9})", name)
    if not match:
        raise UsageError(
            f'there is no size "{size}". Give {", ".join(SIZES)}, or pixels such as 1080x1350.',
            option="size",
        )
    width, height = map(int, match.groups())
    if min(width, height) < SHORTEST_SIDE or max(width, height) > LONGEST_SIDE:
        raise UsageError(
            f"a card cannot be {width}x{height}. "
            f"Keep each side between {SHORTEST_SIDE} and {LONGEST_SIDE:,} pixels.",
            option="size",
        )
    return Size(width, height)
