"""The fonts of captions: measured as libass will shape them, and cut down to go inside a script.

libass cannot set a variable font's weight, and sizes each font by metrics of the font's own. So
it is given a static copy of each, with just the letters needed and the same line height.
"""

import io
import re
import string
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from phraselight.errors import InputError, spell
from phraselight.text.scripts import CLUSTER
from phraselight.themes.fonts import FONT_SUFFIXES, FontBook, font_book
from phraselight.themes.presets import Preset
from phraselight.themes.theme import Face

_OUTLINES = {"glyf", "CFF ", "CFF2"}
"""libass draws no pictures, which is what most emoji fonts hold."""
_ALWAYS_KEPT = string.ascii_letters + string.digits + string.punctuation + " \xa0"
"""Kept in the main fonts, so that a word can be corrected in the script."""


class Font:
    """One style of one family. Lengths are in ems."""

    def __init__(self, book: FontBook, family: str, face: Face, number: int) -> None:
        self._file = book.file(family, face)
        self._source = hb.Face(hb.Blob.from_file_path(self._file.path), self._file.number)
        wanted = {"wght": face.weight, "opsz": face.optical}
        self._axes = {
            axis.tag: min(max(wanted[axis.tag], axis.min_value), axis.max_value)
            for axis in self._source.axis_infos
            if axis.tag in wanted
        }
        self._shaper = hb.Font(self._source)
        self._shaper.set_variations(self._axes)
        # A name goes into tags and between commas, and may have 31 characters.
        plain = " ".join(re.findall("[A-Za-z0-9]+", family))[:18].strip()
        self.name = f"{plain} Caption {number}".strip()
        self.has_outlines = not _OUTLINES.isdisjoint(self._source.table_tags)
        self.texts: set[str] = set()
        """All that has been measured, and so must be in the subset."""
        is_fallback = family != face.family
        style = self._shaper.get_style_value
        # A slant made up by the renderer suits few scripts, and a thin fallback is lost on video.
        self.slants = face.italic and (not is_fallback or bool(style(hb.StyleTag.ITALIC)))
        self._is_thin = is_fallback and style(hb.StyleTag.WEIGHT) < 500

    @property
    def cap_height(self) -> float:
        height = self._shaper.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
        return float(height / self._source.upem)

    def width(self, text: str) -> float:
        self.texts.add(text)
        glyphs = _shape(self._shaper, text).glyph_positions
        return float(sum(glyph.x_advance for glyph in glyphs) / self._source.upem)

    def subset(self, ascent: float, descent: float) -> bytes:
        plan = hb.SubsetInput()
        plan.unicode_set.update(self._code_points())
        plan.flags = hb.SubsetFlags.NO_HINTING
        plan.pin_all_axes_to_default(self._source)
        for tag, value in self._axes.items():
            plan.pin_axis_location(self._source, tag, value)
        try:
            cut = io.BytesIO(hb.subset(self._source, plan).blob.data)
            font = TTFont(cut, recalcBBoxes=False, recalcTimestamp=False)
            self._rename(
                font, round(ascent * self._source.upem), round(descent * self._source.upem)
            )
            font.save(saved := io.BytesIO())
        except Exception as error:  # fontTools lets any error out of a damaged table.
            raise InputError(
                f"the font {Path(self._file.path).name} is damaged, or of a kind that captions "
                f"cannot use. Choose another with {spell('font')}.",
                option="font",
            ) from error
        return saved.getvalue()

    def _code_points(self) -> set[int]:
        """Those of the texts, and every other that the shaper looks up while it shapes them.

        It splits vowels of Thai, Khmer and Indic scripts in two, and joins accents to letters.
        """
        needed = set(map(ord, "".join(self.texts)))
        # A face of its own, as a face remembers what earlier shaping looked up.
        whole = hb.Font(hb.Face(self._source.blob, self._file.number))

        def look_up(_font: object, code_point: int, _data: object) -> int:
            needed.add(code_point)
            return whole.get_nominal_glyph(code_point) or 0

        tracer, functions = hb.Font(whole), hb.FontFuncs()
        functions.set_nominal_glyph_func(look_up)
        tracer.funcs = functions
        # The renderer shapes each script of a mixed word apart, so each cluster is tried alone too.
        for text in self.texts.union(*map(CLUSTER.findall, self.texts)):
            if not text.isascii():
                _shape(tracer, text)
        return needed

    def _rename(self, font: TTFont, ascent: int, descent: int) -> None:
        names, hhea, os2 = font["name"], font["hhea"], font["OS/2"]
        names.names = [record for record in names.names if record.nameID == 0]
        for number, text in {1: self.name, 2: "Regular", 4: self.name, 6: self.name}.items():
            names.setName(text.replace(" ", "") if number == 6 else text, number, 3, 1, 0x409)
        hhea.ascent = os2.sTypoAscender = os2.usWinAscent = ascent
        hhea.descent = os2.sTypoDescender = -descent
        os2.usWinDescent, hhea.lineGap, os2.sTypoLineGap = descent, 0, 0
        # The style asks for bold, and libass thickens any font that does not say it is.
        is_bold = not self._is_thin
        os2.usWeightClass = 700 if is_bold else 400
        os2.fsSelection = os2.fsSelection & 1 | is_bold << 5
        font["head"].macStyle = font["head"].macStyle & 2 | is_bold


