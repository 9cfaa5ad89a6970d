"""A draft with the user's corrections laid over it: all that `Groups` shows comes from here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from phraselight.errors import UsageError
from phraselight.phrases.clustering.centres import NO_GROUP, Centres, Placement
from phraselight.phrases.clustering.neighbours import Indices, Mask, by_label
from phraselight.phrases.groups.corrections import Corrections, Edit
from phraselight.phrases.groups.members import Members, Role
from phraselight.phrases.groups.model import GroupModel

Examples = tuple[tuple[str, ...], ...]
EXAMPLES = 5


class Heading(NamedTuple):
    """What the draft knows of a group apart from its members."""

    name: str = ""
    """Empty until it has been named."""
    parent: str = ""
    origin: Literal["found", "code", "other"] = "found"


@dataclass(frozen=True)
class State:
    """The draft and the corrections know a group by its id, and users by its label."""

    headings: tuple[Heading, ...]
    """By id. A group that an edit removes keeps its place here."""
    members: Members
    model: GroupModel
    corrections: Corrections

    @cached_property
    def ids(self) -> list[int]:
        """The id of each label. "other" is last."""
        ids = (n for n in range(len(self.headings)) if n not in self.corrections.merged)
        return sorted(ids, key=lambda n: self.headings[n].origin == "other")

    @cached_property
    def label_of(self) -> Indices:
        """The label that each id counts for, or NO_GROUP."""
        labels, merged = np.full(len(self.headings) + 1, NO_GROUP), self.corrections.merged
        labels[self.ids] = np.arange(len(self.ids))
        labels[list(merged)] = labels[list(merged.values())]
        return labels[:-1]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.corrections.names.get(n, self.headings[n].name) for n in self.ids)

    @property
    def parents(self) -> list[str]:
        """Each label's parent, or nothing if there is one level."""
        return [parent for n in self.ids if (parent := self.headings[n].parent)]

    @property
    def other(self) -> int | None:
        return len(self.ids) - 1 if self.headings[self.ids[-1]].origin == "other" else None

    @cached_property
    def placement(self) -> Placement:
        """Where each item is shown, by label."""
        moves = self.corrections.moves
        rows = np.flatnonzero(moves != NO_GROUP)
        placement = self.members.placement.moved(rows, moves[rows])
        placement.margins[self.corrections.having(Edit.CHECKED)] = 1
        # A phrase that had to be moved is seldom typical of its new group.
        placement.merits[rows] /= 2
        return placement.renumbered(self.label_of)

    @property
    def labels(self) -> Indices:
        return self.placement.labels

    @property
    def groups(self) -> Indices:
        """The id of each item's group."""
        return np.array(self.ids)[self.labels]

    @cached_property
    def fits(self) -> list[float]:
        fits: list[float] = self.placement.margins[:, 0].astype(np.float64).round(3).tolist()
        return fits

    @cached_property
    def moved(self) -> Mask:
        """The items that the user has taken out of the group that the draft gives them."""
        return np.asarray(self.label_of[self.members.placement.labels] != self.labels)

    @property
    def untaught(self) -> Mask:
        """The items that the user has checked since the draft was made."""
        is_new = (self.members.roles != Role.TAUGHT) | self.moved
        return np.asarray(self.corrections.having(Edit.CHECKED) & is_new)

    @cached_property
    def voters(self) -> Indices:
        """Each item's id in the draft, or NO_GROUP if it has no say in where the groups lie."""
        drafted = self.members.placement.labels
        is_other = np.array([heading.origin == "other" for heading in self.headings])
        is_out = is_other[drafted] | (self.members.roles == Role.ASSIGNED)
        return np.where(is_out, NO_GROUP, drafted)

    def centres(self) -> Centres:
        if self.model.centres:
            return self.model.centres
        views = self.model.views(self.model.embeddings(self.members), self.members.roles)
        return self.model.find_centres(views, self.voters, self.members.roles)

    @cached_property
    def merits(self) -> np.ndarray:
        """How well each item stands for its group. A codebook's own texts come last."""
        members, totals = self.members, self.members.totals
        usual = np.median(totals[totals > 0]) if totals.any() else 1.0
        merits = self.placement.merits.clip(0).round(4) * np.log2(2 + totals / usual) ** 0.5
        return np.where((members.roles == Role.CODE) & (members.items.sizes == 0), -1, merits)

    def ranked(self, among: Mask | None = None) -> list[Indices]:
        """Each label's items, those of most merit first."""
        rows = np.arange(len(self.members)) if among is None else np.flatnonzero(among)
        found = by_label(self.labels[rows], len(self.ids), self.merits[rows])
        return [rows[some] for some in found]

    def examples(self, groups: Iterable[Indices] | None = None) -> Examples:
        """A few typical phrases of each label, or of each of `groups`."""
        members = self.members
        if groups is None:
            groups = self.ranked((members.roles != Role.CODE) | (members.items.sizes > 0))
        spellings = members.items.spellings
        return tuple(
            tuple(dict.fromkeys(spellings[row] for row in rows[:50].tolist()))[:EXAMPLES]
            for rows in groups
        )

    def is_named(self, group: int) -> bool:
        """Whether the user wrote this group's name, in an edit or in a codebook."""
        return group in self.corrections.names or self.headings[group].origin == "code"

    def check_any_group(self) -> None:
        if self.other == 0:
            raise UsageError(f'every phrase is in "{self.names[0]}". Move some to a group first.')

    def take(self, kept: Mask) -> "State":
        rows = np.flatnonzero(kept)
        members, corrections = self.members.take(rows), self.corrections.take(rows)
        return replace(self, members=members, corrections=corrections)

    def with_headings(self, changed: dict[int, Heading]) -> "State":
        """With new headings for some ids. The next free ids make new groups."""
        headings = dict(enumerate(self.headings)) | changed
        return replace(self, headings=tuple(headings[n] for n in range(len(headings))))
