"""The one classifier: kernel ridge regression, which scores every class for a phrase.

Its callers differ in what they teach it. A target is 1 for each class that an example has, and a
small ridge makes an example count for more.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from phraselight.phrases.clustering.neighbours import Indices, in_blocks, spread
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.runtime.threads import in_threads

Matrix = Any
"""A NumPy array or a SciPy CSR matrix, with a row for each phrase."""
Features = Sequence[Matrix]
"""A matrix for each kernel."""

_BLOCK = 1024
_JITTER = 1e-3
"""Keeps the equations solvable when two landmarks are the same phrase."""


class Kernel(NamedTuple):
    """How alike two rows are: their dot product, or exp(sharpness * (cosine - 1)) of unit rows."""

    weight: float = 1.0
    sharpness: float | None = None

    def between(self, rows: Matrix, others: Matrix) -> Vectors:
        values = _dense(rows @ others.T)
        if self.sharpness is not None:
            values -= 1
            values *= self.sharpness
            np.exp(values, out=values)
        values *= self.weight
        return values


@dataclass(frozen=True)
class Classifier:
    kernels: tuple[Kernel, ...]
    landmarks: tuple[Matrix, ...]
    """The features of the examples that a phrase is compared with."""
    coefficients: Vectors
    """A row for each landmark, and a column for each class."""
    left_out: Vectors
    """For each example in `leave_out`, the scores that it would get if it were no example."""

    @classmethod
    def fit(
        cls,
        kernels: Sequence[Kernel],
        features: Features,
        targets: Matrix,
        ridges: ArrayLike,
        *,
        leave_out: ArrayLike = (),
        probes: Features | None = None,
        landmarks: int = 1500,
    ) -> "Classifier":
        """Learn from examples, with one ridge for all or one for each.

        The fit is exact for up to `landmarks` examples. Past that it is Nyström's approximation,
        which learns from every example in linear time. `probes` has a row for each index in
        `leave_out`, such as one clause of that example, to be scored in its place.
        """
        count = targets.shape[0]
        each = np.broadcast_to(np.asarray(ridges, np.float64), count)
        asked = np.asarray(leave_out, np.intp)
        chosen = _choose_landmarks(each, landmarks)
        marks = tuple(matrix[chosen] for matrix in features)

        def likeness(rows: slice | Indices, of: Features = features) -> NDArray[np.float64]:
            parts = zip(kernels, of, marks, strict=True)
            return np.asarray(sum(k.between(m[rows], own) for k, m, own in parts), np.float64)

        gram = np.vstack(in_blocks(lambda rows: likeness(chosen[rows]), len(chosen)))
        system = gram + _JITTER * np.eye(len(gram))
        if is_exact := len(chosen) == count:
            system[np.diag_indices_from(system)] += each
            totals = _dense(targets).astype(np.float64)
        else:
            totals = _add_normal_equations(system, likeness, targets, each)
        if not len(asked):
            coefficients = _dense(np.linalg.solve(system, totals))
            return cls(tuple(kernels), marks, coefficients, coefficients[asked])
        inverse = np.linalg.inv(system)
        solution = inverse @ totals

        def without_itself(block: slice) -> Vectors:
            """Leaving an example out moves the solution along its `pull`, by its own `error`."""
            rows = asked[block]
            own = gram[rows] if is_exact else likeness(rows)
            if is_exact:
                pull, error = inverse[rows], solution[rows] / inverse[rows, rows][:, None]
            else:
                pull = own @ inverse / each[rows, None]
                error = (_dense(targets[rows]) - own @ solution) / (1 - _row_dots(own, pull))
            scored = own if probes is None else likeness(block, probes)
            return _dense(scored @ solution - _row_dots(scored, pull) * error)

        left_out = np.vstack(in_blocks(without_itself, len(asked), _BLOCK))
        return cls(tuple(kernels), marks, _dense(solution), left_out)

    def scores(self, features: Features) -> Vectors:
        """A row for each phrase and a column for each class. Phrases do not interact."""
        # A dot-product kernel is a linear model, whose cost does not grow with the landmarks.
        slopes = [
            kernel.weight * _dense(marks.T @ self.coefficients)
            if kernel.sharpness is None
            else None
            for kernel, marks in zip(self.kernels, self.landmarks, strict=True)
        ]
        scores = np.zeros((features[0].shape[0], self.coefficients.shape[1]), np.float32)

        def score(rows: slice) -> None:
            for kernel, matrix, marks, slope in zip(
                self.kernels, features, self.landmarks, slopes, strict=True
            ):
                if slope is None:
                    scores[rows] += kernel.between(matrix[rows], marks) @ self.coefficients
                else:
                    scores[rows] += matrix[rows] @ slope

        in_blocks(score, len(scores), _BLOCK)
        return scores


def one_hot(labels: Indices, count: int) -> Matrix:
    """Sparse targets for examples that have one of `count` classes each."""
    from scipy.sparse import csr_array

    rows = len(labels)
    return csr_array((np.ones(rows, np.float32), labels, np.arange(rows + 1)), (rows, count))


def _choose_landmarks(ridges: NDArray[np.float64], most: int) -> Indices:
    """The most trusted examples take up to half of the places, and a random sample the rest."""
    if len(ridges) <= most:
        return np.arange(len(ridges))
    trusted = np.flatnonzero(ridges < ridges.max())
    trusted = trusted[spread(len(trusted), most // 2)]
    rest = np.setdiff1d(np.arange(len(ridges)), trusted)
    return np.union1d(trusted, rest[spread(len(rest), most - len(trusted))])


def _add_normal_equations(system: Matrix, likeness: Any, targets: Matrix, ridges: Matrix) -> Matrix:
    """Weighted least squares on the examples' likeness to the landmarks. Returns the right side."""

    def of_block(start: int) -> tuple[Matrix, Matrix]:
        rows = slice(start, start + 2 * _BLOCK)
        roots = ridges[rows, None] ** -0.5
        design = likeness(rows) * roots
        return design.T @ design, (targets[rows].T @ (design * roots)).T

    totals = np.zeros((len(system), targets.shape[1]))
    for gram, total in in_threads(of_block, range(0, len(ridges), 2 * _BLOCK)):
        system += gram
        totals += total
    return totals


def _row_dots(first: Matrix, second: Matrix) -> Matrix:
    return np.einsum("ij,ij->i", first, second)[:, None]


def _dense(matrix: Matrix) -> Vectors:
    return np.asarray(matrix.toarray() if hasattr(matrix, "toarray") else matrix, np.float32)
