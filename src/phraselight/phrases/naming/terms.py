"""The words and runs of words that a group's phrases share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from phraselight.phrases.naming.denials import SCALES, Denial, find_denials
from phraselight.text.lexicon import Lexicon, fold, lexicon
from phraselight.text.words import find_units

_MOST_CHARACTERS = 160
_LONGEST_RUN = 4
_LEAST_SHARE = 0.05
_PARTICLES = frozenset(["up", "out", "off", "over", "down", "back"])
_OFTEN_DENIED, _MOSTLY_DENIED, _ALWAYS_DENIED = 0.3, 0.6, 0.7
_MOST_CHECKED = 12
_ROOT_LETTERS = 5


class Token(NamedTuple):
    key: str
    """The same for "Glove" and "gloves"."""
    start: int
    end: int
    is_content: bool
    """False for a function word, a number, and anything else that cannot be a name by itself."""
    can_start: bool
    """Whether a name may start here: at a content word or a negation."""
    joined: bool
    """Whether no punctuation parts it from the word before."""


class Term(NamedTuple):
    text: str
    keys: frozenset[str]
    """Of its content words."""
    length: int
    """In words."""


Places = dict[int, slice]
"""Where a run of words stands in each phrase that has it."""


def stem(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 4 and word.endswith(("sses", "ches", "shes", "xes", "uses")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "su" else word


def _tokenize(phrase: str, words: Lexicon) -> list[Token]:
    tokens, joined = [], False
    for unit in find_units(phrase[:_MOST_CHARACTERS]):
        if unit.kind == "punctuation" and unit.text != "&":
            joined = False
            continue
        key = fold(unit.text)
        negates = key in words.negation
        # Where the function words are not listed, most short words are among them.
        shortest = 1 if key[0] >= "\u2e80" else 2 if len(words.function.words) > 20 else 4
        light = negates or words.is_light(key) or len(key) < shortest or key[0].isdigit()
        tokens.append(
            Token(stem(key), unit.start, unit.end, not light, negates or not light, joined)
        )
        joined = True
    return tokens


def _term(text: str, tokens: Sequence[Token]) -> Term:
    return Term(text, frozenset(token.key for token in tokens if token.is_content), len(tokens))


def _roots(term: Term) -> set[str]:
    return {key[:_ROOT_LETTERS] for key in term.keys}


@dataclass(frozen=True)
class GroupTerms:
    """The terms in some of a group's phrases, of which the most typical come first."""

    phrases: Sequence[str]
    language: str
    _denials: dict[int, list[Denial]] = field(default_factory=dict)

    @cached_property
    def tokens(self) -> list[list[Token]]:
        return [_tokenize(phrase, lexicon(self.language)) for phrase in self.phrases]

    @cached_property
    def wholes(self) -> list[Term]:
        return list(map(_term, self.phrases, self.tokens))

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share of the phrases that has each content word."""
        counts = Counter(key for whole in self.wholes for key in whole.keys)
        return {key: count / len(self.phrases) for key, count in counts.items()}

    def support(self, key: str) -> float:
        """As `shares`, but nothing for a word that one phrase has alone."""
        share = self.shares.get(key, 0)
        return share if share == 1 or share * len(self.phrases) > 1.5 else 0.0

    def shared(self) -> dict[Term, Places]:
        """The runs that several phrases have, as most spell them."""
        found: dict[tuple[str, ...], Places] = {}
        for row, tokens in enumerate(self.tokens):
            for run in self._runs(tokens):
                found.setdefault(tuple(token.key for token in tokens[run]), {})[row] = run
        terms = {}
        for places in found.values():
            if len(places) < max(2, _LEAST_SHARE * len(self.phrases)) or self._is_cut(places):
                continue
            runs = [(self.phrases[row], self.tokens[row][run]) for row, run in places.items()]
            texts = Counter(phrase[run[0].start : run[-1].end] for phrase, run in runs)
            terms[_term(texts.most_common(1)[0][0], runs[0][1])] = places
        return terms

    def unshared(self) -> Iterator[tuple[Term, Places]]:
        """The content words that no other phrase has."""
        for row, (phrase, tokens) in enumerate(zip(self.phrases, self.tokens, strict=True)):
            for index, token in enumerate(tokens):
                text = phrase[token.start : token.end]
                if token.is_content and text.isalpha() and not self.support(token.key):
                    yield _term(text, [token]), {row: slice(index, index + 1)}

    def as_meant(self, term: Term, places: Places) -> Term | None:
        """`term`, negated if most of its phrases deny it. None if they are split."""
        checked, negated = list(places.items())[:_MOST_CHECKED], Counter[str]()
        for row, run in checked:
            phrase, tokens = self.phrases[row], self.tokens[row][run]
            start, end = tokens[0].start, tokens[-1].end
            if denial := self._denial(row, start, end):
                negated[denial.applied(phrase, start, end)] += 1
        share = negated.total() / len(checked)
        # Whether there is parking or "no parking", the subject is parking.
        is_thing = all(text.lower().startswith(("no ", "without ")) for text in negated)
        if share < (_ALWAYS_DENIED if is_thing else _OFTEN_DENIED):
            return term
        text = min(negated, key=lambda text: (len(text.split()), -negated[text]))
        length = term.length + len(text.split()) - len(term.text.split())
        is_clear = share >= _MOSTLY_DENIED and length <= _LONGEST_RUN
        return term._replace(text=text, length=length) if is_clear else None

    def contradict(self, name: str) -> bool:
        """Whether many phrases hold the opposite of an opinion that `name` has."""
        for scale, side in GroupTerms([name], self.language)._opinions:
            agreeing, opposing = self._opinions[scale, side], self._opinions[scale, not side]
            if opposing > max(1, _OFTEN_DENIED * (agreeing + opposing)):
                return True
        return False

    def is_unusual(self, row: int) -> bool:
        """Whether a phrase denies something though many do not, or nothing though most do."""
        share = fmean(bool(self._denied(n)) for n in range(len(self.phrases))[:_MOST_CHECKED])
        return share < _ALWAYS_DENIED if self._denied(row) else share >= _MOSTLY_DENIED

    def having(self, term: Term) -> list[bool]:
        """Which phrases have a term's words in some form: "economic" will do for "economy"."""
        roots = _roots(term)
        return [roots <= own for own in self._roots]

    @cached_property
    def _roots(self) -> list[set[str]]:
        return list(map(_roots, self.wholes))

    @cached_property
    def _opinions(self) -> Counter[tuple[str, bool]]:
        """How often the phrases take each side of each scale. "not slow" is on that of "fast"."""
        return Counter(
            (scale, side != bool(self._denial(row, token.start, token.end)))
            for row, tokens in enumerate(self.tokens)
            for token in tokens
            if token.key in SCALES
            for scale, side in [SCALES[token.key]]
        )

    def _denial(self, row: int, start: int, end: int) -> Denial | None:
        return next((d for d in self._denied(row) if d.start < end and start < d.end), None)

    def _denied(self, row: int) -> list[Denial]:
        if row not in self._denials:
            phrase = self.phrases[row][:_MOST_CHARACTERS]
            self._denials[row] = list(find_denials(phrase, self.language))
        return self._denials[row]

    def _runs(self, tokens: Sequence[Token]) -> Iterator[slice]:
        determiners = lexicon(self.language).determiner
        for start, first in enumerate(tokens):
            if not first.can_start:
                continue
            light = 0
            for end, last in enumerate(tokens[start : start + _LONGEST_RUN], start):
                is_rare = last.is_content and not self.support(last.key)
                light += not last.can_start and last.key not in determiners
                if is_rare or light > 1 or (end > start and not last.joined):
                    break
                if last.is_content or (end == start + 1 and self._is_particle(first, last)):
                    yield slice(start, end + 1)

    def _is_particle(self, verb: Token, token: Token) -> bool:
        """As in "check in" and "pour over": it follows the verb nearly wherever that stands."""
        if token.key not in _PARTICLES:
            return False
        after = [
            tokens[index + 1].key if index + 1 < len(tokens) else ""
            for tokens in self.tokens
            for index, found in enumerate(tokens)
            if found.key == verb.key
        ]
        return after.count(token.key) >= 0.66 * len(after)

    def _is_cut(self, places: Places) -> bool:
        """Whether a run has lost its start, as "long is the wait" and "york" have."""
        before = Counter(
            (token.key, token.is_content)
            for row, run in places.items()
            if run.start and self.tokens[row][run.start].joined
            for token in [self.tokens[row][run.start - 1]]
        )
        if not before or max(before.values()) < 0.9 * len(places):
            return False
        (key, is_content), _ = before.most_common(1)[0]
        row, run = next(iter(places.items()))
        is_clause = not all(token.can_start for token in self.tokens[row][run])
        return (is_content and run.stop - run.start < 3) or (
            is_clause and key not in lexicon(self.language).determiner
        )
