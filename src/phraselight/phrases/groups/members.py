"""The distinct phrases of a grouping, each with its group."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.centres import NO_GROUP, Placement
from phraselight.phrases.clustering.neighbours import Indices, by_label
from phraselight.phrases.clustering.space import Weights
from phraselight.phrases.clustering.strays import Mask
from phraselight.phrases.items import Items
from phraselight.phrases.views.embedding import Embeddings

EXAMPLES = 5


class Member(NamedTuple):
    """One distinct phrase of a list."""

    phrase: str
    group: int
    fit: float
    next_group: int | None
    size: int
    """How many rows have it."""
    weight: float | None
    picture: Path | None
    moved: bool
    """Whether the user put it in its group."""


class Summary(NamedTuple):
    """One group of a list."""

    group: int
    name: str
    size: int
    share: float
    """Of the rows that are not blank, from 0 to 1."""
    weight: float | None
    examples: tuple[str, ...]
    parent: int | None
    parent_name: str | None


class Heading(NamedTuple):
    """What is known of a group apart from its members."""

    name: str
    parent: str = ""
    origin: Literal["found", "user", "other"] = "found"
    """Whether we named the group or the user did, or else that it holds what suits no group."""

    def renamed(self, name: str) -> "Heading":
        return Heading(name, self.parent, "other" if self.origin == "other" else "user")


class Role(IntEnum):
    """Why a phrase is a member. These numbers are saved."""

    FITTED = 0
    ASSIGNED = 1
    """It came later, and has no say in where the next phrases go."""
    MOVED = 2
    CODE = 3
    """It is a codebook's name, description or example."""


@dataclass(frozen=True)
class Members:
    """A row for each distinct item. One that is here keeps its group: no rounding can move it."""

    items: Items
    """Its rows are those of the latest list. Earlier lists and a codebook add items without."""
    placement: Placement
    cells: Indices
    """The group that each was found in. A merged group keeps a centre for each of its cells."""
    roles: NDArray[np.int8]
    weights: Weights | None = None
    pictures: Sequence[Path | None] | None = None
    described: list[Embeddings] = field(default_factory=list)
    """The items' vectors, once they are known. Edited copies share this list."""

    @property
    def labels(self) -> Indices:
        return self.placement.labels

    @property
    def fits(self) -> list[float]:
        fits: list[float] = self.placement.margins[:, 0].astype(np.float64).round(3).tolist()
        return fits

    @property
    def totals(self) -> Weights:
        return self.items.sizes.astype(np.float64) if self.weights is None else self.weights

    def placed(self, rows: Indices, placement: Placement, role: Role | None = None) -> "Members":
        """With some items in new places, and perhaps in a new role."""
        roles = self.roles.copy()
        if role is not None:
            roles[rows] = role
        return replace(self, placement=self.placement.updated(rows, placement), roles=roles)

    def ranked(self, count: int, among: Mask | None = None) -> list[Indices]:
        """Each group's items, the central and heavy ones first. A codebook's own come last."""
        totals = self.totals
        usual = np.median(totals[totals > 0]) if totals.any() else 1.0
        merits = self.placement.merits.clip(0).round(4) * np.log2(2 + totals / usual) ** 0.5
        merits[(self.roles == Role.CODE) & (self.items.sizes == 0)] = -1
        labels = self.labels if among is None else np.where(among, self.labels, NO_GROUP)
        return by_label(labels, count, merits)

    def examples(self, count: int, among: Mask | None = None) -> tuple[tuple[str, ...], ...]:
        spellings = self.items.spellings
        if among is None:
            among = (self.roles != Role.CODE) | (self.items.sizes > 0)
        return tuple(
            tuple(dict.fromkeys(spellings[row] for row in rows[:50].tolist()))[:EXAMPLES]
            for rows in self.ranked(count, among)
        )

    def listed(self, label: int | None) -> list[Member]:
        """Those of the latest list, or of one of its groups, the most doubtful first."""
        sizes, placement = self.items.sizes, self.placement
        rows = np.flatnonzero((sizes > 0) & (label is None or self.labels == label))
        rows = rows[np.argsort(placement.margins[rows, 0], kind="stable")]
        indices, nothing = rows.tolist(), [None] * len(rows)
        columns = (
            map(self.items.spellings.__getitem__, indices),
            self.labels[rows].tolist(),
            map(self.fits.__getitem__, indices),
            [None if n == NO_GROUP else n for n in placement.rivals[rows, 0].tolist()],
            sizes[rows].tolist(),
            nothing if self.weights is None else self.weights[rows].tolist(),
            nothing if self.pictures is None else map(self.pictures.__getitem__, indices),
            (self.roles[rows] == Role.MOVED).tolist(),
        )
        return list(map(Member._make, zip(*columns, strict=True)))
