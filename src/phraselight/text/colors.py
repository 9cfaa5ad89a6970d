"""Colours written as #rrggbb, and their contrast as WCAG defines it."""

from PIL import ImageColor

WHITE = "#ffffff"
BLACK = "#000000"
READABLE = 4.5


def channels(colour: str) -> tuple[int, ...]:
    return ImageColor.getrgb(colour)


def mix(start: str, end: str, share: float) -> str:
    """The colour that lies `share` of the way from `start` to `end`."""
    pairs = zip(channels(start), channels(end), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def to_linear(level: float) -> float:
    return level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)


def from_linear(light: float) -> float:
    return light * 12.92 if light <= 0.0031308 else float(1.055 * light ** (1 / 2.4) - 0.055)


def luminance(colour: str) -> float:
    red, green, blue = (to_linear(level / 255) for level in channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable_on(ground: str, *wanted: str) -> str:
    """The first of `wanted` that can be read on `ground`, or else black or white."""
    return next(c for c in (*wanted, WHITE, BLACK) if contrast(c, ground) >= READABLE)


def lightened(colour: str, least: float) -> str:
    """`colour`, with as little white added as gives it a luminance of `least`."""
    tints = (mix(colour, WHITE, step / 20) for step in range(21))
    return next(tint for tint in tints if luminance(tint) >= least)
