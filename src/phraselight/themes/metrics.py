"""What a font file says of its characters. Lengths are in ems."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont


class FontFile(NamedTuple):
    path: str
    number: int
    """Which font of a collection."""


@cache
def characters(file: FontFile) -> frozenset[int]:
    try:
        with TTFont(file.path, fontNumber=file.number, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except Exception:  # fontTools lets any error out of a damaged table.
        return frozenset()


@lru_cache(maxsize=16)
def _outlines(file: FontFile) -> tuple[Any, dict[int, str], int]:
    font = TTFont(file.path, fontNumber=file.number)
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm


@lru_cache(maxsize=4096)
def bearings(file: FontFile, character: str) -> tuple[float, float]:
    """The blank before a character's ink, and after it."""
    try:
        glyphs, names, em = _outlines(file)
        glyph, pen = glyphs[names[ord(character)]], BoundsPen(glyphs)
        glyph.draw(pen)
        left, _, right, _ = pen.bounds
    except Exception:  # No outline, or none that fontTools can read: take the letter as it comes.
        return 0.0, 0.0
    return left / em, (glyph.width - right) / em