def _shape(font: hb.Font, text: str) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return buffer


class Piece(NamedTuple):
    """Text in one font, and its width in ems. With no font, the player has to find one."""

    text: str
    font: Font | None
    width: float


class Lettering:
    """The two faces of a look, and the fonts that stand in for letters which they lack."""

    def __init__(self, look: Preset, language: str = "en") -> None:
        names = dict.fromkeys(face.family for face in (look.plain, look.stressed))
        files = [Path(name) for name in names if name.lower().endswith(FONT_SUFFIXES)]
        self._book = font_book([*files, *look.font_paths])
        self._faces = [
            replace(face, family=self._book.family(face.family))
            for face in (look.plain, look.stressed)
        ]
        self._leading, self._language = look.leading, language
        self._fonts: dict[tuple[str, Face], Font] = {}
        self._families: dict[tuple[str, Face], str | None] = {}
        self._pieces: dict[tuple[str, bool], list[Piece]] = {}
        self.missing: dict[str, None] = {}
        """The characters that no font has."""
        self.plain, stressed = (self._font(face.family, face) for face in self._faces)
        for font in (self.plain, stressed):
            font.texts.add(_ALWAYS_KEPT)
        # Capitals sit in the middle of the line. Small letters also need room below it.
        height = min(self.plain.cap_height, 0.9) - (0 if look.capitals else 0.08)
        self.ascent = (look.leading + height) / 2

    def pieces(self, text: str, stressed: bool) -> list[Piece]:
        if (text, stressed) not in self._pieces:
            self._pieces[text, stressed] = self._split_by_font(text, self._faces[stressed])
        return self._pieces[text, stressed]

    def width(self, text: str, stressed: bool) -> float:
        return sum(piece.width for piece in self.pieces(text, stressed))

    def files(self) -> dict[str, bytes]:
        """By their names, fonts for all the text that has been measured."""
        return {
            font.name: font.subset(self.ascent, self._leading - self.ascent)
            for font in self._fonts.values()
            if font.texts
        }

    def _split_by_font(self, text: str, face: Face) -> list[Piece]:
        clusters = CLUSTER.findall(text)
        families = [self._family(cluster, face) for cluster in clusters]
        # A word that changed font for one accented letter would look broken.
        for family in dict.fromkeys(families):
            if family and family != face.family and self._book.covers(family, face, text):
                families = [family] * len(clusters)
                break
        pieces = []
        for family, group in groupby(
            zip(families, clusters, strict=True), key=lambda pair: pair[0]
        ):
            own = [cluster for _, cluster in group]
            font, part = self._font(family, face) if family else None, "".join(own)
            pieces.append(Piece(part, font, font.width(part) if font else self._leading * len(own)))
        return pieces

    def _family(self, cluster: str, face: Face) -> str | None:
        if (cluster, face) not in self._families:
            family = self._book.family_for(face, cluster, self._language)
            if not family or not self._font(family, face).has_outlines:
                family, self.missing[cluster] = None, None
            self._families[cluster, face] = family
        return self._families[cluster, face]

    def _font(self, family: str, face: Face) -> Font:
        if (family, face) not in self._fonts:
            self._fonts[family, face] = Font(self._book, family, face, len(self._fonts) + 1)
        return self._fonts[family, face]
