"""Marks put into a Word file, by splitting its runs of text and giving them the Strong style."""

import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from io import BytesIO
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from docx.shared import RGBColor
from docx.text.font import Font

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.office import Element, Places, opening, saved
from phraselight.documents.templates import template_spans
from phraselight.text.look import Look
from phraselight.text.passage import Passage, Role, TextRun, gap

TARGETS = ("docx",)
OPTIONS = ()


def _tags(names: str) -> frozenset[str]:
    return frozenset(qn(f"w:{name}") for name in names.split())


_P, _R, _T, _PROPERTIES, _VALUE = map(qn, ("w:p", "w:r", "w:t", "w:rPr", "w:val"))
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNREAD = _tags("del moveFrom rt pPr sdtPr") | {_FALLBACK}
# Moved text must match the place that it came from.
_LOCKED = _tags("hyperlink fldSimple moveTo")
# Word fills these content controls itself, or allows them only one look.
_FILLED = _tags("dataBinding showingPlcHdr text date comboBox dropDownList docPartObj citation")
_SIGNS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): " ", qn("w:sym"): " "}
_SIGNS |= {qn("w:noBreakHyphen"): "\u2011"}
_TOGGLES = {"bold": "w:b", "italic": "w:i"}
_OTHER_LOOKS = {"underline": "w:u", "highlight": "w:highlight"}
_WORD_STYLES = {"bold": "Strong", "italic": "Emphasis"}
_HEADING = re.compile(r"heading|title|caption|^toc")
_CODE = re.compile(r"code|verbatim|preformatted|macro|source text|html (?:keyboard|sample|type)")
_MONOSPACED = re.compile(r"(?i)courier|consol|menlo|monaco|\bmono\b|\bcode\b")
_OFF = {"0", "false", "off", "none"}
# The bit of a table's look that turns each on.
_TABLE_EDGES = {"firstRow": 0x20, "lastRow": 0x40, "firstCol": 0x80, "lastCol": 0x100}


class _Body(NamedTuple):
    data: bytes
    package: Any
    reader: "_Reader"


def read(conversion: Conversion) -> Document[_Body]:
    with opening(conversion, OpcError) as data:
        package = docx.Document(BytesIO(data))
        reader = _Reader(package, monospace_is_code=True)
        # A screenplay is all in Courier, and is not code.
        if 2 * reader.monospaced > reader.letters:
            reader = _Reader(package, monospace_is_code=False)
    return Document(reader.passages, _Body(data, package, reader))


def write(document: Document[_Body], choices: list[Choice], conversion: Conversion) -> bytes:
    data, package, reader = document.body
    look = conversion.options.look
    marked = reader.places.edges((run for choice in choices for run in choice.runs), look)
    if not marked:
        return data
    style_id = _style_for(package, look.style) if look.style in _WORD_STYLES else None
    for run in dict.fromkeys(text.getparent() for text in marked):
        for piece in _split(run, marked):
            _restyle(piece, look, style_id, reader.styles)
    return saved(package)


class _Styles:
    """A document's styles, each with those that it is based on."""

    def __init__(self, root: Element) -> None:
        self._by_id = {style.styleId: style for style in root.iter(qn("w:style"))}
        default = root.default_for(WD_STYLE_TYPE.PARAGRAPH)
        self._default = None if default is None else default.styleId
        self.find = cache(self._find)
        self.names = cache(self._names)

    def of_paragraph(self, paragraph: Element) -> str | None:
        # The properties come first. A search for ones that are absent would pass every run.
        first = next(iter(paragraph), None)
        own = first is not None and first.tag == qn("w:pPr") and first.style
        return str(own) if own else self._default

    def is_on(self, style_id: str | None, style: str) -> bool:
        """Whether a style turns "bold" or "italic" on."""
        return _is_on(self.find(style_id, f"w:rPr/{_TOGGLES[style]}"))

    def _find(self, style_id: str | None, path: str) -> Element:
        return next((one for style in self._chain(style_id) for one in style.xpath(path)), None)

    def _names(self, style_id: str | None) -> str:
        """Built-in styles are stored under their English names, whatever Word's language."""
        return "\n".join(style.name_val or "" for style in self._chain(style_id)).lower()

    def _chain(self, style_id: str | None) -> Iterator[Element]:
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = self._by_id[style_id].basedOn_val


