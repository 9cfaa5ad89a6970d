"""A user's own theme: a TOML file that changes a built-in theme, for cards and captions."""

import io
import os
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from phraselight.errors import InputError, UsageError, spelling, warn
from phraselight.files.decoding import decode, read_bytes
from phraselight.files.images import open_picture
from phraselight.text.colors import contrast, parse_color
from phraselight.themes.caption_look import SETTINGS, checked
from phraselight.themes.fonts import FONT_SUFFIXES
from phraselight.themes.theme import ALL, THEMES, Face, Logo, Theme

FORMAT = 1
LARGEST_THEME = 1 << 20
LARGEST_SVG = 5 << 20

_COLORS = ("background", "text", "accent")
_KEYS = ("base", *_COLORS, "font", "accent_font", "font_dir", "logo")
_LOGO_PIXELS = (1600, 400)
_LARGE_TYPE_CONTRAST = 3


def load_theme(theme: str | os.PathLike[str]) -> Theme:
    """A built-in theme by its name, or a theme file by its path."""
    if isinstance(theme, str) and theme.lower() in THEMES:
        return THEMES[theme.lower()]
    path = Path(theme)
    if not path.suffix and not path.is_file():
        raise UsageError(
            f'there is no theme "{theme}". Give {", ".join(THEMES)}, {ALL}, or a theme file.',
            option="theme",
        )
    return _read(path)


def with_fonts(theme: Theme, plain: str, stressed: str) -> Theme:
    """`theme` in other typefaces, which keep their own letter spacing."""
    return replace(
        theme,
        plain=_in_family(theme.plain, plain),
        stressed=_in_family(theme.stressed, stressed),
        byline=replace(theme.byline, family=plain),
    )


def _in_family(face: Face, family: str) -> Face:
    return replace(face, family=family, tracking=0.0)


def _read(path: Path) -> Theme:
    fields, captions = _fields(path)
    base = fields.get("base", "").lower()
    if base not in THEMES:
        problem = f'there is no base "{base}"' if base else "base is missing"
        raise InputError(f"{path}: {problem}. Set base to one of: {', '.join(THEMES)}.")
    changes: dict[str, Any] = {k: _color(path, k, fields[k]) for k in _COLORS if k in fields}
    if "logo" in fields:
        changes["logo"] = _logo(_beside(path, fields["logo"]))
    if "font_dir" in fields:
        changes["font_paths"] = (_beside(path, fields["font_dir"]),)
    theme = replace(THEMES[base], **changes, captions=_captions(path, captions))
    fonts = {key: _font(path, fields[key]) for key in ("font", "accent_font") if key in fields}
    if "font" in fonts:
        theme = with_fonts(theme, fonts["font"], fonts.get("accent_font", fonts["font"]))
    elif fonts:
        theme = replace(theme, stressed=_in_family(theme.stressed, fonts["accent_font"]))
    _warn_if_faint(path, theme)
    return theme


def _fields(path: Path) -> tuple[dict[str, str], object]:
    """The settings at the top of the file, and its [captions] table."""
    text = decode(read_bytes(path, limit=LARGEST_THEME), name=str(path)).text
    try:
        fields = tomllib.loads(re.sub(r"\r\n?", "\n", text).replace("\u00a0", " "))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. "
            'Write a setting a line, in straight quotes: accent = "#ff5500"'
        ) from error
    version = fields.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: format cannot be {version!r}. Write format = {FORMAT}")
    if version > FORMAT:
        raise InputError(
            f"{path} has format {version}, newer than the {FORMAT} that this release reads. "
            "Upgrade Phraselight."
        )
    captions = fields.pop("captions", {})
    for key, value in fields.items():
        if key not in _KEYS:
            raise InputError(f'{path}: there is no setting "{key}". Use: {", ".join(_KEYS)}.')
        if not isinstance(value, str) or not value.strip():
            raise InputError(f"{path}: {key} needs a value in quotes. Give one, or drop the line.")
        if re.search(r"[\x00-\x1f]", value.strip()):
            raise InputError(f"{path}: {key} holds a control character. In a path, write / for \\.")
    return {key: value.strip() for key, value in fields.items()}, captions


def _captions(path: Path, table: object) -> tuple[tuple[str, object], ...]:
    if not isinstance(table, dict):
        raise InputError(f"{path}: captions is a table. Write [captions], with its settings below.")
    for key in table.keys() - SETTINGS.keys():
        cure = "Move it above [captions]" if key in _KEYS else f"Use: {', '.join(SETTINGS)}"
        raise InputError(f'{path}: [captions] has no setting "{key}". {cure}.')
    try:
        with spelling(lambda key, _: key):
            settings = checked(table)
    except UsageError as error:
        raise InputError(f"{path}, under [captions]: {error}") from error
    if "font" in settings:
        settings["font"] = _font(path, settings["font"])
    return tuple(settings.items())


def _font(theme: Path, name: str) -> str:
    return str(_beside(theme, name)) if name.lower().endswith(FONT_SUFFIXES) else name


def _beside(theme: Path, name: str) -> Path:
    return theme.parent / name.replace("\\", "/")


def _color(path: Path, key: str, value: str) -> str:
    try:
        return "#" + bytes(parse_color(value, opaque=True)).hex()
    except ValueError as error:
        raise InputError(
            f'{path}: {key} cannot be "{value}". Give an opaque colour, such as "#ff5500".'
        ) from error


def _logo(path: Path) -> Logo:
    if path.suffix.lower() == ".svg":
        return Logo(read_bytes(path, limit=LARGEST_SVG), "svg", path)
    picture = open_picture(path, keep_alpha=True)
    picture.thumbnail(_LOGO_PIXELS)
    picture.save(saved := io.BytesIO(), "PNG")
    return Logo(saved.getvalue(), "png", path)


def _warn_if_faint(path: Path, theme: Theme) -> None:
    # Words on a mark or a picture take whichever colour can be read there.
    if theme.ornament == "landscape":
        return
    keys = {None: ("text", "accent"), "stroke": ("text",), "tile": ()}[theme.mark]
    for key in keys:
        if (ratio := contrast(getattr(theme, key), theme.background)) < _LARGE_TYPE_CONTRAST:
            warn(
                f"{path}: {key} has a contrast of only {ratio:.1f} to 1 with the background, and "
                "will be hard to read. Make one of them lighter or darker."
            )
