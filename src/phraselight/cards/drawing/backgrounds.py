"""The pictures behind text: a photo cropped and shaded, or a drawn landscape in its place."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageOps

from phraselight.cards.drawing.scene import Shade
from phraselight.cards.sizes import Size
from phraselight.files.images import open_picture
from phraselight.text.colors import BLACK, from_linear, mix, parse_color, to_linear

_LINEAR = [round(255 * to_linear(level / 255)) for level in range(256)]
_LUMINANCE = (0.2126, 0.7152, 0.0722, 0)
_FEATHER = 0.42
_RIDGES = 5
# Few, so that a batch draws each only once.
_HORIZONS = (0.35, 0.25, 0.17)


def cropped(path: Path, size: Size) -> Image.Image:
    """The photo at `path`, cut down about its centre to fill `size`."""
    # A batch, or a preview that follows the typing, uses one photo again and again.
    stamp = None
    with suppress(OSError, ValueError):
        status = path.stat()
        stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return _cropped(path, size, stamp)


@lru_cache(maxsize=2)
def _cropped(path: Path, size: Size, _stamp: object) -> Image.Image:
    photo = ImageOps.fit(open_picture(path), (size.width, size.height), Image.Resampling.LANCZOS)
    # Where and when a photo was taken does not belong in a card made to be posted.
    photo.info.clear()
    return photo


def shaded(photo: Image.Image, shade: Shade | None) -> Image.Image:
    """`photo`, darkened across the band until even its brightest pixel there is dark enough."""
    if shade is None:
        return photo
    top, bottom = max(0, int(shade.top)), min(photo.height, int(shade.bottom) + 1)
    band = photo.crop((0, top, photo.width, bottom)).point(_LINEAR * 3).convert("L", _LUMINANCE)
    brightest = (int(np.asarray(band).max()) + 1) / 255
    if brightest <= shade.brightest:
        return photo
    # Of all colors with one luminance, grey loses the least to a given shade.
    kept = from_linear(shade.brightest) / from_linear(brightest)
    rows = np.arange(photo.height)
    away = np.clip(np.maximum(top - rows, rows - bottom) / (_FEATHER * photo.height), 0, 1)
    strength = 1 - 0.8 * away * away * (3 - 2 * away)
    column = np.floor(255 * (1 - (1 - kept) * strength)).astype(np.uint8)
    mask = Image.fromarray(column[:, None]).convert("RGB")
    return ImageChops.multiply(photo, mask.resize(photo.size, Image.Resampling.NEAREST))


def landscape(size: Size, night: str, glow: str, shade: Shade | None) -> Image.Image:
    """Hills at dusk, in a theme's two colors, with the bright sky kept above the text."""
    clear = (shade.top - 0.045 * size.unit) / size.height if shade else 1.0
    sun = 0.13 * size.unit / size.height
    horizon = next((level for level in _HORIZONS if sun < level <= clear), -sun)
    return _landscape(size, night, glow, horizon)


@lru_cache(maxsize=4)
def _landscape(size: Size, night: str, glow: str, horizon: float) -> Image.Image:
    haze = mix(mix(night, glow, 0.5), "#e0526c", 0.45)
    stops = [(0, mix(night, haze, 0.35)), (0.55 * horizon, haze), (horizon, mix(haze, glow, 0.8))]
    picture = _gradient(size, stops)
    x, y, radius = 0.76 * size.width, horizon * size.height - 0.05 * size.unit, 0.07 * size.unit
    sun = _mask(size)
    ImageDraw.Draw(sun).circle((2 * x, 2 * y), 2 * radius, fill=255)
    picture.paste(mix(glow, "#ffffff", 0.45), mask=sun.reduce(2))

    across = np.linspace(0, 2 * size.width, 400)
    for ridge in range(_RIDGES):
        depth = ridge / (_RIDGES - 1)
        level = horizon + (0.8 - horizon) * depth**1.5
        waves = sum(
            np.sin(across / size.unit * (2.1 - depth) * 2.13**n + 2.4 * ridge + n * (ridge + 1))
            / 2.3**n
            for n in range(5)
        )
        heights = 2 * (level * size.height + waves * size.unit * (0.022 + 0.02 * depth))
        corners = [(2 * size.width, 2 * size.height), (0, 2 * size.height)]
        hill = _mask(size)
        ImageDraw.Draw(hill).polygon([*zip(across, heights, strict=True), *corners], fill=255)
        color = mix(mix(haze, night, 0.52 + 0.48 * depth**0.6), BLACK, 0.35 * depth**2)
        picture.paste(color, mask=hill.reduce(2))
    return picture


def _mask(size: Size) -> Image.Image:
    """Twice the size, since Pillow draws without smoothing."""
    return Image.new("L", (2 * size.width, 2 * size.height))


def _gradient(size: Size, stops: Sequence[tuple[float, str]]) -> Image.Image:
    places, colors = [place for place, _ in stops], np.array([parse_color(c) for _, c in stops])
    rows = np.linspace(0, 1, size.height)
    column = np.stack([np.interp(rows, places, levels) for levels in colors.T], axis=-1)
    strip = Image.fromarray(column.round().astype(np.uint8)[:, None])
    return strip.resize((size.width, size.height), Image.Resampling.NEAREST)