class _Reader:
    """A passage for each paragraph of the body, with its tables and text boxes."""

    def __init__(self, package: Any, *, monospace_is_code: bool) -> None:
        self.places, self.styles = Places(), _Styles(package.styles.element)
        self.letters = self.monospaced = self._open_fields = 0
        self._monospace_is_code = monospace_is_code
        self._paragraphs: list[list[TextRun]] = []
        self._walk(package.element.body, [], None, "body", markable=True)
        passages = (Passage(runs) for runs in self._paragraphs)
        self.passages = [
            p.locking_spans(template_spans(p.text)) for p in passages if p.text.strip()
        ]

    def _walk(
        self, parent: Element, runs: list[TextRun], style: str | None, role: Role, *, markable: bool
    ) -> None:
        for child in parent:
            if child.tag == _P:
                own = self.styles.of_paragraph(child)
                inner: list[TextRun] = []
                if not _CODE.search(self.styles.names(own)):
                    self._paragraphs.append(inner)
                inner_role = "title" if self._is_heading(child, own) else role
                self._walk(child, inner, own, inner_role, markable=markable)
            elif child.tag == _R:
                self._read_run(child, runs, style, role, markable=markable)
            elif child.tag not in _UNREAD and len(child):
                is_locked = child.tag in _LOCKED or _is_filled(child)
                is_header = child.tag == qn("w:tc") and self._is_header(child)
                inner_role = "title" if is_header else role
                self._walk(child, runs, style, inner_role, markable=markable and not is_locked)

    def _read_run(
        self, run: Element, runs: list[TextRun], style: str | None, role: Role, *, markable: bool
    ) -> None:
        direct = {child.tag: child for child in run.iterfind(f"{_PROPERTIES}/*")}
        own = run.style
        fonts = [direct.get(qn("w:rFonts"))]
        fonts += [self.styles.find(each, "w:rPr/w:rFonts[@w:ascii]") for each in (own, style)]
        names = (font.get(qn("w:ascii")) for font in fonts if font is not None)
        is_monospaced = bool(_MONOSPACED.search(next(filter(None, names), "")))
        is_code = _CODE.search(self.styles.names(own)) or (
            is_monospaced and self._monospace_is_code
        )
        # Splitting a run would make two changes of one that is tracked.
        markable = markable and not is_code and qn("w:rPrChange") not in direct
        for child in run:
            if child.tag == qn("w:fldChar"):
                step = {"begin": 1, "end": -1}.get(child.get(qn("w:fldCharType")), 0)
                self._open_fields = max(0, self._open_fields + step)
            elif _is_on(direct.get(qn("w:vanish"))):
                continue
            elif child.tag == _T:
                text, is_free = child.text or "", markable and not self._open_fields
                self.letters += len(text)
                self.monospaced += len(text) * is_monospaced
                looks = self._looks(direct, own, style, is_free=is_free)
                runs.append(TextRun(text, *self.places.add(child, text), looks, is_free, role=role))
            elif child.tag in _SIGNS:
                runs.append(gap(_SIGNS[child.tag]))
            elif child.tag != _PROPERTIES:
                self._walk(child, runs, style, role, markable=markable and not self._open_fields)

    def _looks(
        self, direct: dict[str, Element], own: str | None, style: str | None, *, is_free: bool
    ) -> frozenset[str]:
        looks = set()
        for look, tag in _TOGGLES.items():
            # A run's style undoes what its paragraph's style has turned on.
            inherited = self.styles.is_on(own, look) != self.styles.is_on(style, look)
            is_ours = self.styles.names(own).startswith(_WORD_STYLES[look].lower())
            if _is_on(direct[qn(tag)]) if qn(tag) in direct else inherited or is_ours:
                looks.add(look)
        # A link's color and underline are not its author's emphasis.
        if is_free:
            looks |= {look for look, tag in _OTHER_LOOKS.items() if _is_on(direct.get(qn(tag)))}
            color = direct[qn("w:color")].get(_VALUE, "auto") if qn("w:color") in direct else "auto"
            if color not in ("auto", "000000"):
                looks.add(f"color:{color.upper()}")
        return frozenset(looks)

    def _is_heading(self, paragraph: Element, style: str | None) -> bool:
        level = paragraph.find(f"{qn('w:pPr')}/{qn('w:outlineLvl')}")
        level = self.styles.find(style, "w:pPr/w:outlineLvl") if level is None else level
        has_level = level is not None and level.get(_VALUE) != "9"
        return has_level or bool(_HEADING.search(self.styles.names(style)))

    def _is_header(self, cell: Element) -> bool:
        """Whether a cell's row is repeated on each page, or its table's style makes it bold."""
        row, table = (next(cell.iterancestors(qn(tag))) for tag in ("w:tr", "w:tbl"))
        if _is_on(row.find(f"{qn('w:trPr')}/{qn('w:tblHeader')}")):
            return True
        style, look = table.tblPr.style, table.tblPr.find(qn("w:tblLook"))
        bits = int("20" if look is None else look.get(_VALUE, "20"), 16)
        for edge, bit in _TABLE_EDGES.items():
            path = f"w:tblStylePr[@w:type='{edge}']/w:rPr/w:b"
            if bits & bit and _is_on(self.styles.find(style, path)):
                part = row if edge.endswith("Row") else cell
                if next(part.itersiblings(part.tag, preceding="first" in edge), None) is None:
                    return True
        return False


