"""Reading colours, mixing them, and their contrast as WCAG defines it."""

from phraselight.errors import UsageError

Color = tuple[int, int, int]

WHITE = "#ffffff"
BLACK = "#000000"
READABLE = 4.5


def parse_color(name: str, *, opaque: bool = False) -> Color:
    """Red, green and blue from a CSS name or hex. `opaque` refuses an alpha, which is else lost."""
    from PIL import ImageColor

    # A shell takes "#" for a comment, so people leave it out.
    for spelling in (name.strip(), f"#{name.strip()}"):
        try:
            red, green, blue, *alpha = ImageColor.getrgb(spelling)
        except ValueError:
            continue
        if max(red, green, blue) <= 255 and not (opaque and alpha):
            return red, green, blue
    raise UsageError(
        f'there is no color "{name}". Give a name such as gold, or hex such as ffcc00.'
    )


def mix(start: str, end: str, share: float) -> str:
    """The colour that lies `share` of the way from `start` to `end`."""
    pairs = zip(parse_color(start), parse_color(end), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def to_linear(level: float) -> float:
    return level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)


def from_linear(light: float) -> float:
    return light * 12.92 if light <= 0.0031308 else float(1.055 * light ** (1 / 2.4) - 0.055)


def luminance(color: str) -> float:
    red, green, blue = (to_linear(level / 255) for level in parse_color(color))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable_on(ground: str, *wanted: str) -> str:
    """The first of `wanted` that can be read on `ground`, or else black or white."""
    return next(c for c in (*wanted, WHITE, BLACK) if contrast(c, ground) >= READABLE)


def lightened(color: str, least: float) -> str:
    """`color`, with as little white added as gives it a luminance of `least`."""
    tints = (mix(color, WHITE, step / 20) for step in range(21))
    return next(tint for tint in tints if luminance(tint) >= least)
