"""Improving a draft's labels with those that the user gave: corrections, and a codebook."""

from collections.abc import Sequence

import numpy as np

from phraselight.phrases.clustering.classifier import Classifier, Kernel
from phraselight.phrases.clustering.clusterer import reduced
from phraselight.phrases.clustering.neighbours import Indices, Mask, smoothed, spread
from phraselight.phrases.clustering.space import Views
from phraselight.phrases.views.embedding import normalised
from phraselight.progress import Task

_KERNEL = Kernel(sharpness=1.0)
_TRUSTED = 0.2
_DRAFTED = 0.3
"""A drafted example's ridge, for each example in an average group."""
_ROUNDS = 4
_LEAD, _LEAD_OVER_OTHER = 0.04, 0.2
"""How far another group's score must lead before a phrase leaves its own."""
_SAMPLE, _LANDMARKS = 4000, 800
"""At the least. Lists with hundreds of groups get more of each."""
_BLOCK = 8192


def teach(
    views: Views,
    weights: Sequence[float],
    labels: Indices,
    *,
    trusted: Mask,
    drawing: Mask,
    fixed: Mask,
    other: int | None,
) -> Indices:
    """New labels for the items that are not `fixed`, from a classifier that favours the `trusted`.

    An item moves only to the group of one that is `drawing`, so a correction changes little else.
    """
    points = reduced(views, weights)
    points = normalised(np.hstack([points, smoothed(points)]))
    groups, firsts, drafted = np.unique(labels, return_index=True, return_inverse=True)
    count, most = len(groups), max(_SAMPLE, 8 * len(groups))
    examples = np.flatnonzero(trusted)[spread(trusted.sum(), most)]
    sample = np.unique(np.concatenate([spread(len(labels), most), firsts, examples]))
    ridges = np.where(trusted[sample], _TRUSTED, _DRAFTED * len(sample) / count)
    is_closed = ~np.isin(np.arange(count), drafted[drawing])
    leads = np.where(labels == other, _LEAD_OVER_OTHER, _LEAD)
    landmarks, task = max(_LANDMARKS, min(4 * count, 2500)), Task("Learning", _ROUNDS)
    taught = drafted.copy()
    # Each round learns from the last one's answers, so a correction spreads through its topic.
    for turn in range(1, _ROUNDS + 1):
        targets = taught[sample, None] == np.arange(count)
        classifier = Classifier.fit(
            [_KERNEL], [points[sample]], targets, ridges, landmarks=landmarks
        )
        # Ridge regression favours large groups.
        totals = classifier.scores([points[sample]]).sum(0).clip(1e-3)
        scales = (totals * count / len(sample)) ** -0.25
        free = np.flatnonzero(~fixed) if turn == _ROUNDS else sample[~fixed[sample]]
        for rows in np.split(free, range(_BLOCK, len(free), _BLOCK)):
            scores = classifier.scores([points[rows]]) * scales
            own = scores[np.arange(len(rows)), drafted[rows]]
            scores[:, is_closed] = -np.inf
            moves = scores.max(1) > own + leads[rows]
            taught[rows] = np.where(moves, scores.argmax(1), drafted[rows])
        task.advance()
    return np.asarray(groups[taught])
