"""The user's edits. Each changes only what it names, and returns a new state."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from phraselight.errors import UsageError
from phraselight.phrases.clustering.centres import NO_GROUP
from phraselight.phrases.clustering.neighbours import Indices, Mask, one_thread
from phraselight.phrases.clustering.non_answers import non_answers
from phraselight.phrases.groups.corrections import Edit
from phraselight.phrases.groups.drafting import Target, check_k, cluster
from phraselight.phrases.groups.headings import with_names
from phraselight.phrases.groups.members import Role
from phraselight.phrases.groups.state import Heading, State


def rename(state: State, label: int, name: str) -> State:
    return replace(state, corrections=state.corrections.named(state.ids[label], name))


def keep(state: State, rows: Indices) -> State:
    return replace(state, corrections=state.corrections.marked(rows, Edit.CHECKED))


def move(state: State, rows: Indices, to: int | str) -> State:
    """Put items into a group, or into a new one if `to` is a name. An emptied group goes."""
    sources, ids = state.labels[rows], state.ids
    if isinstance(to, str):
        source, group = state.headings[ids[sources[0]]], len(state.headings)
        parent = to if source.parent and source.origin == "other" else source.parent
        corrections, leaving = state.corrections.named(group, to), rows
        changed = state.with_headings({group: Heading(to, parent)})
    else:
        group, leaving, changed = ids[to], rows[sources != to], state
        corrections = state.corrections.marked(rows, Edit.CHECKED)
    left = np.bincount(np.delete(state.labels, leaving), minlength=len(ids))
    emptied = [ids[n] for n in set(state.labels[leaving].tolist()) - {state.other} if not left[n]]
    # A phrase that comes back to its drafted group overrules nothing.
    is_back = state.members.placement.labels[leaving] == group
    corrections = corrections.moved(leaving, np.where(is_back, NO_GROUP, group)).without(emptied)
    return replace(changed, corrections=corrections)


def merge(state: State, labels: Sequence[int]) -> State:
    """Put groups into the first of them."""
    first, *gone = (state.ids[label] for label in labels)
    rows = np.flatnonzero(np.isin(state.labels, labels))
    corrections = state.corrections.marked(rows, Edit.MERGED).without(gone, first)
    return replace(state, corrections=corrections)


def split(state: State, label: int, k: int | None) -> State:
    """Part one group. Its largest part keeps its id and a given name, unless it is "other"."""
    state = replace(state, model=state.model.up_to_date())
    members, group, stays = state.members, state.ids[label], label != state.other
    inside = state.labels == label
    among = inside & ((members.roles != Role.CODE) | (members.items.sizes > 0))
    if not stays:
        phrases = members.items.only(np.flatnonzero(among).tolist()).phrases
        among[among] = ~non_answers(phrases, state.model.language)
    if among.sum() < 2:
        raise UsageError(f'"{state.names[label]}" has too few different phrases to be split.')
    check_k(k, int(among.sum()))
    parts = cluster(members, state.model, Target(k=k), among)[among]
    if stays and not parts.any():
        raise UsageError(f'the phrases of "{state.names[label]}" are too alike to be parted.')

    new = range(len(state.headings), len(state.headings) + parts.max() + 1 - stays)
    labels = np.where(inside, group, members.placement.labels)
    labels[among] = np.array([group] * stays + [*new])[parts]
    roles = members.roles.copy()
    roles[among & (roles == Role.ASSIGNED)] = Role.FITTED
    members = replace(members, placement=members.placement._replace(labels=labels), roles=roles)
    # The parts take the place of all that was moved or merged into the group.
    absorbed = [n for n, into in state.corrections.merged.items() if into == group]
    corrections = state.corrections.marked(np.flatnonzero(among), Edit.SPLIT).without(absorbed)
    corrections = replace(corrections, moves=np.where(inside, NO_GROUP, corrections.moves))
    headings = dict.fromkeys(new, Heading(parent=state.headings[group].parent))
    if stays and not state.is_named(group):
        headings[group] = state.headings[group]._replace(name="")
    state = replace(state, members=members, corrections=corrections).with_headings(headings)
    return with_names(_refitted(state, among) if state.model.threshold is None else state)


def _refitted(state: State, among: Mask) -> State:
    """With new centres for the groups of the items `among`, and new fits for those items."""
    members, model, rows = state.members, state.model, np.flatnonzero(among)
    views = model.views(model.embeddings(members, rows), members.roles[rows])
    labels = members.placement.labels[rows]
    with one_thread():
        centres = state.centres().with_groups(views, labels)
        found = centres.place(views, state.label_of != NO_GROUP, labels)
    placement = members.placement.updated(rows, found)
    members, model = replace(members, placement=placement), replace(model, centres=centres)
    return replace(state, members=members, model=model)
