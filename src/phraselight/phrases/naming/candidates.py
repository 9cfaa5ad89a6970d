"""What a group might be called: shared runs of words, short phrases, and the words for a blank."""

from collections.abc import Iterator, Mapping
from itertools import islice
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.naming.denials import SCALES
from phraselight.phrases.naming.terms import GroupTerms, Term, stem
from phraselight.phrases.views.encoders.encoder import Fills

Leads = Mapping[str, float]
"""For each word of a group, how much more of its phrases have it than other groups' do."""

LONGEST = 40
_MOST_WORDS = 6
_RUNS, _WHOLES, _KINDS, _UNSHARED = 7, 4, 3, 40
"""How many candidates of each sort a group has."""
_FEW = 15
"""So few phrases may have no word in common, and one of them may speak for the rest."""
_NARROW = 0.4
_THING_WORDS = 2.5
_LEAST_CHANCE = 0.08
_NEARLY_ALL = 0.8
"""The share of a group that a narrow kind must fit where a broader one holds."""
_LEAST_ECHO = 0.4
"""The share of a group that must have a phrase's words, on average, for it to be the name."""
MOST = 0.6
"""The share of a group that a name must fit."""

# These fit nearly any blank, and so name nothing.
_VAGUE = frozenset(
    "accessories activities applications areas brands cases categories components concepts devices "
    "elements examples factors features forms goods groups issues items models names objects ones "
    "options others phrases products questions something stuff subjects systems terms things "
    "titles topics types variants variations versions words works".split()
)
_NO_SUBJECT = frozenset(
    "ago always away day give hour keep know last lot made make minute month need only see seem "
    "sometime take tell think try use used want wanted way week year".split()
)
"""Phrases on any subject share these."""
_PLURALS = frozenset("children fish furniture equipment media men music people women".split())
BROADER = {
    "people": "actors actresses artists athletes authors celebrities characters composers figures "
    "historians individuals leaders mathematicians musicians people philosophers physicists "
    "players poets politicians researchers scholars scientists singers writers",
    "places": "cities counties countries districts islands locations places regions states towns "
    "villages",
    "organizations": "agencies banks clubs companies institutions organisations organizations "
    "parties societies teams universities",
    "substances": "acids chemicals compounds drugs enzymes gases hormones metals minerals "
    "molecules proteins salts substances",
}
"""What to call a group whose members are of several of these kinds."""


class Candidate(NamedTuple):
    term: Term
    bonus: float
    """What its words add to its score."""
    row: int | None = None
    """The one phrase that it is taken from, which cannot also vouch for it."""
    members: NDArray[np.bool_] | None = None
    """For a kind, which phrases are of it."""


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
        if whole.length == 1 or fmean(map(terms.support, whole.keys)) >= _LEAST_ECHO
    ]
    rows = {whole.keys: row for row, whole in enumerate(terms.wholes)}
    wholes = dict.fromkeys([*short[:2], *sorted(short, key=lambda term: -bonus(term))[:_WHOLES]])
    handicap = 0.08 * (len(terms.phrases) > _FEW)
    found += [Candidate(term, bonus(term) - handicap, row=rows[term.keys]) for term in wholes]
    if are_things(terms):
        if len(terms.phrases) > 2 and fills is not None:
            found += _kinds(terms, leads, fills)
    elif len(terms.phrases) <= _FEW and max(shares.values(), default=0) < 0.5:
        for term, place in islice(terms.unshared(), _UNSHARED):
            # One phrase's "long" or "good" says nothing of what the others are about.
            is_subject = _can_name(term) and term.keys.isdisjoint(SCALES)
            if is_subject and (meant := terms.as_meant(term, place)):
                found.append(Candidate(meant, -0.04, row=next(iter(place))))
    return found


def _can_name(term: Term) -> bool:
    return len(term.text) <= LONGEST and not term.keys <= _NO_SUBJECT


def _kinds(terms: GroupTerms, leads: Leads, fills: Fills) -> Iterator[Candidate]:
    """The plural nouns that the group's blanks agree on, and a broader one that holds."""
    spelled, places = np.unique(fills.words, return_inverse=True)
    words = [str(word).lower() for word in spelled]
    chances = np.zeros((len(fills.words), len(words)), np.float32)
    np.put_along_axis(chances, places.reshape(fills.words.shape), fills.probabilities, 1)
    chances *= [_is_kind(word) for word in words]
    # A phrase is of its likeliest kind, and of any that is a third as likely.
    members = chances > chances.max(1, keepdims=True) / 3
    # Phrases that are all gloves are not "materials", whatever fills their blanks.
    say_what = max(map(terms.support, terms.shares), default=0) > 0.6
    found = {
        words[n]: (0.35 * leads.get(stem(words[n]), 0) + 0.5 * chance, members[:, n])
        for n in np.argsort(-chances.mean(0), kind="stable")[:_KINDS]
        if (chance := float(chances[:, n].mean())) >= _LEAST_CHANCE
    }
    for broad, listed in BROADER.items():
        narrow = np.flatnonzero(np.isin(words, listed.split()))
        within = members[:, narrow].any(1)
        if within.mean() >= MOST and chances[:, narrow].sum(1).mean() >= _LEAST_CHANCE:
            for n in narrow:
                if members[:, n].mean() < _NEARLY_ALL:
                    found.pop(words[n], None)
            found[broad] = -0.1, within
    for word, (bonus, rows) in found.items():
        if stem(word) in leads or not say_what:
            yield Candidate(Term(word, frozenset([stem(word)]), 1), bonus, members=rows)


def _is_kind(word: str) -> bool:
    return word.isalpha() and (word in _PLURALS or word[3:].endswith("s")) and word not in _VAGUE
