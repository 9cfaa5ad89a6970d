"""The looks of captions for short video."""

from dataclasses import dataclass

from phraselight.errors import UsageError


@dataclass(frozen=True)
class Preset:
    """Sizes are pixels of a 1080 by 1920 frame, and colours are RRGGBB."""

    words: int
    width: int
    """The most characters on screen."""
    size: int
    larger: int
    """The size of a stressed word, as a percentage."""
    stressed: str
    spoken: str
    border: str
    """BorderStyle, Outline and Shadow."""
    margin: int


PRESETS = {
    "pop": Preset(3, 20, 124, 130, "FFD400", "5CFF7A", "1,8,3", 560),
    "clean": Preset(6, 36, 84, 118, "FFD400", "7FDBFF", "1,4,0", 360),
    # Border style 4 is libass's one box for a whole event. Style 3 steps at each change of size.
    "boxed": Preset(4, 24, 96, 120, "FF9F43", "7FDBFF", "4,0,24", 460),
}


def preset_named(name: str | None) -> Preset:
    if name is not None and name not in PRESETS:
        raise UsageError(f'there is no preset "{name}". Choose one of: {", ".join(PRESETS)}.')
    return PRESETS[name or "pop"]
