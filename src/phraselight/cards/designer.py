"""From a text and its options to a layout that is ready to be drawn."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from phraselight.cards.drawing.backgrounds import cropped, landscape
from phraselight.cards.drawing.rendering import CardFormat, Page, Tile, render, sheet
from phraselight.cards.drawing.scene import Scene
from phraselight.cards.layout.composing import CardText, compose
from phraselight.cards.layout.measuring import ruler_for
from phraselight.cards.options import CardOptions
from phraselight.cards.sizes import parse_size
from phraselight.cards.stress import checked_text, is_blank, stress
from phraselight.documents.options import Options, WordOptions
from phraselight.emphasis.result import Emphasis
from phraselight.errors import InputError, UsageError, spell
from phraselight.options import PathName
from phraselight.text.language import detect_language, language_tag
from phraselight.themes.fonts import FontBook, find_fonts
from phraselight.themes.theme import ALL, DEFAULT, THEMES, Theme
from phraselight.themes.theme_file import load_theme, with_fonts

LONGEST_SMALL_TEXT = 200

_Loaded = tuple[FontBook, list[Theme]]


@dataclass(frozen=True)
class Design:
    """A text laid out in each of its themes. It holds no picture, so a batch can keep thousands."""

    emphasis: Emphasis
    scenes: tuple[Scene, ...]
    themes: tuple[Theme, ...]
    book: FontBook
    on_photo: bool
    background: Path | None

    def page(self) -> Page:
        size = self.scenes[0].size
        photo = cropped(self.background, size) if self.background else None
        tiles = [
            Tile(scene, photo or self._landscape(theme, scene))
            for scene, theme in zip(self.scenes, self.themes, strict=True)
        ]
        if len(tiles) == 1:
            return Page(size, tuple(tiles))
        return sheet(tiles, [theme.name for theme in self.themes])

    def draw(self, kind: CardFormat) -> bytes:
        return render(self.page(), kind, self.book, self.emphasis.text)

    def sources(self) -> list[Path]:
        """The user's pictures that the card is made from."""
        logos = [theme.logo.path for theme in self.themes if theme.logo]
        return [self.background, *logos] if self.background else logos

    def _landscape(self, theme: Theme, scene: Scene) -> Image.Image | None:
        """What is behind a card that was laid out for a photo, and has none."""
        if theme.ornament != "landscape":
            if not self.on_photo:
                return None
            theme = THEMES["photo"]
        return landscape(scene.size, theme.background, theme.accent, scene.shade)


class Designer:
    """Lays out any number of texts, and reads each theme and its fonts only once.

    `words` says how the words of all are chosen. With `photos_follow`, every card is laid out for
    a background that it will be given later.
    """

    def __init__(self, words: WordOptions | None = None, *, photos_follow: bool = False) -> None:
        words = words or WordOptions()
        self._choosing = Options(
            top=words.top, always=words.always, never=words.never, model=words.model
        )
        self._photos_follow = photos_follow
        self._loaded: dict[tuple[PathName | None, ...], _Loaded] = {}

    def check(self, options: CardOptions) -> None:
        """Fail if `options` are wrong whatever the text."""
        size = parse_size(options.size)
        self._load(options)
        _small_texts(options)
        if options.language is not None:
            language_tag(options.language)
        if options.background is not None:
            cropped(Path(options.background), size)

    def design(self, text: str | Emphasis, options: CardOptions) -> Design:
        size = parse_size(options.size)
        book, themes = self._load(options)
        subline, by = _small_texts(options)
        plain = checked_text(text)
        given = options.language or (text.language if isinstance(text, Emphasis) else None)
        language = language_tag(given) if given else detect_language([plain])
        emphasis = stress(text, self._in_language(language))
        texts, ruler = CardText(emphasis, subline, by, language), ruler_for(book)
        on_photo = self._on_photo(options)
        scenes = tuple(
            compose(texts, theme, size, ruler, on_photo=on_photo or theme.ornament == "landscape")
            for theme in themes
        )
        background = None if options.background is None else Path(options.background)
        return Design(emphasis, scenes, tuple(themes), book, on_photo, background)

    def _in_language(self, language: str) -> Options:
        # A copy of the options would load its model again.
        model = self._choosing.emphasizer if self._choosing.model else None
        return replace(self._choosing, language=language, model=model)

    def _on_photo(self, options: CardOptions) -> bool:
        return self._photos_follow or options.background is not None

    def _load(self, options: CardOptions) -> _Loaded:
        theme = options.theme
        if theme is None:
            theme = "photo" if self._on_photo(options) else DEFAULT
        key = theme, options.font, options.font_dir
        if key not in self._loaded:
            self._loaded[key] = _load_themes(*key)
        return self._loaded[key]


def _load_themes(name: PathName, font: PathName | None, font_dir: PathName | None) -> _Loaded:
    every = isinstance(name, str) and name.lower() == ALL
    themes = list(THEMES.values()) if every else [load_theme(name)]
    if logo := themes[0].logo:
        from phraselight.cards.drawing.logos import drawn_only

        themes = [replace(themes[0], logo=drawn_only(logo))]
    if font is not None:
        themes = [with_fonts(theme, os.fspath(font), os.fspath(font)) for theme in themes]
    return find_fonts(themes, None if font_dir is None else Path(font_dir))


def _small_texts(options: CardOptions) -> tuple[str, str]:
    subline = _small_text(options.subline, "subline", "subline")
    return subline, _small_text(options.by, "by", "attribution")


def _small_text(text: str | None, keyword: str, name: str) -> str:
    if not isinstance(text, str | None):
        raise UsageError(f"{spell(keyword)} must be a str, not {type(text).__name__}.")
    if text and len(text) > LONGEST_SMALL_TEXT:
        raise InputError(
            f"the {name} has {len(text):,} characters, over the limit of {LONGEST_SMALL_TEXT}. "
            "Shorten it.",
            option=keyword,
        )
    return "" if not text or is_blank(text) else text
