"""The steps from distinct items to named groups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from phraselight.errors import InputError, UsageError, fraction, warn, whole_number
from phraselight.phrases.clustering import duplicates
from phraselight.phrases.clustering.categories import Categories, topics_of
from phraselight.phrases.clustering.centres import NO_GROUP, Centres, Placement
from phraselight.phrases.clustering.clusterer import DETAILS, damped, find_groups
from phraselight.phrases.clustering.codebook import Code, Into, read_codes
from phraselight.phrases.clustering.kmeans import find_centres
from phraselight.phrases.clustering.neighbours import Indices, one_thread
from phraselight.phrases.clustering.space import Weights
from phraselight.phrases.clustering.strays import OTHER, Mask, non_answers, strays
from phraselight.phrases.groups.headings import found_names, with_parents
from phraselight.phrases.groups.members import Heading, Members, Role
from phraselight.phrases.groups.model import Model
from phraselight.phrases.items import Items, collect
from phraselight.phrases.views.embedding import Embeddings, normalised
from phraselight.runtime.workers import Workers

Sorted = tuple[list[Heading], Members, Model]

_FEWEST_CHILDREN = 8


@dataclass(frozen=True, kw_only=True)
class Target:
    """Which groups to make."""

    k: int | None = None
    detail: str = "normal"
    codes: tuple[Code, ...] = ()
    threshold: float | None = None
    levels: int = 1
    other: bool = False
    seed: int = 0
    """For samples and random starts. Only benchmarks vary it."""

    @classmethod
    def of(
        cls,
        k: int | None = None,
        detail: str | None = None,
        into: Into | None = None,
        threshold: float | None = None,
        levels: int = 1,
        other: bool = False,
    ) -> "Target":
        ways = {"k": k, "detail": detail, "into": into, "threshold": threshold}
        if len(given := [name for name, value in ways.items() if value is not None]) > 1:
            raise UsageError(f"{given[0]} and {given[1]} do not go together. Give one of them.")
        if detail is not None and detail not in DETAILS:
            raise UsageError(f'unknown detail "{detail}". Choose one of: {", ".join(DETAILS)}.')
        if whole_number("levels", levels, least=1) > 2:
            raise UsageError(f"levels must be 1 or 2, not {levels}.")
        if levels == 2 and given in (["into"], ["threshold"]):
            raise UsageError(f"levels and {given[0]} do not go together. Give one of them.")
        if threshold is not None and not fraction("threshold", threshold):
            raise UsageError("threshold must be above 0. For duplicates, start with 0.6.")
        return cls(
            k=None if k is None else whole_number("k", k, least=1),
            detail=detail or "normal",
            codes=() if into is None else read_codes(into),
            threshold=None if threshold is None else fraction("threshold", threshold),
            levels=levels,
            other=bool(other),
        )


def check_k(k: int | None, count: int, what: str = "phrase") -> None:
    if k and k > count:
        raise UsageError(
            f"cannot make {k} groups of {count} different {what}{'s' * (count != 1)}. "
            "Give a smaller k, or leave it out."
        )


def sort(
    items: Items,
    weights: Weights | None,
    model: Model,
    target: Target,
    workers: Workers,
    given: Embeddings | None = None,
) -> Sorted:
    """Group the items. `given` holds their vectors, if the user brought those."""
    count = len(items.distinct)
    check_k(target.k, count)
    unplaced = Placement.of(np.full(count, NO_GROUP), np.zeros(count, np.float32))
    members = Members(items, unplaced, unplaced.labels, np.zeros(count, np.int8), weights)
    model = replace(model, threshold=target.threshold, revisions=model.embedder.revisions())
    if target.codes:
        return _into_codes(members, model, target, workers)
    if given:
        members.described.append(given)
    elif not compares_spelling(model):
        members, model = _described(members, model, workers)
    silent = np.zeros(count, bool)
    if target.other:
        silent = non_answers(items.phrases, model.language)
        if silent.all():
            raise InputError("no phrase says more than n/a does. Check which column was read.")
        check_k(target.k, int((~silent).sum()), "answer")
    with one_thread():
        if target.threshold is None:
            placement, model = _clustered(members, model, target, silent)
        else:
            placement = _linked(members, model, target, silent)
    groups = placement.labels.max() + 1
    if target.k and groups < target.k:
        warn(f"made {groups} groups, not {target.k}: the models cannot tell more phrases apart.")
    members = replace(members, placement=with_other(placement, groups, silent))
    members = replace(members, cells=members.labels)
    names = found_names(members.ranked(groups), members, model, [OTHER] * target.other)
    headings = [*map(Heading, names), *[Heading(OTHER, origin="other")] * target.other]
    if target.levels == 2:
        headings = with_parents(headings, members, model)
    return headings, members, model


def compares_spelling(model: Model) -> bool:
    """Whether duplicates are sought by their letters alone, which needs no vectors."""
    names = [view.name for view in model.embedder.views]
    return model.threshold is not None and names == ["spelling"]


def with_other(placement: Placement, other: int, silent: Mask) -> Placement:
    """The same, with the items that have no group in `other`. Only non-answers are sure there."""
    aside = placement.labels == NO_GROUP
    margins = np.where(aside[:, None], silent[:, None], placement.margins).astype(np.float32)
    merits = np.where(aside, 0.5 + 0.5 * silent, placement.merits).astype(np.float32)
    return Placement(np.where(aside, other, placement.labels), placement.rivals, margins, merits)


def set_aside(placement: Placement, aside: Mask) -> Placement:
    """Some items taken out of their groups, which become their first rivals."""
    rivals = np.column_stack([placement.labels, placement.rivals[:, :-1]])
    return placement._replace(
        labels=np.where(aside, NO_GROUP, placement.labels),
        rivals=np.where(aside[:, None], rivals, placement.rivals),
    )


def by_size(labels: Indices, sizes: Indices) -> tuple[Indices, Indices]:
    """Labels from 0, the largest group first; and the old label of each."""
    placed = labels != NO_GROUP
    used, first = np.unique(labels[placed], return_index=True)
    order = used[np.lexsort((first, -np.bincount(labels[placed], sizes[placed])[used]))]
    numbers = np.full(labels.max() + 2, NO_GROUP)
    numbers[order] = np.arange(len(order))
    return numbers[labels], order


def _described(members: Members, model: Model, workers: Workers) -> tuple[Members, Model]:
    description = model.described(members, workers)
    members = replace(members, pictures=description.pictures)
    return members, replace(model, stand_ins=description.stand_ins)


def _clustered(
    members: Members, model: Model, target: Target, silent: Mask
) -> tuple[Placement, Model]:
    views, kept = members.described[0].vectors, ~silent
    if target.other:
        unlike = strays(model.topic(members.described[0])[kept])
        if (~unlike).sum() >= (target.k or 1):
            kept[kept] = ~unlike
    some = views if kept.all() else [vectors[kept] for vectors in views]
    votes, labels = damped(members.totals[kept]), np.full(len(kept), NO_GROUP)

    def find(detail: str) -> tuple[Indices, Centres | None]:
        options = (some, model.weights, votes, target.k, detail, target.seed)
        if model.is_preset or model.takes_vectors:
            return find_groups(*options), None
        centres = find_centres(*options)
        return centres.place(some).labels, centres

    found, centres = find(target.detail)
    is_chosen = not target.k and target.detail == "normal"
    if target.levels == 2 and is_chosen and found.max() + 1 < _FEWEST_CHILDREN:
        found, centres = find("fine")
    labels[kept] = found
    labels, order = by_size(labels, members.items.sizes)
    if centres is None:
        centres = Centres.of(views, model.weights, labels)
    else:
        centres = replace(centres, centres=centres.centres[order], owners=np.arange(len(order)))
    return centres.place(views, labels), replace(model, rule=centres)


def _linked(members: Members, model: Model, target: Target, silent: Mask) -> Placement:
    assert target.threshold is not None
    kept = np.flatnonzero(~silent)
    if compares_spelling(model):
        rows = duplicates.spelling_rows(model.preprocessor.preprocess(members.items).phrases)
    else:
        rows = model.topic(members.described[0])
    placement = members.placement.updated(kept, duplicates.link(rows[kept], target.threshold))
    labels = placement.labels
    alone = np.bincount(labels + 1, members.items.sizes)[labels + 1] == 1
    if target.other and not alone[kept].all():
        labels = np.where(alone, NO_GROUP, labels)
    return placement._replace(labels=by_size(labels, members.items.sizes)[0])


def _into_codes(members: Members, model: Model, target: Target, workers: Workers) -> Sorted:
    codes, last = list(target.codes), Code(OTHER)
    catch_all = [code for code in codes if code.name.casefold() == OTHER]
    has_other = target.other or (model.is_preset and bool(catch_all))
    if has_other and catch_all:
        codes.remove(last := catch_all[0])
    members, known = _with_codes(members, [code.texts for code in codes] + [list(last.examples)])
    members, model = _described(members, model, workers)
    description, names = members.described[0], tuple(code.name for code in codes)
    silent = np.zeros(len(known), bool)
    if has_other:
        silent = non_answers(members.items.phrases, model.language)
        # A codebook may have its own place for "don't know".
        if (places := known[silent & (known != NO_GROUP)]).size:
            known = np.where(silent & (known == NO_GROUP), np.bincount(places).argmax(), known)
        silent = (silent & (known == NO_GROUP)) | (known == len(codes))
    given = np.where(silent, NO_GROUP, known)
    if model.is_preset or has_other or any(code.texts[1:] for code in codes):
        topics = topics_of(description, model.embedder, workers)
        # A category's name is no example of its kind, so the words for its blank would mislead.
        if any(view.name == "topic" for view in model.embedder.views):
            topics[given != NO_GROUP] = model.topic(description)[given != NO_GROUP]
        free = (given == NO_GROUP) & ~silent
        with one_thread():
            rule = Categories.learnt(names, normalised(topics), given, free, has_other)
            placement, unsuited = rule.score(topics)
    else:
        rule = Categories(names)
        placement, unsuited = rule.place(description, model.embedder, workers)
    if has_other:
        placement = set_aside(placement, silent | unsuited)
    rows = np.flatnonzero((given != NO_GROUP) & (given != placement.labels))
    placement = placement.updated(rows, Placement.of(given[rows], np.ones(len(rows), np.float32)))
    placement = with_other(placement, len(codes), silent)
    headings = [Heading(name, origin="user") for name in names]
    headings += [Heading(last.name, origin="other")] * has_other
    members = replace(members, placement=placement, cells=placement.labels)
    return headings, members, replace(model, rule=rule)


def _with_codes(members: Members, texts: Sequence[list[str]]) -> tuple[Members, Indices]:
    """The members and the codebook's own texts, with the label that it gives each, or NO_GROUP."""
    labelled = [(text, label) for label, some in enumerate(texts) for text in some]
    own = collect([text for text, _ in labelled], caseless=members.items.caseless)
    items, places = members.items.joined(own)
    count, known = len(items.distinct), np.full(len(items.distinct), NO_GROUP)
    # Names come first, so that no code loses its name to another's example.
    firsts = {(some[0], label) for label, some in enumerate(texts[:-1])}
    pairs = sorted(zip(labelled, places[own.rows], strict=True), key=lambda p: p[0] not in firsts)
    for (text, label), place in pairs:
        if known[place] == NO_GROUP:
            known[place] = label
        elif known[place] != label:
            warn(f'the codebook has "{text}" under two codes. It counts for only one.')
    weights = members.weights
    weights = None if weights is None else np.pad(weights, (0, count - len(weights)))
    roles = np.where(known == NO_GROUP, Role.FITTED, Role.CODE).astype(np.int8)
    return Members(items, members.placement, known, roles, weights), known
