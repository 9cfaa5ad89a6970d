"""A sheet of posts: the text of each row, and the options that its other columns set."""

import logging
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from phraselight.cards.options import CardOptions
from phraselight.cards.sizes import SIZES
from phraselight.cards.stress import is_blank
from phraselight.documents.options import InputOptions
from phraselight.errors import InputError, spell, warn
from phraselight.files.tables import Table, names, read_table
from phraselight.themes.theme import ALL, THEMES

logger = logging.getLogger(__name__)

# In each, the earlier name wins when a sheet has several.
_NAMES = {
    "theme": "theme",
    "size": "size, card size",
    "background": "background, photo, image, picture, background photo, background image, "
    "photo file, image file",
    "subline": "subline, sub line, subtitle, subheading",
    "language": "language, lang",
    "file": "file name, filename, file, output, output file",
}
_TEXT_NAMES = ("post", "copy", "message", "slogan")
# A sheet that was not made for cards may have a theme of "Motivation", or a size of "XL".
_LIKELY: dict[str, Callable[[str], object]] = {
    "theme": lambda cell: cell.lower() in (*THEMES, ALL) or Path(cell).suffix.lower() == ".toml",
    "size": lambda cell: cell.lower() in SIZES or re.fullmatch(r"\d{3,} *[xX×] *\d{3,}", cell),
    "background": lambda cell: re.search(r"\.\w{3,4}$", cell) and "://" not in cell,
    "language": re.compile(r"(?i)[a-z]{2}([-_]\w+)*").fullmatch,
}


class Post(NamedTuple):
    """A row that has a text."""

    text: str
    options: CardOptions
    place: str = ""
    """Where it came from, for a message."""
    file: str = ""
    """The name that it asks for."""


def read_posts(
    source: Path, defaults: CardOptions, reading: InputOptions, *, by_column: str | None = None
) -> list[Post]:
    """`defaults` fill the blank cells, and paths start from the sheet's folder."""
    column = reading.column
    wanted = [name for name in (column, by_column) if name]
    table = read_table(
        source, encoding=reading.encoding, header=reading.header, sheet=reading.sheet, wanted=wanted
    )
    columns = _option_columns(table, taken=(column, by_column))
    texts = table.texts(column or _text_column(table, taken=(*columns.values(), by_column)))
    filled = [index for index, text in enumerate(texts) if not is_blank(text)]
    if not filled:
        raise InputError(f"{table.name} holds no text. Give it a text in each row.")
    cells = {"by": table.texts(by_column, option="by_column")} if by_column else {}
    for option, name in columns.items():
        found = table.texts(name)
        if _is_meant_for_cards(option, [found[index].strip() for index in filled]):
            cells[option] = found
        else:
            warn(
                f"{table.name}: the column {names.quoted(name)} is left out, since none of its "
                f"cells, such as {names.quoted(max(found, key=len))}, can be a card's {option}."
            )
    posts = []
    for index in filled:
        own = {key: cell[index].strip() for key, cell in cells.items() if not is_blank(cell[index])}
        file = own.pop("file", "")
        options = replace(defaults, **_with_paths(own, source.parent))
        posts.append(Post(texts[index], options, table.place(index), file))
    return posts


def _option_columns(table: Table, taken: tuple[str | None, ...]) -> dict[str, str]:
    """The column of each option that has one."""
    free = _other_columns(table, taken) if len(table.columns) > 1 else {}
    return {
        option: free[name]
        for option, spellings in _NAMES.items()
        for name in reversed(spellings.split(", "))
        if name in free
    }


def _text_column(table: Table, taken: tuple[str | None, ...]) -> str | None:
    """The column of texts, or None to leave the choice to the table."""
    free = _other_columns(table, taken)
    if len(table.columns) == 1 or any(names.rank(name) is not None for name in free):
        return None
    found = [column for name, column in free.items() if name in _TEXT_NAMES or len(free) == 1]
    if len(found) != 1:
        return None
    logger.info(
        "Reading the column %s. Choose another with %s.", names.quoted(found[0]), spell("column")
    )
    return found[0]


def _other_columns(table: Table, taken: tuple[str | None, ...]) -> dict[str, str]:
    """The columns that `taken` does not give by name or number, under their plain names."""
    return {names.plain(name): name for name in reversed(table.besides(taken).values())}


def _is_meant_for_cards(option: str, cells: list[str]) -> bool:
    """Wrong cells are their own rows' faults, unless they are most rows' and none is right."""
    given = [cell for cell in cells if cell]
    if option not in _LIKELY or len(given) <= max(1, len(cells) / 2):
        return True
    return any(map(_LIKELY[option], given))


def _with_paths(cells: dict[str, str], folder: Path) -> dict[str, Any]:
    paths = [key for key in ("background", "theme") if key in cells]
    return cells | {
        key: folder / cells[key].strip('"').replace("\\", "/")
        for key in paths
        if key == "background" or Path(cells[key]).suffix
    }
