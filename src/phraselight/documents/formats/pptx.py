"""Marks put into a PowerPoint file, by splitting its runs of text."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cache
from math import hypot

from pptx.dml.color import RGBColor
from pptx.oxml import parse_xml
from pptx.oxml.ns import namespaces, qn
from pptx.text.text import Font

from phraselight.documents.conversion import Conversion
from phraselight.documents.document import Choice, Document
from phraselight.documents.parsing import office
from phraselight.documents.parsing.office import Element, Marks, Package, Places
from phraselight.text.passage import Bullet, Passage, Role, Styles, TextRun, gap

TARGETS = ("pptx",)
OPTIONS = ()

_NAMES = namespaces("a", "p")
_TITLES = {"title", "ctrTitle"}
_FURNITURE = {"dt", "ftr", "hdr", "sldNum"}
_OFF = {None, "0", "false", "none"}
_STYLES = {"b": "bold", "i": "italic", "u": "underline"}


def read(conversion: Conversion) -> Document["_Deck"]:
    with office.opening(conversion, parse_xml) as package:
        deck = _Deck(package)
    return Document(deck.passages, deck, has_hidden=deck.has_hidden)


def write(document: Document["_Deck"], choices: list[Choice], conversion: Conversion) -> bytes:
    package, places = document.body.package, document.body.places
    marks = places.marks(choices, conversion.options.look)
    changed = [_split(run, own) for run, own in marks.items()]
    return package.saved(changed) if changed else package.data


class _Deck:
    """A passage for each slide, with each paragraph a part of it. A hidden slide's is empty."""

    def __init__(self, package: Package) -> None:
        self.package, self.places, self.has_hidden = package, Places(), False
        self._inherited = cache(self._lists_of_placeholder)
        main = package.root(package.main)
        if main.tag != qn("p:presentation"):
            raise ValueError(main.tag)
        self._size = main.find(qn("p:sldSz"))
        slides = {key: target for key, _, target in package.links(package.main)}
        keys = main.xpath("p:sldIdLst/p:sldId/@*[local-name()='id' and namespace-uri()]")
        self.passages = [Passage(self._slide(slides[key])) for key in keys]

    def _slide(self, name: str) -> Iterator[TextRun]:
        root, layout = self.package.root(name), self.package.linked(name, "slideLayout")
        paragraphs = [each for each in root.iter(qn("a:p")) if not _is_copy(each)]
        shapes = root.iterfind("p:cSld/p:spTree/*", _NAMES)
        parked = {each for shape in shapes if _is_off(shape, self._size) for each in shape.iter()}
        shown = [(p, _role(p)) for p in paragraphs if p not in parked and not _is_hidden(p)]
        self.has_hidden |= len(shown) < len(paragraphs)
        is_title_slide = any(holder.get("type") == "ctrTitle" for holder in root.iter(qn("p:ph")))
        body: Role = "subtitle" if is_title_slide else "body"
        for part, (paragraph, role) in enumerate(sorted(shown, key=lambda r: r[1] != "title")):
            if role != "furniture":
                own: Role = body if role == "body" else "title"
                runs = self._runs(paragraph, self._settings(paragraph, layout), role == "header")
                yield from (run._replace(part=part, role=own) for run in runs)
                yield gap("\n")

    def _runs(self, paragraph: Element, settings: list[Element], bold: bool) -> Iterator[TextRun]:
        defaults = [own for each in settings[1:] for own in each.iterfind(qn("a:defRPr"))]
        bullet = _bullet(settings)
        texts = (run for run in paragraph.iter(qn("a:r")) if not _is_link(run))
        plain = next((_styles_of(run, defaults, bold) for run in texts), None)
        for run in paragraph:
            text = run.findtext(qn("a:t")) or ""
            if _is_clear(run, defaults):
                self.has_hidden |= bool(text)
            elif run.tag != qn("a:r"):
                # A bare line end would end the paragraph.
                yield gap(" \n" if run.tag == qn("a:br") else text or " ")
            else:
                styles = _styles_of(run, defaults, bold)
                if _is_link(run) and plain is not None:
                    # A link's color and underline are not its author's emphasis.
                    styles = (styles & {"bold", "italic"}) | (plain - {"bold", "italic"})
                yield TextRun(text, *self.places.add(run, text), styles, bullet=bullet)

    def _settings(self, paragraph: Element, layout: str | None) -> list[Element]:
        """A paragraph's properties, then those that it inherits from shape, layout and master."""
        own, box = paragraph.find(qn("a:pPr")), paragraph.getparent()
        own = paragraph.makeelement(qn("a:pPr")) if own is None else own
        lists = box.findall(qn("a:lstStyle"))
        if (holder := box.getparent().find("p:nvSpPr/p:nvPr/p:ph", _NAMES)) is not None and layout:
            lists += self._inherited(layout, holder.get("type"), holder.get("idx", "0"))
        level = qn(f"a:lvl{int(own.get('lvl', '0')) + 1}pPr")
        return [own, *(found for each in lists for found in each.iterfind(level))]

    def _lists_of_placeholder(self, layout: str, kind: str | None, index: str) -> list[Element]:
        holders = self.package.root(layout).iter(qn("p:ph"))
        found = [holder for holder in holders if holder.get("idx", "0") == index][:1]
        role = "title" if kind in _TITLES else "body"
        shared = []
        if master := self.package.linked(layout, "slideMaster"):
            root = self.package.root(master)
            found += [holder for holder in root.iter(qn("p:ph")) if holder.get("type") == role][:1]
            shared = root.findall(f"p:txStyles/p:{role}Style", _NAMES)
        shapes = (shape for holder in found for shape in holder.iterancestors(qn("p:sp")))
        return [own for shape in shapes for own in shape.iter(qn("a:lstStyle"))] + shared


