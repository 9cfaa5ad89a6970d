"""An SVG logo cut down to what is drawn, since an SVG card holds the logo's own source."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import Any

from lxml import etree
from PIL import Image

from phraselight.cards.drawing.engine import can_draw
from phraselight.errors import InputError
from phraselight.themes.theme import Logo

_SVG = "http://www.w3.org/2000/svg"
_KEPT_NAMESPACES = (None, "http://www.w3.org/1999/xlink", "http://www.w3.org/XML/1998/namespace")
_NOT_DRAWN = ("metadata", "title", "desc", "script", "foreignObject")
_HIDDEN = re.compile(r"display\s*:\s*none")
_NOT_STYLE = re.compile(r"/\*.*?(?:\*/|\Z)|@import[^;]*;|-inkscape-[^;}]*;?", re.DOTALL)


def drawn_only(logo: Logo) -> Logo:
    """`logo` without comments, metadata, hidden layers, or an editor's names and paths."""
    if logo.suffix != "svg":
        return logo
    # lxml's errors are SyntaxErrors.
    with suppress(SyntaxError, ValueError, OSError, Image.DecompressionBombError):
        if can_draw(content := _cleaned(logo.content)):
            return replace(logo, content=content)
    raise InputError(f"{logo.path} is not an SVG picture that can be drawn. Save it as PNG.")


def _cleaned(content: bytes) -> bytes:
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, resolve_entities="internal")
    root = etree.fromstring(content, parser)
    used = set(re.findall(r"#([\w.:-]+)", etree.tostring(root, encoding="unicode")))
    for element in list(root.iter()):
        if element is not root and not _is_drawn(element, used):
            element.clear(keep_tail=True)
            element.tag = "unused"
        for key, value in element.items():
            name = etree.QName(key)
            is_name = key.startswith(("data-", "aria-")) or (key == "id" and value not in used)
            is_path = name.localname in ("href", "base") and not value.startswith(("#", "data:"))
            if is_name or is_path or name.namespace not in _KEPT_NAMESPACES:
                del element.attrib[key]
            elif name.localname == "href" and ";base64," in value:
                element.set(key, _embedded(*value.split(";base64,", 1)))
            elif key == "style":
                element.set(key, _NOT_STYLE.sub("", value))
        if etree.QName(element).localname == "style":
            element.text = _NOT_STYLE.sub("", element.text or "")
    etree.strip_elements(root, "unused", with_tail=False)
    etree.cleanup_namespaces(root)
    return bytes(etree.tostring(root))


def _is_drawn(element: Any, used: set[str]) -> bool:
    name = etree.QName(element)
    if name.namespace not in (_SVG, None) or name.localname in _NOT_DRAWN:
        return False
    is_hidden = element.get("display") == "none" or _HIDDEN.search(element.get("style", ""))
    return not is_hidden or any(inner.get("id") in used for inner in element.iter())


def _embedded(kind: str, encoded: str) -> str:
    """A picture inside the logo, without its own metadata."""
    if "svg" in kind:
        return f"{kind};base64,{b64encode(_cleaned(b64decode(encoded))).decode()}"
    picture = Image.open(BytesIO(b64decode(encoded)), formats=["PNG", "JPEG", "WEBP", "GIF"])
    picture.convert("RGBA").save(saved := BytesIO(), "PNG", icc_profile=None)
    return f"data:image/png;base64,{b64encode(saved.getvalue()).decode()}"
