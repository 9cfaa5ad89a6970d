"""Ward's tree over some points, and where to cut it.

SciPy's takes no weights, and with its import would be a quarter of the time for 10,000 phrases.
"""

from dataclasses import dataclass

import numpy as np

from phraselight.phrases.clustering.neighbours import Indices, in_blocks, sums
from phraselight.phrases.clustering.space import Weights
from phraselight.phrases.views.encoders.encoder import Vectors

_CUTS_TRIED = 28
_NEARLY_BEST = 0.99
_DOUBLING_DISCOUNT = 0.98
"""Where the silhouette is flat, twice the groups must earn their keep."""
_FEW, _CLUMP_DISCOUNT = 100, 1.5
_BLOCK = 64
_SAME = 2e-6
"""Points whose squared distance is about this small differ by rounding alone."""


@dataclass(frozen=True)
class Tree:
    points: Vectors
    kept: Indices
    absorbed: Indices
    costs: Vectors
    """Step by step, the cheapest first: a point of one branch, a point of the other, the cost."""

    @classmethod
    def over(cls, points: Vectors, weights: Weights | None = None) -> "Tree":
        """Two branches that are each other's nearest would join sooner or later, so all such pairs
        join at once. Only those that had one of them as their nearest must then look again.
        """
        count = len(points)
        centres, names = points.copy(), np.arange(count)
        sizes = (np.ones(count) if weights is None else weights / weights.max()).astype(np.float32)
        nearest, costs, heights = names.copy(), *np.zeros((2, count), np.float32)
        stale, steps = names, [(names[:0], names[:0], costs[:0])]
        while len(names) > 1:
            nearest[stale], costs[stale] = _cheapest(centres, sizes, stale)
            rows = np.arange(len(names))
            one = np.flatnonzero((nearest[nearest] == rows) & (rows < nearest))
            # Rounding can leave no two that agree.
            one = one if len(one) else np.array([costs.argmin()])
            two = nearest[one]
            heights[one] = np.maximum(costs[one], np.maximum(heights[one], heights[two]))
            steps.append((names[one], names[two], heights[one]))
            shares = (sizes[two] / (sizes[one] + sizes[two]))[:, None]
            centres[one] += shares * (centres[two] - centres[one])
            sizes[one] += sizes[two]
            joined, left = np.isin(rows, [one, two]), ~np.isin(rows, two)
            stale = np.flatnonzero((joined | joined[nearest])[left])
            nearest = (np.cumsum(left) - 1)[nearest[left]]
            centres, sizes, names = centres[left], sizes[left], names[left]
            costs, heights = costs[left], heights[left]
        kept, absorbed, costs = map(np.concatenate, zip(*steps, strict=True))
        order = np.argsort(costs, kind="stable")
        return cls(points, kept[order], absorbed[order], costs[order])

    def cut(self, k: int) -> Indices:
        """A label for each point. There are fewer than `k` if fewer points differ."""
        steps = max(len(self.points) - k, int((self.costs == 0).sum()))
        roots = np.arange(len(self.points))
        roots[self.absorbed[:steps]] = self.kept[:steps]
        while (roots[roots] != roots).any():
            roots = roots[roots]
        return np.unique(roots, return_inverse=True)[1]

    def best_cut(self, least: int, most: int) -> int:
        """The smallest number of groups in a range whose silhouette is nearly the best."""
        most = min(most, len(self.points))
        tried = np.unique(np.geomspace(min(least, most), most, _CUTS_TRIED).round().astype(int))
        scores = np.array([self._silhouette(self.cut(k)) for k in tried])
        scores *= _DOUBLING_DISCOUNT ** np.log2(tried)
        # Smoothing makes small clumps in any list, and those alone would score well.
        scores *= (1 - _CLUMP_DISCOUNT * (tried - _FEW).clip(0) / len(self.points)).clip(0.1)
        return int(tried[np.argmax(scores >= min(scores.max(), _NEARLY_BEST * scores.max()))])

    def _silhouette(self, labels: Indices) -> float:
        """With root mean square distances, which need only each group's mean."""
        sizes, rows = np.bincount(labels), np.arange(len(labels))
        if len(sizes) < 2:
            return 0.0
        means = sums(self.points, labels, len(sizes)) / sizes[:, None].astype(np.float32)
        cosines, peers = self.points @ means.T, sizes[labels] - 1
        within = np.sqrt(((1 - cosines[rows, labels]) * (peers + 1) / peers.clip(1)).clip(0))
        cosines[rows, labels] = -np.inf
        between = np.sqrt((1 - cosines.max(1)).clip(1e-9))
        return float(np.mean((peers > 0) * (between - within) / np.maximum(between, within)))


def _cheapest(centres: Vectors, sizes: Vectors, rows: Indices) -> tuple[Indices, Vectors]:
    """For each of `rows`, the branch that adds least variance by joining it, and how much."""
    halves, inverses = np.einsum("ij,ij->i", centres, centres) / 2, 1 / sizes

    def search(block: slice) -> tuple[Indices, Vectors]:
        some = rows[block]
        costs = halves - centres[some] @ centres.T
        costs += halves[some, None]
        costs[costs < _SAME] = 0
        costs /= inverses[some, None] + inverses
        costs[np.arange(len(some)), some] = np.inf
        best, least = costs.argmin(1), costs.min(1)
        # Equal points would all choose the first of them, and join it one round at a time.
        for row in np.flatnonzero(least == 0):
            equals = np.flatnonzero(costs[row] == 0)
            best[row] = equals[(equals ^ some[row]).argmin()]
        return best, least

    best, least = zip(*in_blocks(search, len(rows), _BLOCK), strict=True)
    return np.concatenate(best), np.concatenate(least)
