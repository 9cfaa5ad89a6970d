"""Marks put into the prose of a web page or an email, which otherwise stays as it is."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple
from xml.etree.ElementTree import Element

from phraselight.documents.conversion import Conversion, Insertion
from phraselight.documents.document import Choice, Document, marks_in_order
from phraselight.documents.parsing.css import Style, styles_of
from phraselight.documents.parsing.html_tree import INLINE, RAW, Page, Token, names
from phraselight.documents.parsing.templates import template_flags
from phraselight.emphasis.markup.html import STYLES, tags
from phraselight.text.passage import Bullet, Passage, Role, Styles, TextRun, gap, guarded

TARGETS = ("html",)
OPTIONS = ()

_UNREAD = RAW | names("pre listing template select datalist svg math xml nav rt rp del s strike")
_LOCKED = names("a button code kbd samp tt var label sub sup footer noscript object video audio")
_TITLES = names("h1 h2 h3 h4 h5 h6 th caption legend summary")
_DECLARED = {
    "font-weight": ("bold", re.compile(r"bold|[6-9]\d\d")),
    "font-style": ("italic", re.compile(r"italic|oblique")),
    "text-decoration": ("underline", re.compile(r"underline")),
    "text-decoration-line": ("underline", re.compile(r"underline")),
}
_ZERO = re.compile(r"0+(?:\.0*)?(?:[a-z]+|%)?")
_CLEAR = re.compile(r"transparent|(?:#\w{3}0|#\w{6}00)\Z|(?:(?:[^,]*,){3}|[^/]*/)\s*[0.]+%?\s*\)")
_RELATIVE = re.compile(r"[\d.]+(?:em|%)|inherit|smaller|larger")
_PIECE = re.compile(r"&(?:#\d{1,9}|#[xX][\da-fA-F]{1,8}|\w{1,32});?|</>|(?P<plain>[^&<]+|[&<])")


class _Context(NamedTuple):
    """What an element and those round it make of its text."""

    styles: Styles = frozenset()
    is_prose: bool = True
    is_gone: bool = False
    is_invisible: bool = False
    is_tiny: bool = False
    is_clear: bool = False
    """An element inside may undo these last three."""
    markable: bool = True
    has_items: bool = False
    """Whether it is a flex box or a grid, where a mark would be an item and lose its spaces."""
    role: Role = "body"
    bullet: Bullet = ""

    @property
    def is_hidden(self) -> bool:
        return self.is_gone or self.is_invisible or self.is_tiny or self.is_clear

    @property
    def is_read(self) -> bool:
        return self.is_prose and not self.is_hidden


def read(conversion: Conversion) -> Document[None]:
    source = conversion.text
    page = Page(source, conversion.name)
    placed, contexts = page.placed(), _contexts(page)
    # Braces in scripts and style sheets are no template's.
    prose = (
        " " * (end - token.start) if token.outer.tag in RAW else source[token.start : end]
        for token, end in placed
    )
    flags = template_flags("".join(prose).rjust(len(source)))
    is_xml = conversion.source.suffix.lower() == ".xhtml" or source.lstrip().startswith("<?xml")
    blocks = _blocks(source, placed, contexts, is_xml=is_xml)
    has_hidden = bool(_hidden(source, placed, contexts))
    return Document([Passage(guarded(runs, flags)) for runs in blocks], None, has_hidden=has_hidden)


def write(document: Document[None], choices: list[Choice], conversion: Conversion) -> bytes:
    return conversion.spliced(
        Insertion(offset, tag)
        for run, look in marks_in_order(choices, conversion.options.look)
        for offset, tag in zip((run.start, run.end), tags(look), strict=True)
    )


def hidden_spans(source: str, name: str) -> list[tuple[int, int]]:
    """Where the text is that a page, or the HTML inside Markdown, hides."""
    page = Page(source, name)
    return _hidden(source, page.placed(), _contexts(page))


def _contexts(page: Page) -> dict[Element, _Context]:
    styles, contexts = styles_of(page.root, page.sheets), {page.root: _Context()}
    for parent in page.root.iter():
        for element in parent:
            contexts[element] = _within(contexts[parent], element, styles[element])
    return contexts


def _hidden(
    source: str, tokens: list[tuple[Token, int]], contexts: dict[Element, _Context]
) -> list[tuple[int, int]]:
    texts = ((token.start, end, token.inner) for token, end in tokens if token.kind == "text")
    return [
        (start, end)
        for start, end, inside in texts
        if contexts[inside].is_hidden and source[start:end].strip()
    ]


def _blocks(
    source: str, tokens: list[tuple[Token, int]], contexts: dict[Element, _Context], *, is_xml: bool
) -> Iterator[list[TextRun]]:
    """The runs of each paragraph, cell, heading or other stretch between the tags of blocks."""
    runs: list[TextRun] = []
    has_text, breaks = False, 0
    for (kind, start, tag, outer, inner), end in tokens:
        inside = contexts[inner]
        if not (inside.is_read or contexts[outer].is_read):
            continue
        if kind == "text":
            runs += _runs(source, start, end, inside)
            is_blank = unescape(source[start:end]).isspace()
            has_text, breaks = has_text or not is_blank, breaks * is_blank
        elif kind == "other" and is_xml and source.startswith("<![CDATA[", start):
            text, has_text = source[start + 9 : end - 3], True
            runs.append(TextRun(text, start, end, inside.styles, False, 0, inside.role))
        elif tag:
            breaks += tag == "br"
            # Emails part their paragraphs with two line breaks.
            if tag not in INLINE or breaks > 1:
                if has_text:
                    yield runs
                runs, has_text, breaks = [], False, 0
            elif tag in ("br", "img", "svg", "math"):
                runs.append(gap("\n" if tag == "br" else " "))
    if has_text:
        yield runs


def _runs(source: str, start: int, end: int, inside: _Context) -> Iterator[TextRun]:
    """A run for each character reference, and for the text between them."""
    markable = inside.markable and not inside.has_items
    for piece in _PIECE.finditer(source, start, end):
        text = piece["plain"] or unescape(piece[0]).removeprefix("</>")
        # A mark's tag would complete a stray "<".
        is_free = markable and piece[0] != "<"
        yield TextRun(text, *piece.span(), inside.styles, is_free, 0, inside.role, inside.bullet)


def _within(outer: _Context, element: Element, style: Style) -> _Context:
    name, css = element.tag, style.all
    is_locked = name in _LOCKED and (name != "a" or "href" in element.attrib)
    markable = outer.markable and not is_locked
    styles = _styles(outer.styles, element, style)
    if not markable:
        # A link's color and underline are not its author's emphasis.
        styles = (styles & {"bold", "italic"}) | (outer.styles - {"bold", "italic"})
    display, size = css.get("display", ""), css.get("font-size", "inherit")
    visibility = css.get("visibility", "inherit")
    if visibility in ("inherit", "unset") and outer.is_invisible:
        visibility = "hidden"
    # A whole page is hidden only until a script has run.
    can_hide = name not in ("html", "body")
    return _Context(
        styles=styles,
        is_prose=outer.is_prose and name not in _UNREAD,
        is_gone=outer.is_gone or (can_hide and _is_gone(style)),
        is_invisible=can_hide and visibility in ("hidden", "collapse"),
        is_tiny=bool(_ZERO.fullmatch(size) or (outer.is_tiny and _RELATIVE.fullmatch(size))),
        is_clear=can_hide and _is_clear(outer, style),
        markable=markable,
        has_items=outer.has_items
        if display == "contents"
        else "flex" in display or "grid" in display,
        role="title" if name in _TITLES else outer.role,
        bullet=_bullet(element, style) if name in ("ul", "ol") else outer.bullet,
    )


def _styles(outer: Styles, element: Element, style: Style) -> Styles:
    styles = set(outer)
    for name, (look, pattern) in _DECLARED.items():
        if style.all.get(name, "inherit") != "inherit":
            styles = styles | {look} if pattern.search(style.all[name]) else styles - {look}
    # A sheet that resets <strong> does not undo the author's mark, or ours.
    if element.tag in STYLES and _DECLARED.keys().isdisjoint(style.inline):
        styles.add(STYLES[element.tag])
    color = style.all.get("color", element.get("color", "inherit"))
    if color != "inherit":
        styles = {look for look in styles if ":" not in look} | {
            f"color:{color.strip('#').upper()}"
        }
    return frozenset(styles)


def _is_gone(style: Style) -> bool:
    css = style.all
    is_flat = any(_ZERO.fullmatch(css.get(name, "")) for name in ("height", "max-height"))
    return (
        css.get("display") == "none"
        or css.get("mso-hide") == "all"
        or (is_flat and css.get("overflow") in ("hidden", "clip"))
        # In a sheet, this is where an animation starts from.
        or bool(_ZERO.fullmatch(style.inline.get("opacity", "")))
    )


def _is_clear(outer: _Context, style: Style) -> bool:
    """Whether its letters have no color, and no gradient or outline in place of one."""
    color = style.all.get("color", "inherit")
    is_painted = any("stroke" in name or value == "text" for name, value in style.all.items())
    return not is_painted and (outer.is_clear if color == "inherit" else bool(_CLEAR.match(color)))


def _bullet(element: Element, style: Style) -> Bullet:
    kind = style.all.get("list-style-type") or style.all.get("list-style", "")
    if element.get("type") in ("a", "A") or re.search("alpha|latin|greek", kind):
        return "letter"
    return "number" if element.tag == "ol" else "dot"
