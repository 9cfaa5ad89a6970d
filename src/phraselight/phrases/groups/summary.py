"""Counts of a list: a row for each phrase, for each group, and for each new topic."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from phraselight.phrases.clustering.centres import NO_GROUP
from phraselight.phrases.clustering.neighbours import Indices, Mask, one_thread
from phraselight.phrases.clustering.outliers import common_topics
from phraselight.phrases.clustering.space import Weights
from phraselight.phrases.groups.corrections import Edit
from phraselight.phrases.groups.members import Role
from phraselight.phrases.groups.state import State
from phraselight.phrases.items import BLANK
from phraselight.phrases.naming.naming import found_names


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
    """Whether the user put it in its group, or kept it there."""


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


class Part(NamedTuple):
    """Some of a group's items, the most typical first, under a name."""

    label: int
    name: str
    items: Indices


def listed_members(state: State, label: int | None) -> list[Member]:
    """The latest list's phrases, or those of one group, the most doubtful first."""
    members, placement = state.members, state.placement
    rows = np.flatnonzero((members.items.sizes > 0) & (label is None or state.labels == label))
    rows = rows[np.argsort(placement.margins[rows, 0], kind="stable")]
    indices, nothing = rows.tolist(), [None] * len(rows)
    columns = (
        map(members.items.spellings.__getitem__, indices),
        state.labels[rows].tolist(),
        map(state.fits.__getitem__, indices),
        [None if n == NO_GROUP else n for n in placement.rivals[rows, 0].tolist()],
        members.items.sizes[rows].tolist(),
        nothing if members.row_weights is None else members.totals[rows].tolist(),
        nothing if members.pictures is None else map(members.pictures.__getitem__, indices),
        state.corrections.having(Edit.CHECKED)[rows].tolist(),
    )
    return list(map(Member._make, zip(*columns, strict=True)))


def whole_groups(state: State) -> list[Part]:
    pairs = zip(state.names, state.ranked(), strict=True)
    return [Part(label, *pair) for label, pair in enumerate(pairs)]


def new_topics(state: State) -> list[Part]:
    """The topics that `assign` found several times among what suits no group, each named."""
    members, model = state.members, state.model
    # In "other", only non-answers and checked phrases have a fit.
    is_stray = (state.labels == state.other) & (state.placement.margins[:, 0] == 0)
    rows = np.flatnonzero(is_stray & (members.roles == Role.ASSIGNED) & (members.items.sizes > 0))
    if not len(rows) or model.threshold is not None:
        return []
    embeddings = model.embeddings(members, rows)
    with one_thread():
        found = common_topics(model.topic(embeddings), members.items.sizes[rows])
    if not found:
        return []
    known = (members.items.only(rows.tolist()), embeddings, model.embedder, model.preprocessor)
    pairs = zip(found_names(found, *known), found, strict=True)
    return [Part(len(state.ids) - 1, name, rows[some]) for name, some in pairs]


def item_counts(state: State, rows: Mask | None) -> tuple[Indices, Weights | None]:
    """Each item's number of rows and total weight, in some rows or in all."""
    members, weights = state.members, state.members.row_weights
    if rows is None:
        return members.items.sizes, None if weights is None else members.totals
    rows = rows & (members.items.rows != BLANK)
    items, count = members.items.rows[rows], len(members)
    totals = None if weights is None else np.bincount(items, weights[rows], count).astype(float)
    return np.bincount(items, minlength=count), totals


def summarise(state: State, parts: list[Part], rows: Mask | None = None) -> list[Summary]:
    """A row for each part, which counts some rows of the list, or all."""
    sizes, weights = item_counts(state, rows)
    total, parents = int(sizes.sum()) or 1, state.parents
    numbers = {name: number for number, name in enumerate(dict.fromkeys(parents))}
    examples = state.examples(part.items[sizes[part.items] > 0] for part in parts)
    return [
        Summary(
            group=label,
            name=name,
            size=(size := int(sizes[items].sum())),
            share=size / total,
            weight=None if weights is None else float(weights[np.sort(items)].sum()),
            examples=own,
            parent=numbers[parents[label]] if parents else None,
            parent_name=parents[label] if parents else None,
        )
        for (label, name, items), own in zip(parts, examples, strict=True)
    ]
