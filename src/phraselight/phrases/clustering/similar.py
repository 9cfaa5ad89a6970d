"""Finding the rows that are alike: exactly in a short list, and by a USearch index in a long one.

The index only proposes pairs. Each one's likeness is then computed exactly.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.progress import Task
from phraselight.runtime.threads import cores

Rows = Any
"""Vectors of length 1, in a dense or a CSR matrix."""

_MOST_EXACT = {"dense": 20_000, "sparse": 4000}
"""Up to this many rows, comparing every two is about as quick as the index."""
_BLOCK = 256
_PAIRS_AT_ONCE = 20_000
_FOLDED_WIDTH = 256
_NEIGHBOURS = 32
_DOUBT = 0.15
"""By how much the index may underrate a pair's likeness."""


class Pairs(NamedTuple):
    firsts: Indices
    seconds: Indices
    likeness: Vectors


def similar_pairs(rows: Rows, least: float) -> Iterator[Pairs]:
    """In blocks, the pairs whose cosine is at least `least`. One may come twice, once each way."""
    count = rows.shape[0]
    index = None if _is_short(rows) else _Index(rows)
    task = Task("Comparing phrases", count)
    for start in range(0, count, _BLOCK):
        block = np.arange(start, min(count, start + _BLOCK))
        if index is None:
            scores = _dense(rows[block] @ rows[start:].T)
            firsts, seconds = np.nonzero(np.triu(scores >= least, 1))
            yield Pairs(firsts + start, seconds + start, scores[firsts, seconds])
        else:
            yield from index.pairs(block, least)
        task.advance(len(block))


def most_alike(rows: Rows, among: Rows) -> tuple[Indices, Vectors]:
    """For each of `rows`, the row of `among` that it is most like, and how like."""
    index = None if _is_short(rows) or _is_short(among) else _Index(among)
    best, likeness = [], []
    for start in range(0, rows.shape[0], _BLOCK):
        block = rows[start : start + _BLOCK]
        some = np.arange(among.shape[0]) if index is None else index.near(block)
        scores = _dense((among if index is None else among[some]) @ block.T)
        best.append(some[scores.argmax(0)])
        likeness.append(scores.max(0).clip(0, 1))
    return np.concatenate(best), np.concatenate(likeness)


class _Index:
    """An HNSW graph of some rows."""

    def __init__(self, rows: Rows) -> None:
        from usearch.index import Index

        self._rows, self._codes = rows, _quantised(rows)
        options = {"connectivity": 16, "expansion_add": 96, "expansion_search": 96}
        self._graph = Index(ndim=self._codes.shape[1], metric="cos", dtype="i8", **options)
        task = Task("Indexing phrases", len(self._codes))
        # Sorted rows would make a poor graph, and several threads another one on each run.
        order = np.random.default_rng(0).permutation(len(self._codes))
        for some in np.array_split(order, len(order) // _BLOCK + 1):
            self._graph.add(some, self._codes[some], threads=1)
            task.advance(len(some))

    def near(self, rows: Rows) -> Indices:
        """The rows that are among the neighbours of any of `rows`."""
        return np.unique(self._search(_quantised(rows), _NEIGHBOURS)[1])

    def pairs(self, block: Indices, least: float, count: int = _NEIGHBOURS) -> Iterator[Pairs]:
        """The pairs that start in `block`. A row with many is asked again, for more neighbours."""
        places, seconds, estimates = self._search(self._codes[block], count)
        likely = (estimates >= least - _DOUBT) & (block[places] != seconds)
        places, seconds = places[likely], seconds[likely]
        firsts, likeness = block[places], np.zeros(len(places), np.float32)
        for start in range(0, len(firsts), _PAIRS_AT_ONCE):
            some = slice(start, start + _PAIRS_AT_ONCE)
            one, two = self._rows[firsts[some]], self._rows[seconds[some]]
            likeness[some] = (one * two).sum(1)
        alike = likeness >= least
        crowded = np.bincount(places[alike], minlength=len(block)) > count // 2
        if crowded.any() and count < len(self._codes):
            alike &= ~crowded[places]
            yield from self.pairs(block[crowded], least, 4 * count)
        yield Pairs(firsts[alike], seconds[alike], likeness[alike])

    def _search(self, codes: NDArray[np.int8], count: int) -> Pairs:
        """Each query's place, one of its neighbours, and their estimated likeness."""
        found = self._graph.search(codes, count, threads=cores())
        keys, distances = np.atleast_2d(found.keys, found.distances)
        counts = np.reshape(getattr(found, "counts", keys.shape[1]), (-1, 1))
        filled = np.arange(keys.shape[1]) < counts
        return Pairs(np.nonzero(filled)[0], keys[filled].astype(np.intp), 1 - distances[filled])


def _quantised(rows: Rows) -> NDArray[np.int8]:
    """A byte a number. Sparse rows are first folded into a few columns, with random signs."""
    if not isinstance(rows, np.ndarray):
        signs = 1 - 2 * (rows.indices // _FOLDED_WIDTH % 2).astype(np.float32)
        folded = (rows.data * signs, rows.indices % _FOLDED_WIDTH, rows.indptr)
        rows = type(rows)(folded, shape=(rows.shape[0], _FOLDED_WIDTH)).toarray()
    scales = 127 / np.abs(rows).max(1, keepdims=True).clip(1e-9)
    return np.asarray((rows * scales).round(), np.int8)


def _is_short(rows: Rows) -> bool:
    return bool(rows.shape[0] <= _MOST_EXACT["dense" if isinstance(rows, np.ndarray) else "sparse"])


def _dense(scores: Any) -> Vectors:
    return np.asarray(scores if isinstance(scores, np.ndarray) else scores.toarray())
