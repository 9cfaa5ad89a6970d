"""Sorting again: a new draft, in which each corrected group finds its heir."""

from dataclasses import replace

import numpy as np

from phraselight.errors import warn
from phraselight.phrases.clustering.categories import check_views
from phraselight.phrases.clustering.centres import NO_GROUP
from phraselight.phrases.clustering.neighbours import Indices, Mask
from phraselight.phrases.groups import drafting
from phraselight.phrases.groups.corrections import Edit
from phraselight.phrases.groups.drafting import Target
from phraselight.phrases.groups.members import Role
from phraselight.phrases.groups.sorting import finished
from phraselight.phrases.groups.state import Heading, State
from phraselight.phrases.views.embedding import Embedder
from phraselight.phrases.views.preprocessing import Preprocessor

Heirs = dict[int, int]
"""For some of the old groups, the id that each has in the new draft."""

_TRIES = 3


def regroup(old: State, target: Target) -> State:
    """Without `k`, `detail` or codes, the groups stay, and only learn from the corrections."""
    old.check_any_group()
    old = replace(old, model=replace(old.model, revisions=old.model.embedder.revisions()))
    if not (target.k or target.detail or target.codes):
        return _relearnt(old, target)
    members = old.members
    is_code = members.roles == Role.CODE
    old = replace(
        old,
        members=replace(members, roles=np.zeros_like(members.roles)),
        model=replace(old.model, threshold=None, has_codes=bool(target.codes)),
    ).take(~is_code | (members.items.sizes > 0) | old.corrections.having(Edit.CHECKED))
    return _into_codes(old, target) if target.codes else _reclustered(old, target)


def in_language(state: State, language: str | None) -> State:
    """`state` with the default views for a language, or for the one detected, for `regroup`."""
    embedder, ignore = Embedder.of("auto", language=language), state.model.preprocessor.ignore
    preprocessor, embedder = Preprocessor.fit(state.members.items, embedder, ignore)
    model = replace(state.model, embedder=embedder, preprocessor=preprocessor, centres=None)
    return replace(state, model=model, members=replace(state.members, cache=[]))


def codebook_of(state: State) -> dict[str, list[str]]:
    """The groups whose names the user wrote, each with the texts that a codebook gave it."""
    texts, spellings = state.ranked(state.members.roles == Role.CODE), state.members.items.spellings
    return {
        state.names[label]: [spellings[row] for row in texts[label]]
        for label, group in enumerate(state.ids[: state.other])
        if state.is_named(group)
    }


def _relearnt(old: State, target: Target) -> State:
    members, model, pinned = old.members, old.model, old.corrections.pinned
    labels = np.where(old.moved, old.groups, members.placement.labels)
    flat = tuple(heading._replace(parent="") for heading in old.headings)
    state = old if target.levels == 2 else replace(old, headings=flat)
    silent, unsuited = drafting.for_other(members, model, target)
    if target.other and old.other is None:
        state = state.with_headings({len(old.headings): Heading(origin="other")})
        labels[unsuited & ~pinned & (members.roles != Role.CODE)] = NO_GROUP
    elif not target.other and old.other is not None and model.threshold is None:
        rows = np.flatnonzero((old.labels == old.other) & ~pinned)
        # A phrase in "other" has the group that suits it best as its first rival.
        labels[rows] = np.array(old.ids)[old.placement.rivals[rows, 0].clip(0)]
        if not _is_corrected(old, old.ids[-1]):
            state = replace(state, corrections=old.corrections.without(old.ids[-1:]))
    return finished(state, labels, silent, target)


def _reclustered(old: State, target: Target) -> State:
    """New clusters. Checked groups share one only if `k` leaves no room to keep them apart."""
    members, groups, corrected = old.members, old.groups, _corrected(old)
    drafting.check_k(target.k, len(members))
    silent, unsuited = drafting.for_other(members, old.model, target)
    made = np.bincount(groups, old.corrections.having(Edit.MERGED | Edit.SPLIT), len(old.headings))
    apart = set(corrected)
    if target.k and len(apart) + (len(apart) < len(old.ids[: old.other])) > target.k:
        apart = {n for n in corrected if made[n] or old.is_named(n)}
    whole = {n for n in apart if 2 * made[n] > (groups == n).sum()}
    labels, heirs, aside = _clusters_around(old, target, ~unsuited, apart, whole)
    labels = _pinned(old, labels, heirs)
    numbers = drafting.by_size(labels, members.items.sizes)
    headings = [Heading()] * (numbers.max() + 1)
    heirs = {n: int(numbers[heir]) for n, heir in heirs.items() if n in groups}
    for group in sorted(apart | aside):
        # A code that the user renamed may have no phrases.
        if heirs.setdefault(group, len(headings)) == len(headings):
            headings.append(Heading())
        headings[heirs[group]] = Heading(old.headings[group].name)
    if target.k and len(headings) > target.k:
        warn(
            f"made {len(headings)} groups, not {target.k}, to keep those that you corrected. "
            "To have fewer, merge some."
        )
    state = _inheriting(old, headings + [Heading(origin="other")] * target.other, heirs)
    return finished(state, numbers[labels], silent, target)


