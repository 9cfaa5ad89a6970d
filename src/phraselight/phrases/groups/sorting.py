"""From distinct items to named groups: draft the labels, learn from corrections, then name."""

from dataclasses import replace

import numpy as np

from phraselight.errors import warn
from phraselight.phrases.clustering.centres import NO_GROUP, Placement
from phraselight.phrases.clustering.clusterer import loose_parts, reduced
from phraselight.phrases.clustering.neighbours import Indices, Mask, one_thread, smoothed
from phraselight.phrases.clustering.space import Views
from phraselight.phrases.clustering.teaching import teach
from phraselight.phrases.groups import drafting
from phraselight.phrases.groups.corrections import Corrections, Edit
from phraselight.phrases.groups.drafting import Target
from phraselight.phrases.groups.headings import with_names, with_parents
from phraselight.phrases.groups.members import Members, Role
from phraselight.phrases.groups.model import GroupModel
from phraselight.phrases.groups.state import Heading, State


def sort(members: Members, model: GroupModel, target: Target) -> State:
    """The first draft of a list."""
    drafting.check_k(target.k, len(members))
    model = replace(model, threshold=target.threshold, has_codes=bool(target.codes))
    model = model.up_to_date()
    if not (target.codes or model.compares_spelling):
        embeddings = model.embeddings(members)
        members = replace(members, pictures=embeddings.pictures)
        model = replace(model, stand_ins=embeddings.stand_ins)
    if target.codes:
        members, headings, labels, silent = drafting.code(members, model, target)
    else:
        silent, aside = drafting.for_other(members, model, target)
        if target.threshold:
            members = replace(members, placement=drafting.link(members, model, target, silent))
            labels = members.placement.labels
        else:
            labels = drafting.cluster(members, model, target, ~aside)
        headings = [Heading()] * (labels.max() + 1) + [Heading(origin="other")] * target.other
    state = State(tuple(headings), members, model, Corrections.none(len(members)))
    return finished(state, labels, silent, target)


def finished(state: State, labels: Indices, silent: Mask, target: Target) -> State:
    """`state` with a draft that has these ids, as its corrections improve them.

    Items with NO_GROUP go to "other". The draft obeys every correction, so no moves remain.
    """
    members, model, corrections = state.members, state.model, state.corrections
    other = None if state.other is None else state.ids[-1]
    labels = np.where(labels == NO_GROUP, NO_GROUP if other is None else other, labels)
    checked = corrections.having(Edit.CHECKED)
    roles = np.where(members.roles == Role.CODE, Role.CODE, Role.FITTED).astype(np.int8)
    roles[checked] = Role.TAUGHT
    placement = members.placement._replace(labels=labels)
    if model.threshold is None:
        views = model.views(model.embeddings(members), roles)
        with one_thread():
            if checked.any() or target.codes:
                labels = _taught(state, views, labels, silent, target)
            voters = np.where(labels == other, NO_GROUP, labels)
            centres = model.find_centres(views, voters, roles)
            placement = centres.place(views, state.label_of != NO_GROUP, labels)
        placement.margins[roles == Role.CODE] = 1
        model = replace(model, centres=centres)
    members = replace(members, placement=set_aside(placement, labels == other, silent), roles=roles)
    corrections = replace(corrections, moves=np.full(len(members), NO_GROUP))
    used = set(state.label_of[labels].tolist())
    empty = [n for label, n in enumerate(state.ids[: state.other]) if label not in used]
    empty = [n for n in empty if not state.is_named(n)]
    state = with_names(State(state.headings, members, model, corrections.without(empty)))
    if target.k and (count := len(state.ids[: state.other])) < target.k:
        made = f"made {count} group{'s' * (count > 1)}, not {target.k}"
        warn(f"{made}: no more phrases {'are free to move' if corrections else 'differ'}.")
    return with_parents(state) if target.levels == 2 and not state.parents else state


def set_aside(placement: Placement, aside: Mask, silent: Mask) -> Placement:
    """With the fits of the items in "other". Only non-answers are sure to belong there."""
    margins = np.where(aside[:, None], silent[:, None], placement.margins).astype(np.float32)
    merits = np.where(aside, 0.5 + 0.5 * silent, placement.merits).astype(np.float32)
    return placement._replace(margins=margins, merits=merits)


def _taught(state: State, views: Views, labels: Indices, silent: Mask, target: Target) -> Indices:
    corrections, shown = state.corrections, state.label_of[labels]
    checked, is_code = corrections.having(Edit.CHECKED), state.members.roles == Role.CODE
    # What suits no code would otherwise be drawn to the nearest.
    is_stray = (shown == state.other) & bool(target.codes)
    taught = teach(
        views,
        state.model.weights,
        shown,
        trusted=checked | is_code,
        drawing=checked | is_code if target.codes else checked,
        fixed=silent | is_stray | is_code | corrections.pinned,
        other=state.other,
    )
    # A group that the user has named is never emptied.
    named = [label for label, n in enumerate(state.ids) if state.is_named(n)]
    while (back := np.isin(shown, np.setdiff1d(named, taught))).any():
        taught[back] = shown[back]
    if target.k and len(emptied := np.setdiff1d(shown[shown != state.other], taught)):
        # The corrections have joined some groups, so others are parted to make up the number.
        points, free = smoothed(reduced(views, state.model.weights)), ~corrections.pinned
        stays_whole = np.isin(taught, taught[np.isin(shown, emptied)]) | (taught == state.other)
        parts = loose_parts(points, np.where(stays_whole, NO_GROUP, taught), free)
        for label, rows in zip(emptied, parts, strict=False):
            taught[rows] = label
    return np.where(taught == shown, labels, np.array(state.ids)[taught])
