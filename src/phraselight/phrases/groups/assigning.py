"""Putting a new list into groups that exist. A keep has no say here until `regroup`."""

from dataclasses import replace

import numpy as np

from phraselight.errors import ModelError, UsageError
from phraselight.phrases.clustering import duplicates
from phraselight.phrases.clustering.centres import NO_GROUP, Placement
from phraselight.phrases.clustering.neighbours import Indices, Mask, nearest, one_thread, spread
from phraselight.phrases.clustering.non_answers import non_answers
from phraselight.phrases.clustering.outliers import MOST_EXAMPLES, unfamiliar
from phraselight.phrases.clustering.similar import most_alike
from phraselight.phrases.groups.headings import with_names
from phraselight.phrases.groups.members import Members, Role, some_of
from phraselight.phrases.groups.sorting import set_aside
from phraselight.phrases.groups.state import Heading, State
from phraselight.phrases.items import BLANK, Items
from phraselight.phrases.views.embedding import Embeddings

_LOST, _LEAST_LOST = 0.037, 0.01
"""The share of phrases on the groups' own topics that may go to "other"."""
_FAMILIAR = 0.6
"""A phrase this near one that the user has placed is not new."""


def assign(state: State, listed: Members, *, other: bool | None) -> State:
    """The same groups, with the rows of `listed`. With `other`, new topics go to that group."""
    if other and state.other is None:
        state = with_names(state.with_headings({len(state.headings): Heading(origin="other")}))
    # Phrases that were only passing through are forgotten, so that members do not pile up.
    state = state.take((state.members.roles != Role.ASSIGNED) | state.corrections.pinned)
    members = state.members
    items, places = members.items.joined(listed.items)
    spellings = [*items.spellings]
    for place, spelling in zip(places.tolist(), listed.items.spellings, strict=True):
        spellings[place] = spelling
    rows = np.append(places, np.int32(BLANK))[listed.items.rows]
    items = replace(items, rows=rows, place=listed.items.place, spellings=spellings)
    new = np.flatnonzero(places >= len(members))
    placement, embeddings = listed.placement.rows(new), Embeddings()
    if len(new):
        state.check_any_group()
        state = replace(state, model=state.model.up_to_date())
        if listed.cache:
            embeddings = some_of(listed.cache[0], new)
        elif not state.model.compares_spelling:
            embeddings = state.model.embed(listed.items.only(new.tolist()))
        collects = state.other is not None and (other is None or bool(other))
        placement = _placed(state, listed.items.only(new.tolist()), embeddings, collects=collects)
    members = members.grown(items, placement, Role.ASSIGNED, embeddings)
    members = replace(
        members, row_weights=listed.row_weights, segments=listed.segments, has_rows=True
    )
    return replace(state, members=members, corrections=state.corrections.grown(len(members)))


def _placed(state: State, items: Items, embeddings: Embeddings, *, collects: bool) -> Placement:
    if state.model.threshold is None:
        placement = _by_centres(state, embeddings, collects=collects)
        unlike = _unfamiliar(state, embeddings) if collects else None
    else:
        placement = _by_twins(state, items, embeddings)
        unlike = placement.merits < state.model.threshold
    if not collects or unlike is None:
        return placement
    other, silent = state.ids[-1], non_answers(items.phrases, state.model.language)
    if silent.any() and (home := _home_of_non_answers(state)) not in (None, other):
        sure = Placement.of(np.full(silent.sum(), home), np.ones(silent.sum(), np.float32))
        placement = placement.updated(np.flatnonzero(silent), sure)
        unlike, silent = unlike & ~silent, np.zeros_like(silent)
    aside = (silent | unlike) & (placement.labels != other)
    return set_aside(placement.moved(np.flatnonzero(aside), other), aside, silent)


def _by_centres(state: State, embeddings: Embeddings, *, collects: bool) -> Placement:
    """The nearest centre decides, except near a phrase that the user has put elsewhere."""
    model, rows, exceptions = state.model, _users_examples(state), None
    views, centres = model.views(embeddings), state.centres()
    given, wanted = [view.shape[1] for view in views], list(map(len, centres.space.means))
    if given != wanted and model.takes_vectors:
        raise UsageError(f"these groups have vectors of {wanted[0]} numbers, not {given[0]}.")
    if given != wanted:
        raise ModelError("these groups were made with other models. Group the list again.")
    is_open = state.label_of != NO_GROUP
    if state.other is not None and not collects:
        is_open &= state.label_of != state.other
    examples = model.views(model.embeddings(state.members, rows)) if len(rows) else None
    with one_thread():
        if examples:
            # A group that the user made lies around the phrases that they put in it.
            groups = state.groups[rows]
            is_made = ~np.isin(groups, centres.owners) & (state.labels[rows] != state.other)
            centres = centres.with_groups(examples, np.where(is_made, groups, NO_GROUP))
            exceptions = centres.exceptions(examples, groups, state.label_of)
        return centres.place(views, is_open, exceptions=exceptions)


def _by_twins(state: State, items: Items, embeddings: Embeddings) -> Placement:
    """Each phrase joins the member that it is most like."""
    members, model = state.members, state.model
    has_say = (members.roles != Role.ASSIGNED) | state.moved
    known = np.flatnonzero(has_say & (state.labels != state.other))
    if model.compares_spelling:
        listed = (members.items.only(np.flatnonzero(has_say).tolist()), items)
        old, new = (model.preprocessor.preprocess(some).phrases for some in listed)
        rows = duplicates.spelling_rows(old, new)
        among, rows = rows[np.cumsum(has_say)[known] - 1], rows[len(old) :]
    else:
        among, rows = model.topic(model.embeddings(members, known)), model.topic(embeddings)
    best, likeness = most_alike(rows, among)
    return Placement.of(state.groups[known[best]], likeness)


def _unfamiliar(state: State, embeddings: Embeddings) -> Mask:
    members, model, new = state.members, state.model, state.model.topic(embeddings)
    voters, is_code = np.flatnonzero(state.voters != NO_GROUP), members.roles == Role.CODE
    rows = voters[spread(len(voters), MOST_EXAMPLES)]
    # The first list's own strays have used up some of what may be lost.
    share = max(_LEAST_LOST, _LOST - 1 + len(voters) / (members.roles != Role.ASSIGNED).sum())
    known = model.topic(model.embeddings(members, rows))
    with one_thread():
        unlike = unfamiliar(known, state.voters[rows], ~is_code[rows], new, share)
    if len(placed := _users_examples(state)):
        examples = model.topic(model.embeddings(members, placed))
        unlike &= nearest(new, examples, 1)[1][:, 0] < _FAMILIAR
    return unlike


def _users_examples(state: State) -> Indices:
    rows = np.flatnonzero(state.moved | (state.members.roles == Role.TAUGHT))
    return rows[spread(len(rows), MOST_EXAMPLES)]


def _home_of_non_answers(state: State) -> int | None:
    """The group in which the user, or a codebook, has put most of the non-answers, if any."""
    rows = np.flatnonzero(state.moved | np.isin(state.members.roles, (Role.TAUGHT, Role.CODE)))
    phrases = state.members.items.only(rows.tolist()).phrases
    groups = state.groups[rows[non_answers(phrases, state.model.language)]]
    return int(np.bincount(groups).argmax()) if len(groups) else None
