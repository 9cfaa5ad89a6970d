"""The user's corrections. Each takes headings and members, and returns new ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from phraselight.errors import UsageError
from phraselight.phrases.clustering.centres import NO_GROUP, RIVALS, Placement
from phraselight.phrases.clustering.clusterer import damped, find_groups
from phraselight.phrases.clustering.neighbours import Indices, one_thread
from phraselight.phrases.clustering.strays import non_answers
from phraselight.phrases.groups.headings import found_names, with_parents
from phraselight.phrases.groups.members import Heading, Members, Role
from phraselight.phrases.groups.model import Model
from phraselight.phrases.groups.sorting import Target, by_size, check_k
from phraselight.runtime.workers import Workers

Edited = tuple[list[Heading], Members]


def other_label(headings: Sequence[Heading]) -> int | None:
    return next((n for n, heading in enumerate(headings) if heading.origin == "other"), None)


def move(headings: list[Heading], members: Members, rows: Indices, to: int | str) -> Edited:
    """Put some items into a group, or into a new one if `to` is a name."""
    sources = members.labels[rows]
    if isinstance(to, str):
        source = headings[sources[0]]
        parent = to if source.parent and source.origin == "other" else source.parent
        headings, to = [*headings, Heading(to, parent, "user")], len(headings)
    old = members.placement.rows(rows)
    rivals = np.column_stack([sources, old.rivals[:, :-1]])
    rivals = np.where(
        (sources == to)[:, None], old.rivals, np.where(rivals == to, NO_GROUP, rivals)
    )
    sure = np.ones((len(rows), RIVALS), np.float32)
    # A phrase that had to be moved is seldom typical of its new group.
    merits = np.where(sources == to, old.merits, old.merits / 2)
    placement = Placement(np.full(len(rows), to), rivals, sure, merits)
    members = members.placed(rows, placement, Role.MOVED)
    left = np.bincount(members.labels, minlength=len(headings))
    emptied = {n for n in sources.tolist() if not left[n] and headings[n].origin != "other"}
    return _arranged(headings, members, dict.fromkeys(emptied, NO_GROUP))


def merge(headings: list[Heading], members: Members, labels: Sequence[int]) -> Edited:
    """Put groups into the first of them."""
    return _arranged(headings, members, dict.fromkeys(labels[1:], labels[0]))


def split(
    headings: list[Heading], members: Members, model: Model, label: int, k: int | None
) -> Edited:
    """Part one group. Its largest part keeps its number, unless it is "other"."""
    old = headings[label]
    free = (members.labels == label) & (members.roles != Role.CODE)
    if old.origin == "other":
        free[free] = ~non_answers(
            [members.items.distinct[n].phrase for n in np.flatnonzero(free)], model.language
        )
    rows = np.flatnonzero(free)
    check_k(k or 2, len(rows))
    parts = _found(members, model, rows, Target(k=k))
    stays = old.origin != "other"
    numbers = np.array([label] * stays + [*range(len(headings), len(headings) + parts.max() + 1)])
    numbers = numbers[: parts.max() + 1]
    touched = np.flatnonzero(free | (members.placement.rivals[:, 0] == label))
    members = _relabelled(members, model, rows, numbers[parts], other_label(headings), touched)
    ranked = members.ranked(max(len(headings), numbers.max() + 1))
    renames = old.origin == "found"
    taken = [heading.name for n, heading in enumerate(headings) if n != label or not renames]
    names = found_names([ranked[number] for number in numbers], members, model, taken)
    new = [Heading(name, old.parent if stays else old.parent and name) for name in names]
    headings = [*headings, *new[stays:]]
    headings[label] = new[0] if renames else old
    return _arranged(headings, members, {})


def regroup(headings: list[Heading], members: Members, model: Model, target: Target) -> Edited:
    """Find the groups again. What the user moved or named follows its old group's heir."""
    if (members.roles == Role.CODE).any():
        raise UsageError("a codebook's groups cannot be found again. Use split and merge.")
    other, was = other_label(headings), members.labels
    rows = np.flatnonzero((was != other) & (members.roles != Role.MOVED))
    check_k(target.k or 1, len(rows))
    found = _found(members, model, rows, target)
    count = found.max() + 1
    pairs, overlaps = np.unique(was[rows] * count + found, return_counts=True)
    largest_last = pairs[np.argsort(overlaps, kind="stable")].tolist()
    heirs = {pair // count: pair % count for pair in largest_last}
    sources = {pair % count: pair // count for pair in largest_last}
    # Groups that hold only what the user put there, and "other", stay as they are.
    kept = [label for label in range(len(headings)) if label not in heirs]
    heirs |= {label: count + place for place, label in enumerate(kept)}
    labels = np.array([heirs[label] for label in range(len(headings))])[was]
    labels[rows] = found
    members = replace(members, placement=members.placement._replace(labels=labels))
    other, everyone = None if other is None else heirs[other], np.arange(len(labels))
    members = _relabelled(members, model, rows, found, other, everyone)
    named = {
        label: headings[source]
        for label, source in sources.items()
        if headings[source].origin == "user" and heirs[source] == label
    }
    named |= {heirs[label]: headings[label] for label in kept}
    taken = [heading.name for heading in named.values()]
    names = found_names(members.ranked(count), members, model, taken)
    new = [named.get(n) or Heading(names[n]) for n in range(count + len(kept))]
    return with_parents(new, members, model) if headings[0].parent else new, members


def _found(members: Members, model: Model, rows: Indices, target: Target) -> Indices:
    views = [vectors[rows] for vectors in model.described(members, Workers()).vectors]
    with one_thread():
        votes = damped(members.totals[rows])
        labels = find_groups(views, model.weights, votes, target.k, target.detail)
    return by_size(labels, members.items.sizes[rows])[0]


def _relabelled(
    members: Members,
    model: Model,
    rows: Indices,
    labels: Indices,
    other: int | None,
    touched: Indices,
) -> Members:
    """With `rows` in new groups of their own finding, and new fits and rivals for `touched`."""
    all_labels, cells, roles = members.labels.copy(), members.cells.copy(), members.roles.copy()
    all_labels[rows], cells[rows] = labels, labels + cells.max() + 1
    roles[rows[roles[rows] == Role.ASSIGNED]] = Role.FITTED
    placement = members.placement._replace(labels=all_labels)
    members = replace(members, placement=placement, cells=cells, roles=roles)
    with one_thread():
        views = [vectors[touched] for vectors in members.described[0].vectors]
        new = model.centres(members, other, Workers()).place(views, all_labels[touched])
    settled = (roles[touched] == Role.MOVED) | (all_labels[touched] == other)
    new.margins[settled] = placement.margins[touched[settled]]
    new.merits[settled] = placement.merits[touched[settled]]
    return members.placed(touched, new)


def _arranged(headings: list[Heading], members: Members, gone: dict[int, int]) -> Edited:
    """Without the groups that are `gone`, each into another or nowhere, and with "other" last."""
    order = [label for label in range(len(headings)) if label not in gone]
    order.sort(key=lambda label: headings[label].origin == "other")
    numbers = np.full(len(headings) + 1, NO_GROUP)
    numbers[order] = np.arange(len(order))
    numbers[list(gone)] = numbers[list(gone.values())]
    placement = members.placement.renumbered(numbers[:-1])
    return [headings[label] for label in order], replace(members, placement=placement)
