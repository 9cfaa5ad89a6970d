"""A text with its stressed words: all that a writer of markup needs to know."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from phraselight.text.sentences import ends_sentence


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
            if edges and _runs_on(self.text, edges[-1][1], word.start):
                edges[-1] = (edges[-1][0], word.end)
            else:
                edges.append((word.start, word.end))
        return tuple(Span(self.text[start:end], start, end) for start, end in edges)


def _runs_on(text: str, end: int, start: int) -> bool:
    """Whether only spaces lie between two words, or the full stop of a title: "Dr. Alder"."""
    between = text[end:start].strip(" \u00a0\u202f")
    return not between or (
        text[end] == between == "." and not ends_sentence(text[max(0, end - 9) : start])
    )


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
