"""The built-in looks of captions. Lengths are in ems unless they say otherwise."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from phraselight.errors import UsageError
from phraselight.themes.theme import Face

Effect = Literal["color", "fill", "pill", "reveal", "bounce", "none"]
"""How the voice is followed. The spoken word takes a colour; all said so far keep it; it sits on a
pill; words appear as they are said; each screen springs in; or not at all."""

Backing = Literal["outline", "halo", "box", "labels"]
"""What keeps text readable on any picture: a hard or a soft edge, one translucent box, or a
rounded label behind each line."""

_YELLOW = "#ffd400"


@dataclass(frozen=True)
class Preset:
    name: str
    about: str
    plain: Face
    stressed: Face
    font_size: float
    """In pixels of an upright frame 1080 wide."""
    words: int
    """The most words on a screen."""
    effect: Effect
    backing: Backing = "outline"
    edge: float = 0.09
    """The thickness of the outline, or the room between the text and the edge of its box."""
    shadow: float = 0.0
    larger: float = 1.25
    """How much larger a stressed word is."""
    leading: float = 1.16
    capitals: bool = False
    position: float = 0.64
    """The height of the text's middle, from 0 at the top. It is then kept inside the margins."""
    text_color: str = "#ffffff"
    color: str = _YELLOW
    """That of a stressed word."""
    spoken_color: str = "#5cff7a"
    outline_color: str = "#000000"
    """That of the backing."""
    underline: bool = False
    font_paths: tuple[Path, ...] = ()


_BUILT_IN = (
    Preset(
        "pop",
        "A few large words, with the spoken one in green",
        Face("Montserrat", 800),
        Face("Montserrat", 900),
        font_size=88,
        words=3,
        effect="color",
        shadow=0.04,
    ),
    Preset(
        "punch",
        "One word at a time, in tall capitals",
        Face("Anton", 800),
        Face("Anton", 800),
        font_size=136,
        words=1,
        effect="bounce",
        edge=0.06,
        shadow=0.04,
        larger=1.35,
        leading=1.2,
        capitals=True,
        position=0.6,
    ),
    Preset(
        "karaoke",
        "A phrase that fills with colour as it is said",
        Face("Montserrat", 800),
        Face("Montserrat", 900),
        font_size=72,
        words=6,
        effect="fill",
        edge=0.1,
        larger=1.22,
        spoken_color="#4fd8ff",
        position=0.66,
    ),
    Preset(
        "pill",
        "Capitals, with a pill that follows the voice",
        Face("Montserrat", 900),
        Face("Montserrat", 900),
        font_size=72,
        words=4,
        effect="pill",
        edge=0.08,
        larger=1.2,
        leading=1.3,
        capitals=True,
        spoken_color="#7a3cff",
    ),
    Preset(
        "boxed",
        "On a dark, translucent box",
        Face("Inter", 700, optical=18),
        Face("Inter", 900, optical=18),
        font_size=74,
        words=4,
        effect="color",
        backing="box",
        edge=0.28,
        larger=1.2,
        color="#ffb340",
        spoken_color="#7fdbff",
        position=0.68,
    ),
    Preset(
        "paper",
        "Dark text on white labels",
        Face("Inter", 700, optical=18),
        Face("Inter", 900, optical=18),
        font_size=68,
        words=6,
        effect="color",
        backing="labels",
        edge=0.36,
        larger=1.18,
        leading=1.3,
        text_color="#14141a",
        color="#e0182d",
        spoken_color="#1f5eff",
        outline_color="#ffffff",
        position=0.66,
    ),
    Preset(
        "story",
        "Words appear as they are said, the stressed ones in an italic serif",
        Face("Inter", 650, optical=18),
        Face("Fraunces", 700, italic=True, optical=36),
        font_size=74,
        words=5,
        effect="reveal",
        backing="halo",
        edge=0.13,
        larger=1.45,
        leading=1.08,
        color="#ffd98a",
        position=0.62,
    ),
    Preset(
        "clean",
        "Smaller and lower, with a thinner outline",
        Face("Inter", 700, optical=18),
        Face("Inter", 900, optical=18),
        font_size=66,
        words=6,
        effect="color",
        larger=1.18,
        leading=1.2,
        spoken_color="#7fdbff",
        position=1.0,
    ),
    Preset(
        "plain",
        "Subtitles of two lines, with nothing that moves",
        Face("Inter", 600, optical=14),
        Face("Inter", 850, optical=14),
        font_size=54,
        words=14,
        effect="none",
        edge=0.1,
        larger=1.1,
        leading=1.24,
        position=1.0,
    ),
)
PRESETS = {preset.name: preset for preset in _BUILT_IN}
DEFAULT_PRESET = "pop"


def preset_named(name: str | None) -> Preset:
    if name is not None and (not isinstance(name, str) or name.lower() not in PRESETS):
        raise UsageError(
            f'there is no preset "{name}". Choose one of: {", ".join(PRESETS)}.', option="preset"
        )
    return PRESETS[(name or DEFAULT_PRESET).lower()]
