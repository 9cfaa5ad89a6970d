"""Reading the **bold** marks that people type into plain text."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from phraselight.text.scripts import UNSPACED

STARS = ("**", "**")

_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]"
_IN_WORD = rf"(?<={_LETTER})\*++(?={_LETTER})"


class Mark(NamedTuple):
    """A mark's place in its source: `source[start:end]` has the signs, and `[low:high]` not."""

    start: int
    low: int
    high: int
    end: int


class Marked(NamedTuple):
    """A text without its marks, and the start and end of each part that was marked."""

    text: str
    spans: list[tuple[int, int]]


def find_marks(
    source: str, signs: Iterable[tuple[str, str]] = (STARS,), *, loose: bool = False
) -> Iterator[Mark]:
    """The marks in `source`, in order. `signs` are the pairs that open and close one.

    As in Markdown, marks hug their words, so "2 ** 3" and "f***" are text. So are stars inside a
    word, as in "f**k", unless they mark its start or its end: "**API**s". `loose` takes any pair,
    for a source in which signs can mean nothing else.
    """
    signs = tuple(signs)
    # Most texts have no sign, and are spared the pattern's compiling.
    has_sign = any(opening in source for opening, _ in signs)
    for match in _pattern(signs, loose).finditer(source) if has_sign else ():
        yield Mark(match.start(), *match.span(match.lastindex or 0), match.end())


@cache
def _pattern(signs: tuple[tuple[str, str], ...], loose: bool) -> regex.Pattern[str]:
    shapes = []
    for first, last in (map(regex.escape, pair) for pair in signs):
        # A mark holds no sign of its own kind, so a long row of unclosed ones takes linear time.
        text = rf"(?!{first})."
        if loose:
            shapes.append(rf"{first}((?:{text})+?){last}")
            continue
        opening, closing = rf"(?<!\*){first}(?![\s*])", rf"(?<![\s*]){last}(?!\*)"
        shapes += [
            rf"(?!{_IN_WORD}){opening}((?>{_IN_WORD}|{text})+?){closing}(?!{_LETTER})",
            # Korean joins its particles to the word before them.
            rf"(?!{_IN_WORD}){opening}((?:{text})+?)(?!{_IN_WORD}\P{{Hangul}}){closing}",
            rf"(?<!{_LETTER}){opening}({_LETTER}++){closing}",
            rf"{opening}({_LETTER}++){closing}(?!{_LETTER})",
        ]
    return regex.compile("|".join(shapes), regex.DOTALL | regex.V1)


def remove_marks(source: str, marks: Iterable[Mark]) -> Marked:
    parts, spans, done, removed = [], [], 0, 0
    for start, low, high, end in marks:
        parts += [source[done:start], source[low:high]]
        spans.append((start - removed, start - removed + high - low))
        done, removed = end, removed + (end - start) - (high - low)
    return Marked("".join([*parts, source[done:]]), spans)


def read_marks(source: str, *, loose: bool = False) -> Marked:
    """What a reader sees of a text with **bold** marks. See `find_marks`."""
    return remove_marks(source, find_marks(source, loose=loose))
