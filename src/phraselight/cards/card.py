"""Text in, card out."""

import base64
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from phraselight.cards.designer import Designer
from phraselight.cards.drawing.rendering import Page, format_named, parse_format, render
from phraselight.cards.options import CardOptions
from phraselight.emphasis.result import Emphasis
from phraselight.files.replacing import check_writable, forced, write_bytes
from phraselight.options import PathName, with_keywords
from phraselight.themes.fonts import FontBook

_NOTEBOOK_SIDE = 480


@dataclass(frozen=True, eq=False)
class Card:
    """A text set as a picture of `width` by `height` pixels. Make one with `card`."""

    emphasis: Emphasis
    width: int
    height: int
    _page: Page = field(repr=False)
    _book: FontBook = field(repr=False)

    def to(self, format: str) -> bytes:
        """The content of a "png", "jpg" (or "jpeg"), "webp", "svg" or "pdf" file."""
        return render(self._page, parse_format(format), self._book, self.emphasis.text)

    def save(self, path: PathName, *, force: bool = False) -> None:
        """Write a PNG, JPEG, WebP, SVG or PDF file, as the end of its name says."""
        target = Path(path)
        kind = format_named(target)
        with forced(force):
            check_writable(target, quick=True)
            write_bytes(target, self.to(kind))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        scale = min(1.0, _NOTEBOOK_SIDE / min(self.width, self.height))
        size = {"width": round(self.width * scale), "height": round(self.height * scale)}
        return {"image/png": base64.b64encode(self.to("png")).decode()}, {"image/png": size}


@with_keywords(CardOptions)
def card(text: str | Emphasis, **options: Any) -> Card:
    """Set `text` so that its emphasis shows.

    Words marked `**like this**` are stressed in place of the model's choice, and so are the
    stressed words of an `Emphasis`. `top`, `always` and `never` steer the choice as in `emphasize`,
    and `model` is an `Emphasizer`, or what one takes.

    `theme` is a built-in theme's name, a theme file, or "all" for a sheet of every theme; by
    default "poster", or "photo" if there is a `background`. `size` is "square", "story", "slide",
    "link", "a4", or a width and height in pixels. `subline` adds a date, a price or a handle, and
    `by` an attribution. `font` is a family's name or a font file, and `font_dir` a folder of more
    fonts. `language` is a code such as "de", in place of the one detected.
    """
    chosen = CardOptions(**options)
    design = Designer(chosen).design(text, chosen)
    page = design.page()
    return Card(design.emphasis, page.size.width, page.size.height, page, design.book)
