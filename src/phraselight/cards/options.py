"""The options of a card, for `card` and the command line alike."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from phraselight.cards.sizes import SIZES
from phraselight.documents.options import WordOptions
from phraselight.options import Option, PathName
from phraselight.themes.theme import ALL, THEMES


@dataclass(frozen=True, kw_only=True)
class CardOptions(WordOptions):
    theme: Annotated[
        PathName | None,
        Option(f"{', '.join(THEMES)}, a theme file, or {ALL} for a sheet.", kind=str),
    ] = None
    size: Annotated[
        str | tuple[int, int],
        Option(f"{', '.join(SIZES)}, or WxH in pixels. The default is square.", kind=str),
    ] = "square"
    by: Annotated[str | None, Option("An attribution.")] = None
    subline: Annotated[
        str | None, Option("A smaller line below the text: a date, a price or a handle.")
    ] = None
    background: Annotated[PathName | None, Option("A photo to put behind the text.", kind=Path)] = (
        None
    )
    font: Annotated[PathName | None, Option("A font's family name, or its file.", kind=str)] = None
    font_dir: Annotated[PathName | None, Option("A folder of more fonts.", kind=Path)] = None
