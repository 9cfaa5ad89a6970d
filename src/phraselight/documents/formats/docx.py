"""Marks put into a Word file, by splitting its runs of text and giving them the Strong style."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby
from typing import NamedTuple

from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.shared import RGBColor
from docx.text.font import Font

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.parsing import office
from phraselight.documents.parsing.office import Element, Marks, Package
from phraselight.documents.parsing.templates import template_spans
from phraselight.documents.parsing.word_styles import (
    MARK_STYLES,
    VALUE,
    Styles,
    child,
    is_on,
    properties_of,
    value,
)
from phraselight.text.look import Look
from phraselight.text.passage import Bullet, Passage, Role, TextRun, gap

TARGETS = ("docx",)
OPTIONS = ()


def _tags(names: str) -> frozenset[str]:
    return frozenset(qn(f"w:{name}") for name in names.split())


_P, _R, _T, _PROPERTIES = map(qn, ("w:p", "w:r", "w:t", "w:rPr"))
_UNREAD = _tags("del moveFrom rt pPr sdtPr") | {office.FALLBACK}
# Moved text must match the place that it came from.
_LOCKED = _tags("hyperlink fldSimple moveTo")
# Word fills these content controls itself, or allows them only one look.
_FILLED = _tags("dataBinding showingPlcHdr text date comboBox dropDownList docPartObj citation")
_SIGNS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): " ", qn("w:sym"): " "}
_SIGNS |= {qn("w:noBreakHyphen"): "\u2011"}
_TOGGLES = {"bold": "w:b", "italic": "w:i"}
_OTHER_LOOKS = {"underline": "w:u", "highlight": "w:highlight"}
_HEADING = re.compile(r"heading|title|caption|^toc")
_CODE = re.compile(r"code|verbatim|preformatted|macro|source text|html (?:keyboard|sample|type)")
_MONOSPACED = re.compile(r"(?i)courier|consol|menlo|monaco|\bmono\b|\bcode\b")
_INVISIBLE = re.compile(r"visibility\s*:\s*hidden")
# The bit of a table's look that turns each on.
_TABLE_EDGES = {"firstRow": 0x20, "lastRow": 0x40, "firstCol": 0x80, "lastCol": 0x100}


class _Context(NamedTuple):
    """What the elements round a run make of it."""

    runs: list[TextRun]
    style: str | None = None
    table: tuple[Element, ...] = ()
    """The properties that its table's style gives to text, the most particular first."""
    role: Role = "body"
    bullet: Bullet = ""
    markable: bool = True


def read(conversion: Conversion) -> Document["_Reader"]:
    with office.opening(conversion, parse_xml) as package:
        reader = _Reader(package, monospace_is_code=True)
        # A screenplay is all in Courier, and is not code.
        if 2 * reader.monospaced > reader.letters:
            reader = _Reader(package, monospace_is_code=False)
    return Document(reader.passages, reader, has_hidden=reader.has_hidden)


def write(document: Document["_Reader"], choices: list[Choice], conversion: Conversion) -> bytes:
    package, styles = document.body.package, document.body.styles
    marks = document.body.places.marks(choices, conversion.options.look)
    if not marks:
        return package.data
    count = 0 if styles.root is None else len(styles.root)
    for run in dict.fromkeys(text.getparent() for text in marks):
        for piece, look in _split(run, marks):
            _restyle(piece, look, styles)
    has_new_style = styles.root is not None and len(styles.root) > count
    return package.saved([package.root(package.main), *[styles.root] * has_new_style])


