"""Sorting phrases into categories that the user names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from phraselight.errors import UsageError
from phraselight.phrases.clustering.centres import NO_GROUP, Placement
from phraselight.phrases.clustering.neighbours import Indices, in_blocks, sums
from phraselight.phrases.clustering.strays import Mask
from phraselight.phrases.items import collect
from phraselight.phrases.views.catalog import VIEWS
from phraselight.phrases.views.embedding import Embedder, Embeddings, normalised
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.runtime.workers import Workers

_SHARPNESS = 10.0
_ROUNDS = 4
_DOUBT = 3
"""A category with this many phrases trusts them half as much as its own words."""
_STRAY = 0.55
"""A stray's best score is under this share of the way from a usual score to a usual best one."""
_LEAST, _CLOSE = 0.2, 0.7


@dataclass(frozen=True)
class Categories:
    """A phrase goes to the category that it, and the words for its blank, are nearest in topic."""

    names: tuple[str, ...]
    targets: Vectors | None = None
    """A direction for each category. Without these, the names' own vectors serve."""
    least: float = _LEAST
    """A phrase that scores less suits no category."""

    @classmethod
    def learnt(
        cls, names: Sequence[str], topics: Vectors, known: Indices, listed: Mask, strict: bool
    ) -> "Categories":
        """Start from the items that `known` labels, and lean towards those that each one draws.

        If `strict`, strays draw no category towards them.
        """
        given, count = known != NO_GROUP, len(names)
        own = targets = normalised(sums(topics[given], known[given], count))
        phrases, least = topics[listed], _LEAST
        for turn in range(_ROUNDS + 1 if len(phrases) else 0):
            scores = phrases @ targets.T
            labels, best = scores.argmax(1), scores.max(1)
            usual = float(np.quantile(scores[:: 1 + len(scores) // 1000], 0.3))
            # A few phrases draw their categories onto themselves, and so score too well.
            share = _STRAY * len(phrases) / (len(phrases) + _DOUBT)
            least = max(_LEAST, usual + share * (min(_CLOSE, float(np.median(best))) - usual))
            if turn < _ROUNDS:
                drawn = best >= (least if strict else -np.inf)
                sizes = np.bincount(labels[drawn], minlength=count)[:, None].astype(np.float32)
                pulls = sums(phrases[drawn], labels[drawn], count) / (sizes + _DOUBT)
                targets = normalised(own + pulls)
        return cls(tuple(names), targets, least)

    def place(
        self, description: Embeddings, embedder: Embedder, workers: Workers
    ) -> tuple[Placement, Mask]:
        """Where each item goes, and whether it suits no category. Items do not interact."""
        topics = topics_of(description, embedder, workers)
        if self.targets is not None:
            return self.score(normalised(topics))
        return replace(self, targets=_vectors(self.names, embedder, workers)).score(topics)

    def score(self, topics: Vectors) -> tuple[Placement, Mask]:
        targets = self.targets
        assert targets is not None

        def place(rows: slice) -> Placement:
            return Placement.ranked(
                topics[rows] @ targets.T,
                None,
                lambda own, rival: np.tanh(_SHARPNESS * (own - rival) / 2),
            )

        found = Placement.stacked(in_blocks(place, len(topics), 4096))
        return found, found.merits < self.least


def check_views(embedder: Embedder) -> None:
    if not {view.name for view in embedder.views} <= {"kind", "topic", "spelling"}:
        raise UsageError("into works with the kind and topic views. Leave the others out.")


def topics_of(description: Embeddings, embedder: Embedder, workers: Workers) -> Vectors:
    """Each item's topic vector, plus the mean of those of the words for its blank."""
    index = _topic_index(embedder)
    topics: Vectors | float = 0.0 if index is None else description.vectors[index].copy()
    if description.fills is not None:
        words, places = np.unique(description.fills.words, return_inverse=True)
        vectors = _vectors(words.tolist(), embedder, workers)
        chances = description.fills.probabilities
        shares = chances / chances.sum(1, keepdims=True).clip(1e-12)
        for share, column in zip(shares.T, places.reshape(chances.shape).T, strict=True):
            topics += share[:, None] * vectors[column]
    return np.asarray(topics, np.float32)


def _topic_index(embedder: Embedder) -> int | None:
    names = [view.name for view in embedder.views]
    return next((names.index(name) for name in ("topic", "spelling") if name in names), None)


def _vectors(words: Sequence[str], embedder: Embedder, workers: Workers) -> Vectors:
    index, items = _topic_index(embedder), collect(words)
    view = VIEWS["topic"] if index is None else embedder.views[index]
    found = replace(embedder, views=(view,)).embed(items, workers).vectors[0]
    return np.vstack([found, np.zeros_like(found[:1])])[items.rows]