def _clusters_around(
    old: State, target: Target, among: Mask, apart: set[int], aside: set[int]
) -> tuple[Indices, Heirs, set[int]]:
    """Labels, each corrected group's heir, and the groups that are left as they were.

    A group that must stay `apart` takes over a cluster that is mostly its own. If there is none, it
    joins those that are set `aside`, and the other phrases are clustered again.
    """
    groups, corrected = old.groups, _corrected(old)
    for attempt in range(1, _TRIES + 1):
        aside = aside | apart if attempt == _TRIES else aside
        labels = np.full(len(groups), NO_GROUP)
        if (free := among & ~np.isin(groups, list(aside))).any():
            wanted = target._replace(k=target.k and max(1, target.k - len(aside)))
            labels = drafting.cluster(old.members, old.model, wanted, free)
        followers = [n for n in corrected if n not in aside]
        heirs = _heirs(groups, labels, followers, apart)
        aside = aside | ({*followers} - heirs.keys())
        if len(heirs) == len(followers):
            break
    for number, group in enumerate(sorted(aside), labels.max() + 1):
        labels[groups == group] = heirs[group] = number
    return labels, heirs, aside


def _into_codes(old: State, target: Target) -> State:
    """A group's heir is the code of its name, or else the one that most of its phrases go to."""
    check_views(old.model.embedder)
    groups, corrected, count = old.groups, _corrected(old), len(old.members)
    members, headings, labels, silent = drafting.code(old.members, old.model, target)
    heirs, merged = _codes_by_name(old, headings)
    parts = set(groups[old.corrections.having(Edit.SPLIT)].tolist())
    unnamed = [n for n in corrected if n not in heirs and not old.is_named(n)]
    for group, code in _heirs(groups, labels[:count], unnamed, set()).items():
        if group not in parts or code not in [heirs.get(part) for part in parts]:
            heirs[group] = merged.get(code, code)
    if aside := [n for n in corrected if n not in heirs]:
        names = ", ".join(f'"{old.names[old.label_of[n]]}"' for n in aside[:10])
        warn(
            f"kept {names}{', …' * (len(aside) > 10)} beside the codes, with your corrections. "
            "To drop such a group, merge it into a code."
        )
    for group in aside:
        heirs[group] = len(headings)
        labels[:count][(groups == group) & (members.roles[:count] != Role.CODE)] = len(headings)
        headings.append(Heading(old.headings[group].name))
    labels[:count] = _pinned(old, labels[:count], heirs)
    state = _inheriting(old, headings, heirs)
    corrections = replace(state.corrections.grown(len(members)), merged=merged)
    return finished(
        replace(state, members=members, corrections=corrections), labels, silent, target
    )


def _codes_by_name(old: State, codes: list[Heading]) -> tuple[Heirs, dict[int, int]]:
    """The codes that are old groups, and the codes that the user had merged into those.

    A code is the group that has its name now, or else the one that had it before an edit.
    """
    now = {name.casefold(): n for n, name in zip(old.ids, old.names, strict=True)}
    before = {
        heading.name.casefold(): old.ids[label]
        for heading, label in zip(old.headings, old.label_of, strict=True)
        if heading.origin == "code" and label != NO_GROUP
    }
    names, groups = [code.name.casefold() for code in codes], before | now
    heirs: Heirs = {}
    merged = {}
    for code in sorted(range(len(codes)), key=lambda code: names[code] not in now):
        if names[code] in groups and (heir := heirs.setdefault(groups[names[code]], code)) != code:
            merged[code] = heir
    return heirs, merged


def _is_corrected(old: State, group: int) -> bool:
    return group in old.corrections.names or group in old.groups[old.corrections.pinned]


def _corrected(old: State) -> list[int]:
    """The groups that the user has named or pinned phrases to, apart from "other"."""
    found = {*old.corrections.names, *old.groups[old.corrections.pinned].tolist()}
    return [n for n in old.ids[: old.other] if n in found]


def _heirs(groups: Indices, labels: Indices, wanted: list[int], apart: set[int]) -> Heirs:
    """For each of the old groups `wanted`, the new label that most of its items have.

    One that must stay `apart` takes only a label of which it has most of the items.
    """
    sizes, heirs = np.bincount(labels[labels != NO_GROUP]), {}
    for group in wanted:
        counts = np.bincount(labels[(groups == group) & (labels != NO_GROUP)], None, len(sizes))
        if group in apart:
            counts[2 * counts <= sizes] = 0
        if counts.any():
            heirs[group] = int(counts.argmax())
    return heirs


def _pinned(old: State, labels: Indices, heirs: Heirs) -> Indices:
    """`labels`, with each pinned item in its group's heir. Those of "other" get NO_GROUP."""
    table = np.array([heirs.get(n, NO_GROUP) for n in range(len(old.headings))])
    return np.where(old.corrections.pinned, table[old.groups], labels)


def _inheriting(old: State, headings: list[Heading], heirs: Heirs) -> State:
    """A state with the new headings, and with the user's names on their groups' heirs."""
    if len(set(heirs.values())) < len(heirs):
        warn("some phrases that you checked were in different groups, and now share one.")
    last = old.ids[-1]
    if old.other is not None and last not in heirs and _is_corrected(old, last):
        if all(heading.origin != "other" for heading in headings):
            headings = [*headings, Heading(origin="other")]
        heirs = heirs | {last: [heading.origin for heading in headings].index("other")}
    names = {
        heir: old.names[old.label_of[n]]
        for n, heir in heirs.items()
        if n in old.corrections.names or (old.is_named(n) and headings[heir].origin == "found")
    }
    corrections = replace(old.corrections, names=names, merged={})
    return State(tuple(headings), old.members, old.model, corrections)
