"""Checking what comes with a list: its weights, segments and vectors."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from phraselight.errors import UsageError
from phraselight.phrases.clustering.space import Weights
from phraselight.phrases.groups.members import Members
from phraselight.phrases.items import BLANK, Items, check_length
from phraselight.phrases.segments import Segments
from phraselight.phrases.views.embedding import Embeddings, normalised


def listed(
    items: Items,
    weights: Iterable[float] | None,
    segment: Iterable[object] | None,
    vectors: ArrayLike | None,
) -> Members:
    """A list's items, which have no groups yet."""
    segments = None if segment is None else Segments.of(segment, len(items.rows))
    members = Members.unplaced(items, row_weights(weights, items), segments)
    if vectors is not None:
        members.cache.append(_vectors(vectors, items))
    return members


def row_weights(weights: Iterable[float] | None, items: Items) -> Weights | None:
    """A number of 0 or more for each row. A blank row gets 0."""
    if weights is None:
        return None
    try:
        values = np.fromiter(map(float, weights), np.float64)
    except (TypeError, ValueError) as error:
        raise UsageError(f"weights must be numbers: {error}.") from error
    check_length("weights", len(values), len(items.rows))
    if (wrong := ~((values >= 0) & (values < 1e100)) & (items.rows != BLANK)).any():
        row = int(wrong.argmax())
        raise UsageError(f"a weight must be 0 or more, but {items.place(row)} has {values[row]}.")
    return np.where(items.rows == BLANK, 0, values)


def _vectors(vectors: ArrayLike, items: Items) -> Embeddings:
    """A vector for each item: that of its first row."""
    try:
        matrix = np.asarray(vectors, np.float32)
    except (TypeError, ValueError) as error:
        raise UsageError(f"vectors must be a dense table of numbers: {error}.") from error
    if matrix.ndim != 2 or not matrix.shape[1]:
        raise UsageError(f"vectors needs a row for each phrase, not the shape {matrix.shape}.")
    check_length("vectors", len(matrix), len(items.rows))
    used, firsts = np.unique(items.rows, return_index=True)
    firsts = firsts[used != BLANK]
    if not (finite := np.isfinite(matrix[firsts]).all(1)).all():
        place = items.place(int(firsts[finite.argmin()]))
        raise UsageError(f"the vector for {place} has a value that is not a number.")
    return Embeddings([normalised(matrix[firsts])])
