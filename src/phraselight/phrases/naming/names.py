"""Short, distinct names that a group's phrases bear out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from phraselight.phrases.naming.terms import Term, Wording, stem
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Fills, Vectors
from phraselight.text.lexicon import lexicon

Encode = Callable[[list[str]], Vectors]

LONGEST = 40
_MOST_WORDS = 6
_RUNS, _WHOLES, _KINDS = 7, 4, 3
"""How many candidates of each sort a group puts up."""
_FEW, _SINGULAR = 15, 40
"""So few phrases may have no word in common. They then put up this many of their own words."""
_THING_WORDS = 2.5
"""Phrases this short are things, not statements, and one of them cannot stand for the rest."""
_CLEAR_LEAD = 0.4
_SAYS_IT = 0.65
"""A name this near a phrase stands for it, and one nearer still does no better."""
_LEAST_GAIN = 0.17
"""By what share a further term must raise a name's mean nearness to the phrases."""
_LEAST_CHANCE = 0.04
_LEAST_KIND = 0.3
"""How near in topic a guessed category must lie to its group."""

# These fit nearly any blank, and so name nothing.
_VAGUE = frozenset(
    "accessories activities applications areas brands cases categories components concepts devices "
    "elements examples factors features forms goods groups issues items models names objects ones "
    "options others phrases products questions something stuff subjects systems terms things "
    "titles topics types variants variations versions words works".split()
)
_PLURALS = frozenset("children fish furniture equipment media men music people women".split())


@dataclass(frozen=True)
class Sample:
    """Some of a group's phrases, the most typical first, with their vectors and their blanks."""

    phrases: Sequence[str]
    topics: Vectors
    fills: Fills | None = None


class _Candidate(NamedTuple):
    term: Term
    bonus: float
    is_kind: bool = False
    row: int | None = None
    """The one phrase that it is taken from, which cannot also vouch for it."""


class _Option(NamedTuple):
    """A candidate, once it is judged."""

    score: float
    candidate: _Candidate
    reach: Vectors
    """How near it is to each of its group's phrases."""


def name_groups(
    groups: Sequence[Sample], language: str, encode: Encode, taken: Iterable[str] = ()
) -> list[str]:
    """`encode` gives a text's vector in the space of the samples' topics.

    Candidates are runs of words that the phrases share, short phrases, and words for their blanks.
    The best is near its group and no other, and has no word that few of the phrases have.
    """
    wordings = [Wording(group.phrases, lexicon(language)) for group in groups]
    everywhere: Counter[str] = Counter()
    for wording in wordings:
        everywhere.update(wording.cover)
    others = max(1, len(groups) - 1)
    leads = [
        {key: share - (everywhere[key] - share) / others for key, share in wording.cover.items()}
        for wording in wordings
    ]
    candidates = list(map(_candidates, groups, wordings, leads))
    texts = [candidate.term.text for some in candidates for candidate in some]
    centres = normalised(np.array([group.topics.mean(0) for group in groups]))
    vectors: Iterator[Vectors] = iter(encode(texts) if texts else ())
    rankings = []
    for label, (group, some) in enumerate(zip(groups, candidates, strict=True)):
        options = [
            _judged(c, v, group, centres, label) for c, v in zip(some, vectors, strict=False)
        ]
        rankings.append(sorted((o for o in options if o.score > -1), key=lambda o: -o.score))
    # Where two groups want one name, that which it suits better has it.
    order = sorted(range(len(groups)), key=lambda n: -rankings[n][0].score if rankings[n] else 1)
    choices = (_names(rankings[n], wordings[n], leads[n]) for n in order)
    names = dict(zip(order, distinct(choices, taken), strict=True))
    return [names[label] for label in range(len(groups))]


def distinct(choices: Iterable[Iterable[str]], taken: Iterable[str] = ()) -> Iterator[str]:
    """From each run of names the first that is free, with a number if need be."""
    used = set(map(_sameness, taken))
    for names in choices:
        name = next(name for name in _numbered(names) if _sameness(name) not in used)
        used.add(_sameness(name))
        yield name


def _numbered(names: Iterable[str]) -> Iterator[str]:
    first = ""
    for name in names:
        first = first or name
        yield name
    yield from (f"{first} {number}" for number in count(2))


def _sameness(name: str) -> tuple[str, ...]:
    return tuple(map(stem, name.casefold().split()))


