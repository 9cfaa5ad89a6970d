"""Phrases that are unlike the rest: strays within a list, and new topics in a later one."""

import numpy as np

from phraselight.phrases.clustering.classifier import Classifier, Kernel
from phraselight.phrases.clustering.clusterer import find_groups
from phraselight.phrases.clustering.duplicates import link
from phraselight.phrases.clustering.neighbours import Indices, Mask, nearest, spread, sums
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Vectors

FEWEST_FOR_STRAYS = 4
OTHER = "other"
MOST_EXAMPLES = 3000
"""Of the phrases that `unfamiliar` compares a new one with. Its time grows with their cube."""

_KNOWN_SAMPLE = 20_000
_TRIAL_SAMPLE = 1000
_KERNEL, _RIDGE = Kernel(sharpness=3.0), 0.1
_UNRELATED = (0.2, 0.38)
"""The range of the cosine under which a phrase has no neighbour at all."""
_RELATED = 0.27
"""The mean cosine between a phrase and the others of a new topic."""
_SAME_TOPIC = 0.6
_FEWEST_ROWS = 3
_BLOCK = 8192


def strays(topics: Vectors, asked: Indices) -> Mask:
    """Which of the rows `asked` lie much further from their neighbours than is usual."""
    if len(topics) < FEWEST_FOR_STRAYS or not len(asked):
        return np.zeros(len(asked), bool)
    rows = spread(len(topics), _KNOWN_SAMPLE)
    among, count = topics[rows], 2 if len(topics) > 20 else 1
    trial = among[spread(len(among), _TRIAL_SAMPLE)]
    unrelated = np.quantile(trial @ trial.T, 0.3)
    usual = np.median(nearest(trial, among, count + 1)[1][:, 1:].mean(1))
    # A list full of near-duplicates must not make strays of phrases that are merely original.
    usual = min(usual, unrelated + 0.75 * (1 - unrelated))
    # The shorter the list, the more a phrase's neighbours owe to chance.
    least = usual - (usual - unrelated) * (0.42 + 0.75 / len(among) ** 0.5)
    cosines = nearest(topics[asked], among, count + 1)[1]
    cosines = np.where(np.isin(asked, rows)[:, None], cosines[:, 1:], cosines[:, :-1])
    return np.asarray(cosines.mean(1) < least)


def unfamiliar(known: Vectors, labels: Indices, usual: Mask, new: Vectors, share: float) -> Mask:
    """Which `new` phrases belong to none of the groups of the `known` ones.

    The bar is one that `share` of the `usual` known phrases would fail, each left out in turn.
    """
    trials, (least, floor) = np.flatnonzero(usual), (-np.inf, _UNRELATED[0])
    classes, labels = np.unique(labels, return_inverse=True)
    targets = labels[:, None] == np.arange(len(classes))
    classifier = Classifier.fit(
        [_KERNEL], [known], targets, _RIDGE, leave_out=trials, landmarks=len(known)
    )
    if len(trials) > 3:
        least = float(np.quantile(classifier.left_out.max(1), share))
        # A short list says little about its own rarest phrases, so its bar alone is too low.
        cosines = nearest(known[trials], known, 2)[1][:, 1]
        floor = float(np.quantile(cosines, 2.5 / len(trials)).clip(*_UNRELATED))
    blocks = np.split(new, range(_BLOCK, len(new), _BLOCK))
    scores = np.concatenate([classifier.scores([block]).max(1) for block in blocks])
    return np.asarray((scores < least) | (nearest(new, known, 1)[1][:, 0] < floor))


def common_topics(topics: Vectors, sizes: Indices) -> list[Indices]:
    """The groups that some strays form, the largest first, each with its most typical first.

    Phrases that share their topic with no others are left out. `sizes` has the rows of each.
    """
    labels = find_groups([topics], [1], np.ones(len(topics)))
    # The clusterer always makes two groups or more, also of one topic.
    labels = link(normalised(sums(topics, labels, labels.max() + 1)), _SAME_TOPIC).labels[labels]
    found = []
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        repeats = sizes[rows].clip(max=_FEWEST_ROWS)
        likeness = (topics[rows] @ (repeats @ topics[rows]) - 1) / max(1, repeats.sum() - 1)
        ranked = rows[np.argsort(-likeness, kind="stable")][: (likeness >= _RELATED).sum()]
        if sizes[ranked].sum() >= _FEWEST_ROWS:
            found.append(ranked)
    return sorted(found, key=lambda rows: -sizes[rows].sum())
