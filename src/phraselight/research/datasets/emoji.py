"""Emoji names in Unicode's groups, each with its picture: real pictures with true labels."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

from phraselight.errors import InputError
from phraselight.files.atomic import writing
from phraselight.files.decoding import read_text
from phraselight.runtime.cache import cache_folder
from phraselight.runtime.revision import revision

FOLDER = "emoji"

_SYSTEM = {
    "emoji-test.txt": "/usr/share/unicode/emoji",
    "NotoColorEmoji.ttf": "/usr/share/fonts/truetype/noto",
}
_LEFT_OUT = {"Component", "Flags"}
_ENTRY = re.compile(r"([0-9A-F ]+?)\s*; fully-qualified\s*# \S+ E[\d.]+ (.+)")
_BITMAP_SIZE = 109


class Emoji(NamedTuple):
    name: str
    group: str
    characters: str


def read_emoji(path: Path) -> list[Emoji]:
    """The entries of Unicode's emoji-test.txt, without flags and skin tones."""
    found, group = [], ""
    for number, line in enumerate(read_text(path).text.splitlines(), start=1):
        if line.startswith("# group:"):
            group = line.partition(":")[2].strip()
        elif (entry := _ENTRY.match(line)) and group not in _LEFT_OUT and "skin tone" not in line:
            codes = [int(code, 16) for code in entry[1].split()]
            if not codes or max(codes) > sys.maxunicode:
                raise InputError(f"{path}, line {number}: expected Unicode code points.")
            found.append(Emoji(entry[2].strip(), group, "".join(map(chr, codes))))
    return found


def emoji_set(data: Path | None = None) -> list[tuple[Emoji, Path]]:
    """Each emoji with its picture, which is drawn into the cache the first time."""
    names, font_file = (_find(file, data) for file in _SYSTEM)
    if not features.check("raqm"):
        raise InputError("Pillow cannot join emoji sequences here. Install FriBiDi (libfribidi0).")
    font = ImageFont.truetype(font_file, _BITMAP_SIZE)
    folder = cache_folder() / FOLDER / revision(font_file)
    pairs = []
    for emoji in read_emoji(names):
        path = folder / ("-".join(f"{ord(c):x}" for c in emoji.characters) + ".png")
        if not path.is_file():
            picture = Image.new("RGB", (136, 136), "white")
            ImageDraw.Draw(picture).text((0, 4), emoji.characters, font=font, embedded_color=True)
            with writing(path) as draft:
                picture.save(draft)
        pairs.append((emoji, path))
    return pairs


def _find(file: str, data: Path | None) -> Path:
    own = [Path(folder, FOLDER) for folder in (data, os.environ.get("PHRASELIGHT_DATA")) if folder]
    for folder in (*own, Path(_SYSTEM[file])):
        if (folder / file).is_file():
            return folder / file
    raise InputError(
        f"the emoji set needs {file}. Install Debian's unicode-data and fonts-noto-color-emoji, "
        f"or put the file in the data folder, under {FOLDER}/."
    )
