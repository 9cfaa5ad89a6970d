"""Marks put into the prose of a web page or an email, which otherwise stays as it is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise

from turbohtml import Token, TokenType, tokenize

from phraselight.documents.conversion import Conversion, Insertion
from phraselight.documents.document import Choice, Document, marks_in_order
from phraselight.documents.templates import template_flags
from phraselight.emphasis.markup.html import tags
from phraselight.errors import InputError
from phraselight.text.passage import Passage, Role, Styles, TextRun, gap, guarded

TARGETS = ("html",)
OPTIONS = ()

DEEPEST = 512
"""Elements within elements: as many as browsers keep."""


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_STYLES = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic", "u": "underline"}
_STYLES |= {"mark": "highlight"}
_RAW = _names("script style title textarea xmp iframe noembed noframes plaintext")
_UNREAD = _RAW | _names("pre listing template select datalist svg math xml nav rt rp del s strike")
_LOCKED = _names("a button code kbd samp tt var label sub sup footer noscript object video audio")
_TITLES = _names("h1 h2 h3 h4 h5 h6 th caption legend summary")
_EMPTY = _names("area base br col embed hr img input link meta param source track wbr")
_INLINE = frozenset(_STYLES) | _names(
    "a abbr acronym bdi bdo big br cite code data del dfn font img ins kbd label math nobr o:p q "
    "rp rt ruby s samp script small span strike sub sup svg time tt var wbr"
)
# An element whose end tag may be left out is closed by the start of any of these.
_CLOSED_BY = {
    **dict.fromkeys(("td", "th"), _names("td th tr tbody tfoot")),
    **dict.fromkeys(("dt", "dd"), _names("dt dd")),
    **dict.fromkeys(("rt", "rp"), _names("rt rp")),
    **dict.fromkeys(("thead", "tbody"), _names("tbody tfoot")),
    "caption": _names("colgroup thead tbody tr"),
    "tr": _names("tr tbody tfoot"),
    "li": _names("li"),
    "a": _names("a"),
    "option": _names("option optgroup"),
    "p": _names(
        "p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table td th tr pre hr blockquote section "
        "article aside header footer nav form figure"
    ),
}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all")
_DECLARED = {
    "bold": (r"font-weight\s*:\s*(\w+)", {"bold", "bolder", "600", "700", "800", "900"}),
    "italic": (r"font-style\s*:\s*(\w+)", {"italic", "oblique"}),
    "underline": (r"text-decoration(?:-line)?\s*:\s*(\w+)", {"underline"}),
}
_COLOR = re.compile(r"(?<![\w-])color\s*:\s*#?([^;!\s]+)")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|\Z)")


@dataclass(frozen=True)
class _Element:
    """An open element, with what it and those round it make of their text."""

    name: str = ""
    styles: Styles = frozenset()
    is_read: bool = True
    markable: bool = True
    role: Role = "body"


def read(conversion: Conversion) -> Document[None]:
    source = conversion.text
    tokens = list(_placed(source))
    # Braces in scripts and style sheets are no template's.
    prose = (
        " " * (end - start)
        if token.type is TokenType.TEXT
        and before.tag in _RAW
        and before.type is TokenType.START_TAG
        else source[start:end]
        for (before, *_), (token, start, end) in pairwise(tokens[:1] + tokens)
    )
    flags = template_flags(" " * (tokens[0][1] if tokens else 0) + "".join(prose))
    blocks = _blocks(source, tokens, conversion.name)
    return Document([Passage(guarded(runs, flags)) for runs in blocks], None)


def write(document: Document[None], choices: list[Choice], conversion: Conversion) -> bytes:
    return conversion.spliced(
        Insertion(offset, tag)
        for run, look in marks_in_order(choices, conversion.options.look)
        for offset, tag in zip((run.start, run.end), tags(look), strict=True)
    )


def _placed(source: str) -> Iterator[tuple[Token, int, int]]:
    """Each token, with where it starts and where the next does."""
    lines = list(accumulate((len(line) for line in _LINE.findall(source)), initial=0))
    tokens = list(tokenize(source, resolve_references=False))
    starts = chain((lines[token.line - 1] + token.col for token in tokens), [len(source)])
    for token, (start, end) in zip(tokens, pairwise(starts), strict=True):
        yield token, start, end


def _blocks(
    source: str, tokens: list[tuple[Token, int, int]], name: str
) -> Iterator[list[TextRun]]:
    """The runs of each paragraph, cell, heading or other stretch between the tags of blocks."""
    elements = _OpenElements()
    runs: list[TextRun] = []
    has_text, breaks = False, 0
    for token, start, end in tokens:
        tag, text, inside = token.tag, token.data or "", elements.innermost
        if tag is None:
            if inside.is_read and token.type in (TokenType.TEXT, TokenType.CHARACTER_REFERENCE):
                spelt = source[start:end]
                is_plain = re.sub(r"\r\n?", "\n", spelt) == text
                # Any other text is CDATA, or is followed by half a tag.
                markable = inside.markable and (is_plain or token.type is not TokenType.TEXT)
                text = spelt if is_plain else text
                runs.append(TextRun(text, start, end, inside.styles, markable, role=inside.role))
                has_text, breaks = has_text or not text.isspace(), breaks * text.isspace()
            continue
        if token.type is TokenType.END_TAG:
            elements.close(tag)
        elif elements.open(token, tag) > DEEPEST:
            raise InputError(
                f"{name}, line {token.line}: nested past the limit of {DEEPEST} elements. "
                "Close the tags that are left open."
            )
        if not (inside.is_read or elements.innermost.is_read):
            continue
        breaks += tag == "br"
        # Emails part their paragraphs with two line breaks.
        if tag not in _INLINE or breaks > 1:
            if has_text:
                yield runs
            runs, has_text, breaks = [], False, 0
        elif tag in ("br", "img", "svg", "math"):
            runs.append(gap("\n" if tag == "br" else " "))
    if has_text:
        yield runs


class _OpenElements:
    def __init__(self) -> None:
        self._stack = [_Element()]
        self._counts: Counter[str] = Counter()

    @property
    def innermost(self) -> _Element:
        return self._stack[-1]

    def open(self, token: Token, name: str) -> int:
        """Take in a start tag, and return how many elements are then open."""
        while implied := self._ended_by(name):
            self.close(implied)
        if name in _RAW or not (name in _EMPTY or token.self_closing):
            attributes = {key: value or "" for key, value in token.attrs or ()}
            self._stack.append(_within(self.innermost, name, attributes))
            self._counts[name] += 1
        return len(self._stack) - 1

    def close(self, name: str) -> None:
        # Any heading's end tag closes a heading.
        if re.fullmatch(r"h\d", name) and not self._counts[name]:
            name = next((f"h{n}" for n in range(1, 7) if self._counts[f"h{n}"]), name)
        closed = None
        while closed != name and self._counts[name]:
            closed = self._stack.pop().name
            self._counts[closed] -= 1

    def _ended_by(self, name: str) -> str | None:
        for element in reversed(self._stack):
            if name in _CLOSED_BY.get(element.name, ()):
                return element.name
            if element.name not in _INLINE or (name in _INLINE and name not in _CLOSED_BY):
                break
        return None


def _within(outer: _Element, name: str, attributes: dict[str, str]) -> _Element:
    css = attributes.get("style", "").lower()
    styles = set(outer.styles) | ({_STYLES[name]} if name in _STYLES else set())
    for style, (declaration, values) in _DECLARED.items() if css else ():
        if found := re.search(declaration, css):
            styles = styles | {style} if found[1] in values else styles - {style}
    is_locked = name in _LOCKED and (name != "a" or "href" in attributes)
    markable = outer.markable and not is_locked
    if color := next(iter(_COLOR.findall(css)), attributes.get("color", "").lstrip("#")):
        styles = {style for style in styles if ":" not in style} | {f"color:{color.upper()}"}
    if not markable:
        # A link's color and underline are not its author's emphasis.
        styles = (styles & {"bold", "italic"}) | (outer.styles - {"bold", "italic"})
    is_hidden = name in _UNREAD or "hidden" in attributes or _HIDDEN.search(css)
    return replace(
        outer,
        name=name,
        styles=frozenset(styles),
        is_read=outer.is_read and not is_hidden,
        markable=markable,
        role="title" if name in _TITLES else outer.role,
    )
