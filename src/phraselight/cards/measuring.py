"""How much room each piece of a text takes. Lengths are in ems of the piece's own type."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import regex

from phraselight.cards import engine
from phraselight.cards.pieces import Piece
from phraselight.themes.fonts import FontBook
from phraselight.themes.theme import Face

_MARKS = regex.compile(r"[\p{Mn}\p{Me}]+")
# Fonts often draw the dots of these letters as marks.
_DOTTED = regex.compile(r"\p{Arabic}")
_MARK_HEIGHT = 0.25
_EMOJI_INK = (0.95, 0.27)
_MOST_REMEMBERED = 20_000

_Key = tuple[str, Face, bool]


@dataclass(frozen=True)
class Measured:
    face: Face
    fonts: tuple[str, ...]
    width: float
    rise: float
    fall: float
    before: float
    """The blank before its ink."""
    after: float


def describe(face: Face, fonts: Sequence[str]) -> dict[str, Any]:
    """A style, as the templates take it."""
    return {
        "fonts": list(fonts),
        "weight": face.weight,
        "italic": face.italic,
        "tracking": face.tracking,
        "optical": face.optical,
    }


class Ruler:
    """Measures with Typst itself, and remembers, since a batch repeats most of its words."""

    def __init__(self, book: FontBook) -> None:
        self._book = book
        self._known: dict[_Key, Measured] = {}

    def measure(self, pieces: Sequence[Piece], faces: Sequence[Face]) -> list[Measured]:
        return self._measure([(p.shown, f, p.emoji) for p, f in zip(pieces, faces, strict=True)])

    def space(self, face: Face) -> Measured:
        # Typst drops an ordinary space that stands alone.
        with_space, without = self._measure([("1 1", face, False), ("1", face, False)])
        return replace(with_space, width=with_space.width - 2 * without.width)

    def _measure(self, keys: list[_Key]) -> list[Measured]:
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        if new := [key for key in dict.fromkeys(keys) if key not in self._known]:
            styles = [self._style(*key) for key in new]
            runs = [{"text": k[0], **describe(*s)} for k, s in zip(new, styles, strict=True)]
            fonts = self._book.for_typst(family for _, chain in styles for family in chain)
            for key, style, size in zip(new, styles, engine.measure(runs, fonts), strict=True):
                self._known[key] = self._completed(key, *style, *size)
        return [self._known[key] for key in keys]

    def _style(self, text: str, face: Face, emoji: bool) -> tuple[Face, tuple[str, ...]]:
        chain = self._book.chain(face, text, emoji=emoji)
        # Letter spacing that suits one font would pull another's joined letters apart.
        return face if chain == (face.family,) else replace(face, tracking=0.0), chain

    def _completed(
        self, key: _Key, face: Face, fonts: tuple[str, ...], width: float, rise: float, fall: float
    ) -> Measured:
        """Typst's bounds leave out bitmaps, and take no notice of marks stacked on one another."""
        text, _, emoji = key
        if emoji:
            rise, fall = max(rise, _EMOJI_INK[0]), max(fall, _EMOJI_INK[1])
        elif stacked := max(map(len, _MARKS.findall(text)), default=0):
            rise, fall = (ink + _MARK_HEIGHT * (stacked - 0.5) for ink in (rise, fall))
        if _DOTTED.search(text):
            rise, fall = rise + _MARK_HEIGHT / 2, fall + _MARK_HEIGHT / 2
        bearings = self._book.bearings(face, text) if fonts == (face.family,) else (0.0, 0.0)
        return Measured(face, fonts, width, rise, fall, *bearings)
