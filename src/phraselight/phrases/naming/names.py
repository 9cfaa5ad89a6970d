"""Choosing short, distinct names that are true of their groups."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.naming.candidates import (
    BROADER,
    LONGEST as LONGEST,
    MOST,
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
_EXAMPLES = 10
_CLEAR_LEAD = 0.4
_NEAR, _NEAR_WITH_WORDS = 0.38, 0.2
"""From this cosine a name fits a phrase, and from this if the phrase also has its words."""
_MARGIN = 0.03
"""Without its words, a name must be this much nearer to a phrase than the other phrases are."""
_LEAST_GAIN = 0.12
"""The share of a group that a further term must add to those that a name fits."""
_LEAST_LEAD, _TIGHT = 0.35, 0.45
"""A name's terms are only strands if the first fits a smaller share, in a less cohesive group."""
_LEAST_STRANDS = 0.45
"""The share of a mixed group that its strands must fit, to say more than an example does."""
_LOOSE, _LOOSE_THINGS = 0.36, 0.27
"""Below this cohesion, a group that is named by examples is called mixed."""
_LEAST_KIND = 0.3
"""How near in topic a guessed category must lie to its group."""


@dataclass(frozen=True)
class Sample:
    """Some of a group's phrases, the most typical first, with their vectors and their blanks."""

    phrases: Sequence[str]
    topics: Vectors
    fills: Fills | None = None

    @cached_property
    def cohesion(self) -> float:
        """The mean cosine between two of the phrases."""
        total, size = self.topics.sum(0), len(self.topics)
        return float(total @ total - size) / (size * (size - 1)) if size > 1 else 1.0


class _Scored(NamedTuple):
    score: float
    candidate: Candidate
    fits: NDArray[np.bool_]
    """Which of its group's phrases it is true of."""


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
        pairs = zip(some, vectors, strict=False)
        scored = [_scored(*pair, group, terms[label], centres, label) for pair in pairs]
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
    candidate: Candidate,
    vector: Vectors,
    group: Sample,
    terms: GroupTerms,
    centres: Vectors,
    label: int,
) -> _Scored | None:
    """None for a guessed category that the group does not bear out, or a disputed opinion."""
    if terms.contradict(candidate.term.text):
        return None
    to_groups, nearness = centres @ vector, group.topics @ vector
    own, to_groups[label] = float(to_groups[label]), 0
    rival, term, members = float(to_groups.max()), candidate.term, candidate.members
    if candidate.row is not None and len(nearness) > 1:
        rest = group.topics.sum(0) - group.topics[candidate.row]
        own = float(rest @ vector / max(1e-6, np.linalg.norm(rest)))
    if members is None:
        is_sentence = candidate.row is not None and term.length > 2
        fits = (nearness >= _NEAR_WITH_WORDS) & terms.having(term) & (not is_sentence)
    elif own >= max(_LEAST_KIND, rival) or term.text in BROADER:
        fits = members
    else:
        return None
    if own >= rival:
        fits = fits | (nearness >= max(_NEAR, group.cohesion + _MARGIN))
    # One sentence cannot speak for a broad group, though a few short terms can.
    narrow = max(0, 0.45 - float(nearness.mean())) * max(0, term.length - 2)
    score = own - 0.3 * rival + candidate.bonus - 0.5 * narrow + 0.3 * min(MOST, fits.mean())
    return _Scored(round(float(score), 4), candidate, fits)


def _names(ranked: list[_Scored], group: Sample, terms: GroupTerms, leads: Leads) -> Iterator[str]:
    """A group's names, best first: those true of most of it, its strands, and then examples."""
    things = are_things(terms)
    terse = things or fmean(len(whole.keys) for whole in terms.wholes) <= 1.5
    wholes = [whole for whole in terms.wholes if whole.keys] or terms.wholes
    strands = []
    for each in ranked:
        term, _, row, members = each.candidate
        stands_out = any(terms.support(key) and leads[key] >= _CLEAR_LEAD for key in term.keys)
        if terse and members is None and not stands_out:
            continue
        if row is not None and term.length > 1 and terms.is_unusual(row):
            continue
        name, fitted = _completed(each, ranked)
        if fitted < _LEAST_STRANDS:
            continue
        if fitted >= MOST and (each.fits.mean() >= _LEAST_LEAD or group.cohesion >= _TIGHT):
            yield name
            if name in BROADER:
                yield _listing(f"{name}, e.g. ", wholes, leads)
        elif _is_short(each.candidate):
            strands.append(f"{name} etc." if name == term.text else f"mixed: {name}")
    yield from (name for name in strands if len(name) <= LONGEST)
    mark = "mixed, e.g. " if group.cohesion < (_LOOSE_THINGS if things else _LOOSE) else "e.g. "
    if len(wholes) <= (3 if things else 1):
        mark = ""
    if not things:
        longest = LONGEST - len(mark) if terse else _LONGEST_PHRASE
        yield from (mark + phrase for phrase in _typical_phrases(group, terms, longest))
    for start in range(min(_EXAMPLES, len(wholes))):
        yield _listing(mark, wholes[start:], leads)


def _completed(first: _Scored, ranked: Sequence[_Scored]) -> tuple[str, float]:
    """A name with up to two more short terms if it needs them, and the share of phrases it fits."""
    name, said, fits = first.candidate.term.text, first.candidate.term.keys, first.fits
    for _ in range(2 if _is_short(first.candidate) else 0):
        gains = {
            index: gain + 0.3 * each.score
            for index, each in enumerate(ranked)
            if _is_short(each.candidate) and said.isdisjoint(each.candidate.term.keys)
            if len(f"{name}, {each.candidate.term.text}") <= LONGEST
            if (gain := float((each.fits & ~fits).mean())) >= _LEAST_GAIN
        }
        if fits.mean() >= MOST or not gains:
            break
        best = ranked[max(gains, key=gains.__getitem__)]
        term = best.candidate.term
        name, said, fits = f"{name}, {term.text}", said | term.keys, fits | best.fits
    return name, float(fits.mean())


def _is_short(candidate: Candidate) -> bool:
    """Whether it may be one of a name's several terms: a few words that several phrases have."""
    return candidate.term.length <= 3 and candidate.row is None


def _typical_phrases(group: Sample, terms: GroupTerms, longest: int) -> Iterator[str]:
    """The phrases nearest the others first, if they side with most and need not be cut."""
    lengths = np.array([len(phrase) for phrase in group.phrases])
    merits = group.topics @ group.topics.mean(0) - 0.1 * (lengths > longest) - lengths / 2000
    rows = np.argsort(-merits.round(4), kind="stable")[:_EXAMPLES].tolist()
    for row in sorted(rows, key=lambda n: terms.contradict(group.phrases[n]) + terms.is_unusual(n)):
        yield shortened(group.phrases[row].rstrip(".!,;。") or group.phrases[row], longest)


def _listing(mark: str, terms: Sequence[Term], leads: Leads) -> str:
    """`mark`, the first term, and up to two more that fit and say something else."""
    texts, said = [mark + shortened(terms[0].text, LONGEST - len(mark))], terms[0].keys
    for term in terms[1:_EXAMPLES]:
        is_new = term.keys - said and not any(leads[key] > 0.1 for key in term.keys & said)
        if len(texts) < 3 and is_new and len(", ".join([*texts, term.text])) <= LONGEST:
            texts, said = [*texts, term.text], said | term.keys
    return ", ".join(texts)
