"""A report as one HTML file that works offline: its data, scripts, styles and font."""

import base64
import hashlib
import html
import json
import re
from importlib.resources import files
from pathlib import Path
from string import Template

SHARED = Path(__file__).with_name("assets")
"""A report's scripts import these as "../shared/NAME.js", which is where the app serves them."""

_STYLES = ("theme.css", "controls.css", "dialogs.css")
# A module in a data URL has no folder, so it finds the others by their names in the import map.
_IMPORT_FOLDER = re.compile(r'(?<= from ")(?:\./|\.\./shared/)')


def standalone_page(title: str, data: object, assets: Path) -> bytes:
    """A page that runs `report.js` of the folder `assets`, with all of that folder's styles.

    The script finds `data`, as JSON, in the element "#data".
    """
    imports = {
        script.name: _data_url("text/javascript", _IMPORT_FOLDER.sub("", _read(script)).encode())
        for script in sorted([*SHARED.glob("*.js"), *assets.glob("*.js")])
    }
    modules = json.dumps({"imports": imports})
    styles = [*(SHARED / name for name in _STYLES), *sorted(assets.glob("*.css"))]
    font = _data_url("font/ttf", font_file("inter"))
    face = f"@font-face {{ font-family: Inter; font-weight: 100 900; src: url({font}); }}"
    page = Template(_read(SHARED / "page.html")).substitute(
        title=html.escape(title),
        # With no "<" in it, no user's text can close the script element or open a comment.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style="\n".join([*map(_read, styles), face]),
        modules=modules,
        digest=f"sha256-{base64.b64encode(hashlib.sha256(modules.encode()).digest()).decode()}",
    )
    return page.encode(errors="replace")


def font_file(family: str, *, italic: bool = False) -> bytes:
    """A font of one of the font packages."""
    fonts = (files(f"fontpkg_{family}") / "files").iterdir()
    return max(fonts, key=lambda font: ("Italic" in font.name) == italic).read_bytes()


def _read(asset: Path) -> str:
    return asset.read_text(encoding="utf-8")


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
