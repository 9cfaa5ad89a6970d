"""From scores to a choice of words, in one text."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from phraselight.emphasis.result import Emphasis, Word
from phraselight.emphasis.tokens import plain
from phraselight.errors import UsageError, fraction, spell, whole_number
from phraselight.text.bonds import Bonds
from phraselight.text.language import ENGLISH
from phraselight.text.scripts import UNSPACED_LETTER
from phraselight.text.words import Unit, find_units

Phrases = frozenset[tuple[str, ...]]

_NEAR_BEST = 0.65
"""By default a word is stressed if it scores at least this share of the best word's score.

On labelled topics that the model has not seen, F1 is within 0.01 of its best from 0.5 to 0.8.
"""


@dataclass(frozen=True)
class Scored:
    """A text's words and emoji, with a score for each."""

    text: str
    words: Sequence[Unit]
    scores: Sequence[float]
    language: str = ENGLISH
    calibrated: bool = False
    """Whether the model has learnt what filler is, so that low scores mean "nothing here"."""
    breaks: Container[int] | None = None
    """The words that start a new paragraph, where that is known."""
    links: Sequence[float] = ()
    """For each word, how sure the model is that it goes on with the term of the word before."""
    spared: Set[int] = frozenset()
    """The words where a mark would mislead. They get one only if the user names them."""

    @cached_property
    def bonds(self) -> Bonds:
        return Bonds(self.text, self.words, self.language, self.breaks, self.links)

    @cached_property
    def keys(self) -> list[str]:
        """The words as `always` and `never` match them."""
        return [next(_keys(word.text)) for word in self.words]


@dataclass(frozen=True)
class Selection:
    """The rule that picks the words to stress. Make one with `Selection.of`."""

    top: int | None = None
    share: float | None = None
    density: float | None = None
    always: Phrases = frozenset()
    never: Phrases = frozenset()

    @classmethod
    def of(
        cls,
        *,
        top: int | None = None,
        share: float | None = None,
        density: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
    ) -> "Selection":
        amounts = {"top": top, "share": share, "density": density}
        if len(given := [name for name, value in amounts.items() if value is not None]) > 1:
            pair = f"{spell(given[0])} and {spell(given[1])}"
            raise UsageError(f"{pair} do not go together. Give one of them.", option=given[1])
        wanted, banned = _phrases("always", always), _phrases("never", never)
        if both := wanted & banned:
            pair = f"{spell('always')} and {spell('never')}"
            raise UsageError(
                f'"{" ".join(min(both))}" is in both {pair}. Drop one.', option="never"
            )
        return cls(
            None if top is None else whole_number("top", top),
            None if share is None else fraction("share", share),
            None if density is None else fraction("density", density),
            wanted,
            banned,
        )

    @property
    def is_per_text(self) -> bool:
        """Whether each passage of a document is to be taken by itself."""
        return self.top is not None or self.share is not None

    def fixed(self, scored: Scored, locked: Set[int] = frozenset()) -> tuple[set[int], Set[int]]:
        """The indices of the words that are stressed whatever their scores, and that cannot be."""
        named = _matches(self.always, scored)
        barred = locked | _matches(self.never, scored) | (scored.spared - named)
        chosen = named - barred
        # A `top` of 0 asks for the list and nothing else.
        if chosen and self.top != 0:
            units = [scored.bonds.unit(index, barred, terms=False) for index in chosen]
            chosen = chosen.union(*units)
        return chosen, barred

    def choose(self, scored: Scored, locked: Set[int] = frozenset()) -> set[int]:
        """The indices of the words to stress in a text by itself, `density` aside.

        `locked` words cannot be marked. They are never chosen, and are no part of a share.
        """
        words, scores = scored.words, scored.scores
        chosen, barred = self.fixed(scored, locked)
        # Bold does nothing to an emoji, so one is chosen only when there is nothing else.
        closed = locked | scored.spared
        free = [i for i in range(len(words)) if i not in closed]
        pool = [i for i in free if words[i].kind == "word"] or free
        if self.top is not None:
            left = self.top - len(chosen & _matches(self.always, scored))
        elif self.share is not None:
            left = count_of(self.share, len(pool)) - len(chosen)
        else:
            left = max(1, round(len(pool) / 3)) - len(chosen)
        least = None
        for index in sorted(pool, key=scores.__getitem__, reverse=True):
            if left <= 0 or (least is not None and scores[index] < least):
                break
            if not (unit := scored.bonds.with_equals(index, barred)):
                continue
            if least is None and not self.is_per_text:
                least = _NEAR_BEST * scores[index]
            if index not in chosen:
                left -= 1 if self.top is not None else len(unit - chosen)
                chosen |= unit
        return chosen


def count_of(share: float, words: int) -> int:
    """A share of some words as a number. Any share above 0 is at least one."""
    return max(share > 0, math.floor(share * words + 0.5))


def to_emphasis(scored: Scored, chosen: Container[int]) -> Emphasis:
    """The result in which the words with these indices are stressed."""
    words = (
        Word(word.text, word.start, word.end, score, index in chosen)
        for index, (word, score) in enumerate(zip(scored.words, scored.scores, strict=True))
    )
    return Emphasis(scored.text, tuple(words), scored.language)


def _keys(text: str) -> Iterator[str]:
    if text.isascii() and text.isalnum():
        return iter([text.lower()])
    return (plain(unit.text).casefold() for unit in find_units(text) if unit.kind != "punctuation")


def _phrases(option: str, entries: Iterable[str]) -> Phrases:
    phrases = set()
    for entry in [entries] if isinstance(entries, str) else entries:
        if not (keys := tuple(_keys(entry))):
            raise UsageError(f'{spell(option)} takes words, and "{entry}" has none.', option=option)
        phrases.add(keys)
    return frozenset(phrases)


def _matches(phrases: Phrases, scored: Scored) -> set[int]:
    found: set[int] = set()
    # Most texts lack the phrases, and are spared the spelling of their keys.
    lower = scored.text.lower() if phrases else ""
    if lower.isascii() and not any(phrase[0] in lower for phrase in phrases):
        return found
    for length in {len(phrase) for phrase in phrases}:
        runs = zip(*(scored.keys[step:] for step in range(length)), strict=False)
        for start, run in enumerate(runs):
            if run in phrases:
                found.update(range(start, start + length))
    # Where no spaces part the words, a phrase may be cut one way alone and another in a text.
    for spelt in map("".join, phrases if not scored.text.isascii() else ()):
        if UNSPACED_LETTER.search(spelt):
            for match in re.finditer(re.escape(spelt), scored.text, re.IGNORECASE):
                first = bisect_right(scored.words, match.start(), key=lambda word: word.end)
                stop = bisect_left(scored.words, match.end(), key=lambda word: word.start)
                found.update(range(first, stop))
    return found
