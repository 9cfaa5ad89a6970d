"""Grouping as a scikit-learn estimator."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted

from phraselight.errors import UsageError
from phraselight.phrases.clustering.codebook import Into
from phraselight.phrases.groups.grouping import group
from phraselight.phrases.groups.groups import Groups


class Grouper(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Sorts texts into named groups. The parameters are those of `group`.

    After `fit`, `labels_` has each text's group, or -1 for a blank one. `names_` has the groups'
    names, and `groups_` is the `Groups`.
    """

    def __init__(
        self,
        k: int | None = None,
        *,
        detail: str | None = None,
        into: Into | None = None,
        threshold: float | None = None,
        levels: int = 1,
        other: bool = False,
        ignore: str | Iterable[str] = (),
        by: str = "auto",
        language: str | None = None,
    ) -> None:
        self.k = k
        self.detail = detail
        self.into = into
        self.threshold = threshold
        self.levels = levels
        self.other = other
        self.ignore = ignore
        self.by = by
        self.language = language

    def fit(
        self, X: Iterable[str], y: object = None, sample_weight: Iterable[float] | None = None
    ) -> "Grouper":
        self.groups_ = group(_texts(X), weights=sample_weight, **self.get_params())
        self.labels_ = _labels(self.groups_)
        self.names_ = np.array(self.groups_.names, object)
        return self

    def predict(self, X: Iterable[str]) -> NDArray[np.intp]:
        """The group of each new text."""
        check_is_fitted(self)
        return _labels(self.groups_.assign(_texts(X)))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags


def _texts(X: Any) -> Any:
    """A pipeline's earlier steps may hand on a table of one column."""
    shape: tuple[int, ...] = getattr(X, "shape", ())
    if len(shape) != 2:
        return X
    if shape[1] != 1:
        raise UsageError(f"X must be one column of texts, but it has {shape[1]} columns.")
    return np.asarray(X, object)[:, 0]


def _labels(groups: Groups) -> NDArray[np.intp]:
    return np.array([-1 if label is None else label for label in groups.labels], np.intp)
