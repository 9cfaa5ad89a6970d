"""Putting the data, the scripts and the style into one HTML file."""

import html
import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

import numpy as np
from numpy.typing import NDArray

from phraselight.files.atomic import write_bytes
from phraselight.phrases.report.layout import lay_out
from phraselight.phrases.report.thumbnails import thumbnails

_SCRIPTS = ("data.js", "labels.js", "map.js", "list.js")


def write_report(
    path: Path,
    *,
    title: str,
    phrases: Sequence[str],
    labels: Sequence[int],
    names: Sequence[str],
    sizes: Sequence[int],
    fits: Sequence[float],
    vectors: NDArray[np.float32],
    pictures: Sequence[Path | None] | None = None,
) -> None:
    """Write the report on distinct `phrases`, each with a label, a fit from 0 to 1 and a vector.

    A label is an index into `names` and `sizes`, and `sizes` counts rows.
    """
    from plotly.offline import get_plotlyjs

    # The page lists phrases in this order, which owes nothing to that of the rows.
    scores = np.nan_to_num(np.asarray(fits, dtype=np.float64)).round(3).tolist()
    order = sorted(range(len(phrases)), key=lambda i: (labels[i], -scores[i], phrases[i]))
    counts = np.bincount(np.asarray(labels, dtype=np.intp), minlength=len(names))
    starts = np.cumsum(counts) - counts
    ordered = np.array(order, dtype=np.intp)
    members = [ordered[start : start + n] for start, n in zip(starts, counts, strict=True)]
    layout = lay_out(vectors, members)

    shown: dict[int, str] = {}
    if pictures is not None:
        # Each group's best first, so that every group has some when there is no room for all.
        turns = np.argsort(np.arange(len(order)) - np.repeat(starts, counts), kind="stable")
        shown = thumbnails([pictures[i] for i in order], turns.tolist())
    data = {
        "phrases": [phrases[i] for i in order],
        "fits": [scores[i] for i in order],
        "x": layout.points[ordered, 0].round(2).tolist(),
        "y": layout.points[ordered, 1].round(2).tolist(),
        "pictures": shown,
        "groups": [
            {
                "name": name,
                "rows": int(sizes[group]),
                "start": int(starts[group]),
                "count": int(counts[group]),
                "x": round(layout.centres[group, 0], 2),
                "y": round(layout.centres[group, 1], 2),
                "radius": round(layout.radii[group], 2),
            }
            for group, name in enumerate(names)
        ],
    }
    page = Template(_asset("page.html")).substitute(
        title=html.escape(title),
        style=_asset("page.css"),
        # With no "<" in it, no phrase can close the script element or open a comment.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        plotly=get_plotlyjs(),
        script="\n".join(map(_asset, _SCRIPTS)),
    )
    write_bytes(path, page.encode(errors="replace"))


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")
