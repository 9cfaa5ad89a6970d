"""The three ways to draft a label for each item: clusters, a codebook's codes, and duplicates.

An item that gets NO_GROUP goes to "other".
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from phraselight.errors import InputError, UsageError, fraction, spell, warn
from phraselight.phrases.clustering import duplicates
from phraselight.phrases.clustering.categories import nearest_codes
from phraselight.phrases.clustering.centres import NO_GROUP, Placement
from phraselight.phrases.clustering.clusterer import damped, find_groups
from phraselight.phrases.clustering.codebook import Code
from phraselight.phrases.clustering.neighbours import Indices, Mask, one_thread
from phraselight.phrases.clustering.non_answers import non_answers
from phraselight.phrases.clustering.outliers import FEWEST_FOR_STRAYS, OTHER, strays
from phraselight.phrases.clustering.space import Weights
from phraselight.phrases.groups.members import Members, Role, some_of
from phraselight.phrases.groups.model import GroupModel
from phraselight.phrases.groups.options import GroupOptions
from phraselight.phrases.groups.state import Heading
from phraselight.phrases.items import collect
from phraselight.phrases.views.embedding import Embeddings

_FEWEST_CHILDREN = 8
_REPEATED = 3
_COMMON = 0.02
"""A repeated phrase with this share of the list may be a group by itself."""
_SYNONYMS = 0.5
"""The cosine from which two one-word answers say the same."""


class Target(NamedTuple):
    """Which groups to make."""

    k: int | None = None
    detail: str | None = None
    codes: tuple[Code, ...] = ()
    threshold: float | None = None
    levels: int = 1
    other: bool = False
    seed: int = 0
    """For samples and random starts. Only benchmarks vary it."""

    @classmethod
    def of(cls, options: GroupOptions) -> "Target":
        threshold = options.threshold and fraction("threshold", options.threshold)
        k, other = options.k and int(options.k), bool(options.other)
        return cls(k, options.detail, options.codes, threshold, options.levels, other)


class Coded(NamedTuple):
    members: Members
    """With the codebook's own texts among them."""
    headings: list[Heading]
    labels: Indices
    silent: Mask


class _Points(NamedTuple):
    """Some items' different vectors. Spellings that the encoders read alike are one point."""

    embeddings: Embeddings
    firsts: Indices
    """An item for each point."""
    of_items: Indices
    sizes: Weights
    totals: Weights

    @classmethod
    def of(cls, members: Members, model: GroupModel, among: Mask) -> "_Points":
        embeddings, rows = model.embeddings(members), np.flatnonzero(among)
        keys = (hash(b"".join(view[row].tobytes() for view in embeddings.vectors)) for row in rows)
        seen: dict[int, int] = {}
        points = np.fromiter((seen.setdefault(key, len(seen)) for key in keys), np.intp)
        firsts = rows[np.unique(points, return_index=True)[1]]
        sizes = np.bincount(points, members.items.sizes[rows]).astype(np.float64)
        totals = np.bincount(points, members.totals[rows]).astype(np.float64)
        return cls(some_of(embeddings, firsts), firsts, points, sizes, totals)

    @property
    def are_common(self) -> Mask:
        sizes, totals = self.sizes, self.totals
        by_rows = sizes >= max(_COMMON * sizes.sum(), _REPEATED)
        by_weight = totals > max(_COMMON * totals.sum(), _REPEATED * totals.min())
        return np.asarray(by_rows | by_weight)

    def strays(self, model: GroupModel, asked: Mask) -> Mask:
        found = asked.copy()
        with one_thread():
            found[asked] = strays(model.topic(self.embeddings), np.flatnonzero(asked))
        return found


def check_k(k: int | None, count: int, what: str = "phrase") -> None:
    if k and k > count:
        raise UsageError(
            f"cannot make {k} groups of {count} different {what}{'s' * (count != 1)}. "
            f"Give a smaller {spell('k')}, or leave it out.",
            option="k",
        )


