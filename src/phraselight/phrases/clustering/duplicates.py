"""Tight groups, in which every two phrases are at least so alike."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import regex

from phraselight.errors import UsageError
from phraselight.phrases.clustering.centres import Placement
from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.progress import Task

Rows = Any
"""Vectors of length 1, in a dense or a sparse matrix."""

_MOST_PAIRS = 5_000_000
_BLOCK = 256
_SLACK = 1e-5
_LONGEST = 300
_SKIPPED = 0.7
"""The share of the threshold that a phrase's commonest n-grams may hold, and not be looked up."""

_JOINED = regex.compile(
    r"(?<=[\p{L}\p{N}])(?!(?<=\d)[./]\d)[-/.'’_](?=[\p{L}\p{N}])|(?<=^\p{L}{1,3}) (?=\d{3})"
)
_WORD = regex.compile(r"(?:[\p{L}\p{M}\p{N}]|(?<=\d)[./](?=\d))+#?|\p{S}")


def spelling_rows(known: Sequence[str], new: Sequence[str] = ()) -> Rows:
    """Character n-grams of `known` and then of `new`, weighted by how rare they are in `known`."""
    from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

    counter = HashingVectorizer(analyzer=_ngrams, alternate_sign=False, norm=None, dtype=np.float32)
    counts = counter.transform([*known, *new])
    return TfidfTransformer(sublinear_tf=True).fit(counts[: len(known)]).transform(counts)


def _ngrams(phrase: str) -> Iterator[str]:
    # "AB-1234", "AB 1234" and "ab1234" are one part number, but 1.5 and 1/5 are not 15.
    for word in _WORD.findall(_JOINED.sub("", phrase[:_LONGEST].casefold())) or [phrase]:
        padded = f" {word} "
        is_code = len(word) > 3 and any(map(str.isdigit, word))
        for size in (2, 3, 4, 5, 6) if is_code else (2, 3):
            yield from (padded[start : start + size] for start in range(len(padded) - size + 1))


def link(rows: Rows, threshold: float) -> Placement:
    """Complete linkage: two groups join once every pair between them has come up, best first.

    A phrase's fit is how alike it is to the least alike of its group.
    """
    count = rows.shape[0]
    firsts, seconds, likeness = _pairs(rows, threshold - _SLACK)
    order = np.lexsort((seconds, firsts, -likeness.round(5)))
    labels, members = list(range(count)), [[row] for row in range(count)]
    links: list[dict[int, int]] = [{} for _ in range(count)]
    for first, second in zip(firsts[order].tolist(), seconds[order].tolist(), strict=True):
        one, two = labels[first], labels[second]
        links[one][two] = links[two][one] = links[one].get(two, 0) + 1
        if links[one][two] < len(members[one]) * len(members[two]):
            continue
        one, two = (one, two) if len(members[one]) >= len(members[two]) else (two, one)
        del links[one][two], links[two][one]
        for third, pairs in links[two].items():
            del links[third][two]
            links[one][third] = links[third][one] = links[one].get(third, 0) + pairs
        for row in members[two]:
            labels[row] = one
        members[one] += members[two]
    found = np.array(labels)
    inside = found[firsts] == found[seconds]
    fits, totals = np.ones(count, np.float32), np.ones(count, np.float32)
    for ends in (firsts, seconds):
        np.minimum.at(fits, ends[inside], likeness[inside])
        np.add.at(totals, ends[inside], likeness[inside])
    return Placement.of(found, fits)._replace(merits=totals / np.bincount(found)[found])


def most_alike(rows: Rows, among: Rows) -> tuple[Indices, Vectors]:
    """For each of `rows`, the row of `among` that it is most like, and how like."""
    best, likeness = [], []
    for start in range(0, rows.shape[0], _BLOCK):
        scores = rows[start : start + _BLOCK] @ among.T
        scores = scores if isinstance(scores, np.ndarray) else scores.toarray()
        best.append(scores.argmax(1))
        likeness.append(scores.max(1).clip(0, 1))
    return np.concatenate(best), np.concatenate(likeness)


def _pairs(rows: Rows, least: float) -> tuple[Indices, Indices, Vectors]:
    found, total = [], 0
    task = Task("Comparing phrases", rows.shape[0])
    for pairs in (_dense_pairs if isinstance(rows, np.ndarray) else _sparse_pairs)(rows, least):
        found.append(pairs)
        total += len(pairs[0])
        if total > _MOST_PAIRS:
            raise UsageError(
                f"over {_MOST_PAIRS:,} pairs of phrases are that alike. Raise the threshold, or "
                "leave it out to get broad groups."
            )
        task.advance(min(_BLOCK, rows.shape[0] - _BLOCK * (len(found) - 1)))
    firsts, seconds, likeness = map(np.concatenate, zip(*found, strict=True))
    return firsts, seconds, likeness


def _dense_pairs(rows: Vectors, least: float) -> Iterator[tuple[Indices, Indices, Vectors]]:
    for start in range(0, len(rows), _BLOCK):
        scores = rows[start : start + _BLOCK] @ rows[start:].T
        firsts, seconds = np.nonzero(scores >= least)
        firsts, seconds = firsts[firsts < seconds], seconds[firsts < seconds]
        yield firsts + start, seconds + start, scores[firsts, seconds]


def _sparse_pairs(rows: Rows, least: float) -> Iterator[tuple[Indices, Indices, Vectors]]:
    """Common n-grams would pair everything with everything, so only rare ones are looked up."""
    count, skipped = rows.shape[0], _SKIPPED * least
    owners = np.repeat(np.arange(count), np.diff(rows.indptr))
    order = np.lexsort((-np.bincount(rows.indices)[rows.indices], owners))
    # Each row has length 1, so the running sum rises by 1 a row.
    squares = rows.data[order].astype(np.float64) ** 2
    running = np.cumsum(squares)
    within = running - (running - squares)[rows.indptr[owners]]
    rare, postings = rows.copy(), rows.T.tocsr()
    rare.data[order[within <= skipped**2]] = 0
    rare.eliminate_zeros()
    for start in range(0, count, _BLOCK):
        partial = (rare[start : start + _BLOCK] @ postings).tocoo()
        possible = (partial.data >= least - skipped) & (partial.row + start < partial.col)
        firsts, seconds = partial.row[possible] + start, partial.col[possible]
        likeness = np.zeros(len(firsts), np.float32)
        for at in range(0, len(firsts), 100_000):
            some = slice(at, at + 100_000)
            likeness[some] = np.ravel(rows[firsts[some]].multiply(rows[seconds[some]]).sum(1))
        yield firsts[likeness >= least], seconds[likeness >= least], likeness[likeness >= least]
