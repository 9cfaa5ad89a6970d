"""The distinct phrases of a grouping, each with its group."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from phraselight.phrases.clustering import Labels
from phraselight.phrases.encoders.encoder import Vectors
from phraselight.phrases.items import Item


@dataclass(frozen=True)
class Members:
    """A row for each distinct item. One that is here keeps its group: no rounding can move it."""

    items: Sequence[Item]
    labels: Labels
    fits: Sequence[float]
    points: Vectors | None = None
    """Where each lies in the space. Saved groups leave these out."""
    pictures: Sequence[Path | None] | None = None
