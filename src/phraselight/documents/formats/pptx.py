"""Marks put into a PowerPoint file, by splitting its runs of text."""

from collections import defaultdict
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
from phraselight.documents.document import Choice, Document, lacking
from phraselight.documents.passage import Passage, Role, Styles, TextRun, gap
from phraselight.emphasis.markup.look import Look
from phraselight.errors import InputError, UsageError
from phraselight.files.archives import check_archive
from phraselight.files.decoding import read_bytes

TARGETS = ("pptx",)
OPTIONS = ()

Element = Any
"""An XML element. python-pptx gives each tag a class of its own."""

_TITLES = {"title", "ctrTitle"}
_FURNITURE = {"dt", "ftr", "hdr", "sldNum"}
_OFF = {None, "0", "false", "none"}


Deck = tuple[bytes, Any, list["_Slide"]]
"""The file, the presentation in it, and its slides."""


def read(conversion: Conversion) -> Document[Deck]:
    if conversion.output is None:
        raise UsageError("slides cannot go to standard output. Name a file with -o.")
    data, name = read_bytes(conversion.source), conversion.name
    check_archive(data, name=name, kind="pptx")
    try:
        deck = Presentation(BytesIO(data))
        slides = [_Slide(slide.element) for slide in deck.slides]
    # lxml's errors are SyntaxErrors, and a part of the wrong kind lacks attributes.
    except (
        PythonPptxError,
        LookupError,
        ValueError,
        SyntaxError,
        AttributeError,
        TypeError,
    ) as error:
        line = (
            f" (line {error.lineno} of one of its parts)" if isinstance(error, SyntaxError) else ""
        )
        raise InputError(
            f"{name} is damaged{line}, or is not a presentation. Open it and save it as pptx."
        ) from error
    return Document([slide.passage for slide in slides], (data, deck, slides))


def write(document: Document[Deck], choices: list[Choice], conversion: Conversion) -> bytes:
    data, deck, slides = document.body
    look = conversion.options.look
    changed = [slide.mark(choice.runs, look) for slide, choice in zip(slides, choices, strict=True)]
    if not any(changed):
        return data
    saved = BytesIO()
    deck.save(saved)
    return saved.getvalue()


class _Slide:
    """A slide's text as one passage, with each paragraph a part of it."""

    def __init__(self, root: Element) -> None:
        self._elements: dict[int, Element] = {}
        self._stride = 1 + max((len(text.text or "") for text in root.iter(qn("a:t"))), default=0)
        roles = [(paragraph, _role(paragraph)) for paragraph in root.iter(qn("a:p"))]
        runs: list[TextRun] = []
        for part, (paragraph, role) in enumerate(sorted(roles, key=lambda r: r[1] != "title")):
            if role != "furniture":
                runs += [
                    *self._runs(paragraph, part, "body" if role == "body" else "title"),
                    gap("\n"),
                ]
        self.passage = Passage(runs)

    def _runs(self, paragraph: Element, part: int, role: Role) -> Iterator[TextRun]:
        plain = next(
            (_styles_of(run) for run in paragraph.iter(qn("a:r")) if not _is_link(run)), None
        )
        for child in paragraph:
            if child.tag != qn("a:r"):
                yield gap(child.findtext(qn("a:t")) or " ")
                continue
            text, styles = child.findtext(qn("a:t")) or "", _styles_of(child)
            if _is_link(child) and plain is not None:
                # A link's colour and underline are not its author's emphasis.
                styles = (styles & {"bold", "italic"}) | (plain - {"bold", "italic"})
            # Each element has a range of offsets to itself, so no mark spans two.
            index = len(self._elements)
            self._elements[index] = child
            start = index * self._stride
            yield TextRun(text, start, start + len(text), styles, part=part, role=role)

    def mark(self, chosen: list[TextRun], look: Look) -> bool:
        """Whether anything had to change."""
        ranges: dict[int, list[int]] = defaultdict(list)
        for run in chosen:
            index, low = divmod(run.start, self._stride)
            if lacking(look, _styles_of(self._elements[index])):
                ranges[index] += [low, low + len(run.text)]
        for index, edges in ranges.items():
            _split(self._elements[index], edges, look)
        return bool(ranges)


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
