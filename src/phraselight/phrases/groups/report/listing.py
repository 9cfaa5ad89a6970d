"""Groups as the page takes them: a list for each fact about the phrases."""

from typing import Any

import numpy as np

from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.groups.state import State
from phraselight.phrases.items import BLANK

DOUBTFUL = 0.2
"""A phrase whose fit is under this is worth a look."""


def page_order(state: State) -> Indices:
    """The list's items. No edit changes this order, so the page can know a phrase by its index."""
    items = state.members.items
    rows = np.flatnonzero(items.sizes).tolist()
    return np.array(sorted(rows, key=items.spellings.__getitem__), np.intp)


def phrase_facts(state: State, order: Indices, weight_name: str = "Weight") -> dict[str, Any]:
    """What no edit changes."""
    members = state.members
    return {
        "phrases": [members.items.spellings[row] for row in order.tolist()],
        "rows": members.items.sizes[order].tolist(),
        "weights": None if members.row_weights is None else members.totals[order].tolist(),
        "weightName": weight_name,
        "segments": _segment_facts(state, order),
        "doubtful": DOUBTFUL,
    }


def group_facts(state: State, order: Indices) -> dict[str, Any]:
    """What an edit may change. A phrase with no next-best group has -1."""
    placement = state.placement
    # A group stays, with none of the list's phrases, if it has a codebook's or an earlier list's.
    lasting = set(state.labels[state.members.items.sizes == 0].tolist())
    return {
        "names": state.names,
        "parents": state.parents or None,
        "hasOther": state.other is not None,
        "lasting": [label in lasting for label in range(len(state.names))],
        "labels": placement.labels[order].tolist(),
        "fits": placement.margins[order, 0].astype(np.float64).round(3).tolist(),
        "seconds": placement.rivals[order, 0].tolist(),
    }


def _segment_facts(state: State, order: Indices) -> dict[str, Any] | None:
    """An entry for each phrase in each segment that has it, with its rows and their weight."""
    members, segments = state.members, state.members.segments
    if segments is None:
        return None
    places, filled = np.zeros(len(members), np.intp), members.items.rows != BLANK
    places[order] = np.arange(len(order))
    cells = places[members.items.rows[filled]] * len(segments.names) + segments.rows[filled]
    cells, numbers = np.unique(cells, return_inverse=True)
    weights = members.row_weights
    return {
        "names": segments.names,
        "phrases": (cells // len(segments.names)).tolist(),
        "labels": (cells % len(segments.names)).tolist(),
        "rows": np.bincount(numbers).tolist(),
        "weights": None if weights is None else np.bincount(numbers, weights[filled]).tolist(),
    }
