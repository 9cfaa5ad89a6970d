"""Putting a new list into groups that exist."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from phraselight.errors import UsageError
from phraselight.phrases.clustering import duplicates
from phraselight.phrases.clustering.categories import Categories
from phraselight.phrases.clustering.centres import NO_GROUP, Placement
from phraselight.phrases.clustering.neighbours import one_thread
from phraselight.phrases.clustering.space import Weights
from phraselight.phrases.clustering.strays import Mask, non_answers, strays
from phraselight.phrases.groups.members import Members, Role
from phraselight.phrases.groups.model import Model, check_widths
from phraselight.phrases.groups.sorting import compares_spelling, set_aside, with_other
from phraselight.phrases.items import BLANK, Items
from phraselight.phrases.views.embedding import Embeddings
from phraselight.runtime.workers import Workers


def assign(
    members: Members,
    model: Model,
    listed: Items,
    weights: Weights | None,
    given: Embeddings | None,
    *,
    other: int | None,
    collects: bool,
    workers: Workers,
) -> tuple[Members, Model]:
    """The members with the rows of `listed`. If `collects`, strays go to the group `other`."""
    members = _without_assigned(members)
    old = len(members.items.distinct)
    items, places = members.items.joined(listed)
    rows = np.append(places, np.int32(BLANK))[listed.rows]
    spellings = [*items.spellings]
    for place, spelling in zip(places.tolist(), listed.spellings, strict=True):
        spellings[place] = spelling
    items = replace(items, rows=rows, place=listed.place, spellings=spellings)
    totals = None
    if weights is not None:
        totals = np.bincount(places, weights, len(items.distinct)).astype(np.float64)
    new = np.flatnonzero(places >= old)
    if not len(new):
        return replace(members, items=items, weights=totals), model

    model, fresh = model.up_to_date(), listed.only(new.tolist())
    if given:
        description = Embeddings([given.vectors[0][new]])
        _check_width(description, members)
    else:
        description = Embeddings() if compares_spelling(model) else model.describe(fresh, workers)
    placement, unlike = _place(members, model, fresh, description, other, collects, workers)
    if collects and other is not None:
        silent = non_answers(fresh.phrases, model.language)
        if (home := _home_of_non_answers(members, model)) not in (None, other):
            sure = Placement.of(np.full(silent.sum(), home), np.ones(silent.sum(), np.float32))
            placement = placement.updated(np.flatnonzero(silent), sure)
            unlike, silent = unlike & ~silent, np.zeros_like(silent)
        aside = (silent | unlike) & (placement.labels != other)
        placement = with_other(set_aside(placement, aside), other, silent)
    pictures: list[Path | None] | None = None
    if members.pictures or description.pictures:
        pictures = [
            *(members.pictures or [None] * old),
            *(description.pictures or [None] * len(new)),
        ]
    described = []
    if given:
        described = [
            Embeddings([np.vstack([members.described[0].vectors[0], *description.vectors])])
        ]
    roles = np.append(members.roles, np.full(len(new), Role.ASSIGNED, np.int8))
    cells = np.append(members.cells, np.full(len(new), NO_GROUP))
    placement = Placement.stacked([members.placement, placement])
    return Members(items, placement, cells, roles, totals, pictures, described), model


def _place(
    members: Members,
    model: Model,
    items: Items,
    description: Embeddings,
    other: int | None,
    collects: bool,
    workers: Workers,
) -> tuple[Placement, Mask]:
    """Where new items go, and, if `collects`, which of them are strays."""
    if isinstance(model.rule, Categories):
        return model.rule.place(description, model.embedder, workers)
    known = np.flatnonzero(members.labels != other)
    if not len(known):
        raise UsageError('every phrase is in the group "other", so there is none to assign to.')
    if model.threshold is not None:
        if compares_spelling(model):
            texts = [model.preprocessor.preprocess(some).phrases for some in (members.items, items)]
            rows = duplicates.spelling_rows(*texts)
            among, rows = rows[known], rows[len(texts[0]) :]
        else:
            among = model.topic(model.described(members, workers))[known]
            rows = model.topic(description)
        best, likeness = duplicates.most_alike(rows, among)
        return Placement.of(members.labels[known[best]], likeness), likeness < model.threshold
    if model.rule is None or collects:
        model.described(members, workers)
    with one_thread():
        centres = model.rule or model.centres(members, other, workers)
        check_widths(description, centres)
        unlike = np.zeros(len(items.distinct), bool)
        if collects:
            unlike = strays(model.topic(members.described[0])[known], model.topic(description))
        return centres.place(description.vectors), unlike


def _home_of_non_answers(members: Members, model: Model) -> int | None:
    """The group in which the user, or a codebook, has put most of the non-answers, if any."""
    rows = np.flatnonzero(np.isin(members.roles, (Role.MOVED, Role.CODE)))
    phrases = [members.items.distinct[row].phrase for row in rows.tolist()]
    labels = members.labels[rows[non_answers(phrases, model.language)]]
    return int(np.bincount(labels).argmax()) if len(labels) else None


def _without_assigned(members: Members) -> Members:
    """Phrases that were only passing through are forgotten, so that members do not pile up."""
    kept = np.flatnonzero(members.roles != Role.ASSIGNED)
    if len(kept) == len(members.roles):
        return members
    pictures = members.pictures and [members.pictures[row] for row in kept.tolist()]
    described = [
        Embeddings([vectors[kept] for vectors in found.vectors], found.fills and found.fills[kept])
        for found in members.described
    ]
    items, placement = members.items.only(kept.tolist()), members.placement.rows(kept)
    cells, roles = members.cells[kept], members.roles[kept]
    return Members(items, placement, cells, roles, None, pictures, described)


def _check_width(description: Embeddings, members: Members) -> None:
    given, wanted = (found.vectors[0].shape[1] for found in (description, members.described[0]))
    if given != wanted:
        raise UsageError(f"these groups were made from vectors of {wanted} numbers, not {given}.")
