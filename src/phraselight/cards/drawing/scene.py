"""A card worked out to the pixel, as draw.typ takes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from phraselight.cards.sizes import Size
from phraselight.themes.theme import Face, Logo


@dataclass(frozen=True)
class StyledRun:
    text: str
    shown: str
    face: Face
    fonts: tuple[str, ...]
    size: float = 1.0
    color: str = ""


@dataclass(frozen=True)
class Highlight:
    kind: Literal["stroke", "tile"]
    color: str
    size: float
    padding: float
    rise: float
    fall: float


@dataclass(frozen=True)
class Segment:
    """Runs that share a highlight, or have none."""

    runs: tuple[StyledRun, ...]
    highlight: Highlight | None = None
    direction: str = ""


@dataclass(frozen=True)
class Line:
    x: float
    y: float
    """Of the baseline."""
    width: float
    rtl: bool
    segments: tuple[Segment, ...]


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Rule(Box):
    color: str


@dataclass(frozen=True)
class PlacedLogo(Box):
    align: float
    logo: Logo


@dataclass(frozen=True)
class Shade:
    """A band of a photo, and the most luminance that it may keep under the text."""

    top: float
    bottom: float
    brightest: float


@dataclass(frozen=True)
class Scene:
    size: Size
    fill: str | None
    lines: tuple[Line, ...]
    tilt: float = 0.0
    rules: tuple[Rule, ...] = ()
    logo: PlacedLogo | None = None
    shade: Shade | None = None

    def runs(self) -> Iterator[StyledRun]:
        return (run for line in self.lines for segment in line.segments for run in segment.runs)
