"""Reading a misspelt word as the word that the rest of its list has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import regex

from phraselight.phrases.views.encoders.bundled import ENGLISH, MULTILINGUAL, load_bundled

_WORD = regex.compile(r"\b[\p{Latin}\p{Cyrillic}\p{Greek}]{4,24}\b")
_FEW_WORDS = 500
"""A word that three phrases have is spelt as it was meant. Among this few words, two will do."""
_VERY_FEW_WORDS = 100
"""Among this few, one will, if the encoder knows the word."""
_MANY_ROWS, _OUTNUMBERED = 5, 4
"""So will this many rows, unless a word a letter away has this many times as many."""
_SHORTEST, _LONG = 5, 8
"""Words this long may be corrected by one letter, and by two."""


@dataclass(frozen=True)
class TypoCorrector:
    """An encoder cuts a typo into meaningless pieces, and finds all such typos alike."""

    words: Sequence[str] = ()
    """The list's words that can be trusted, the commonest first."""
    multilingual: bool = False
    _found: dict[str, str | None] = field(default_factory=dict)
    """The nearest of `words` to each word that was looked up."""

    @classmethod
    def fit(
        cls, phrases: Sequence[str], sizes: Sequence[int], multilingual: bool
    ) -> "TypoCorrector":
        """From distinct phrases, and how many rows have each."""
        counts, rows = Counter[str](), Counter[str]()
        for phrase, size in zip(phrases, sizes, strict=True):
            for word in {*_WORD.findall(phrase.lower())}:
                counts[word] += 1
                rows[word] += size
        words = sorted((w for w in counts if len(w) >= _SHORTEST), key=lambda w: (-rows[w], w))
        known, often = _known(words, multilingual), 2 if len(words) <= _FEW_WORDS else 3
        # Among many words, one that looks like a rare one does so by chance: cider and cinder.
        rare = known if len(words) <= _VERY_FEW_WORDS else ()
        words = [w for w in words if w in rare or counts[w] >= often or rows[w] >= _MANY_ROWS]
        # A common word's typos are common too.
        nearest = cls(words)._nearest
        words = [w for w in words if w in known or rows[nearest(w) or w] < _OUTNUMBERED * rows[w]]
        return cls(tuple(words), multilingual)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        """Two words that are a letter apart share a form with at most one letter left out."""
        ranks: dict[str, int] = {}
        for rank, word in enumerate(self.words):
            for form in (word, *_shorter(word)):
                ranks.setdefault(form, rank)
        return ranks

    def correct(self, phrases: Sequence[str]) -> Sequence[str]:
        if not self.words:
            return phrases
        found = [_WORD.findall(phrase.lower()) for phrase in phrases]
        doubtful = {word for words in found for word in words}.difference(self.words)
        self._found.update((word, self._nearest(word)) for word in doubtful.difference(self._found))
        meant = {word: right for word in doubtful if (right := self._found[word])}
        for word in _known(list(meant), self.multilingual):
            del meant[word]
        return [
            phrase
            if meant.keys().isdisjoint(words)
            else _WORD.sub(lambda match: meant.get(match[0].lower(), match[0]), phrase)
            for phrase, words in zip(phrases, found, strict=True)
        ]

    def _nearest(self, word: str) -> str | None:
        forms = [word, *_shorter(word)] if len(word) >= _SHORTEST else [word]
        if len(word) >= _LONG and self._ranks.keys().isdisjoint(forms):
            forms = [two for at, one in enumerate(forms[1:], 1) for two in _shorter(one, at)]
        ranks = [self._ranks[form] for form in forms if form in self._ranks]
        return self.words[min(ranks)] if ranks else None


def _shorter(word: str, start: int = 1) -> list[str]:
    """Without each letter in turn, but for the first, which people seldom get wrong."""
    return [word[:index] + word[index + 1 :] for index in range(start, len(word))]


def _known(words: Sequence[str], multilingual: bool) -> set[str]:
    encoder = load_bundled(MULTILINGUAL if multilingual else ENGLISH)
    # One piece, between the marks for the start and the end.
    return {word for word, ids in zip(words, encoder.pieces(words), strict=True) if len(ids) <= 3}
