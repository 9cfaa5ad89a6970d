"""Choosing short, distinct names that are true of their groups."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from statistics import fmean
from typing import NamedTuple

import numpy as np

from phraselight.phrases.naming.candidates import (
    FEW,
    LONGEST as LONGEST,
    Candidate,
    Leads,
    are_things,
    find_candidates,
)
from phraselight.phrases.naming.terms import GroupTerms, Term, stem
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Fills, Vectors

Encode = Callable[[list[str]], Vectors]

_LONGEST_PHRASE = 60
_CLEAR_LEAD = 0.4
_NEAR, _NEAR_WITH_WORDS = 0.38, 0.25
"""From this cosine a name fits a phrase, and from this if the phrase also has its words."""
_NEAREST = 0.65
"""A name nearer than this to a phrase fits it no better."""
_LEAST_FITTED, _LEAST_OF_MANY = 0.5, 0.35
"""The share of a group that a short name must fit. A large group is too varied to quote from."""
_LEAST_GAIN = 0.17
"""By what share a further term must raise a name's mean nearness to the phrases."""
_LEAST_KIND = 0.3
"""How near in topic a guessed category must lie to its group."""


@dataclass(frozen=True)
class Sample:
    """Some of a group's phrases, the most typical first, with their vectors and their blanks."""

    phrases: Sequence[str]
    topics: Vectors
    fills: Fills | None = None


class _Scored(NamedTuple):
    score: float
    candidate: Candidate
    nearness: Vectors
    """To each of its group's phrases."""


def name_groups(
    groups: Sequence[Sample], language: str, encode: Encode, taken: Iterable[str] = ()
) -> list[str]:
    """A name for each group. `encode` gives texts' vectors in the space of the samples' topics.

    The best candidate is near its group and no other, and has no word that few phrases have.
    """
    terms = [GroupTerms(group.phrases, language) for group in groups]
    totals: Counter[str] = Counter()
    for own in terms:
        totals.update(own.shares)
    others = max(1, len(groups) - 1)
    leads = [{k: n - (totals[k] - n) / others for k, n in own.shares.items()} for own in terms]
    candidates = list(map(find_candidates, terms, leads, (group.fills for group in groups)))
    texts = [candidate.term.text for some in candidates for candidate in some]
    vectors: Iterator[Vectors] = iter(encode(texts) if texts else ())
    centres = normalised(np.array([group.topics.mean(0) for group in groups]))
    rankings = []
    for label, (group, some) in enumerate(zip(groups, candidates, strict=True)):
        scored = [_scored(c, v, group, centres, label) for c, v in zip(some, vectors, strict=False)]
        rankings.append(sorted(filter(None, scored), key=lambda each: -each.score))
    # Where two groups want one name, that which it suits better has it.
    order = sorted(range(len(groups)), key=lambda n: -rankings[n][0].score if rankings[n] else 1)
    choices = (_names(rankings[n], groups[n], terms[n], leads[n]) for n in order)
    names = dict(zip(order, distinct(choices, taken), strict=True))
    return [names[label] for label in range(len(groups))]


def distinct(choices: Iterable[Iterable[str]], taken: Iterable[str] = ()) -> Iterator[str]:
    """From each run of names the first that is free, with a number if need be."""
    used = set(map(_stems, taken))
    for names in choices:
        name = next(name for name in _numbered(names) if _stems(name) not in used)
        used.add(_stems(name))
        yield name


