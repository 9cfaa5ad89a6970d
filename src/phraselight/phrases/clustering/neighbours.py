"""Each point's nearest neighbours, and smoothing over them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.runtime.threads import in_threads

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Result = TypeVar("Result")

_BLOCK = 256
_ANCHORS = 10_000
_NEIGHBOURS = 10
_FOLLOWED = 5
_ROUNDS = 8
_OWN_SHARE = 0.2
_ONE_WAY = 0.3
"""The pull of a neighbour that has nearer neighbours of its own."""


def spread(count: int, most: int, seed: int = 0) -> Indices:
    """At most `most` of `count` rows, always the same ones."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, most, replace=False))


def one_thread() -> AbstractContextManager[object]:
    """Sums that a library splits over threads round in a way that depends on how many there are."""
    from threadpoolctl import threadpool_limits

    limit: AbstractContextManager[object] = threadpool_limits(1)
    return limit


def in_blocks(work: Callable[[slice], Result], count: int, size: int = _BLOCK) -> list[Result]:
    """Run on every core. The blocks are fixed, so no sum depends on the number of threads."""
    blocks = [slice(start, min(start + size, count)) for start in range(0, count, size)]
    return list(in_threads(work, blocks) if len(blocks) > 1 else map(work, blocks))


def largest(scores: Vectors, count: int) -> tuple[Indices, Vectors]:
    """The columns and values of each row's `count` largest scores, best first. Spoils `scores`."""
    rows = np.arange(len(scores))
    columns = np.empty((len(scores), count), np.intp)
    values = np.empty((len(scores), count), np.float32)
    # For a few columns this is several times as fast as a partition, and ties have one answer.
    for rank in range(count):
        columns[:, rank] = best = scores.argmax(1)
        values[:, rank] = scores[rows, best]
        scores[rows, best] = -np.inf
    return columns, values


def nearest(points: Vectors, among: Vectors, count: int) -> tuple[Indices, Vectors]:
    """For each point, the `count` rows of `among` that are most like it, and their cosines."""
    found = in_blocks(lambda block: largest(points[block] @ among.T, count), len(points))
    columns, values = zip(*found, strict=True)
    return np.vstack(columns), np.vstack(values)


def smoothed(points: Vectors) -> Vectors:
    """Each point moved towards its neighbours, which draws groups together and apart.

    A long list smooths a sample, and its other points follow their neighbours in that.
    """
    rows = spread(len(points), _ANCHORS)
    count = min(_NEIGHBOURS, len(rows) // 6)
    if not count:
        return points
    anchors = moved = points[rows]
    others, cosines = nearest(anchors, anchors, count + 1)
    others, cosines = others[:, 1:], cosines[:, 1:]
    mutual = (others[others] == np.arange(len(rows))[:, None, None]).any(2)
    pulls = cosines.clip(1e-3) ** 2 * np.where(mutual, 1, _ONE_WAY)
    for _ in range(_ROUNDS):
        moved = _pulled(anchors, moved, others, pulls)
    if len(rows) < len(points):
        others, cosines = nearest(points, anchors, _FOLLOWED)
        moved = _pulled(points, moved, others, cosines.clip(1e-3) ** 2)
    return normalised(moved)


def _pulled(points: Vectors, anchors: Vectors, others: Indices, pulls: Vectors) -> Vectors:
    shares = ((1 - _OWN_SHARE) * pulls / pulls.sum(1, keepdims=True)).astype(np.float32)

    def pull(block: slice) -> Vectors:
        towards = (shares[block, None] @ anchors[others[block]])[:, 0]
        return np.asarray(_OWN_SHARE * points[block] + towards)

    return np.vstack(in_blocks(pull, len(points)))


def sums(points: Vectors, labels: Indices, count: int) -> Vectors:
    """The sum of the points that have each label."""
    order = np.argsort(labels, kind="stable")
    used, starts = np.unique(labels[order], return_index=True)
    totals = np.zeros((count, points.shape[1]), np.float32)
    for label, rows in zip(used, np.split(order, starts[1:]), strict=False):
        totals[label] = points[rows].sum(0)
    return totals


def by_label(labels: Indices, count: int, merits: Vectors) -> list[Indices]:
    """The rows that have each label, those of most merit first. Negative labels are left out."""
    order = np.lexsort((-merits, labels))
    ends = np.searchsorted(labels[order], np.arange(count + 1)).tolist()
    return [order[start:end] for start, end in pairwise(ends)]
