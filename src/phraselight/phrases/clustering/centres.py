"""Placing phrases in the group whose centre is nearest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.neighbours import Indices, in_blocks, largest, sums
from phraselight.phrases.clustering.space import Space, Views
from phraselight.phrases.views.encoders.encoder import Vectors

NO_GROUP = -1
RIVALS = 3

_BLOCK = 1024


class Placement(NamedTuple):
    """Where some items are, a row for each."""

    labels: Indices
    rivals: Indices
    """The next-best groups, or NO_GROUP. With several, a merge needs no vectors."""
    margins: Vectors
    """How far the item's own group leads each rival, from 0 to 1. The first is its fit."""
    merits: Vectors
    """How typical of its group the item is."""

    @classmethod
    def of(cls, labels: Indices, fits: Vectors) -> "Placement":
        """For items whose rivals are not known."""
        fits = np.asarray(fits, np.float32)
        rivals = np.full((len(labels), RIVALS), NO_GROUP)
        return cls(labels, rivals, fits[:, None].repeat(RIVALS, 1), fits.copy())

    @classmethod
    def ranked(
        cls, scores: Vectors, labels: Indices | None, margin: Callable[[Vectors, Vectors], Vectors]
    ) -> "Placement":
        """From a score for each group. Without `labels`, an item goes to its best group."""
        labels = scores.argmax(1) if labels is None else labels
        rows, placed = np.arange(len(scores)), labels != NO_GROUP
        own = np.where(placed, scores[rows, labels], -np.inf)
        scores[rows[placed], labels[placed]] = -np.inf
        rivals, theirs = largest(scores, RIVALS)
        with np.errstate(invalid="ignore"):
            margins = np.where(np.isinf(theirs), 1, margin(own[:, None], theirs).clip(0, 1))
        margins[np.isinf(own)] = 0
        rivals[np.isinf(theirs)] = NO_GROUP
        return cls(labels, rivals, margins, np.where(np.isinf(own), 0, own))

    @classmethod
    def stacked(cls, parts: Sequence["Placement"]) -> "Placement":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def rows(self, rows: Indices) -> "Placement":
        return Placement._make(column[rows] for column in self)

    def updated(self, rows: Indices, new: "Placement") -> "Placement":
        columns: list[NDArray[Any]] = [column.copy() for column in self]
        for column, values in zip(columns, new, strict=True):
            column[rows] = values
        return Placement(*columns)

    def renumbered(self, numbers: Indices) -> "Placement":
        """With group n as `numbers[n]`. A rival that has become an item's own group drops out."""
        numbers = np.append(numbers, NO_GROUP)
        labels, rivals = numbers[self.labels], numbers[self.rivals]
        gone = (rivals == labels[:, None]) | ((rivals == NO_GROUP) & (self.rivals != NO_GROUP))
        margins, rows = self.margins.copy(), np.flatnonzero(gone.any(1))
        order = np.argsort(gone[rows], axis=1, kind="stable")
        # Whatever rival comes next is at least as far away as the last one that is known.
        margins[rows] = np.where(gone[rows], margins[rows, -1:], margins[rows])
        rivals[gone] = NO_GROUP
        for column in (rivals, margins):
            column[rows] = np.take_along_axis(column[rows], order, 1)
        return Placement(labels, rivals, margins, self.merits)


@dataclass(frozen=True)
class Centres:
    """A phrase belongs to the group that owns the nearest centre."""

    space: Space
    centres: Vectors
    owners: Indices
    """Each centre's group, in rising order. Merges and moves give a group several."""
    usual_length: float = 1.0
    """How much of a usual phrase's vector the space holds."""

    @classmethod
    def of(
        cls,
        views: Views,
        weights: Sequence[float],
        labels: Indices,
        cells: Indices | None = None,
        alone: Indices | None = None,
    ) -> "Centres":
        """The mean of each group's members, or of each part of them that shares a cell.

        Items with NO_GROUP are left out. Each of the items `alone` is also a centre by itself.
        """
        rows = np.flatnonzero(labels != NO_GROUP)
        space = Space.around(views, weights, (labels != NO_GROUP).astype(np.float64))
        cells = np.zeros_like(labels) if cells is None else cells - cells.min()
        parts, numbers = np.unique((labels * (cells.max() + 1) + cells)[rows], return_inverse=True)
        order = np.argsort(numbers, kind="stable")
        rows, numbers = rows[order], numbers[order]

        def add_up(block: slice) -> tuple[int, Vectors]:
            first, last = numbers[block][[0, -1]]
            points = space.joined(views, rows[block])
            return first, sums(points, numbers[block] - first, last - first + 1)

        centres = np.zeros((len(parts), sum(map(len, space.means))), np.float32)
        for first, totals in in_blocks(add_up, len(rows), _BLOCK):
            centres[first : first + len(totals)] += totals
        centres /= np.bincount(numbers)[:, None].astype(np.float32)
        owners = parts // (cells.max() + 1)
        if alone is not None:
            centres = np.vstack([centres, space.joined(views, alone)])
            owners = np.concatenate([owners, labels[alone]])
        order = np.argsort(owners, kind="stable")
        return cls(space, centres[order], owners[order])

    def place(self, views: Views, labels: Indices | None = None) -> Placement:
        """A fit is 0 on the border with the next group, and 1 at the centre."""
        groups, starts = np.unique(self.owners, return_index=True)
        count = max(groups[-1], -1 if labels is None else labels.max()) + 1
        squares = (self.centres**2).sum(1)

        def place(rows: slice) -> Placement:
            points, lengths = self.space.project(views, rows)
            distances = ((points**2).sum(1)[:, None] + squares - 2 * points @ self.centres.T).clip(
                0
            )
            scores = np.full((len(points), count), -np.inf, np.float32)
            scores[:, groups] = 1 - np.minimum.reduceat(distances, starts, axis=1) / 2
            found = Placement.ranked(
                scores,
                None if labels is None else labels[rows],
                lambda own, rival: (own - rival) / (1 - rival).clip(1e-6),
            )
            # A phrase unlike any in the list can still lie far nearer one centre than the rest.
            if self.space.axes is not None and self.usual_length:
                found.margins[:] *= (lengths / self.usual_length).clip(max=1)[:, None]
            return found

        return Placement.stacked(in_blocks(place, len(views[0]), _BLOCK))
