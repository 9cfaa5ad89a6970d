"""What the page asks for, with phrases by index, and the steps that are stored, with their text."""

from typing import Literal

from phraselight import Groups
from phraselight.app.record import Assign, FileName, Index, Setup, Tagged


class GroupSetup(Setup, frozen=True):
    """A column of None is still to be chosen for the user, and "" is none."""

    weight: str | None = None
    segment: str | None = None
    other: bool = False
    levels: int = 1


class Grouped(Tagged, frozen=True):
    """The groups are those saved in `folder`, whatever came before."""

    setup: GroupSetup
    folder: FileName


class Moved(Tagged, tag="move", frozen=True):
    phrases: list[str]
    to: str | list[str]
    """One group for all, or a group for each."""


class Kept(Tagged, tag="keep", frozen=True):
    phrases: list[str]


class Rename(Tagged, frozen=True):
    group: str
    name: str


class Merge(Tagged, frozen=True):
    group: str
    into: str


class Move(Tagged, frozen=True):
    phrases: list[Index]
    to: str | list[str]


class Keep(Tagged, frozen=True):
    phrases: list[Index]


class Split(Tagged, frozen=True):
    group: str


class Regroup(Tagged, frozen=True):
    detail: Literal["coarse", "fine"]


class Code(Tagged, frozen=True):
    """Sort the phrases into a codebook, or into `names`."""

    codebook: FileName | None = None
    names: tuple[str, ...] = ()
    other: bool = True


class Lessons(Tagged, frozen=True):
    """Which phrases `Learn` would move, and where to."""


class Learn(Tagged, frozen=True):
    """Apply the corrections to the other phrases, but keep those `refused` where they are."""

    refused: tuple[Index, ...] = ()


Correction = Moved | Kept | Rename | Merge
Step = Grouped | Correction
Edit = Move | Keep | Rename | Merge | Split | Regroup | Code | Learn
Query = Assign | Lessons


def corrected(groups: Groups, step: Correction) -> Groups:
    match step:
        case Moved(phrases, to):
            targets: dict[str, list[str]] = {}
            names = [to] * len(phrases) if isinstance(to, str) else to
            for phrase, name in zip(phrases, names, strict=False):
                targets.setdefault(name, []).append(phrase)
            for name, some in targets.items():
                groups = groups.move(some, name)
            return groups
        case Kept(phrases):
            return groups.keep(phrases)
        case Rename(old, new):
            return groups.rename(old, new)
        case Merge(name, into):
            return groups.merge(into, name)
