"""A web page as a tree, and as the tags and texts of its source, each with its place."""

import re
from collections import Counter
from html.parser import HTMLParser
from itertools import accumulate
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from phraselight.errors import InputError

DEEPEST = 512
"""Elements within elements: as many as browsers keep."""


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


RAW = names("script style title textarea xmp iframe noembed noframes plaintext")
INLINE = names(
    "a abbr acronym b bdi bdo big br cite code data del dfn em font i img ins kbd label mark math "
    "nobr o:p q rp rt ruby s samp script small span strike strong sub sup svg time tt u var wbr"
)
_EMPTY = names("area base br col embed hr img input link meta param source track wbr")
# An element whose end tag may be left out is closed by the start of any of these.
_CLOSED_BY = {
    **dict.fromkeys(("td", "th"), names("td th tr tbody tfoot")),
    **dict.fromkeys(("dt", "dd"), names("dt dd")),
    **dict.fromkeys(("rt", "rp"), names("rt rp")),
    **dict.fromkeys(("thead", "tbody"), names("tbody tfoot")),
    "caption": names("colgroup thead tbody tr"),
    "tr": names("tr tbody tfoot"),
    "li": names("li"),
    "a": names("a"),
    "option": names("option optgroup"),
    "p": names(
        "p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table td th tr pre hr blockquote section "
        "article aside header footer nav form figure"
    ),
}
_MARKUP = re.compile(r"<[A-Za-z/!?]")


class Token(NamedTuple):
    kind: Literal["start", "end", "text", "other"]
    start: int
    tag: str
    outer: Element
    inner: Element
    """The innermost open element before it, and after it."""


class Page(HTMLParser):
    """`tokens` cover the source, and `sheets` are its own style sheets."""

    CDATA_CONTENT_ELEMENTS = tuple(RAW)  # type: ignore[misc]

    def __init__(self, source: str, name: str) -> None:
        super().__init__()
        self.root = Element("html")
        self.tokens: list[Token] = []
        self.sheets: list[str] = []
        self._source, self._name = source, name
        self._lines = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=0))
        self._open = [self.root]
        self._counts: Counter[str] = Counter()
        self.feed(source)
        # A tag or a comment that never ends holds the rest, as in a browser. Older Pythons would
        # try again from each "<" on `close`, in quadratic time.
        if self._offset < len(source):
            self.handle_data("")

    def placed(self) -> list[tuple[Token, int]]:
        """Each token, and where it ends."""
        ends = [*(token.start for token in self.tokens[1:]), len(self._source)]
        return list(zip(self.tokens, ends, strict=False))

    @property
    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._start(tag, attrs, is_empty=tag in _EMPTY)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._start(tag, attrs, is_empty=True)

    def handle_endtag(self, tag: str) -> None:
        outer = self._open[-1]
        # Any heading's end tag closes a heading.
        if re.fullmatch(r"h\d", tag) and not self._counts[tag]:
            tag = next((f"h{n}" for n in range(1, 7) if self._counts[f"h{n}"]), tag)
        self._end(tag)
        self._add("end", tag, outer)

    def handle_data(self, data: str) -> None:
        inside = self._open[-1]
        if inside.tag == "style" and "print" not in inside.get("media", ""):
            self.sheets.append(data)
        self._add("other" if _MARKUP.match(self._source, self._offset) else "text")

    def handle_comment(self, data: str) -> None:
        self._add("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Older Pythons fail on a "<![" that they do not know. To a browser it is a comment."""
        if self.rawdata.startswith("<![CDATA[", i):
            return super().parse_marked_section(i)
        return self.parse_bogus_comment(i)

    def _start(self, tag: str, attrs: list[tuple[str, str | None]], *, is_empty: bool) -> None:
        outer = self._open[-1]
        while implied := self._ended_by(tag):
            self._end(implied)
        element = SubElement(self._open[-1], tag, {k: v or "" for k, v in reversed(attrs)})
        if not is_empty:
            self._open.append(element)
            self._counts[tag] += 1
        if len(self._open) > DEEPEST + 1:
            raise InputError(
                f"{self._name}, line {self.getpos()[0]}: nested past the limit of {DEEPEST} "
                "elements. Close the tags that are left open."
            )
        self._add("start", tag, outer)

    def _end(self, tag: str) -> None:
        closed = None
        while closed != tag and self._counts[tag]:
            closed = self._open.pop().tag
            self._counts[closed] -= 1

    def _ended_by(self, tag: str) -> str | None:
        for element in reversed(self._open):
            if tag in _CLOSED_BY.get(element.tag, ()):
                return element.tag
            if element.tag not in INLINE or (tag in INLINE and tag not in _CLOSED_BY):
                break
        return None

    def _add(
        self,
        kind: Literal["start", "end", "text", "other"],
        tag: str = "",
        outer: Element | None = None,
    ) -> None:
        inner = self._open[-1]
        self.tokens.append(Token(kind, self._offset, tag, inner if outer is None else outer, inner))
