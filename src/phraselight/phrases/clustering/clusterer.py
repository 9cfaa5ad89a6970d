"""Finding groups among smoothed vectors: Ward's tree says where they are, K-means tidies them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from phraselight.phrases.clustering.neighbours import (
    Indices,
    Mask,
    in_blocks,
    smoothed,
    spread,
    sums,
)
from phraselight.phrases.clustering.space import Space, Views, Weights
from phraselight.phrases.clustering.tree import Tree
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Vectors

# The range of each detail, as multiples of the number of groups that suits the list best.
DETAILS = {"coarse": (0.25, 0.5), "normal": (1, 1), "fine": (1.7, 3)}

_LARGEST_SHARE = 0.02
_AXES = 128
_SAMPLE = 4000
_PLAIN_SHARE = 0.25
_STEPS = 20
_STARTS = 6
_FEW = 20
"""Up to this many groups, a random start sometimes beats the tree."""


def damped(totals: Weights) -> Weights:
    """Counts as votes, capped so that no phrase holds over 2%, or over twice an equal share.

    Frequent phrases mark out the real groups, but a filler value must not get the list to itself.
    """
    positive = totals[totals > 0]
    weights = np.maximum(totals, positive.min()) if positive.size else np.ones_like(totals)
    share = max(_LARGEST_SHARE, 2 / len(weights))
    rising = np.sort(weights)
    # With the cap at each weight in turn, all from that one up are held to it.
    below, above = np.cumsum(rising) - rising, np.arange(len(rising), 0, -1)
    too_high = np.flatnonzero(rising > share * (below + rising * above) * (1 + 1e-12))
    if too_high.size:
        first = too_high[0]
        weights = np.minimum(weights, share * below[first] / (1 - share * above[first]))
    return np.asarray(weights / rising[0])


def reduced(views: Views, weights: Sequence[float]) -> Vectors:
    """The views centred, joined, and cut to their principal axes."""
    # Weighted, the mean of a short list would fall among its heavy phrases and set them apart.
    return Space.around(views, weights).reduced(views, _AXES, _SAMPLE).project_all(views)


def find_groups(
    views: Views,
    weights: Sequence[float],
    votes: Weights,
    k: int | None = None,
    detail: str = "normal",
    seed: int = 0,
) -> Indices:
    """A label for each item. Without `k`, the number of groups is chosen."""
    count = len(votes)
    if k == 1 or count < (2 if k else 3):
        return np.zeros(count, np.intp)
    points, rows = reduced(views, weights), spread(count, _SAMPLE, seed)
    plain, points = points[rows], smoothed(points)
    if k and 2 * k > _SAMPLE and len(rows) < count:
        return _settled(points, votes, points[spread(count, k, seed)])[0]
    tree = Tree.over(points[rows], votes[rows])
    labels = tree.cut(k or _chosen_k(tree, plain, detail))
    starts = [_means(tree.points, votes[rows], labels)]
    if k and k <= _FEW:
        starts += _random_starts(tree.points, votes[rows], len(starts[0]), seed)
    _, centres, _ = min(
        (_settled(tree.points, votes[rows], start) for start in starts), key=lambda run: run[2]
    )
    return _settled(points, votes, centres)[0]


def find_parents(centres: Vectors) -> Indices:
    """A parent for each group: about as many parents as each has groups."""
    count = len(centres)
    if count < 3:
        return np.arange(count)
    tree = Tree.over(normalised(centres - centres.mean(0)))
    most = max(2, min(count // 2, round(1.5 * count**0.5)))
    return tree.cut(tree.best_cut(max(2, round(0.7 * count**0.5)), most))


def loose_parts(points: Vectors, labels: Indices, free: Mask) -> list[Indices]:
    """Each group's smaller half, if its items are all `free`. The most distinct come first."""
    found = []
    for label in np.unique(labels[labels >= 0]):
        rows = np.flatnonzero(labels == label)
        tree = Tree.over(points[rows[spread(len(rows), _SAMPLE // 10)]])
        if not tree.costs.any():
            continue
        means = _means(tree.points, np.ones(len(tree.points)), tree.cut(2))
        sides = _nearest(points[rows], means)[0]
        half = min((rows[sides == side] for side in (0, 1)), key=len)
        if len(half) and free[half].all():
            found.append((-tree.costs[-1] * len(rows) / len(tree.points), label, half))
    return [half for *_, half in sorted(found)]


def _chosen_k(tree: Tree, plain: Vectors, detail: str) -> int:
    """Smoothing flatters small groups, so they are judged with some of the `plain` points."""
    tree = replace(tree, points=normalised(tree.points + _PLAIN_SHARE * (plain - tree.points)))
    count = len(tree.points)
    k = tree.best_cut(2, max(2, count // 3, min(count // 2, 10)))
    if detail == "normal":
        return k
    least, most = (max(2, round(k * times)) for times in DETAILS[detail])
    return tree.best_cut(least, most)


def _means(points: Vectors, votes: Weights, labels: Indices) -> Vectors:
    totals = np.bincount(labels, votes)
    shares = (votes / totals[labels]).astype(np.float32)
    return sums(points * shares[:, None], labels, len(totals))[totals > 0]


def _settled(points: Vectors, votes: Weights, centres: Vectors) -> tuple[Indices, Vectors, float]:
    """Lloyd's steps, until nothing moves or a group would vanish: labels, centres, and the cost."""
    labels, costs = _nearest(points, centres)
    for _ in range(_STEPS):
        moved = _means(points, votes, labels)
        new_labels, new_costs = _nearest(points, moved)
        if len(np.unique(new_labels)) < len(centres):
            break
        settled = np.mean(new_labels != labels) < 1e-3
        labels, costs, centres = new_labels, new_costs, moved
        if settled:
            break
    # A start that lost a group is no answer, however low its cost.
    lost = len(centres) - len(np.unique(labels))
    return labels, centres, float(costs @ votes / votes.sum()) + lost


def _nearest(points: Vectors, centres: Vectors) -> tuple[Indices, Vectors]:
    halves = (centres**2).sum(1) / 2

    def nearest(rows: slice) -> tuple[Indices, Vectors]:
        costs = halves - points[rows] @ centres.T
        return costs.argmin(1), costs.min(1)

    labels, costs = zip(*in_blocks(nearest, len(points), _SAMPLE), strict=True)
    return np.concatenate(labels), np.concatenate(costs)


def _random_starts(points: Vectors, votes: Weights, k: int, seed: int) -> Iterator[Vectors]:
    """By k-means++."""
    rng = np.random.default_rng(seed)
    for _ in range(_STARTS):
        chosen, distances = [], np.ones(len(points))
        for _ in range(k):
            chances = votes * distances.clip(1e-9)
            chosen.append(rng.choice(len(points), p=chances / chances.sum()))
            distances = np.minimum(distances, 1 - points @ points[chosen[-1]])
        yield points[chosen]
