"""Reading the **bold** marks that people type into plain text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

STARS = ("**", "**")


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

    As in Markdown, marks hug their words, so "2 ** 3" and "f***" are text. `loose` takes any pair,
    for a source in which signs can mean nothing else.
    """
    # A mark holds no sign of its own kind, so a long row of unclosed ones takes linear time.
    shape = (
        r"{0}((?:(?!{0}).)+?){1}"
        if loose
        else r"(?<!\*){0}(?![\s*])((?:(?!{0}).)+?)(?<![\s*]){1}(?!\*)"
    )
    pattern = "|".join(shape.format(*map(re.escape, pair)) for pair in signs)
    for match in re.finditer(pattern, source, re.DOTALL):
        yield Mark(match.start(), *match.span(match.lastindex or 0), match.end())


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