def for_other(members: Members, model: GroupModel, target: Target) -> tuple[Mask, Mask]:
    """The non-answers, and those with the strays. Without a group "other" there are none."""
    if not target.other:
        return np.zeros(len(members), bool), np.zeros(len(members), bool)
    silent = non_answers(members.items.phrases, model.language)
    if silent.all():
        raise InputError("no phrase says more than n/a does. Check which column was read.")
    check_k(target.k, int((~silent).sum()), "answer")
    if model.threshold is not None:
        return silent, silent
    points, aside = _Points.of(members, model, ~silent), silent.copy()
    # An answer that several people gave is a real one, however unlike the rest it is.
    unlike = points.strays(model, (points.sizes < _REPEATED) & ~points.are_common)
    if (~unlike).sum() >= (target.k or 1):
        aside[~silent] = unlike[points.of_items]
    return silent, aside


def cluster(members: Members, model: GroupModel, target: Target, among: Mask) -> Indices:
    """Labels for the items `among`, the largest group first. The rest have NO_GROUP."""
    points = _Points.of(members, model, among)
    alone = points.are_common & (not target.k)
    if len(alone) >= FEWEST_FOR_STRAYS:
        alone = points.strays(model, alone)
    # Keywords that are little but the ignored word belong to no narrower group.
    if model.preprocessor.ignore and target.k != 1:
        alone |= model.preprocessor.head_terms(members.items.only(points.firsts.tolist()))
    found = np.full(len(alone), NO_GROUP)
    if len(kept := np.flatnonzero(~alone)):
        views = some_of(points.embeddings, kept).vectors
        k = target.k and int(np.clip(target.k - alone.sum(), 1, len(kept)))
        given = (views, model.embedder.weights or [1], damped(points.totals[kept]), k)
        is_chosen = not target.k and target.detail in (None, "normal")
        with one_thread():
            found[kept] = find_groups(*given, target.detail or "normal", target.seed)
            if target.levels == 2 and is_chosen and found.max() + 1 < _FEWEST_CHILDREN:
                found[kept] = find_groups(*given, "fine", target.seed)
    found[alone] = found.max() + 1 + np.arange(alone.sum())
    if not (target.k or target.detail == "coarse" or model.takes_vectors):
        found = _part_frequent_answers(found, points, members, model)
    labels = np.full(len(members), NO_GROUP)
    labels[among] = found[points.of_items]
    return by_size(labels, members.items.sizes).take(labels)


def _part_frequent_answers(
    labels: Indices, points: _Points, members: Members, model: GroupModel
) -> Indices:
    """Where most rows give one of a few words, as in a poll, only synonyms share a group.

    Such a list has too few different phrases for the tree, which would join "crime" and "taxes".
    """
    sizes = points.sizes
    frequent = np.flatnonzero(sizes >= max(_COMMON * sizes.sum(), _REPEATED))
    items = members.items.only(points.firsts[frequent].tolist())
    phrases = model.preprocessor.preprocess(items).phrases
    frequent = frequent[np.array([_is_one_word(phrase) for phrase in phrases], bool)]
    # Even counts are those of a list that was repeated, and not of votes.
    if 2 * sizes[frequent].sum() <= sizes.sum() or sizes.max() < 2 * sizes.min():
        return labels
    topics, parted = model.topic(points.embeddings), labels.copy()
    frequent = frequent[np.argsort(-sizes[frequent], kind="stable")]
    for label in np.unique(labels[frequent]):
        heads: list[int] = []
        for point in frequent[labels[frequent] == label]:
            if (topics[heads] @ topics[point] < _SYNONYMS).all():
                heads.append(point)
        sides = (topics[labels == label] @ topics[heads].T).argmax(1)
        parted[labels == label] = np.where(sides, parted.max() + sides, label)
    return parted