class _Reader:
    """A passage for each paragraph of the body, with its tables and text boxes."""

    def __init__(self, package: Package, *, monospace_is_code: bool) -> None:
        self.package, self.places, self.styles = package, office.Places(), Styles(package)
        self.letters = self.monospaced = self._open_fields = 0
        self.has_hidden, self._monospace_is_code = False, monospace_is_code
        self._paragraphs: list[list[TextRun]] = []
        self._walk(child(package.root(package.main), "w:body"), _Context([]))
        passages = (Passage(runs) for runs in self._paragraphs)
        self.passages = [
            p.locking_spans(template_spans(p.text)) for p in passages if p.text.strip()
        ]

    def _walk(self, parent: Element, outer: _Context) -> None:
        for element in parent:
            if element.tag == _P:
                self._walk(element, self._in_paragraph(element, outer))
            elif element.tag == _R:
                self._read_run(element, outer)
            elif element.tag in _UNREAD or not len(element):
                continue
            elif _is_hidden(element):
                self.has_hidden = True
            elif element.tag == qn("w:tc"):
                self._walk(element, self._in_cell(element, outer))
            else:
                is_locked = element.tag in _LOCKED or _is_filled(element)
                self._walk(element, outer._replace(markable=outer.markable and not is_locked))

    def _in_paragraph(self, paragraph: Element, outer: _Context) -> _Context:
        styles = self.styles
        style = styles.of_paragraph(paragraph)
        level = child(properties_of(paragraph), "w:outlineLvl")
        level = styles.find(style, "w:pPr/w:outlineLvl") if level is None else level
        has_level = level is not None and level.get(VALUE) != "9"
        role = "title" if has_level or _HEADING.search(styles.names(style)) else outer.role
        bullet = styles.bullet(paragraph, style)
        inner = _Context([], style, outer.table, role, bullet, outer.markable)
        if not _CODE.search(styles.names(style)):
            self._paragraphs.append(inner.runs)
        return inner

    def _in_cell(self, cell: Element, outer: _Context) -> _Context:
        """A cell is a heading if its row is repeated on each page, or its edge is styled bold."""
        row, table = (next(cell.iterancestors(qn(tag))) for tag in ("w:tr", "w:tbl"))
        style = value(table, "w:tblPr/w:tblStyle")
        edges = [
            self.styles.find(style, f"w:tblStylePr[@w:type='{edge}']/w:rPr")
            for edge in _edges_of(cell, row, child(table, "w:tblPr/w:tblLook"))
        ]
        is_header = is_on(child(row, "w:trPr/w:tblHeader"))
        is_header = is_header or any(is_on(child(edge, "w:b")) for edge in edges)
        given = (*edges, self.styles.find(style, "w:rPr"))
        return outer._replace(
            table=tuple(each for each in given if each is not None),
            role="title" if is_header else outer.role,
        )

    def _read_run(self, run: Element, outer: _Context) -> None:
        direct = {each.tag: each for each in run.iterfind(f"{_PROPERTIES}/*")}
        own = direct[qn("w:rStyle")].get(VALUE) if qn("w:rStyle") in direct else None
        fonts = [direct.get(qn("w:rFonts"))]
        fonts += [self.styles.find(s, "w:rPr/w:rFonts[@w:ascii]") for s in (own, outer.style)]
        names = (font.get(qn("w:ascii")) for font in fonts if font is not None)
        is_monospaced = bool(_MONOSPACED.search(next(filter(None, names), "")))
        is_code = _CODE.search(self.styles.names(own)) or (
            is_monospaced and self._monospace_is_code
        )
        # Splitting a run would make two changes of one that is tracked.
        markable = outer.markable and not is_code and qn("w:rPrChange") not in direct
        vanish = direct.get(qn("w:vanish"))
        is_hidden = any(self._levels("w:vanish", own, outer)) if vanish is None else is_on(vanish)
        for element in run:
            is_free = markable and not self._open_fields
            if element.tag == qn("w:fldChar"):
                step = {"begin": 1, "end": -1}.get(element.get(qn("w:fldCharType")), 0)
                self._open_fields = max(0, self._open_fields + step)
            elif is_hidden:
                self.has_hidden |= element.tag == _T
            elif element.tag == _T:
                text = element.text or ""
                self.letters += len(text)
                self.monospaced += len(text) * is_monospaced
                looks = self._looks(direct, own, outer, is_free=is_free)
                place = self.places.add(element, text)
                outer.runs.append(
                    TextRun(text, *place, looks, is_free, 0, outer.role, outer.bullet)
                )
            elif element.tag in _SIGNS:
                outer.runs.append(gap(_SIGNS[element.tag]))
            elif element.tag != _PROPERTIES:
                self._walk(element, outer._replace(markable=is_free))

    def _levels(self, tag: str, own: str | None, outer: _Context) -> list[bool]:
        """Whether a property is on in a run's style, its paragraph's and its table's."""
        given = [self.styles.find(style, f"w:rPr/{tag}") for style in (own, outer.style)]
        given += [each for table in outer.table if (each := child(table, tag)) is not None][:1]
        return [is_on(each) for each in given if each is not None] or [
            is_on(child(self.styles.defaults, tag))
        ]

    def _looks(
        self, direct: dict[str, Element], own: str | None, outer: _Context, *, is_free: bool
    ) -> frozenset[str]:
        looks = set()
        # Right-to-left and other complex scripts have properties of their own.
        is_complex = is_on(direct.get(qn("w:rtl"))) or is_on(direct.get(qn("w:cs")))
        for look, tag in _TOGGLES.items():
            tag += "Cs" * is_complex
            # Each style that turns it on undoes what the one before has done.
            inherited = sum(self._levels(tag, own, outer)) % 2
            is_ours = self.styles.names(own).startswith(MARK_STYLES[look].lower())
            if is_on(direct[qn(tag)]) if qn(tag) in direct else inherited or is_ours:
                looks.add(look)
        # A link's color and underline are not its author's emphasis.
        if is_free:
            looks |= {look for look, tag in _OTHER_LOOKS.items() if is_on(direct.get(qn(tag)))}
            color = direct[qn("w:color")].get(VALUE, "auto") if qn("w:color") in direct else "auto"
            if color not in ("auto", "000000"):
                looks.add(f"color:{color.upper()}")
        return frozenset(looks)


