"""The paper's Figure 3: the same texts, shaded by different scores, side by side."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from phraselight.emphasis.tokens import plain
from phraselight.errors import UsageError
from phraselight.files.replacing import check_writable, write_bytes
from phraselight.research.elbert.systems import System

_FORMATS: dict[str, Literal["png", "svg", "pdf"]] = {".png": "png", ".svg": "svg", ".pdf": "pdf"}
_TEXTS = 6
_LENGTHS = range(5, 13)

# The texts arrive as JSON strings, so nothing in them is read as markup.
_PAGE = b"""
#let data = json(bytes(sys.inputs.data))
#set page(width: auto, height: auto, margin: 14pt, fill: white)
#set text(size: 11pt)
#set par(leading: 3pt)
#let shade(score) = color.mix((rgb("#ff8a3d"), score), (white, 1 - score), space: rgb)
#let word(token, score) = box(fill: shade(score), inset: (x: 2pt, y: 4pt), radius: 2pt, token)
#table(
  columns: data.titles.map(_ => 220pt),
  stroke: (x, y) => (bottom: 0.5pt + luma(if y == 0 { 60 } else { 215 })),
  inset: 7pt,
  ..data.titles.map(strong),
  ..data.cells.map(cell => cell.map(pair => word(..pair)).join(h(1pt, weak: true))),
)
Score: #range(5).map(step => word(str(step / 4), step / 4)).join(h(1pt))
"""


def check_figure(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise UsageError(f"cannot draw a figure as {path.name}. End it in .png, .svg or .pdf.")
    check_writable(path)


def draw_figure(path: Path, panels: Sequence[tuple[str, System]]) -> None:
    """A column for each titled system, and one for the annotators' votes."""
    import typst

    texts = panels[0][1].texts
    # The first that fit a column: how well a model does on them plays no part.
    rows = sorted(range(len(texts)), key=lambda row: len(texts[row].tokens) not in _LENGTHS)
    cells = [
        list(zip(map(plain, texts[row].tokens), np.clip(scores, 0, 1).tolist(), strict=True))
        for row in rows[:_TEXTS]
        for scores in [*(system.scores[row] for _, system in panels), np.array(texts[row].shares)]
    ]
    titles = [*(f"{title}: {system.name}" for title, system in panels), "Annotators"]
    inputs = {"data": json.dumps({"titles": titles, "cells": cells})}
    picture = typst.compile(
        _PAGE,
        format=_FORMATS[path.suffix.lower()],
        ppi=144,
        ignore_system_fonts=True,
        sys_inputs=inputs,
    )
    write_bytes(path, picture)
