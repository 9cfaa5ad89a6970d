"""A first draft for a codebook: each phrase goes to the code that is nearest in topic."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from phraselight.errors import UsageError, spell
from phraselight.phrases.clustering.centres import NO_GROUP, Centres
from phraselight.phrases.clustering.neighbours import Indices, Mask, nearest, spread, sums
from phraselight.phrases.clustering.space import Space
from phraselight.phrases.items import collect
from phraselight.phrases.views.catalog import VIEWS
from phraselight.phrases.views.embedding import Embedder, Embeddings, normalised
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.runtime.workers import Workers

_ROUNDS = 5
_DOUBT = 3
"""A code with this many phrases trusts them half as much as its own texts."""
_STRAY = 0.55
"""A stray's best score is under this share of the way from a usual score to a usual best one."""
_LEAST, _CLOSE = 0.2, 0.7


def nearest_codes(topics: Vectors, known: Indices, free: Mask, *, strict: bool) -> Indices:
    """A label for each `free` item, beside those that are `known`. The rest have NO_GROUP.

    In each round, a code leans towards the items that it drew. If `strict`, strays get no label.
    """
    labels, phrases = known.copy(), topics[free]
    for _ in range(_ROUNDS if len(phrases) else 0):
        codes = code_centres(topics, labels, ~free)
        columns, scores = nearest(phrases, codes.centres, 1)
        usual = float(np.quantile(phrases[spread(len(phrases), 1000)] @ codes.centres.T, 0.3))
        # A few phrases draw their codes onto themselves, and so score too well.
        share = _STRAY * len(phrases) / (len(phrases) + _DOUBT)
        least = max(_LEAST, usual + share * (min(_CLOSE, float(np.median(scores))) - usual))
        labels[free] = np.where(strict & (scores < least), NO_GROUP, codes.owners[columns])[:, 0]
    return labels


def code_centres(topics: Vectors, labels: Indices, given: Mask) -> Centres:
    """Each code's direction: that of its `given` texts, plus the mean of its other items."""
    placed, count = labels != NO_GROUP, labels.max() + 1
    own, drawn = placed & given, placed & ~given
    sizes = np.bincount(labels[drawn], minlength=count)[:, None].astype(np.float32)
    directions = normalised(sums(topics[own], labels[own], count))
    directions += sums(topics[drawn], labels[drawn], count) / (sizes + _DOUBT)
    owners, space = np.unique(labels[placed]), Space((np.zeros_like(topics[0]),), (1.0,))
    return Centres(space, normalised(directions[owners]), owners, of_codes=True)


def check_views(embedder: Embedder) -> None:
    names = {view.name for view in embedder.views}
    if not names or not (embedder.preset == "best" or names <= {"kind", "topic", "spelling"}):
        message = f"{spell('into')} works with the kind and topic views, and no others."
        raise UsageError(message, option="into")


def topics_of(embeddings: Embeddings, embedder: Embedder, workers: Workers) -> Vectors:
    """Each item's topic vector, plus the mean of those of the words for its blank."""
    index = _topic_index(embedder)
    topics: Vectors | float = 0.0 if index is None else embeddings.vectors[index].copy()
    if embeddings.fills is not None:
        words, places = np.unique(embeddings.fills.words, return_inverse=True)
        vectors = _vectors(words.tolist(), embedder, workers)
        chances = embeddings.fills.probabilities
        shares = chances / chances.sum(1, keepdims=True).clip(1e-12)
        for share, column in zip(shares.T, places.reshape(chances.shape).T, strict=True):
            topics += share[:, None] * vectors[column]
    return normalised(np.asarray(topics, np.float32))


def _topic_index(embedder: Embedder) -> int | None:
    names = [view.name for view in embedder.views]
    return next((names.index(name) for name in ("topic", "spelling") if name in names), None)


def _vectors(words: Sequence[str], embedder: Embedder, workers: Workers) -> Vectors:
    index, items = _topic_index(embedder), collect(words)
    view = VIEWS["topic"] if index is None else embedder.views[index]
    found = replace(embedder, views=(view,)).embed(items, workers).vectors[0]
    return np.vstack([found, np.zeros_like(found[:1])])[items.rows]