def _edges_of(cell: Element, row: Element, look: Element) -> Iterator[str]:
    """The edges of its table that a cell is on, of those whose style is turned on."""
    settings = {} if look is None else look.attrib
    bits = int(settings.get(VALUE, "20"), 16)
    for edge, bit in _TABLE_EDGES.items():
        said = settings.get(qn(f"w:{edge.replace('Col', 'Column')}"))
        part = row if edge.endswith("Row") else cell
        is_styled = bits & bit if said is None else said in ("1", "true", "on")
        if is_styled and next(part.itersiblings(part.tag, preceding="first" in edge), None) is None:
            yield edge


def _is_hidden(element: Element) -> bool:
    """Whether it is a row, a shape or a text box that is not shown."""
    if element.tag == qn("w:tr"):
        return any(is_on(child(element, f"w:trPr/w:{tag}")) for tag in ("hidden", "del"))
    if element.tag.startswith(qn("w:")):
        return False
    settings = (*element.iterfind("{*}docPr"), *element.iterfind("{*}cNvPr"))
    is_off = any(each.get("hidden") in ("1", "true") for each in settings)
    return is_off or bool(_INVISIBLE.search(element.get("style", "")))


def _is_filled(element: Element) -> bool:
    settings = element.iterfind(f"{qn('w:sdtPr')}/*") if element.tag == qn("w:sdt") else ()
    return any(setting.tag in _FILLED for setting in settings)


def _split(run: Element, marks: dict[Element, Marks]) -> list[tuple[Element, Look]]:
    """Replace `run` by a run for each stretch of it, and return those that are to be marked."""
    pieces: list[tuple[Element, Look | None]] = []
    for element in [each for each in run if each.tag != _PROPERTIES]:
        run.remove(element)
        if element not in marks:
            pieces.append((element, None))
            continue
        for text, look in office.stretches(element.text, marks[element]):
            pieces.append((run.makeelement(_T, {qn("xml:space"): "preserve"}), look))
            pieces[-1][0].text = text
    stressed = []
    for look, stretch in groupby(pieces, key=lambda piece: piece[1]):
        copy = deepcopy(run)
        copy.extend(element for element, _ in stretch)
        run.addprevious(copy)
        stressed += [(copy, look)] if look else []
    run.getparent().remove(run)
    return stressed


def _restyle(run: Element, look: Look, styles: Styles) -> None:
    font = Font(run)
    if look.color:
        font.color.rgb = RGBColor(*look.color)
    if look.style == "underline":
        font.underline = True
    if look.style not in _TOGGLES:
        return
    style_id, path = styles.for_look(look.style), f"w:rPr/{_TOGGLES[look.style]}"
    paragraph = styles.of_paragraph(next(run.iterancestors(_P)))
    # A run has one style at most, and Strong would undo the bold of a paragraph's style.
    is_direct = not style_id or run.style not in (None, style_id)
    is_direct = is_direct or any(is_on(styles.find(paragraph, path + end)) for end in ("", "Cs"))
    if not is_direct:
        run.style = style_id
    for attribute, own in ((look.style, path), (f"cs_{look.style}", f"{path}Cs")):
        if is_direct or not is_on(styles.find(style_id, own)):
            setattr(font, attribute, True)
        # Some editors write "not bold" on every run, and that would win over the style.
        elif child(run, own) is not None:
            setattr(font, attribute, None)
