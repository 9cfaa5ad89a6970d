"""The distinct phrases of a grouping, each with the group that the draft gives it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.centres import NO_GROUP, Placement
from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.clustering.space import Weights
from phraselight.phrases.items import BLANK, Items
from phraselight.phrases.segments import Segments
from phraselight.phrases.views.embedding import Embeddings
from phraselight.phrases.views.encoders.encoder import Fills


class Role(IntEnum):
    """What a phrase is to the draft. These numbers are saved."""

    FITTED = 0
    ASSIGNED = 1
    """It came later, and has no say in where the next phrases go."""
    TAUGHT = 2
    """The user checked it, and the draft has learnt from that."""
    CODE = 3
    """It is a codebook's name, description or example."""


@dataclass(frozen=True)
class Members:
    """An entry for each distinct item. One that is here keeps its group in `assign`."""

    items: Items
    """Its rows are those of the latest list. Earlier lists and a codebook add items without."""
    placement: Placement
    roles: NDArray[np.int8]
    row_weights: Weights | None = None
    segments: Segments | None = None
    pictures: Sequence[Path | None] | None = None
    has_rows: bool = True
    """False if each row's group and fit are known, but not its phrase."""
    cache: list[Embeddings] = field(default_factory=list)
    """The items' vectors, once they are known. Copies with the same items share this list."""

    @classmethod
    def unplaced(
        cls, items: Items, weights: Weights | None = None, segments: Segments | None = None
    ) -> "Members":
        count = len(items.distinct)
        placement = Placement.of(np.full(count, NO_GROUP), np.zeros(count, np.float32))
        return cls(items, placement, np.zeros(count, np.int8), weights, segments)

    def __len__(self) -> int:
        return len(self.roles)

    @cached_property
    def totals(self) -> Weights:
        """Each item's weight, or without weights its number of rows."""
        return self.items.totals(self.row_weights)

    def take(self, kept: Indices) -> "Members":
        """Some of the items, in rising order. The rows of the others become blank."""
        if len(kept) == len(self):
            return self
        places = np.full(len(self) + 1, BLANK, np.int32)
        places[kept] = np.arange(len(kept))
        rows, place = places[self.items.rows], self.items.place
        return replace(
            self,
            items=replace(self.items.only(kept.tolist()), rows=rows, place=place),
            placement=self.placement.rows(kept),
            roles=self.roles[kept],
            pictures=self.pictures and [self.pictures[row] for row in kept.tolist()],
            cache=[some_of(embeddings, kept) for embeddings in self.cache],
        )

    def grown(self, items: Items, new: Placement, role: Role, found: Embeddings) -> "Members":
        """With `items`, which are the present ones and then some new ones with vectors `found`."""
        count, cache = len(new.labels), []
        if self.cache and found.vectors:
            vectors = list(map(np.vstack, zip(self.cache[0].vectors, found.vectors, strict=True)))
            old, fills = self.cache[0].fills, found.fills
            if old and fills:
                words: Any = np.vstack([old.words, fills.words])
                fills = Fills(words, np.vstack([old.probabilities, fills.probabilities]))
            cache = [Embeddings(vectors, fills)]
        pictures = None
        if self.pictures or found.pictures:
            pictures = [*(self.pictures or [None] * len(self)), *(found.pictures or [None] * count)]
        return replace(
            self,
            items=items,
            placement=Placement.stacked([self.placement, new]),
            roles=np.append(self.roles, np.full(count, role, np.int8)),
            pictures=pictures,
            cache=cache if count else self.cache,
        )


def some_of(embeddings: Embeddings, rows: Indices) -> Embeddings:
    """The vectors of some rows, which are in rising order."""
    if len(rows) == len(embeddings.vectors[0]):
        return embeddings
    vectors, fills = embeddings.vectors, embeddings.fills
    return Embeddings([view[rows] for view in vectors], fills and fills[rows])
