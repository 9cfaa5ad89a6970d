"""A text with its stressed words: all that a writer of markup needs to know."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar


@dataclass(frozen=True)
class Word:
    """A word of a text. `text[start:end]` is the word; `score` runs from 0 to 1."""

    text: str
    start: int
    end: int
    score: float
    emphasized: bool


@dataclass(frozen=True)
class Span:
    """Stressed words that stand side by side on one line."""

    text: str
    start: int
    end: int


Part = TypeVar("Part", Word, Span)


@dataclass(frozen=True)
class StressedText:
    text: str
    words: tuple[Word, ...]
    language: str | None = field(default=None, compare=False)
    """The language that was given or detected, such as "de" or "pt-BR"."""

    @property
    def spans(self) -> tuple[Span, ...]:
        edges: list[tuple[int, int]] = []
        for word in self.words:
            if not word.emphasized:
                continue
            if edges and not self.text[edges[-1][1] : word.start].strip(" \u00a0\u202f"):
                edges[-1] = (edges[-1][0], word.end)
            else:
                edges.append((word.start, word.end))
        return tuple(Span(self.text[start:end], start, end) for start, end in edges)


def rewritten(
    text: str, parts: Iterable[Part], write: Callable[[Part], str], escape: Callable[[str], str]
) -> str:
    """`text` with each of its `parts` as `write` gives it, and the rest as `escape` does."""
    pieces: list[str] = []
    done = 0
    for part in parts:
        pieces += [escape(text[done : part.start]), write(part)]
        done = part.end
    return "".join([*pieces, escape(text[done:])])
