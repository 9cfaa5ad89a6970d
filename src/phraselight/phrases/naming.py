"""Short, distinct names for groups."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from phraselight.phrases.encoders.encoder import Fills

_LONGEST = 40
_CONSULTED = 400
_LEAST_CHANCE = 0.05
_CLEAR_LEAD, _LEAST_LEAD = 0.4, 0.12
"""How much more of a group's phrases than of the others' have a term: to name it, or to help."""

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’&-]\p{L}+)*")
_SMALL_WORDS = frozenset(
    "a an and are as at be best by can de do does for from how i in is it me my near new of on or "
    "the to vs what when where which who why with you your".split()
)
# These fit nearly any blank, and so name nothing.
_VAGUE = frozenset(
    "applications brands cases categories components concepts devices elements examples factors "
    "features forms groups issues items models objects ones options others phrases products "
    "questions something stuff subjects systems terms things titles topics types variants "
    "variations versions words works".split()
)
_PLURALS = frozenset("children fish furniture equipment media men music people women".split())


@dataclass(frozen=True)
class Sample:
    """A group's phrases, the most typical first, with the words for their blanks."""

    phrases: Sequence[str]
    fills: Fills | None


def name_groups(groups: Sequence[Sample]) -> list[str]:
    """Each group, in turn, takes the first of its candidates that is still free."""
    covers = [_cover(group.phrases[:_CONSULTED]) for group in groups]
    everywhere: Counter[str] = Counter()
    for cover in covers:
        everywhere.update(cover)
    names: list[str] = []
    taken: set[str] = set()
    for group, cover in zip(groups, covers, strict=True):
        candidates = _candidates(group, _terms(cover, everywhere, len(groups)))
        name = next(name for name in candidates if name.casefold() not in taken)
        names.append(name)
        taken.add(name.casefold())
    return names


def _candidates(group: Sample, terms: dict[str, float]) -> Iterator[str]:
    kind = _kind(group)
    clear = next((term for term, lead in terms.items() if lead >= _CLEAR_LEAD), None)
    # "parties" is a better name than "party", which its phrases share.
    if clear and not (kind and kind.startswith(clear[:-1])):
        yield _short(_as_spelt(clear, group))
    if kind:
        yield kind
    # A product's whole title makes a poor name.
    if terms and len(group.phrases[0]) > _LONGEST * 3 // 4:
        head = clear or kind or next(iter(terms))
        for term in terms:
            if _stems(head).isdisjoint(_stems(term)):
                yield _short(f"{_as_spelt(head, group)}, {_as_spelt(term, group)}")
    for phrase in group.phrases[:10]:
        yield _short(f"{kind} like {phrase}" if kind else phrase)
    number = 2
    while True:
        yield f"{_short(group.phrases[0])} {number}"
        number += 1


def _kind(group: Sample) -> str | None:
    """The plural noun that the group's blanks agree on, if there is one."""
    if group.fills is None or len(group.phrases) < 2:
        return None
    fills = group.fills[:_CONSULTED]
    words, places = np.unique(fills.words, return_inverse=True)
    chances = np.bincount(places.ravel(), fills.probabilities.ravel()) / len(fills.words)
    for index in np.argsort(-chances, kind="stable"):
        if chances[index] < _LEAST_CHANCE:
            break
        word: str = words[index].lower()
        if word.isalpha() and word not in _VAGUE and (word in _PLURALS or word[3:].endswith("s")):
            return word
    return None


def _cover(phrases: Sequence[str]) -> dict[str, float]:
    """The share of the phrases that each run of one to three words occurs in."""
    counts: Counter[str] = Counter()
    for phrase in phrases:
        words = _WORD.findall(phrase[:200].lower())
        runs = (words[i : i + n] for n in (1, 2, 3) for i in range(len(words) - n + 1))
        counts.update({" ".join(run) for run in runs if _can_edge(run[0]) and _can_edge(run[-1])})
    return {term: count / len(phrases) for term, count in counts.items() if count > 2}


def _can_edge(word: str) -> bool:
    return len(word) > 1 and word not in _SMALL_WORDS and not word[0].isdigit()


def _terms(cover: dict[str, float], everywhere: Counter[str], groups: int) -> dict[str, float]:
    """Words that this group's phrases have and the others' lack, best first, with their lead."""
    leads = {
        term: share - (everywhere[term] - share) / max(1, groups - 1)
        for term, share in cover.items()
    }

    def merit(term: str) -> tuple[float, str]:
        words = term.split()
        fullness = (1, 1.55, 1.6)[len(words) - 1] if _SMALL_WORDS.isdisjoint(words) else 1.5
        return -leads[term] * fullness, term

    return {term: leads[term] for term in sorted(leads, key=merit) if leads[term] >= _LEAST_LEAD}


def _stems(term: str) -> set[str]:
    return {word.removesuffix("s") for word in term.split()}


def _as_spelt(term: str, group: Sample) -> str:
    pattern = regex.compile(rf"\b{regex.escape(term, literal_spaces=True)}\b", regex.IGNORECASE)
    matches = (pattern.search(phrase) for phrase in group.phrases[:_CONSULTED])
    return next((match.group() for match in matches if match), term)


def _short(name: str) -> str:
    if len(name) <= _LONGEST:
        return name
    head = name[:_LONGEST]
    return (head.rpartition(" ")[0] if " " in head[_LONGEST // 2 :] else head[:-1]) + "…"
