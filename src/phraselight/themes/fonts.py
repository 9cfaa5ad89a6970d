"""Which fonts there are, and which of them can draw a character.

A renderer draws a box, without a word, for a character that no font has. So each is looked up here.
The typst package only lists the fonts of a folder or of the system: nothing is typeset.
"""

import difflib
import shutil
import tempfile
import unicodedata
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from importlib.metadata import entry_points
from importlib.resources import files
from pathlib import Path
from typing import Any, NoReturn

import regex
import typst

from phraselight.errors import InputError, spell
from phraselight.files.decoding import read_bytes
from phraselight.themes.metrics import FontFile, bearings, characters
from phraselight.themes.theme import Face, Theme

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
LARGEST_FONT = 200 << 20

_FALLBACK = "Inter"
_EMOJI = ("Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", "Twemoji")
_PREFERRED = (
    *("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", "WenQuanYi Micro Hei"),
    *("Hiragino Sans", "Yu Gothic", "Apple SD Gothic Neo", "Malgun Gothic"),
    *("Noto Sans", "Geeza Pro", "Segoe UI", "DejaVu Sans"),
)
# Chinese, Japanese and Korean share characters, and draw them differently.
_BY_LANGUAGE = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic"),
    "ko": ("Noto Sans CJK KR", "Noto Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
}
# These claim every character, and draw a box or nothing for each.
_PLACEHOLDER_FONTS = regex.compile(r"(?i)last ?resort|adobe (blank|notdef)")
_IGNORED = regex.compile(r"\p{Default_Ignorable_Code_Point}")


