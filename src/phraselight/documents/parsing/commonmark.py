"""A CommonMark parser whose inline tokens know where they came from."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

import regex
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from phraselight.emphasis.markup.html import STYLES
from phraselight.text.passage import Passage, Styles, TextRun, guarded

Rule = Callable[[StateInline, bool], bool]
References = dict[str, Any]

DEEPEST = 20
"""Lists within lists. Each takes two of the parser's levels."""

_EMPTY_ELEMENTS = {"br", "img", "hr", "wbr", "input", "source"}
_LASTING = {*STYLES, "span", "font", "a", "code", "kbd", "samp", "tt", "var", "pre", "math", "svg"}
_LASTING |= {"script", "style", "textarea"}
"""Left open, these hold the rest of a paragraph. Any other is a placeholder, as in <name>."""
_ELEMENT = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_COLOR = re.compile(r"""(?<!-)color\s?[:=]\s?["']?#?(\w+)""")

# Syntax from outside CommonMark, which a mark would break.
_NOT_PROSE = re.compile(
    r"""
      (?:https?://|www\.)\S++ | (?<![\w.+-])[\w.+-]*+@[\w-]\S*+ | (?<!\w)\#\w++   # autolinks
    | \[[^\[\]]*+\]            # footnotes, citations, task boxes, wiki links, \[ maths \]
    | \\\( (?:(?!\\[()]).)*+ \\\) | \$[ ][^$]*+(?<=[ ])\$(?!\d)                   # maths
    | :[\w+-]++(?=[:`{\[])     # emoji and roles
    | \\[^\W_]                 # the backslash would escape a mark
    """,
    re.VERBOSE,
)
_IN_A_WORD = regex.compile(r"(?<=[\p{LC}\d])\*++(?=[\p{LC}\d])(?![\p{LC}\d]++\*)")


def renderer() -> MarkdownIt:
    """CommonMark with tables, in which "f**k" opens no mark."""
    md = MarkdownIt("commonmark", {"maxNesting": 2 * DEEPEST + 2})
    md.inline.ruler.before("emphasis", "stars_in_a_word", _stars_in_a_word)
    return md.enable(["table", "strikethrough"])


@cache
def parser() -> MarkdownIt:
    md = renderer()
    # "$5 or $10" is prose.
    md.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    md.use(amsmath_plugin)
    # Paragraphs are parsed one at a time, and their tokens must stay apart to keep their places.
    md.disable(["inline", "text_join", "fragments_join"])
    # The target of a link is a target, even one that a renderer would refuse.
    md.validateLink = lambda url: True  # type: ignore[method-assign]
    ruler = md.inline.ruler
    ruler.push("any_character", _any_character)
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        ruler.at(name, _placing(rule))
    return md


def read_inline(content: str, references: References, flags: bytes = b"") -> Passage:
    """The visible text of a paragraph, heading or cell, with offsets into `content`.

    No marks are allowed at the offsets whose flag is 1.
    """
    tokens: list[Token] = []
    parser().inline.parse(content, parser(), references, tokens)
    runs = []
    elements = _OpenElements()
    tags = (_ELEMENT.match(token.content) for token in tokens if token.type == "html_inline")
    holding = _LASTING | {tag[2].lower() for tag in tags if tag and tag[1]}
    for token in tokens:
        start, end = token.meta["place"]
        if token.type == "html_inline":
            tag = _ELEMENT.match(token.content)
            if tag and tag[2].lower() in holding and not token.content.endswith("/>"):
                elements.see(tag[2].lower(), token.content, closing=bool(tag[1]), is_html=True)
            if tag and tag[2].lower() in _EMPTY_ELEMENTS:
                runs.append(
                    TextRun("\n" if tag[2].lower() == "br" else " ", start, end, markable=False)
                )
        elif token.nesting:
            # A link stands out already, and its text may be the name of its target.
            elements.see(token.tag, "", closing=token.nesting < 0, is_html=token.tag in ("a", "s"))
        elif token.type in ("text", "text_special"):
            runs.append(TextRun(token.content, start, end, elements.styles, not elements.locks))
        else:
            blank = "\n" if token.type.endswith("break") else " "
            shown = f" {token.content} " if token.type == "code_inline" else blank
            runs.append(TextRun(shown, start, end, elements.styles, markable=False))
    locks = bytearray(flags or len(content))
    for match in _NOT_PROSE.finditer(content):
        locks[match.start() : match.end()] = b"\1" * len(match[0])
    return Passage(guarded(runs, locks))


class _OpenElements:
    def __init__(self) -> None:
        self._open: dict[tuple[str, bool], list[Styles]] = defaultdict(list)
        self.styles: Styles = frozenset()
        self.locks = 0

    def see(self, name: str, tag: str, *, closing: bool, is_html: bool) -> None:
        if name in _EMPTY_ELEMENTS:
            return
        stack = self._open[name if name in (*STYLES, "span", "font") else "", is_html]
        if not closing:
            effects = [f"color:{color.upper()}" for color in _COLOR.findall(tag)[:1]]
            stack.append(frozenset([*effects, STYLES[name]] if name in STYLES else effects))
            self.locks += is_html
        elif stack:
            stack.pop()
            self.locks -= is_html
        self.styles = frozenset().union(*(stack[-1] for stack in self._open.values() if stack))


def _stars_in_a_word(state: StateInline, silent: bool) -> bool:
    """Read stars inside a word as text, unless they mark a part of it or close an open mark."""
    stars = state.src[state.pos] == "*" and _IN_A_WORD.match(state.src, state.pos)
    if not stars or any(
        last.open and last.length == len(stars[0]) for last in state.delimiters[-1:]
    ):
        return False
    if not silent:
        state.pending += stars[0]
    state.pos = stars.end()
    return True


def _any_character(state: StateInline, silent: bool) -> bool:
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _placing(rule: Rule) -> Rule:
    def placed(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if state.pending and not silent:
            state.pushPending()
        for token in state.tokens[count:]:
            token.meta.setdefault("place", (start, state.pos))
        return True

    return placed
