"""What the report and the app's page are told of a coding."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from phraselight.coding.state import State
from phraselight.coding.summary import Tally
from phraselight.web.page import standalone_page

ASSETS = Path(__file__).with_name("assets")
"""The app serves this folder too."""


def report_page(title: str, tally: Tally) -> bytes:
    state = tally.state
    rows = surest_first(state, state.counted)
    return standalone_page(title, share_facts(tally) | {"answers": answers(state, rows)}, ASSETS)


def share_facts(tally: Tally) -> dict[str, Any]:
    """Each part is the whole list or a segment, with each code's count, share, low and high."""
    state, segments = tally.state, tally.state.rows.segments
    masks = (
        [(name, segments.rows == n) for n, name in enumerate(segments.names)] if segments else []
    )
    whole = tally.summary()
    parts = [("All", state.counted, whole)]
    parts += [(name, mask & state.counted, tally.summary(mask)) for name, mask in masks]
    return {
        "codes": [
            {"name": row.code, "precision": row.precision, "recall": row.recall}
            | {"examples": row.examples, "isThin": row.has_few_examples}
            for row in whole
        ],
        "parts": [
            {"name": name, "rows": int(mask.sum())}
            | {"shares": [(row.count, row.share, row.low, row.high) for row in summary]}
            for name, mask, summary in parts
        ],
        "isWeighted": state.rows.weights is not None,
        "coded": len(state.coded),
        "sample": len(state.sample),
        "earlier": len(state.earlier),
        "f1": tally.f1,
    }


def surest_first(state: State, among: np.ndarray) -> list[int]:
    rows = np.flatnonzero(among)
    ordered: list[int] = rows[np.argsort(state.doubts[rows], kind="stable")].tolist()
    return ordered


def answers(state: State, rows: Iterable[int]) -> list[dict[str, Any]]:
    """`part` is the index of the row's segment among the parts, or 0 if there are none."""
    items, segments = state.rows.items, state.rows.segments
    spellings = [*items.spellings, ""]
    return [
        {
            "row": row,
            "text": spellings[items.rows[row]],
            "labels": state.labels_of(row),
            "part": int(segments.rows[row]) + 1 if segments else 0,
            "isOwn": row in state.coded,
        }
        for row in rows
    ]