def _candidates(group: Sample, wording: Wording, leads: dict[str, float]) -> list[_Candidate]:
    def bonus(term: Term) -> float:
        lacking = sum(max(0, 1 - 2.5 * wording.support(key)) for key in sorted(term.keys))
        lead = max(leads[key] * bool(wording.support(key)) for key in term.keys)
        wordy = max(0, term.length - 3) + (term.length > len(term.keys))
        return 0.25 * lead - 0.14 * lacking - 0.03 * wordy

    shared = {term: share for term, share in wording.shared().items() if len(term.text) <= LONGEST}
    runs = sorted(shared, key=lambda t: -bonus(t) - 0.25 * shared[t] * len(t.keys) ** 0.7)
    short = [
        whole._replace(text=whole.text.rstrip(".!,;。"))
        for whole in wording.wholes
        if whole.keys and whole.length <= _MOST_WORDS and len(whole.text) <= LONGEST
    ]
    rows = {whole.keys: row for row, whole in enumerate(wording.wholes)}
    wholes = dict.fromkeys([*short[:2], *sorted(short, key=lambda term: -bonus(term))[:_WHOLES]])
    found = [_Candidate(term, bonus(term) + 0.1 * shared[term]) for term in runs[:_RUNS]]
    found += [_Candidate(term, bonus(term), row=rows[term.keys]) for term in wholes]
    is_loose = len(group.phrases) <= _FEW and max(shared.values(), default=0) < 0.5
    if is_loose and not _are_things(wording):
        singular = islice(wording.singular(), _SINGULAR)
        found += [_Candidate(term, -0.04, row=row) for term, row in singular]
    if _are_things(wording) and len(group.phrases) > 2 and group.fills is not None:
        # Phrases that are all gloves are not "materials", whatever fills their blanks.
        say_what = max(map(wording.support, wording.cover), default=0) > 0.6
        for word, chance in _kinds(group.fills):
            if say_what and stem(word) not in wording.cover:
                continue
            lead = leads.get(stem(word), 0)
            term = Term(word, frozenset([stem(word)]), 1)
            found.append(_Candidate(term, 0.35 * lead + 0.5 * chance, is_kind=True))
    return found


def _judged(
    candidate: _Candidate, vector: Vectors, group: Sample, centres: Vectors, label: int
) -> _Option:
    """Its score is -1 if the group does not bear it out."""
    nearness, reach = centres @ vector, (group.topics @ vector).clip(max=_SAYS_IT)
    own, nearness[label] = float(nearness[label]), 0
    rival = float(nearness.max())
    if candidate.row is not None and len(reach) > 1:
        rest = group.topics.sum(0) - group.topics[candidate.row]
        own = float(rest @ vector / max(1e-6, np.linalg.norm(rest)))
    if candidate.is_kind and own < max(_LEAST_KIND, rival):
        return _Option(-1, candidate, reach)
    # One sentence cannot speak for a broad group, though a few short terms can.
    narrow = max(0, 0.45 - float(reach.mean())) * max(0, candidate.term.length - 2)
    return _Option(round(own - 0.3 * rival + candidate.bonus - 0.5 * narrow, 4), candidate, reach)


def _kinds(fills: Fills) -> list[tuple[str, float]]:
    """The plural nouns that the group's blanks agree on, each with its mean chance."""
    words, places = np.unique(fills.words, return_inverse=True)
    chances = np.bincount(places.ravel(), fills.probabilities.ravel()) / len(fills.words)
    shares = np.bincount(places.ravel()) / len(fills.words)
    likeliest = np.argsort(-chances, kind="stable")[:10]
    found = ((str(words[n]).lower(), float(chances[n])) for n in likeliest if shares[n] >= 0.5)
    return [
        (word, chance)
        for word, chance in found
        if chance >= _LEAST_CHANCE and word.isalpha() and word not in _VAGUE
        if word in _PLURALS or word[3:].endswith("s")
    ][:_KINDS]


def _are_things(wording: Wording) -> bool:
    return median(whole.length for whole in wording.wholes) <= _THING_WORDS


def _names(ranked: list[_Option], wording: Wording, leads: dict[str, float]) -> Iterator[str]:
    """A group's names, best first. Things with no word or kind in common are listed."""
    things = _are_things(wording) or fmean(len(whole.keys) for whole in wording.wholes) <= 1.5
    for option in ranked:
        term, _, is_kind, _ = option.candidate
        if is_kind:
            yield term.text
        elif not things or any(wording.support(k) and leads[k] >= _CLEAR_LEAD for k in term.keys):
            yield _completed(option, ranked)
    telling = [whole for whole in wording.wholes if whole.keys] or wording.wholes
    for start in range(min(5, len(telling))):
        yield _listing(telling[start : start + 10], leads)


def _completed(first: _Option, options: Sequence[_Option]) -> str:
    """With up to two more short terms, if the first stands for only a part of the group."""
    (name, said, length), reach = first.candidate.term, first.reach
    for _ in range(2 if length <= 3 else 0):
        gains = {
            (term, index): float((option.reach - reach).clip(0).mean()) + 0.1 * min(0, bonus)
            for index, option in enumerate(options)
            for term, bonus, *_ in [option.candidate]
            if term.length <= 3 and said.isdisjoint(term.keys)
            if len(f"{name}, {term.text}") <= LONGEST
        }
        if not gains or max(gains.values()) < _LEAST_GAIN * reach.mean():
            break
        term, index = max(gains, key=gains.__getitem__)
        name, said = f"{name}, {term.text}", said | term.keys
        reach = np.maximum(reach, options[index].reach)
    return name


def _listing(terms: Sequence[Term], leads: dict[str, float]) -> str:
    """The first term, and up to two more that fit and say something else."""
    texts, said = [shortened(terms[0].text)], terms[0].keys
    for term in terms[1:]:
        is_new = term.keys - said and not any(leads[key] > 0.1 for key in term.keys & said)
        if len(texts) < 3 and is_new and len(", ".join([*texts, term.text])) <= LONGEST:
            texts, said = [*texts, term.text], said | term.keys
    return ", ".join(texts)


def shortened(name: str, longest: int = LONGEST) -> str:
    if len(name) <= longest:
        return name
    head = name[:longest]
    return (head.rpartition(" ")[0] if " " in head[longest // 2 :] else head[:-1]) + "…"
