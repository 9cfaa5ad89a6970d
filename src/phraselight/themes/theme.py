"""The built-in themes. Lengths are in ems unless they say otherwise."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

LEFT, CENTER = 0.0, 0.5
MIDDLE, BOTTOM = 0.5, 1.0


@dataclass(frozen=True)
class Face:
    """A style of type. `optical` is fixed, so that widths grow in step with the size."""

    family: str
    weight: int
    italic: bool = False
    tracking: float = 0.0
    optical: int = 32


@dataclass(frozen=True)
class Logo:
    content: bytes
    suffix: Literal["png", "svg"]
    path: Path


@dataclass(frozen=True)
class Theme:
    name: str
    background: str
    text: str
    accent: str
    plain: Face
    stressed: Face
    byline: Face
    stacked: bool = False
    """Each line is set in capitals, at the size that fills the width."""
    align: float = LEFT
    anchor: float = MIDDLE
    leading: float = 1.14
    largest: float = 0.125
    """The largest plain type, as a share of the card."""
    inline: float = 1.0
    """How much larger the best word is set, among the others."""
    solo: float | None = None
    """How much larger it is set on a line of its own, if the text is short enough for that."""
    mark: Literal["stroke", "tile"] | None = None
    tilt: float = 0.0
    """In degrees, clockwise."""
    ornament: Literal["rules", "landscape"] | None = None
    logo: Logo | None = None
    font_paths: tuple[Path, ...] = ()
    captions: tuple[tuple[str, object], ...] = ()
    """The settings under [captions] in a theme file."""


_BUILT_IN = (
    Theme(
        "poster",
        background="#c4230c",
        text="#fff4e0",
        accent="#ffd23c",
        # Anton has one weight. This one is for the fonts that stand in for it.
        plain=Face("Anton", 800),
        stressed=Face("Anton", 800),
        byline=Face("Inter", 600, tracking=0.02, optical=14),
        stacked=True,
        align=CENTER,
    ),
    Theme(
        "editorial",
        background="#f5efe3",
        text="#201c18",
        accent="#b3301a",
        plain=Face("Fraunces", 360, tracking=-0.012, optical=72),
        stressed=Face("Fraunces", 520, italic=True, tracking=-0.006, optical=72),
        byline=Face("Inter", 500, tracking=0.02, optical=14),
        leading=1.1,
        largest=0.15,
        inline=1.1,
        ornament="rules",
    ),
    Theme(
        "marker",
        background="#fbfaf5",
        text="#16161a",
        accent="#ffe338",
        plain=Face("Inter", 520, tracking=-0.012),
        stressed=Face("Inter", 800, tracking=-0.012),
        byline=Face("Inter", 500, optical=14),
        leading=1.21,
        largest=0.135,
        inline=1.05,
        mark="stroke",
    ),
    Theme(
        "keynote",
        background="#0a0c14",
        text="#dfe3ec",
        accent="#5cc8ff",
        plain=Face("Inter", 500, tracking=-0.008),
        stressed=Face("Inter", 780, tracking=-0.018),
        byline=Face("Inter", 450, tracking=0.01, optical=14),
        align=CENTER,
        leading=1.2,
        largest=0.1,
        inline=1.12,
        solo=2.5,
    ),
    Theme(
        "photo",
        background="#14203f",
        text="#ffffff",
        accent="#ffd9a0",
        plain=Face("Inter", 480, tracking=-0.005),
        stressed=Face("Fraunces", 560, italic=True, optical=72),
        byline=Face("Inter", 500, tracking=0.02, optical=14),
        anchor=BOTTOM,
        leading=1.18,
        largest=0.08,
        inline=1.16,
        solo=2.3,
        ornament="landscape",
    ),
    Theme(
        "labels",
        background="#2440d8",
        text="#ffffff",
        accent="#ffb3d1",
        plain=Face("Inter", 720, tracking=-0.012),
        stressed=Face("Inter", 900, tracking=-0.012),
        byline=Face("Inter", 600, optical=14),
        leading=1.42,
        largest=0.11,
        solo=1.8,
        mark="tile",
        tilt=-3.0,
    ),
)
THEMES = {theme.name: theme for theme in _BUILT_IN}
DEFAULT = "poster"
ALL = "all"