def shortened(name: str, longest: int = LONGEST) -> str:
    if len(name) <= longest:
        return name
    head = name[:longest]
    return (head.rpartition(" ")[0] if " " in head[longest // 2 :] else head[:-1]) + "…"


def _numbered(names: Iterable[str]) -> Iterator[str]:
    first = ""
    for name in names:
        first = first or name
        yield name
    yield from (f"{first} {number}" for number in count(2))


def _stems(name: str) -> tuple[str, ...]:
    return tuple(map(stem, name.casefold().split()))


def _scored(
    candidate: Candidate, vector: Vectors, group: Sample, centres: Vectors, label: int
) -> _Scored | None:
    """None for a guessed category that the group does not bear out."""
    to_groups, nearness = centres @ vector, (group.topics @ vector).clip(max=_NEAREST)
    own, to_groups[label] = float(to_groups[label]), 0
    rival = float(to_groups.max())
    if candidate.row is not None and len(nearness) > 1:
        rest = group.topics.sum(0) - group.topics[candidate.row]
        own = float(rest @ vector / max(1e-6, np.linalg.norm(rest)))
    if candidate.is_kind and own < max(_LEAST_KIND, rival):
        return None
    # One sentence cannot speak for a broad group, though a few short terms can.
    narrow = max(0, 0.45 - float(nearness.mean())) * max(0, candidate.term.length - 2)
    return _Scored(
        round(own - 0.3 * rival + candidate.bonus - 0.5 * narrow, 4), candidate, nearness
    )


def _names(ranked: list[_Scored], group: Sample, terms: GroupTerms, leads: Leads) -> Iterator[str]:
    """A group's names, best first. If none is true, things are listed and a statement is quoted."""
    things = are_things(terms) or fmean(len(whole.keys) for whole in terms.wholes) <= 1.5
    least = _LEAST_FITTED if len(group.phrases) <= FEW else _LEAST_OF_MANY
    for each in ranked:
        term = each.candidate.term
        if each.candidate.is_kind:
            yield term.text
        elif not things or any(terms.support(k) and leads[k] >= _CLEAR_LEAD for k in term.keys):
            name, fitted = _completed(each, ranked, terms)
            if fitted >= least and not terms.contradict(name):
                yield name
    if not things:
        yield from sorted(_typical_phrases(group), key=terms.contradict)
    wholes = [whole for whole in terms.wholes if whole.keys] or terms.wholes
    for start in range(min(5, len(wholes))):
        yield _listing(wholes[start : start + 10], leads)


def _completed(first: _Scored, ranked: Sequence[_Scored], terms: GroupTerms) -> tuple[str, float]:
    """A name with up to two more short terms if it needs them, and the share of phrases it fits."""
    parts, nearness = [first.candidate.term], first.nearness
    for _ in range(2 if _is_short(first.candidate) else 0):
        name, said = ", ".join(p.text for p in parts), {key for p in parts for key in p.keys}
        gains = {
            index: float((each.nearness - nearness).clip(0).mean()) + 0.1 * min(0, bonus)
            for index, each in enumerate(ranked)
            for term, bonus, *_ in [each.candidate]
            if _is_short(each.candidate) and said.isdisjoint(term.keys)
            if len(f"{name}, {term.text}") <= LONGEST
        }
        if not gains or max(gains.values()) < _LEAST_GAIN * nearness.mean():
            break
        best = ranked[max(gains, key=gains.__getitem__)]
        parts.append(best.candidate.term)
        nearness = np.maximum(nearness, best.nearness)
    has_words = [any(part.keys <= whole.keys for part in parts) for whole in terms.wholes]
    fits = nearness >= np.where(has_words, _NEAR_WITH_WORDS, _NEAR)
    return ", ".join(part.text for part in parts), float(fits.mean())


def _is_short(candidate: Candidate) -> bool:
    """Whether it may be one of a name's several terms: a few words that several phrases have."""
    return candidate.term.length <= 3 and candidate.row is None


def _typical_phrases(group: Sample) -> Iterator[str]:
    """The phrases nearest the others first. One that would be cut must be much nearer."""
    lengths = np.array([len(phrase) for phrase in group.phrases])
    merits = (
        group.topics @ group.topics.mean(0) - 0.1 * (lengths > _LONGEST_PHRASE) - lengths / 2000
    )
    for row in np.argsort(-merits.round(4), kind="stable")[:5]:
        yield shortened(group.phrases[row].rstrip(".!,;。") or group.phrases[row], _LONGEST_PHRASE)


def _listing(terms: Sequence[Term], leads: Leads) -> str:
    """The first term, and up to two more that fit and say something else."""
    texts, said = [shortened(terms[0].text)], terms[0].keys
    for term in terms[1:]:
        is_new = term.keys - said and not any(leads[key] > 0.1 for key in term.keys & said)
        if len(texts) < 3 and is_new and len(", ".join([*texts, term.text])) <= LONGEST:
            texts, said = [*texts, term.text], said | term.keys
    return ", ".join(texts)
