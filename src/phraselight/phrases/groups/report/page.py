"""Putting the data, the scripts, the style and the font into one HTML file."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from phraselight.files.replacing import write_bytes
from phraselight.phrases.groups.members import Member, Summary
from phraselight.phrases.groups.report.listing import group_facts, in_page_order, phrase_facts
from phraselight.phrases.groups.report.thumbnails import thumbnails

ASSETS = Path(__file__).with_name("assets")
"""The app serves this folder too."""

_STYLES = ("theme.css", "controls.css", "dialogs.css", "board.css", "members.css")
# A module in a data URL has no folder, so it finds the others by their names in the import map.
_RELATIVE_IMPORT = re.compile(r'(?<= from ")\./')


def write_report(
    path: Path, title: str, members: Sequence[Member], groups: Sequence[Summary]
) -> None:
    members = in_page_order(members)
    listing = phrase_facts(members) | group_facts(members, groups)
    if any(member.picture for member in members):
        listing["pictures"] = thumbnails(members)
    imports = {
        script.name: _data_url("text/javascript", _RELATIVE_IMPORT.sub("", _read(script)).encode())
        for script in sorted(ASSETS.glob("*.js"))
    }
    modules = json.dumps({"imports": imports})
    font = _data_url("font/ttf", font_file("inter"))
    face = f"@font-face {{ font-family: Inter; font-weight: 100 900; src: url({font}); }}"
    page = Template(_read(ASSETS / "page.html")).substitute(
        title=html.escape(title),
        # With no "<" in it, no phrase can close the script element or open a comment.
        data=json.dumps(listing, separators=(",", ":")).replace("<", "\\u003c"),
        style="\n".join([*(_read(ASSETS / name) for name in _STYLES), face]),
        modules=modules,
        digest=f"sha256-{base64.b64encode(hashlib.sha256(modules.encode()).digest()).decode()}",
    )
    write_bytes(path, page.encode(errors="replace"))


def font_file(family: str, *, italic: bool = False) -> bytes:
    """A font of one of the font packages."""
    fonts = (files(f"fontpkg_{family}") / "files").iterdir()
    return max(fonts, key=lambda font: ("Italic" in font.name) == italic).read_bytes()


def _read(asset: Path) -> str:
    return asset.read_text(encoding="utf-8")


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
