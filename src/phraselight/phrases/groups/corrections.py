"""What the user has said about some groups. It is kept apart from the draft, and laid over it.

A phrase is known by its item, and a group by its id. No edit changes either.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntFlag

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.centres import NO_GROUP
from phraselight.phrases.clustering.neighbours import Indices, Mask


class Edit(IntFlag):
    """Why a phrase is pinned to its group. These numbers are saved."""

    CHECKED = 1
    """The user moved it or kept it."""
    MERGED = 2
    SPLIT = 4


@dataclass(frozen=True)
class Corrections:
    edits: NDArray[np.uint8]
    """The `Edit` flags of each item."""
    moves: Indices
    """Each item's group where the user has overruled the draft, and else NO_GROUP."""
    names: Mapping[int, str] = field(default_factory=dict)
    merged: Mapping[int, int] = field(default_factory=dict)
    """For each group that is gone, the one that it went into, or NO_GROUP if it was emptied."""

    @classmethod
    def none(cls, count: int) -> "Corrections":
        return cls(np.zeros(count, np.uint8), np.full(count, NO_GROUP))

    def __bool__(self) -> bool:
        return bool(self.names or self.edits.any())

    @property
    def pinned(self) -> Mask:
        return np.asarray(self.edits != 0)

    def having(self, edit: Edit) -> Mask:
        return np.asarray(self.edits & edit.value != 0)

    def marked(self, rows: Indices, edit: Edit) -> "Corrections":
        edits = self.edits.copy()
        edits[rows] |= edit.value
        return replace(self, edits=edits)

    def moved(self, rows: Indices, groups: Indices | int) -> "Corrections":
        """With the items in other groups. That replaces whatever was said of them before."""
        edits, moves = self.edits.copy(), self.moves.copy()
        edits[rows], moves[rows] = Edit.CHECKED, groups
        return replace(self, edits=edits, moves=moves)

    def named(self, group: int, name: str) -> "Corrections":
        return replace(self, names={**self.names, group: name})

    def without(self, gone: list[int], into: int = NO_GROUP) -> "Corrections":
        """With some groups merged into another, or emptied."""
        merged = {old: into if new in gone else new for old, new in self.merged.items()}
        names = {group: name for group, name in self.names.items() if group not in gone}
        return replace(self, names=names, merged=merged | dict.fromkeys(gone, into))

    def take(self, kept: Indices) -> "Corrections":
        return replace(self, edits=self.edits[kept], moves=self.moves[kept])

    def grown(self, count: int) -> "Corrections":
        """For `count` items, of which the new ones are untouched."""
        more = (0, count - len(self.edits))
        moves = np.pad(self.moves, more, constant_values=NO_GROUP)
        return replace(self, edits=np.pad(self.edits, more), moves=moves)
