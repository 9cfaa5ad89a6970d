"""Each code's share of the rows, corrected by a random sample that the user has coded.

This is prediction-powered inference: the mean probability, plus the mean error on the sample.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_Z = 1.96
_PRIOR_ROWS = 5
"""A small sample's mean error is drawn towards the usual one, as if by this many more rows."""


class Errors(NamedTuple):
    """For some rows of the sample, the user's codes less the model's probabilities."""

    values: Floats
    weights: Floats

    @property
    def size(self) -> float:
        return effective_size(self.weights)

    def mean(self, usual: Floats) -> Floats:
        if not self.size:
            return usual
        own = np.average(self.values, 0, self.weights)
        return np.asarray((self.size * own + _PRIOR_ROWS * usual) / (self.size + _PRIOR_ROWS))

    def margin(self, others: Floats) -> Floats:
        """Half the 95% interval of the mean error on other rows, which have these weights."""
        mean = np.average(self.values, 0, self.weights)
        squares = self.weights**2 @ (self.values - mean) ** 2 / (self.weights**2).mean()
        # One imagined miss, as a rare code may well have none in the sample.
        variance = (squares + 1) / len(self.weights)
        return np.asarray(
            _Z * np.sqrt(variance * (1 / self.size + 1 / max(1, effective_size(others))))
        )


def effective_size(weights: Floats) -> float:
    """How many rows of equal weight would say as much (Kish)."""
    return float(weights.sum() ** 2 / (weights**2).sum()) if weights.any() else 0.0
