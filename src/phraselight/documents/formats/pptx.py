"""Marks put into a PowerPoint file, by splitting its runs of text."""

from collections.abc import Iterator
from copy import deepcopy
from io import BytesIO
from itertools import pairwise
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.exc import PythonPptxError
from pptx.oxml.ns import qn
from pptx.text.text import Font

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.office import Element, Places, opening, saved
from phraselight.text.look import Look
from phraselight.text.passage import Passage, Role, Styles, TextRun, gap

TARGETS = ("pptx",)
OPTIONS = ()

_TITLES = {"title", "ctrTitle"}
_FURNITURE = {"dt", "ftr", "hdr", "sldNum"}
_OFF = {None, "0", "false", "none"}

Deck = tuple[bytes, Any, Places]
"""The file, the presentation in it, and where its text lies."""


def read(conversion: Conversion) -> Document[Deck]:
    places = Places()
    with opening(conversion, PythonPptxError) as data:
        deck = Presentation(BytesIO(data))
        passages = [Passage(_slide_runs(slide.element, places)) for slide in deck.slides]
    return Document(passages, (data, deck, places))


def write(document: Document[Deck], choices: list[Choice], conversion: Conversion) -> bytes:
    data, deck, places = document.body
    look = conversion.options.look
    marked = places.edges((run for choice in choices for run in choice.runs), look)
    for run, edges in marked.items():
        _split(run, edges, look)
    return saved(deck) if marked else data


def _slide_runs(root: Element, places: Places) -> Iterator[TextRun]:
    """A slide's text is one passage, with each paragraph a part of it."""
    roles = [(paragraph, _role(paragraph)) for paragraph in root.iter(qn("a:p"))]
    is_title_slide = any(holder.get("type") == "ctrTitle" for holder in root.iter(qn("p:ph")))
    body: Role = "subtitle" if is_title_slide else "body"
    for part, (paragraph, role) in enumerate(sorted(roles, key=lambda r: r[1] != "title")):
        if role != "furniture":
            yield from _runs(paragraph, places, part, body if role == "body" else "title")
            yield gap("\n")


def _runs(paragraph: Element, places: Places, part: int, role: Role) -> Iterator[TextRun]:
    plain = next((_styles_of(run) for run in paragraph.iter(qn("a:r")) if not _is_link(run)), None)
    for child in paragraph:
        if child.tag != qn("a:r"):
            yield gap(child.findtext(qn("a:t")) or " ")
            continue
        text, styles = child.findtext(qn("a:t")) or "", _styles_of(child)
        if _is_link(child) and plain is not None:
            # A link's colour and underline are not its author's emphasis.
            styles = (styles & {"bold", "italic"}) | (plain - {"bold", "italic"})
        yield TextRun(text, *places.add(child, text), styles, part=part, role=role)


def _role(paragraph: Element) -> str:
    for shape in paragraph.iterancestors(qn("p:sp")):
        kinds = {holder.get("type") for holder in shape.iter(qn("p:ph"))}
        return "title" if kinds & _TITLES else "furniture" if kinds & _FURNITURE else "body"
    for row in paragraph.iterancestors(qn("a:tr")):
        properties = row.getparent().find(qn("a:tblPr"))
        has_header = properties is not None and properties.get("firstRow") not in _OFF
        if has_header and row.getparent().find(qn("a:tr")) is row:
            return "header"
    return "body"


def _is_link(run: Element) -> bool:
    return run.find(f"{qn('a:rPr')}/{qn('a:hlinkClick')}") is not None


def _styles_of(run: Element) -> Styles:
    properties = run.find(qn("a:rPr"))
    if properties is None:
        return frozenset()
    names = ("bold", "italic", "underline")
    styles = {style for style in names if properties.get(style[0]) not in _OFF}
    if properties.find(qn("a:highlight")) is not None:
        styles.add("highlight")
    for color in properties.findall(f"{qn('a:solidFill')}/*"):
        # Pasted text often spells out the default colour.
        if color.get("val") not in ("tx1", "dk1"):
            styles.add(f"color:{color.get('val', '').upper()}")
    return frozenset(styles)


def _split(run: Element, edges: list[int], look: Look) -> None:
    """Replace `run` by copies of it, one for each stretch. Every second one gets the look."""
    text = run.findtext(qn("a:t"))
    run.find(qn("a:t")).text = ""
    for index, (low, high) in enumerate(pairwise([0, *edges, len(text)])):
        if low == high:
            continue
        piece = deepcopy(run)
        piece.find(qn("a:t")).text = text[low:high]
        if index % 2:
            font = Font(piece.get_or_add_rPr())
            if look.style != "none":
                setattr(font, look.style, True)
            if look.color:
                # Starting afresh drops the lightening that a theme colour may carry.
                font.fill.background()  # type: ignore[no-untyped-call]
                font.color.rgb = RGBColor(*look.color)  # type: ignore[no-untyped-call]
        run.addprevious(piece)
    run.getparent().remove(run)
