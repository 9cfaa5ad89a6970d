"""From scores to a choice of words."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from phraselight.emphasis.result import Emphasis, Word
from phraselight.emphasis.tokens import plain
from phraselight.errors import UsageError, fraction, whole_number
from phraselight.text.words import Unit, find_units

_NEAR_BEST = 0.65
"""By default a word is stressed if it scores at least this share of the best word's score.

On the held-out fold of train, this stresses as many words as the annotators' majority does, and
agrees with them within 0.01 of the best F1.
"""


@dataclass(frozen=True)
class Scored:
    """A text's words and emoji, with a score for each."""

    text: str
    words: Sequence[Unit]
    scores: Sequence[float]


@dataclass(frozen=True)
class Selection:
    """The rule that picks the words to stress. Make one with `Selection.of`."""

    top: int | None = None
    share: float | None = None
    always: frozenset[tuple[str, ...]] = frozenset()
    never: frozenset[tuple[str, ...]] = frozenset()

    @classmethod
    def of(
        cls,
        *,
        top: int | None = None,
        share: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
    ) -> "Selection":
        if top is not None and share is not None:
            raise UsageError("top and share do not go together. Give one of them.")
        top = None if top is None else whole_number("top", top)
        share = None if share is None else fraction("share", share)
        wanted, banned = _phrases(always), _phrases(never)
        if both := wanted & banned:
            raise UsageError(f'"{" ".join(min(both))}" is in both always and never. Drop one.')
        return cls(top, share, wanted, banned)

    def choose(self, scored: Scored, locked: Set[int] = frozenset()) -> set[int]:
        """The indices of the words to stress. Words in `always` count towards the number.

        `locked` words cannot be marked. They are never chosen, and are no part of a share.
        """
        words, scores = scored.words, scored.scores
        keys = [_key(word.text) for word in words] if self.always or self.never else []
        banned = set(_matches(self.never, keys))
        forced = set(_matches(self.always, keys)) - banned
        # Bold does nothing to an emoji, so one is chosen only when there is nothing else.
        free = [i for i in range(len(words)) if i not in locked]
        pool = [i for i in free if words[i].kind == "word"] or free
        ranked = sorted((i for i in pool if i not in banned), key=lambda i: -scores[i])
        if self.top is not None:
            count = self.top
        elif self.share is not None:
            count = max(self.share > 0, math.floor(self.share * len(pool) + 0.5))
        else:
            count = max(1, round(len(pool) / 3))
            ranked = [i for i in ranked if scores[i] >= _NEAR_BEST * scores[ranked[0]]]
        best = [i for i in ranked if i not in forced][: max(0, count - len(forced))]
        return {*(forced - locked), *best}


def to_emphasis(scored: Scored, chosen: Container[int]) -> Emphasis:
    """The result in which the words with these indices are stressed."""
    words = (
        Word(word.text, word.start, word.end, score, index in chosen)
        for index, (word, score) in enumerate(zip(scored.words, scored.scores, strict=True))
    )
    return Emphasis(scored.text, tuple(words))


def _key(word: str) -> str:
    return plain(word).casefold()


def _phrases(entries: Iterable[str]) -> frozenset[tuple[str, ...]]:
    phrases = set()
    for entry in [entries] if isinstance(entries, str) else entries:
        keys = tuple(_key(unit.text) for unit in find_units(entry) if unit.kind != "punctuation")
        if not keys:
            raise UsageError(f'always and never take words, and "{entry}" has none.')
        phrases.add(keys)
    return frozenset(phrases)


def _matches(phrases: frozenset[tuple[str, ...]], keys: list[str]) -> Iterator[int]:
    for length in {len(phrase) for phrase in phrases}:
        for start in range(len(keys) - length + 1):
            if tuple(keys[start : start + length]) in phrases:
                yield from range(start, start + length)
