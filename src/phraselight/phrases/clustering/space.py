"""The space in which phrases are grouped: views centred, joined, and cut to their main axes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.neighbours import Indices, Mask, in_blocks, spread
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Vectors

Weights = NDArray[np.float64]
Views = Sequence[Vectors]

_BLOCK = 1024
_ROUNDING = 1e-4
"""A vector this near the mean differs from it by rounding alone, and has no direction."""


@dataclass(frozen=True)
class Space:
    means: tuple[Vectors, ...]
    """One for each view. What all of a list's phrases share says nothing about its groups."""
    weights: tuple[float, ...]
    axes: Vectors | None = None

    @classmethod
    def around(cls, views: Views, weights: Sequence[float], among: Mask | None = None) -> "Space":
        """The space that is centred on the mean of some items, or of all."""
        counted = np.ones(len(views[0])) if among is None else among
        shares = (counted / counted.sum()).astype(np.float32)
        return cls(tuple(np.asarray(shares @ v, np.float32) for v in views), tuple(weights))

    def reduced(self, views: Views, axes: int, most: int) -> "Space":
        """This space, cut to the principal axes of at most `most` of the items."""
        sample = self.joined(views, spread(len(views[0]), most))
        if len(sample) < sample.shape[1]:
            found = np.linalg.svd(sample, full_matrices=False).Vh[:axes].T
        else:
            found = np.linalg.eigh(sample.T @ sample).eigenvectors[:, -axes:]
        return replace(self, axes=np.ascontiguousarray(found, np.float32))

    def joined(self, views: Views, rows: slice | Indices) -> Vectors:
        """Some items' views side by side, as vectors of length 1."""
        blocks = []
        for vectors, mean, weight in zip(views, self.means, self.weights, strict=True):
            centred = vectors[rows] - mean
            lengths = np.sqrt(np.einsum("ij,ij->i", centred, centred))
            centred /= np.where(lengths < _ROUNDING, np.inf, lengths / weight)[:, None]
            blocks.append(centred)
        return normalised(np.hstack(blocks))

    def project(self, views: Views, rows: slice | Indices) -> tuple[Vectors, Vectors]:
        """Some items' directions, and how much of each vector the axes hold, from 0 to 1."""
        points = self.joined(views, rows)
        points = points if self.axes is None else points @ self.axes
        lengths = np.sqrt(np.einsum("ij,ij->i", points, points))
        return normalised(points), lengths

    def project_all(self, views: Views) -> Vectors:
        return np.vstack(
            in_blocks(lambda rows: self.project(views, rows)[0], len(views[0]), _BLOCK)
        )
