"""The words and runs of words that a group's phrases share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from phraselight.text.lexicon import Lexicon, fold
from phraselight.text.words import find_units

_READ = 160
_LONGEST_RUN = 4
_LEAST_SHARE = 0.05
_PARTICLES = frozenset(["up", "out", "off", "over", "down", "back"])


class Word(NamedTuple):
    key: str
    """The same for "Glove" and "gloves"."""
    start: int
    end: int
    telling: bool
    """False for a function word, a number, and anything else that cannot be a name by itself."""
    opens: bool
    """Whether a name may start here."""
    joined: bool
    """Whether no punctuation parts it from the word before."""


class Term(NamedTuple):
    text: str
    keys: frozenset[str]
    """Of its telling words."""
    length: int
    """In words."""


def stem(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 4 and word.endswith(("sses", "ches", "shes", "xes", "uses")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "su" else word


def read_words(phrase: str, lexicon: Lexicon) -> list[Word]:
    words, joined = [], False
    for unit in find_units(phrase[:_READ]):
        if unit.kind == "punctuation" and unit.text != "&":
            joined = False
            continue
        key = fold(unit.text)
        negates = key in lexicon.negation or key.endswith("n't")
        # Where the function words are not listed, most short words are among them.
        shortest = 1 if key[0] >= "\u2e80" else 2 if len(lexicon.function.words) > 20 else 4
        light = negates or lexicon.is_light(key) or len(key) < shortest or key[0].isdigit()
        words.append(Word(stem(key), unit.start, unit.end, not light, negates or not light, joined))
        joined = True
    return words


def as_term(text: str, words: Sequence[Word]) -> Term:
    return Term(text, frozenset(word.key for word in words if word.telling), len(words))


@dataclass(frozen=True)
class Wording:
    """Some of a group's phrases, the most typical first."""

    phrases: Sequence[str]
    lexicon: Lexicon

    @cached_property
    def words(self) -> list[list[Word]]:
        return [read_words(phrase, self.lexicon) for phrase in self.phrases]

    @cached_property
    def wholes(self) -> list[Term]:
        return list(map(as_term, self.phrases, self.words))

    @cached_property
    def cover(self) -> dict[str, float]:
        """The share of the phrases that has each telling word."""
        counts = Counter(key for whole in self.wholes for key in whole.keys)
        return {key: count / len(self.phrases) for key, count in counts.items()}

    def support(self, key: str) -> float:
        """As `cover`, but nothing for a word that one phrase has alone."""
        share = self.cover[key]
        return share if share == 1 or share * len(self.phrases) > 1.5 else 0.0

    def shared(self) -> dict[Term, float]:
        """The runs that several phrases have, as most spell them, with the share that has each."""
        found: dict[tuple[str, ...], dict[int, slice]] = {}
        for row, words in enumerate(self.words):
            for run in self._runs(words):
                found.setdefault(tuple(word.key for word in words[run]), {})[row] = run
        terms = {}
        for places in found.values():
            if len(places) < max(2, _LEAST_SHARE * len(self.phrases)) or self._is_torn(places):
                continue
            runs = [(self.phrases[row], self.words[row][run]) for row, run in places.items()]
            texts = Counter(phrase[run[0].start : run[-1].end] for phrase, run in runs)
            terms[as_term(texts.most_common(1)[0][0], runs[0][1])] = len(runs) / len(self.phrases)
        return terms

    def singular(self) -> Iterator[tuple[Term, int]]:
        """The telling words that no other phrase has, each with its phrase's row."""
        for row, (phrase, words) in enumerate(zip(self.phrases, self.words, strict=True)):
            for word in words:
                text = phrase[word.start : word.end]
                if word.telling and text.isalpha() and not self.support(word.key):
                    yield as_term(text, [word]), row

    def _runs(self, words: Sequence[Word]) -> Iterator[slice]:
        for start, first in enumerate(words):
            if not first.opens:
                continue
            light = 0
            for end, last in enumerate(words[start : start + _LONGEST_RUN], start):
                is_rare = last.telling and not self.support(last.key)
                light += not last.opens and last.key not in self.lexicon.determiner
                if is_rare or light > 1 or (end > start and not last.joined):
                    break
                if last.telling or (end == start + 1 and self._is_particle(first, last)):
                    yield slice(start, end + 1)

    def _is_particle(self, verb: Word, word: Word) -> bool:
        """As in "check in" and "pour over": it follows the verb nearly wherever that stands."""
        if word.key not in _PARTICLES:
            return False
        after = [
            words[index + 1].key if index + 1 < len(words) else ""
            for words in self.words
            for index, found in enumerate(words)
            if found.key == verb.key
        ]
        return after.count(word.key) >= 0.66 * len(after)

    def _is_torn(self, places: dict[int, slice]) -> bool:
        """Whether a run has lost its start, as "long is the wait" and "york" have."""
        before = Counter(
            (word.key, word.telling)
            for row, run in places.items()
            if run.start and self.words[row][run.start].joined
            for word in [self.words[row][run.start - 1]]
        )
        if not before or max(before.values()) < 0.9 * len(places):
            return False
        (key, telling), (row, run) = max(before, key=before.__getitem__), next(iter(places.items()))
        is_clause = not all(word.opens for word in self.words[row][run])
        return (telling and run.stop - run.start < 3) or (
            is_clause and key not in self.lexicon.determiner
        )
