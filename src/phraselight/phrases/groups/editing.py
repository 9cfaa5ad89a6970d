"""The user's edits. Each changes only what it names, and returns a new state."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from phraselight.errors import UsageError
from phraselight.phrases.clustering.centres import NO_GROUP
from phraselight.phrases.clustering.neighbours import Indices, one_thread
from phraselight.phrases.clustering.non_answers import non_answers
from phraselight.phrases.groups.corrections import Edit
from phraselight.phrases.groups.drafting import Target, check_k, cluster
from phraselight.phrases.groups.headings import with_names
from phraselight.phrases.groups.members import Role
from phraselight.phrases.groups.sorting import is_users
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
    members, model, group = state.members, state.model.up_to_date(), state.ids[label]
    among = (state.labels == label) & ((members.roles != Role.CODE) | (members.items.sizes > 0))
    stays = label != state.other
    if not stays:
        phrases = members.items.only(np.flatnonzero(among).tolist()).phrases
        among[among] = ~non_answers(phrases, model.language)
    rows = np.flatnonzero(among)
    check_k(k or 2, len(rows))
    embeddings = model.embeddings(members)
    with one_thread():
        parts = cluster(members, model, Target(k=k), among)[rows]
    if stays and not parts.any():
        raise UsageError(f'the phrases of "{state.names[label]}" are too alike to be parted.')
    new = range(len(state.headings), len(state.headings) + parts.max() + 1 - stays)
    labels = members.placement.labels.copy()
    labels[rows] = np.array([group] * stays + [*new])[parts]
    placement, roles = members.placement._replace(labels=labels), members.roles.copy()
    roles[among & (roles == Role.ASSIGNED)] = Role.FITTED
    # The groups that were merged into this one give way to its parts.
    absorbed = [n for n, into in state.corrections.merged.items() if into == group and stays]
    labels[np.isin(labels, absorbed) & (state.labels == label)] = group
    corrections = state.corrections.marked(rows, Edit.SPLIT).without(absorbed)
    moves = np.where(among | (stays & (state.labels == label)), NO_GROUP, corrections.moves)
    labels[(state.labels == label) & ~among & stays] = group
    if model.threshold is None:
        views, is_open = model.views(embeddings, roles), np.ones(new.stop, bool)
        is_open[: new.start] = state.label_of != NO_GROUP
        is_open[absorbed] = False
        with one_thread():
            centres = replace(state, model=model).centres()
            centres = centres.with_groups(views, np.where(among, labels, NO_GROUP))
            found = centres.place([view[rows] for view in views], is_open, labels[rows])
        placement, model = placement.updated(rows, found), replace(model, centres=centres)
    old = state.headings[group]
    headings = dict.fromkeys(new, Heading(parent=old.parent))
    if stays and not is_users(state, group):
        headings[group] = old._replace(name="")
    members = replace(members, placement=placement, roles=roles)
    parted = State(state.headings, members, model, replace(corrections, moves=moves))
    return with_names(parted.with_headings(headings))