def _is_copy(paragraph: Element) -> bool:
    return next(paragraph.iterancestors(office.FALLBACK), None) is not None


def _is_hidden(paragraph: Element) -> bool:
    """Whether its slide, its shape or a group round it is hidden, or its cell is merged away."""
    for outer in paragraph.iterancestors():
        settings = outer[0].find(qn("p:cNvPr"))
        flags = [outer.get("hMerge"), outer.get("vMerge")]
        flags += [] if settings is None else [settings.get("hidden")]
        if outer.get("show", "1") in _OFF or not _OFF.issuperset(flags):
            return True
    return False


def _is_off(shape: Element, size: Element) -> bool:
    """Whether it lies wholly beside the slide, however it is turned."""
    for frame in shape.xpath("*[local-name()='xfrm'] | */*[local-name()='xfrm']"):
        corner, extent = frame.find(qn("a:off")), frame.find(qn("a:ext"))
        with suppress(AttributeError, TypeError, ValueError):
            lengths = [int(extent.get(name)) for name in ("cx", "cy")]
            for axis, length in zip("xy", lengths, strict=True):
                middle, whole = int(corner.get(axis)) + length / 2, int(size.get(f"c{axis}"))
                reach = (hypot(*lengths) if frame.get("rot") not in _OFF else length) / 2
                if abs(middle - whole / 2) > reach + whole / 2:
                    return True
    return False


def _is_clear(run: Element, defaults: list[Element]) -> bool:
    """Whether a run's letters have neither a fill nor an outline."""
    given = [*run.iterfind(qn("a:rPr")), *defaults]
    fill = next((own for each in given for own in each if str(own.tag).endswith("Fill")), None)
    if fill is None or any(each.find("a:ln/a:solidFill", _NAMES) is not None for each in given):
        return False
    return bool(fill.tag == qn("a:noFill") or fill.findall("*/a:alpha[@val='0']", _NAMES))


def _role(paragraph: Element) -> str:
    for shape in paragraph.iterancestors(qn("p:sp")):
        kinds = {holder.get("type") for holder in shape[0].iter(qn("p:ph"))}
        return "title" if kinds & _TITLES else "furniture" if kinds & _FURNITURE else "body"
    for row in paragraph.iterancestors(qn("a:tr")):
        properties = row.getparent().find(qn("a:tblPr"))
        has_header = properties is not None and properties.get("firstRow") not in _OFF
        if has_header and row.getparent().find(qn("a:tr")) is row:
            return "header"
    return "body"


def _bullet(settings: list[Element]) -> Bullet:
    kinds = [qn(f"a:bu{kind}") for kind in ("None", "AutoNum", "Char", "Blip")]
    found = next((own for each in settings for own in each.iterchildren(*kinds)), None)
    if found is None or found.tag != qn("a:buAutoNum"):
        return "" if found is None or found.tag == qn("a:buNone") else "dot"
    return "letter" if "alpha" in found.get("type", "").lower() else "number"


def _is_link(run: Element) -> bool:
    return run.find("a:rPr/a:hlinkClick", _NAMES) is not None


def _styles_of(run: Element, defaults: list[Element], bold: bool) -> Styles:
    """A run's look. `bold` is for a table's header, which nearly every table style makes so."""
    given = [*run.iterfind(qn("a:rPr")), *defaults, {"b": "1"} if bold else {}]
    styles = {
        style
        for key, style in _STYLES.items()
        if next((each.get(key) for each in given if each.get(key)), None) not in _OFF
    }
    if run.find("a:rPr/a:highlight", _NAMES) is not None:
        styles.add("highlight")
    for color in run.iterfind("a:rPr/a:solidFill/*", _NAMES):
        # Pasted text often spells out the default color.
        if color.get("val") not in ("tx1", "dk1"):
            styles.add(f"color:{color.get('val', '').upper()}")
    return frozenset(styles)


def _split(run: Element, marks: Marks) -> Element:
    """Replace `run` by a copy of it for each stretch, and return its paragraph."""
    whole, paragraph = run.findtext(qn("a:t")), run.getparent()
    run.find(qn("a:t")).text = ""
    for text, look in office.stretches(whole, marks):
        piece = deepcopy(run)
        piece.find(qn("a:t")).text = text
        if look:
            font = Font(piece.get_or_add_rPr())
            if look.style != "none":
                setattr(font, look.style, True)
            if look.color:
                # Starting afresh drops the lightening that a theme color may carry.
                font.fill.background()  # type: ignore[no-untyped-call]
                font.color.rgb = RGBColor(*look.color)  # type: ignore[no-untyped-call]
        run.addprevious(piece)
    paragraph.remove(run)
    return paragraph
