"""The look of captions: a preset, changed by a theme, changed by the user's own settings."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from math import dist
from numbers import Real
from typing import Any

from phraselight.errors import UsageError, spell, whole_number
from phraselight.text.colors import BLACK, READABLE, WHITE, contrast, luminance, mix, parse_color
from phraselight.themes.frames import Frame
from phraselight.themes.presets import Preset, preset_named
from phraselight.themes.theme import Face, Theme

POSITIONS = {"top": 0.0, "middle": 0.5, "bottom": 1.0}

_SMALLEST, _LARGEST = 16, 400
_MOST_WORDS = 40
_WIDE_SIZE = 0.85
"""Square and landscape video has less height to spare."""
_SPOKEN_COLORS = ("#5cff7a", "#4fd8ff", "#ff6fd8", "#7a3cff", "#ffd400")
_GROUND_CONTRAST, _ACCENT_CONTRAST = 14, 7
_DISTINCT = 120
"""The distance in RGB at which two colours of text are told apart at a glance."""


def checked(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `SETTINGS` that are given, each in its one spelling."""
    return {key: SETTINGS[key](value) for key, value in settings.items() if value is not None}


def caption_look(settings: Mapping[str, Any], theme: Theme | None, frame: Frame) -> Preset:
    """The look for `frame`. Its `font_size` is then in that frame's pixels."""
    given = {**dict(theme.captions if theme else ()), **checked(settings)}
    look = preset_named(given.pop("preset", None))
    if frame.shape != "portrait":
        look = replace(look, font_size=look.font_size * _WIDE_SIZE, position=1.0)
    if theme:
        look = _themed(look, theme)
    if font := given.pop("font", None):
        look = replace(look, plain=_in(look.plain, font), stressed=_in(look.stressed, font))
    look = _legible(replace(look, **given), set(given))
    return replace(look, font_size=look.font_size * frame.unit)


def _themed(look: Preset, theme: Theme) -> Preset:
    """A theme's fonts and colours. Weights stay the preset's, as video needs heavier type."""
    dark, light = sorted((theme.text, theme.background), key=luminance)
    is_dark_text = luminance(look.text_color) < luminance(look.outline_color)
    # A card's background may be a middle tone, on which no accent would stand out.
    text, ground = (dark, light) if is_dark_text else (light, dark)
    ground = _with_contrast(ground, BLACK if is_dark_text else WHITE, _GROUND_CONTRAST)
    accent = _with_contrast(theme.accent, ground, READABLE if is_dark_text else _ACCENT_CONTRAST)
    return replace(
        look,
        plain=_in(look.plain, theme.plain.family),
        stressed=replace(_in(look.stressed, theme.stressed.family), italic=theme.stressed.italic),
        text_color=text,
        outline_color=ground,
        color=accent if _distance(accent, text) >= _DISTINCT / 2 else look.color,
        font_paths=theme.font_paths,
    )


def _in(face: Face, family: str) -> Face:
    return replace(face, family=family)


def _legible(look: Preset, given: set[str]) -> Preset:
    """Colours that the user did not choose give way to those that they did."""
    colors = {
        key: getattr(look, key) for key in ("text_color", "color", "spoken_color", "outline_color")
    }
    if "outline_color" not in given and "text_color" in given:
        away = WHITE if luminance(look.text_color) < 0.18 else BLACK
        if contrast(look.text_color, look.outline_color) < 3:
            colors["outline_color"] = away
    ground = colors["outline_color"]
    for key in {"text_color", "color"} - given:
        colors[key] = _with_contrast(colors[key], ground)
    if "spoken_color" not in given:
        # A pill is behind the text, and other colours are the text's own.
        behind = colors["text_color"] if look.effect == "pill" else ground
        tried = [_with_contrast(color, behind) for color in (look.spoken_color, *_SPOKEN_COLORS)]
        others = colors["text_color"], colors["color"]
        colors["spoken_color"] = max(
            tried, key=lambda c: min(_DISTINCT, *(_distance(c, other) for other in others))
        )
    return replace(look, **colors)


def _distance(one: str, other: str) -> float:
    return dist(parse_color(one), parse_color(other))


def _with_contrast(color: str, ground: str, least: float = READABLE) -> str:
    """`color`, with as little black or white added as lets it be read on `ground`."""
    away = max(WHITE, BLACK, key=lambda end: contrast(end, ground))
    tints = (mix(color, away, step / 20) for step in range(21))
    return next(tint for tint in tints if contrast(tint, ground) >= least)


def _color(value: object) -> str:
    return "#" + bytes(parse_color(str(value))).hex()


def _font(value: object) -> str:
    if not (name := str(value).strip()) or not name.isprintable():
        cure = "Give a family's name, or a .ttf or .otf file."
        raise UsageError(f"{spell('font')} cannot be {name!r}. {cure}", option="font")
    return name


def _font_size(value: object) -> float:
    if not isinstance(value, Real) or not _SMALLEST <= float(value) <= _LARGEST:
        raise UsageError(
            f"{spell('font_size')} must be from {_SMALLEST} to {_LARGEST} pixels, not {value!r}. "
            "It is scaled from a frame whose short side is 1080.",
            option="font_size",
        )
    return float(value)


def _position(value: object) -> float:
    spelt = str(value).strip().lower().replace("center", "middle").replace("centre", "middle")
    with suppress(ValueError):
        share = POSITIONS[spelt] if spelt in POSITIONS else float(spelt.removesuffix("%"))
        if 0 <= (share := share / 100 if spelt.endswith("%") else share) <= 1:
            return share
    raise UsageError(
        f'there is no position "{value}". Give {", ".join(POSITIONS)}, or a height from 0 (the '
        "top) to 1.",
        option="position",
    )


def _words(value: object) -> int:
    if (count := whole_number("words", value, least=1)) > _MOST_WORDS:
        raise UsageError(
            f"a screen holds at most {_MOST_WORDS} words, not {count}.", option="words"
        )
    return count


def _capitals(value: object) -> bool:
    if value not in (True, False):
        raise UsageError(
            f"{spell('capitals')} must be true or false, not {value!r}.", option="capitals"
        )
    return bool(value)


SETTINGS: dict[str, Callable[[Any], Any]] = {
    "preset": lambda name: preset_named(name).name,
    "font": _font,
    "font_size": _font_size,
    "color": _color,
    "text_color": _color,
    "spoken_color": _color,
    "outline_color": _color,
    "position": _position,
    "words": _words,
    "capitals": _capitals,
}
"""What a flag or a theme file's [captions] can set, and how each value is checked."""
