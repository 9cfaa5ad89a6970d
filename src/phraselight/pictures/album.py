"""A folder of pictures for people: a file per phrase, an index and a contact sheet."""

import html
import re
import shutil
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from phraselight.files.manifest import write_manifest
from phraselight.files.replacing import check_folder, writing_folder
from phraselight.pictures.generators import Generator
from phraselight.runtime.cache import digest

INDEX = "pictures-index.json"
SHEET = "contact-sheet.html"
FORMAT = 1

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Contact sheet</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body {{ font: 14px system-ui, sans-serif; margin: 24px; color: #222; display: grid; gap: 20px;
  grid-template-columns: repeat(auto-fill, minmax(170px, 1fr)); }}
figure {{ margin: 0; }}
img, p {{ width: 100%; aspect-ratio: 1; object-fit: cover; border-radius: 6px; margin: 0;
  background: #eee; display: grid; place-items: center; }}
figcaption {{ margin-top: 6px; overflow-wrap: anywhere; }}
</style>
{figures}
</html>
"""


def check_album(folder: Path, phrases: Iterable[str]) -> None:
    """Fail now, before any picture is made, if `write_album` would be refused."""
    check_folder(folder, INDEX, files=[SHEET, *map(_file_name, phrases)])


def write_album(
    folder: Path, pictures: Sequence[tuple[str, Path | None]], generator: Generator
) -> None:
    """Write each distinct phrase's picture. One that was blocked has an entry but no file."""
    entries, figures = [], []
    with writing_folder(folder, INDEX) as draft:
        for phrase, path in dict(pictures).items():
            name = None if path is None else _file_name(phrase)
            if path and name:
                shutil.copyfile(path, draft / name)
            entries.append({"phrase": phrase, "file": name})
            shown = f'<img src="{name}" alt="" loading="lazy">' if name else "<p>blocked</p>"
            caption = f'<figcaption dir="auto">{html.escape(phrase)}</figcaption>'
            figures.append(f"<figure>{shown}{caption}</figure>")
        made_by = asdict(generator) | {"revision": generator.revision()}
        write_manifest(draft / INDEX, FORMAT, {"generator": made_by, "pictures": entries})
        (draft / SHEET).write_text(_PAGE.format(figures="\n".join(figures)), "utf-8")


def _file_name(phrase: str) -> str:
    """Safe on every system, and the same for a phrase whatever else is in the list."""
    letters = unicodedata.normalize("NFKD", phrase).encode("ascii", "ignore").decode()
    words = "-".join(re.findall(r"[a-z0-9]+", letters.lower()))[:60] or "picture"
    return f"{words}-{digest(phrase).hex()[:10]}.png"