def _is_on(element: Element) -> bool:
    return element is not None and element.get(_VALUE) not in _OFF


def _is_filled(element: Element) -> bool:
    settings = element.iterfind(f"{qn('w:sdtPr')}/*") if element.tag == qn("w:sdt") else ()
    return any(setting.tag in _FILLED for setting in settings)


def _split(run: Element, marked: dict[Element, list[int]]) -> list[Element]:
    """Replace `run` by a run for each stretch of it, and return those that are to be marked."""
    pieces: list[tuple[Element, bool]] = []
    for child in [child for child in run if child.tag != _PROPERTIES]:
        run.remove(child)
        if child not in marked:
            pieces.append((child, False))
            continue
        whole = child.text
        for index, (low, high) in enumerate(pairwise([0, *marked[child], len(whole)])):
            if low < high:
                text = run.makeelement(_T, {qn("xml:space"): "preserve"})
                text.text = whole[low:high]
                pieces.append((text, index % 2 == 1))
    stressed = []
    for is_marked, stretch in groupby(pieces, key=lambda piece: piece[1]):
        copy = deepcopy(run)
        copy.extend(child for child, _ in stretch)
        run.addprevious(copy)
        stressed += [copy] * is_marked
    run.getparent().remove(run)
    return stressed


def _style_for(package: Any, look: str) -> str:
    """The id of Word's own style for "bold" or "italic". Files hold only the styles in use."""
    name = _WORD_STYLES[look]
    for style in package.styles:
        if (style.name or "").lower() == name.lower() and style.type == WD_STYLE_TYPE.CHARACTER:
            return str(style.style_id)
    taken = {style.style_id for style in package.styles}
    made = package.styles.element.add_style_of_type(name, WD_STYLE_TYPE.CHARACTER, True)
    while made.styleId in taken:
        made.styleId += "1"
    made.qFormat_val = True
    for attribute in (look, f"cs_{look}"):
        setattr(Font(made), attribute, True)
    return str(made.styleId)


def _restyle(run: Element, look: Look, style_id: str | None, styles: _Styles) -> None:
    font = Font(run)
    if look.color:
        font.color.rgb = RGBColor(*look.color)
    if look.style == "underline":
        font.underline = True
    if style_id is None:
        return
    paragraph = styles.of_paragraph(next(run.iterancestors(_P)))
    # A run has one style at most, and Strong would undo the bold of a paragraph's style.
    is_direct = run.style not in (None, style_id) or styles.is_on(paragraph, look.style)
    if not is_direct:
        run.style = style_id
    # Some editors write "not bold" on every run, and that would win over the style.
    for attribute in (look.style, f"cs_{look.style}"):
        if is_direct or getattr(font, attribute) is False:
            setattr(font, attribute, is_direct or None)
