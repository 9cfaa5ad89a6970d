"""The files of a folder of cards: each inside the folder, and no two alike."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from phraselight.cards.drawing.rendering import ENDINGS
from phraselight.errors import InputError, warn

_STEM_LENGTH = 48
_LONGEST_NAME = 200
_BARRED = re.compile(r'[<>:"|?*\x00-\x1f\x7f]+')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_OTHER_PICTURES = (".gif", ".bmp", ".tif", ".tiff", ".avif", ".heic")


class FileNames:
    """Hands out paths in `folder`. `sources` are files that no card may replace."""

    def __init__(self, folder: Path, ending: str, sources: Iterable[Path]) -> None:
        self._folder, self._ending = folder, ending
        self._sources = {_key(path) for path in set(sources)}
        self._taken: set[str] = set()
        self._repeats: dict[str, int] = {}

    def asked(self, name: str, place: str) -> Path:
        """The path for a name from the sheet, which may have subfolders and an ending."""
        path = self._folder / self._relative(name)
        if not path.resolve().is_relative_to(self._folder.resolve()):
            raise _outside(name)
        if _key(path) in self._sources:
            raise InputError(f"{path} is a picture that the cards are made from. Rename the card.")
        free = self._free(path)
        if free != path:
            warn(f'{place}: an earlier row has the file name "{name}", so this is {free.name}.')
        return free

    def numbered(self, number: str, text: str) -> Path:
        return self._free(self._folder / f"{number}-{file_stem(text)}{self._ending}")

    def _relative(self, name: str) -> PurePosixPath:
        given = PurePosixPath(name.replace("\\", "/"))
        if given.is_absolute() or ".." in given.parts or re.match(r"[A-Za-z]:/|~/", str(given)):
            raise _outside(name)
        parts = [_BARRED.sub("-", part).strip(" .") for part in given.parts]
        if not parts or not all(parts) or any(map(_DEVICE.match, parts)):
            raise InputError(f'a file cannot be called "{name}". Give another name.')
        if len(name.encode()) > _LONGEST_NAME:
            raise InputError(f"the file name is over {_LONGEST_NAME} bytes long. Shorten it.")
        path = PurePosixPath(*parts)
        if path.suffix.lower() in _OTHER_PICTURES:
            raise InputError(f'a card cannot be saved as "{name}". End it in .png, .jpg or .webp.')
        return path if path.suffix.lower() in ENDINGS else path.with_name(path.name + self._ending)

    def _free(self, path: Path) -> Path:
        free, key = path, _key(path)
        while _key(free) in self._taken or _key(free) in self._sources:
            self._repeats[key] = self._repeats.get(key, 1) + 1
            free = path.with_stem(f"{path.stem}-{self._repeats[key]}")
        self._taken.add(_key(free))
        return free


def file_stem(text: str) -> str:
    """The first words of `text`, in characters that every file system and web server takes."""
    plain = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))
    if len(stem) > _STEM_LENGTH:
        stem = stem[: _STEM_LENGTH + 1].rpartition("-")[0] or stem[:_STEM_LENGTH]
    return stem or "card"


def _key(path: Path) -> str:
    """Windows and macOS take names that differ only in letter case for one."""
    return unicodedata.normalize("NFC", str(path.resolve())).casefold()


def _outside(name: str) -> InputError:
    return InputError(f'the file name "{name}" leads out of the output folder. Give a plain name.')