class FontBook:
    """The font packages, the user's own fonts and, only where those fall short, the system's."""

    def __init__(self, paths: tuple[Path, ...]) -> None:
        self.paths = tuple(path.absolute() for path in paths)
        self._folders: list[Any] = []
        self._file_families: dict[str, str] = {}
        for path in paths:
            is_file = path.suffix.lower() in FONT_SUFFIXES and not path.is_dir()
            self._folders.append(self._copy_to_folder(path) if is_file else _folder(path))
        self._folders += _packages()
        self._own = typst.Fonts(False, False, self._folders)
        self._own_faces = _by_family(self._own)

    def __reduce__(self) -> tuple[object, ...]:
        # Typst's list of fonts cannot be pickled, so another process makes it again.
        return font_book, (self.paths,)

    def for_typst(self, families: Iterable[str]) -> typst.Fonts:
        """The system's fonts are left out where they can be, so that they change nothing."""
        return self._own if self._own_faces.keys() >= set(families) else self._all

    def families(self) -> list[str]:
        """Every family that can be named: those of the packages, and then the system's."""
        return list(dict.fromkeys([*sorted(self._own_faces), *sorted(self._all_faces)]))

    def family(self, name: str) -> str:
        """The family that a name or a font file stands for."""
        if name in self._own_faces:
            return name
        if found := self._file_families.get(str(Path(name))):
            return found
        known = {family.casefold(): family for family in (*self._all_faces, *self._own_faces)}
        if name.casefold() in known:
            return known[name.casefold()]
        near = difflib.get_close_matches(name.casefold(), known, n=1)
        hint = f' Did you mean "{known[near[0]]}"?' if near else ""
        raise InputError(
            f'there is no font "{name}".{hint} '
            f"Give a .ttf or .otf file, or the font's folder with {spell('font_dir')}.",
            option="font",
        )

    def chain(self, face: Face, text: str, *, emoji: bool = False) -> tuple[str, ...]:
        """The families that between them draw `text`, in the order to try them."""
        chain = [] if emoji else [face.family]
        for cluster in regex.findall(r"\X", text):
            if not any(self.covers(family, face, cluster) for family in chain):
                chain.append(self._fallback(face, cluster, emoji) or _refuse(cluster))
        return tuple(chain)

    def family_for(self, face: Face, cluster: str, language: str) -> str | None:
        """The face's own family if it has this character, or else a fallback, if any."""
        if self.covers(face.family, face, cluster):
            return face.family
        return self._fallback(face, cluster, False, _BY_LANGUAGE.get(language, ()))

    def file(self, family: str, face: Face) -> FontFile:
        """The font of `family` that is nearest to the style of `face`."""
        nearest = min(
            self._own_faces.get(family) or self._all_faces[family],
            key=lambda font: (
                (font.style != "normal") != face.italic,
                abs(font.weight - face.weight),
            ),
        )
        return FontFile(str(nearest.path), nearest.index)

    def bearings(self, face: Face, text: str) -> tuple[float, float]:
        """The blank before the first letter's ink and after the last's. Italics may overhang."""
        file = self.file(face.family, face)
        return bearings(file, text[:1])[0], bearings(file, text[-1:])[1]

    @cached_property
    def _all(self) -> typst.Fonts:
        return typst.Fonts(True, False, self._folders)

    @cached_property
    def _all_faces(self) -> dict[str, list[typst.FontInfo]]:
        return _by_family(self._all)

    def _copy_to_folder(self, path: Path) -> str:
        """Typst takes only folders, and the one around a font file may be a whole home folder."""
        folder = tempfile.mkdtemp(prefix="phraselight-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        Path(folder, path.name).write_bytes(read_bytes(path, limit=LARGEST_FONT))
        families = typst.Fonts(False, False, [folder]).families()
        if not families:
            raise InputError(f"{path} is not a font, or is damaged. Give a .ttf or .otf file.")
        self._file_families[str(path)] = families[0]
        return folder

    def covers(self, family: str, face: Face, cluster: str) -> bool:
        known = characters(self.file(family, face))
        return all(ord(c) in known or c.isspace() or _IGNORED.match(c) for c in cluster)

    def _fallback(
        self, face: Face, cluster: str, emoji: bool, local: tuple[str, ...] = ()
    ) -> str | None:
        if not emoji and self.covers(_FALLBACK, face, cluster):
            return _FALLBACK
        script = unicodedata.name(cluster[0], "?").split()[0].title()
        first = (*(_EMOJI if emoji else local), f"Noto Sans {script}", *_PREFERRED)
        rest = sorted(self._all_faces, key=lambda f: (script not in f, f not in self._own_faces, f))
        for family in (*first, *rest):
            usable = family in self._all_faces and not _PLACEHOLDER_FONTS.search(family)
            if usable and self.covers(family, face, cluster):
                return family
        return None


def _refuse(cluster: str) -> NoReturn:
    names = ", ".join(f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in cluster[:4])
    raise InputError(
        f'no font has the character "{cluster[:4]}" ({names}). '
        f"Remove it, or install a font that has it, or give its folder with {spell('font_dir')}.",
        option="font_dir",
    )


def find_fonts(
    themes: Sequence[Theme], font_dir: Path | None = None
) -> tuple[FontBook, list[Theme]]:
    """The fonts that `themes` need, and the themes with a family in place of each name or file."""
    names = dict.fromkeys(face.family for t in themes for face in (t.plain, t.stressed))
    paths = [Path(name) for name in names if name.lower().endswith(FONT_SUFFIXES)]
    paths += [font_dir] if font_dir else []
    book = font_book([*paths, *(path for theme in themes for path in theme.font_paths)])

    def found(face: Face) -> Face:
        return replace(face, family=book.family(face.family))

    return book, [
        replace(t, plain=found(t.plain), stressed=found(t.stressed), byline=found(t.byline))
        for t in themes
    ]


def font_book(paths: Iterable[Path]) -> FontBook:
    """The fonts, with those in `paths`. They are read again when one of the paths has changed."""
    paths = tuple(paths)
    stamps = tuple((p.resolve(), p.stat().st_mtime_ns) for p in paths if p.exists())
    return _book(paths, stamps)


@lru_cache(maxsize=8)
def _book(paths: tuple[Path, ...], _stamps: object) -> FontBook:
    return FontBook(paths)


def _folder(path: Path) -> str:
    if not path.is_dir():
        raise InputError(f"there is no folder {path}. Name a folder of .ttf or .otf fonts.")
    return str(path.resolve())


@cache
def _packages() -> list[str]:
    return sorted(str(files(point.load())) for point in entry_points(group="fontpkg.family"))


def _by_family(fonts: typst.Fonts) -> dict[str, list[typst.FontInfo]]:
    families: dict[str, list[typst.FontInfo]] = {}
    for font in fonts.fonts():
        families.setdefault(font.family, []).append(font)
    return families
