"""A card's options, checked once and then used for any number of texts."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from phraselight.cards.backdrops import cropped, landscape
from phraselight.cards.composing import compose
from phraselight.cards.engine import CardFormat, check_logo
from phraselight.cards.measuring import Ruler
from phraselight.cards.rendering import Page, Tile, render, sheet
from phraselight.cards.scene import Scene
from phraselight.cards.sizes import parse_size
from phraselight.cards.stress import is_blank, stress
from phraselight.emphasis.emphasizer import Emphasizer, bundled
from phraselight.emphasis.result import Emphasis
from phraselight.errors import InputError, UsageError
from phraselight.themes.fonts import find_fonts
from phraselight.themes.theme import ALL, DEFAULT, THEMES, Theme
from phraselight.themes.theme_file import load_theme, with_fonts

PathName = str | os.PathLike[str]

LONGEST_BYLINE = 200


@dataclass(frozen=True)
class Design:
    """A text laid out, in each of the themes asked for, and ready to be drawn."""

    emphasis: Emphasis
    scenes: tuple[Scene, ...]
    background: Path | None = None


class Designer:
    """With `own_photos`, each card gets its background later, in its `Design`."""

    def __init__(
        self,
        *,
        theme: PathName | None = None,
        size: str | tuple[int, int] = "square",
        background: PathName | None = None,
        own_photos: bool = False,
        font: PathName | None = None,
        font_dir: PathName | None = None,
        model: Sequence[str] | None = None,
    ) -> None:
        self.size = parse_size(size)
        self._on_photo = own_photos or background is not None
        if theme is None:
            theme = "photo" if self._on_photo else DEFAULT
        every = isinstance(theme, str) and theme.lower() == ALL
        themes = list(THEMES.values()) if every else [load_theme(theme)]
        if font is not None:
            themes = [with_fonts(theme, os.fspath(font), os.fspath(font)) for theme in themes]
        check_logo(themes[0].logo)
        self.book, self._themes = find_fonts(themes, None if font_dir is None else Path(font_dir))
        self._ruler = Ruler(self.book)
        self._photo = None if background is None else cropped(Path(background), self.size)
        self._emphasizer = Emphasizer(model) if model else None

    def design(self, text: str | Emphasis, by: str | None = None) -> Design:
        by = _checked_byline(by)
        emphasis = stress(text, self._emphasize)
        scenes = []
        for theme in self._themes:
            on_photo = self._on_photo or theme.ornament == "landscape"
            scenes.append(compose(emphasis, by, theme, self.size, self._ruler, on_photo=on_photo))
        return Design(emphasis, tuple(scenes))

    def page(self, design: Design) -> Page:
        photo = cropped(design.background, self.size) if design.background else self._photo
        tiles = [
            Tile(scene, photo or self._landscape(theme, scene))
            for scene, theme in zip(design.scenes, self._themes, strict=True)
        ]
        if len(tiles) == 1:
            return Page(self.size, tuple(tiles))
        return sheet(tiles, [theme.name for theme in self._themes])

    def draw(self, design: Design, kind: CardFormat) -> bytes:
        return render(self.page(design), kind, self.book, design.emphasis.text)

    def _emphasize(self, text: str) -> Emphasis:
        return (self._emphasizer or bundled()).emphasize(text)

    def _landscape(self, theme: Theme, scene: Scene) -> Image.Image | None:
        """What is behind a card that was laid out for a photo, and has none."""
        if theme.ornament != "landscape":
            if not self._on_photo:
                return None
            theme = THEMES["photo"]
        return landscape(self.size, theme.background, theme.accent, scene.shade)


def _checked_byline(by: str | None) -> str:
    if not isinstance(by, str | None):
        raise UsageError(f"by must be a str, not {type(by).__name__}.")
    if by and len(by) > LONGEST_BYLINE:
        raise InputError(
            f"the attribution has {len(by):,} characters, over the limit of {LONGEST_BYLINE}. "
            "Shorten it."
        )
    return "" if not by or is_blank(by) else by