def _is_one_word(phrase: str) -> bool:
    """The length tells a word from a sentence in a script without spaces."""
    return len(phrase.split()) == 1 and (len(phrase) <= 4 or phrase.lower() != phrase.upper())


def link(members: Members, model: GroupModel, target: Target, silent: Mask) -> Placement:
    """Groups of duplicates. With "other", a phrase that has only one row goes there."""
    assert target.threshold is not None
    kept = np.flatnonzero(~silent)
    if model.compares_spelling:
        rows = duplicates.spelling_rows(model.preprocessor.preprocess(members.items).phrases)
    else:
        rows = model.topic(model.embeddings(members))
    with one_thread():
        placement = members.placement.updated(kept, duplicates.link(rows[kept], target.threshold))
    labels = placement.labels
    alone = np.bincount(labels + 1, members.items.sizes)[labels + 1] == 1
    if target.other and not alone[kept].all():
        labels = np.where(alone, NO_GROUP, labels)
    return placement._replace(labels=by_size(labels, members.items.sizes)[labels])


def code(members: Members, model: GroupModel, target: Target) -> Coded:
    """Each item in its nearest code. A code called "other" is that group."""
    codes = [code for code in target.codes if code.name.casefold() != OTHER]
    last = next((code for code in target.codes if code not in codes), Code(""))
    has_other = target.other or bool(last.name)
    members, known = _with_codes(members, model, [c.texts for c in codes] + [[*last.examples]])
    silent = np.zeros(len(known), bool)
    if has_other:
        silent = non_answers(members.items.phrases, model.language)
        # A codebook may have its own place for "don't know".
        if (places := known[silent & (known != NO_GROUP)]).size:
            known = np.where(silent & (known == NO_GROUP), np.bincount(places).argmax(), known)
        silent = (silent & (known == NO_GROUP)) | (known == len(codes))
    known = np.where(silent, NO_GROUP, known)
    (topics,) = model.views(model.embeddings(members), members.roles)
    with one_thread():
        labels = nearest_codes(topics, known, (known == NO_GROUP) & ~silent, strict=has_other)
    headings = [Heading(code.name, origin="code") for code in codes]
    headings += [Heading(last.name, origin="other")] * has_other
    return Coded(members, headings, labels, silent)


def by_size(labels: Indices, sizes: Indices) -> Indices:
    """A number for each label, from 0 for the largest group. NO_GROUP keeps its own."""
    placed = labels != NO_GROUP
    used, first = np.unique(labels[placed], return_index=True)
    order = used[np.lexsort((first, -np.bincount(labels[placed], sizes[placed])[used]))]
    numbers = np.full(labels.max() + 2, NO_GROUP)
    numbers[order] = np.arange(len(order))
    return numbers


def _with_codes(
    members: Members, model: GroupModel, texts: list[list[str]]
) -> tuple[Members, Indices]:
    """The members and the codebook's own texts, with the label that it gives each, or NO_GROUP."""
    labelled = [(text, label) for label, some in enumerate(texts) for text in some]
    own = collect([text for text, _ in labelled], caseless=members.items.caseless)
    items, places = members.items.joined(own)
    known = np.full(len(items.distinct), NO_GROUP)
    # Names come first, so that no code loses its name to another's example.
    firsts = {(some[0], label) for label, some in enumerate(texts[:-1])}
    pairs = sorted(zip(labelled, places[own.rows], strict=True), key=lambda p: p[0] not in firsts)
    for (text, label), place in pairs:
        if known[place] == NO_GROUP:
            known[place] = label
        elif known[place] != label:
            warn(f'the codebook has "{text}" under two codes. It counts for only one.')
    new = Members.unplaced(items.only(range(len(members), len(known))))
    found = model.embed(new.items) if members.cache and len(new) else Embeddings()
    members = members.grown(items, new.placement, Role.CODE, found)
    roles = np.where(known == NO_GROUP, members.roles, Role.CODE).astype(np.int8)
    return replace(members, roles=roles), known
