"""Placing phrases in the group whose centre is nearest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.classifier import Classifier, Kernel
from phraselight.phrases.clustering.neighbours import Indices, in_blocks, largest, sums
from phraselight.phrases.clustering.space import Space, Views
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Vectors

NO_GROUP = -1
RIVALS = 3

_BLOCK = 1024
_CODE_SHARPNESS = 5.0
_LOCAL = Kernel(sharpness=3.0)
_TRUSTED = 0.05
_NEAR = (0.35, 0.5)
"""The cosine under which a user's example has no say: in a centred space, and in a codebook's."""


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

    def moved(self, rows: Indices, labels: Indices | int) -> "Placement":
        """With some items in other groups. The group that one leaves becomes its first rival."""
        old = self.rows(rows)
        rivals = np.column_stack([old.labels, old.rivals[:, :-1]])
        return self.updated(rows, old._replace(labels=np.full(len(rows), labels), rivals=rivals))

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
    """Where the groups lie. This gives every phrase its fit, and a new phrase its group."""

    space: Space
    centres: Vectors
    owners: Indices
    """Each centre's group."""
    usual_length: float = 1.0
    """How much of a usual phrase's vector the space holds."""
    of_codes: bool = False
    """Whether they are a codebook's directions, in a space that is not centred."""

    @classmethod
    def of(cls, views: Views, weights: Sequence[float], labels: Indices) -> "Centres":
        """The mean of each group's items. Those with NO_GROUP are left out."""
        space = Space.around(views, weights, labels != NO_GROUP)
        none = np.zeros((0, sum(map(len, space.means))), np.float32)
        return cls(space, none, labels[:0]).with_groups(views, labels)

    def with_groups(self, views: Views, labels: Indices) -> "Centres":
        """With new centres for the groups in `labels`. The others stay as they are."""
        rows = np.flatnonzero(labels != NO_GROUP)
        rows = rows[np.argsort(labels[rows], kind="stable")]
        owners, numbers = np.unique(labels[rows], return_inverse=True)

        def add_up(block: slice) -> tuple[int, Vectors]:
            first, last = numbers[block][[0, -1]]
            points = self.space.project(views, rows[block])[0]
            return first, sums(points, numbers[block] - first, last - first + 1)

        centres = np.zeros((len(owners), self.centres.shape[1]), np.float32)
        for first, totals in in_blocks(add_up, len(rows), _BLOCK):
            centres[first : first + len(totals)] += totals
        centres /= np.bincount(numbers)[:, None].astype(np.float32)
        kept = ~np.isin(self.owners, owners)
        centres = np.vstack([self.centres[kept], normalised(centres) if self.of_codes else centres])
        return replace(self, centres=centres, owners=np.append(self.owners[kept], owners))

    def exceptions(self, views: Views, labels: Indices, groups: Indices) -> Classifier | None:
        """What to add to the scores so that the user's examples, and their like, get `labels`.

        `groups` maps each label to the group that it now counts for. It is None if the centres
        already agree with the user.
        """
        points = self.space.project_all(views)
        scores = np.nan_to_num(self._scores(points, len(groups)), neginf=0)
        rows = np.arange(len(labels))
        agrees = groups == groups[labels][:, None]
        rivals = ~agrees & (groups != NO_GROUP)
        own = np.where(agrees, scores, -1).max(1, keepdims=True)
        # The example's group rises to a perfect score, and those that beat it fall to its old one.
        targets = np.where(rivals, (own - scores).clip(max=0), 0)
        wrong = (targets < 0).any(1) | ~np.isin(labels, self.owners)
        targets[rows, labels] = wrong * (1 - scores[rows, labels])
        return Classifier.fit([_LOCAL], [points], targets, _TRUSTED) if wrong.any() else None

    def place(
        self,
        views: Views,
        is_open: NDArray[np.bool_],
        labels: Indices | None = None,
        exceptions: Classifier | None = None,
    ) -> Placement:
        """Each item in its `labels`, or else in the best of the groups that are open.

        A fit is 0 on the border with the next group, and 1 at the centre.
        """

        def place(rows: slice) -> Placement:
            points, lengths = self.space.project(views, rows)
            scores = self._scores(points, len(is_open))
            if exceptions:
                near = (points @ exceptions.landmarks[0].T).max(1) >= _NEAR[self.of_codes]
                scores[near] = np.nan_to_num(scores[near], neginf=0)
                scores[near] += exceptions.scores([points[near]])
            scores[:, ~is_open] = -np.inf
            found = Placement.ranked(scores, None if labels is None else labels[rows], self._margin)
            # A phrase unlike any in the list can still lie far nearer one centre than the rest.
            if self.space.axes is not None and self.usual_length:
                found.margins[:] *= (lengths / self.usual_length).clip(max=1)[:, None]
            return found

        return Placement.stacked(in_blocks(place, len(views[0]), _BLOCK))

    def _scores(self, points: Vectors, count: int) -> Vectors:
        """One less half the squared distance to each group's centre, if it has one."""
        squares = (points**2).sum(1)[:, None] + (self.centres**2).sum(1)
        scores = np.full((len(points), count), -np.inf, np.float32)
        scores[:, self.owners] = 1 - (squares - 2 * points @ self.centres.T).clip(0) / 2
        return scores

    def _margin(self, own: Vectors, rival: Vectors) -> Vectors:
        if self.of_codes:
            return np.asarray(np.tanh(_CODE_SHARPNESS * (own - rival)))
        return np.asarray((own - rival) / (1 - rival).clip(1e-6))
