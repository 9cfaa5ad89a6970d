"""What a Word file's styles and numbering say of its paragraphs and runs."""

from collections.abc import Iterator
from functools import cache

from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import nsmap, qn
from docx.text.font import Font

from phraselight.documents.parsing.office import Element, Package
from phraselight.text.passage import Bullet

VALUE = qn("w:val")
MARK_STYLES = {"bold": "Strong", "italic": "Emphasis"}
"""Word's own character styles for a look."""

_OFF = {"0", "false", "off", "none"}
_LIST = "w:pPr/w:numPr"
_LETTERED = ("Letter", "russian", "aiueo", "iroha", "ganada", "chosung", "Alpha", "Abjad", "hebrew")


def child(element: Element, path: str) -> Element:
    """The first element at a path such as "w:pPr/w:numPr", or None."""
    return None if element is None else element.find(path, nsmap)


def value(element: Element, path: str) -> str | None:
    found = child(element, path)
    return None if found is None else str(found.get(VALUE))


def is_on(element: Element) -> bool:
    return element is not None and element.get(VALUE) not in _OFF


class Styles:
    """A document's styles, each with those that it is based on. A file may have none."""

    def __init__(self, package: Package) -> None:
        parts = (package.linked(package.main, kind) for kind in ("styles", "numbering"))
        roots: list[Element] = [package.root(part) if part else None for part in parts]
        self.root: Element = roots[0]
        self._numbering = roots[1]
        styles = [] if self.root is None else self.root.findall("w:style", nsmap)
        self._by_id = {style.get(qn("w:styleId")): style for style in styles}
        self._default = None
        for style_id, style in self._by_id.items():
            if _kind(style) == "paragraph" and style.get(qn("w:default"), "0") not in _OFF:
                self._default = style_id
        self.defaults = child(self.root, "w:docDefaults/w:rPrDefault/w:rPr")
        self.find, self.names = cache(self._find), cache(self._names)
        self.for_look, self._bullet = cache(self._for_look), cache(self._find_bullet)

    def of_paragraph(self, paragraph: Element) -> str | None:
        return value(properties_of(paragraph), "w:pStyle") or self._default

    def bullet(self, paragraph: Element, style_id: str | None) -> Bullet:
        """What Word puts before a paragraph of a list."""
        own, inherited = child(properties_of(paragraph), "w:numPr"), self.find(style_id, _LIST)
        number, level = (value(own, tag) or value(inherited, tag) for tag in ("w:numId", "w:ilvl"))
        return self._bullet(number, level or "0") if number and number != "0" else ""

    def _find_bullet(self, number: str, level: str) -> Bullet:
        if not (number + level).isdigit():
            return "dot"
        own = child(self._numbering, f"w:num[@w:numId='{number}']")
        shared = value(own, "w:abstractNumId") or ""
        path = f"w:lvl[@w:ilvl='{level}']/w:numFmt"
        kind = value(own, f"w:lvlOverride/{path}") or (
            shared.isdigit()
            and value(self._numbering, f"w:abstractNum[@w:abstractNumId='{shared}']/{path}")
        )
        if not kind or kind == "bullet":
            return "dot"
        return "letter" if any(name in kind for name in _LETTERED) else "number"

    def _for_look(self, look: str) -> str | None:
        """The id of Word's own style for "bold" or "italic". Files hold only the styles in use."""
        if self.root is None or look not in MARK_STYLES:
            return None
        name = MARK_STYLES[look]
        for style_id, style in self._by_id.items():
            if (value(style, "w:name") or "").lower() == name.lower():
                return str(style_id) if _kind(style) == "character" else None
        made = self.root.add_style_of_type(name, WD_STYLE_TYPE.CHARACTER, True)
        while made.styleId in self._by_id:
            made.styleId += "1"
        made.qFormat_val = True
        for attribute in (look, f"cs_{look}"):
            setattr(Font(made), attribute, True)
        self._by_id[made.styleId] = made
        return str(made.styleId)

    def _find(self, style_id: str | None, path: str) -> Element:
        found = (child(style, path) for style in self._chain(style_id))
        return next((element for element in found if element is not None), None)

    def _names(self, style_id: str | None) -> str:
        """The names of a style and its bases. Word stores its built-in ones in English."""
        return "\n".join(value(style, "w:name") or "" for style in self._chain(style_id)).lower()

    def _chain(self, style_id: str | None) -> Iterator[Element]:
        seen = set()
        while style_id and style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "w:basedOn")


def properties_of(paragraph: Element) -> Element:
    # They come first. A search for ones that are absent would pass every run.
    first = next(iter(paragraph), None)
    return first if first is not None and first.tag == qn("w:pPr") else None


def _kind(style: Element) -> str:
    return str(style.get(qn("w:type"), "paragraph"))
