"""What a group might be called: shared runs of words, short phrases, and the words for a blank."""

from collections.abc import Iterator, Mapping
from itertools import islice
from statistics import median
from typing import NamedTuple

import numpy as np

from phraselight.phrases.naming.denials import SCALES
from phraselight.phrases.naming.terms import GroupTerms, Term, stem
from phraselight.phrases.views.encoders.encoder import Fills

Leads = Mapping[str, float]
"""For each word of a group, how much more of its phrases have it than other groups' do."""

LONGEST = 40
_MOST_WORDS = 6
_RUNS, _WHOLES, _KINDS, _UNSHARED = 7, 4, 3, 40
"""How many candidates of each sort a group has."""
FEW = 15
"""So few phrases may have no word in common, and one of them may speak for the rest."""
_NARROW = 0.4
_THING_WORDS = 2.5
_LEAST_CHANCE = 0.08

# These fit nearly any blank, and so name nothing.
_VAGUE = frozenset(
    "accessories activities applications areas brands cases categories components concepts devices "
    "elements examples factors features forms goods groups issues items models names objects ones "
    "options others phrases products questions something stuff subjects systems terms things "
    "titles topics types variants variations versions words works".split()
)
_NO_SUBJECT = frozenset(
    "ago day give hour keep know lot made make minute month need take tell think try use used want "
    "way week year".split()
)
"""Phrases on any subject share these."""
_PLURALS = frozenset("children fish furniture equipment media men music people women".split())


class Candidate(NamedTuple):
    term: Term
    bonus: float
    """What its words add to its score."""
    is_kind: bool = False
    row: int | None = None
    """The one phrase that it is taken from, which cannot also vouch for it."""


def are_things(terms: GroupTerms) -> bool:
    """Whether the phrases are names and not statements, so that none stands for the rest."""
    return median(whole.length for whole in terms.wholes) <= _THING_WORDS


def find_candidates(terms: GroupTerms, leads: Leads, fills: Fills | None) -> list[Candidate]:
    def bonus(term: Term) -> float:
        lacking = sum(max(0, 1 - 2 * terms.support(key)) for key in sorted(term.keys))
        lead = max(leads[key] * bool(terms.support(key)) for key in term.keys)
        wordy = max(0, term.length - 3) + (term.length > len(term.keys))
        return 0.25 * lead - 0.14 * lacking - 0.03 * wordy

    places = terms.shared()
    shares = {t: len(found) / len(terms.phrases) for t, found in places.items() if _can_name(t)}
    # "flight from Denver" is no name where most phrases have a flight, and few are from Denver.
    shares = {t: n for t, n in shares.items() if n >= _NARROW * max(map(terms.support, t.keys))}
    runs = sorted(shares, key=lambda t: -bonus(t) - 0.25 * shares[t] * len(t.keys) ** 0.7)
    found = [
        Candidate(meant, bonus(term) + 0.1 * shares[term])
        for term in runs[:_RUNS]
        if (meant := terms.as_meant(term, places[term]))
    ]
    short = [
        whole._replace(text=whole.text.rstrip(".!,;。"))
        for whole in terms.wholes
        if whole.length <= _MOST_WORDS and _can_name(whole)
    ]
    rows = {whole.keys: row for row, whole in enumerate(terms.wholes)}
    wholes = dict.fromkeys([*short[:2], *sorted(short, key=lambda term: -bonus(term))[:_WHOLES]])
    handicap = 0.08 * (len(terms.phrases) > FEW)
    found += [Candidate(term, bonus(term) - handicap, row=rows[term.keys]) for term in wholes]
    if are_things(terms):
        if len(terms.phrases) > 2 and fills is not None:
            found += islice(_kinds(terms, leads, fills), _KINDS)
    elif len(terms.phrases) <= FEW and max(shares.values(), default=0) < 0.5:
        for term, place in islice(terms.unshared(), _UNSHARED):
            # One phrase's "long" or "good" says nothing of what the others are about.
            is_subject = _can_name(term) and term.keys.isdisjoint(SCALES)
            if is_subject and (meant := terms.as_meant(term, place)):
                found.append(Candidate(meant, -0.04, row=next(iter(place))))
    return found


def _can_name(term: Term) -> bool:
    return len(term.text) <= LONGEST and not term.keys <= _NO_SUBJECT


def _kinds(terms: GroupTerms, leads: Leads, fills: Fills) -> Iterator[Candidate]:
    """The plural nouns that the group's blanks agree on, the likeliest first."""
    words, places = np.unique(fills.words, return_inverse=True)
    chances = np.bincount(places.ravel(), fills.probabilities.ravel()) / len(fills.words)
    shares = np.bincount(places.ravel()) / len(fills.words)
    # Phrases that are all gloves are not "materials", whatever fills their blanks.
    say_what = max(map(terms.support, terms.shares), default=0) > 0.6
    for index in np.argsort(-chances, kind="stable")[:10]:
        word, chance = str(words[index]).lower(), float(chances[index])
        is_plural = word.isalpha() and (word in _PLURALS or word[3:].endswith("s"))
        is_agreed = shares[index] >= 0.5 and chance >= _LEAST_CHANCE
        if is_plural and is_agreed and word not in _VAGUE and (stem(word) in leads or not say_what):
            bonus = 0.35 * leads.get(stem(word), 0) + 0.5 * chance
            yield Candidate(Term(word, frozenset([stem(word)]), 1), bonus, is_kind=True)
