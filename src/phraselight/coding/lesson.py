"""What a coder is taught, and the codes that it then suggests for each row."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from phraselight.coding.codebook import Labels
from phraselight.coding.coder import Coder
from phraselight.coding.features import FeatureCache, Features, Mask
from phraselight.phrases.clustering.neighbours import Indices, one_thread, spread
from phraselight.phrases.items import Items
from phraselight.phrases.views.encoders.encoder import Vectors

MOST_EXAMPLES = 20_000
REFERENCE_TEXTS = 2000

_BLOCK = 4096
_MOSTLY_CODED = 0.9
"""If the user gave this share of answers a code, every answer gets at least its best one."""


class Example(NamedTuple):
    text: str
    labels: Labels


class Lesson(NamedTuple):
    """It is all text, so a saved coding is taught again with the encoder of the day."""

    hints: tuple[Example, ...]
    """The codebook's names, descriptions and examples."""
    examples: tuple[Example, ...]
    """The rows that the user has coded."""
    reference: tuple[str, ...]
    """A sample of the answers."""

    @property
    def texts(self) -> list[str]:
        return [example.text for example in (*self.hints, *self.examples)] + [*self.reference]


class Suggestions(NamedTuple):
    """Rows by codes. For a row that the user coded, they are what it would get had they not."""

    probabilities: NDArray[np.float16]
    chosen: Mask
    answered: Mask
    """For each row, whether it says more than "n/a"."""


def suggest(
    lesson: Lesson,
    count: int,
    items: Items,
    cache: FeatureCache,
    *,
    known: Sequence[Example],
    own: Mapping[int, Labels],
) -> Suggestions:
    """Suggest some of `count` codes for each row.

    A row with the very text of some `known` examples gets their codes. `own` has the rows that are
    among those examples themselves.
    """
    cache.add([*items.phrases, *lesson.texts])
    hints = lesson.hints
    texts, votes, totals = _tally(lesson.examples, count)
    taught = spread(len(texts), MOST_EXAMPLES)
    examples = cache.get([hint.text for hint in hints] + [texts[row] for row in taught])
    targets = np.vstack(
        [matrix_of([hint.labels for hint in hints], count), (votes / totals)[taught]]
    )
    with one_thread():
        coder = Coder(examples, targets, len(hints), cache.get(lesson.reference))
        probabilities, silent = _predict(coder, items.phrases, cache, count)
    places = _places(items, [texts[row] for row in taught])
    probabilities[places[places >= 0]] = coder.left_out[places >= 0]

    chosen = _decide(probabilities, silent, coder.threshold, examples, targets, len(hints))
    probabilities[silent] = chosen[silent]
    found = Suggestions(probabilities[items.rows], chosen[items.rows], ~silent[items.rows])
    _copy_known(found, items, known, own)
    return found


def _predict(
    coder: Coder, texts: list[str], cache: FeatureCache, count: int
) -> tuple[NDArray[np.float16], Mask]:
    """The probabilities, and which texts are non-answers. A last row stands for the blanks."""
    probabilities, silent = (
        np.zeros((len(texts) + 1, count), np.float16),
        np.ones(len(texts) + 1, bool),
    )
    for start in range(0, len(texts), _BLOCK):
        features = cache.get(texts[start : start + _BLOCK])
        block = slice(start, start + len(features))
        probabilities[block], silent[block] = coder.probabilities(features), features.silent
    return probabilities, silent


def _decide(
    probabilities: NDArray[np.float16],
    silent: Mask,
    threshold: float,
    examples: Features,
    targets: Vectors,
    hints: int,
) -> Mask:
    """Each text's codes. A non-answer gets only codes that the user has given to non-answers."""
    # Codes may be called "A" or "No", which is no sign that they are for non-answers.
    is_short_name = (np.arange(len(examples)) < hints) & (examples.lengths < 3)
    covering = targets[examples.silent & ~is_short_name].sum(0)
    for_silence = (covering > 0) & (2 * covering >= targets.sum(0))
    real = targets[hints:][~examples.silent[hints:]]
    is_forced = not len(real) or real.any(1).mean() >= _MOSTLY_CODED
    chosen = np.zeros(probabilities.shape, bool)
    thresholds = np.where(for_silence, 0.5, threshold)
    chosen[~silent] = _choose(probabilities[~silent], thresholds, is_forced & ~for_silence)
    chosen[silent] = _choose(probabilities[silent] * (covering > 0), threshold, for_silence)
    chosen[-1] = False
    return chosen


def matrix_of(rows: Sequence[Labels], count: int) -> Vectors:
    """A 1 for each code that each row has."""
    matrix = np.zeros((len(rows), count), np.float32)
    for row, labels in enumerate(rows):
        matrix[row, list(labels)] = 1
    return matrix


def _tally(examples: Sequence[Example], count: int) -> tuple[list[str], Vectors, Vectors]:
    """The distinct texts, how often each was given each code, and how often it was coded."""
    spellings = {example.text.casefold(): example.text for example in sorted(examples)}
    places = {key: place for place, key in enumerate(spellings)}
    votes, totals = np.zeros((len(places), count), np.float32), np.zeros((len(places), 1), "f4")
    for text, labels in examples:
        votes[places[text.casefold()], list(labels)] += 1
        totals[places[text.casefold()]] += 1
    return list(spellings.values()), votes, totals


def _places(items: Items, texts: Sequence[str]) -> Indices:
    """Each text's item, or -1."""
    return np.array([next(iter(items.find(text)), -1) for text in texts], np.intp)


def _choose(probabilities: NDArray[np.floating], threshold: ArrayLike, fallbacks: Mask) -> Mask:
    """The codes that pass the threshold, and in any case the best of the `fallbacks`."""
    chosen: Mask = np.greater(probabilities, threshold)
    if fallbacks.any():
        best = np.where(fallbacks, probabilities, -1).argmax(1)
        chosen[np.arange(len(chosen)), best] |= ~chosen.any(1)
    return chosen


def _copy_known(
    found: Suggestions, items: Items, known: Sequence[Example], own: Mapping[int, Labels]
) -> None:
    texts, votes, totals = _tally(known, found.chosen.shape[1])
    places = _places(items, texts)
    of_item = np.full(len(items.distinct) + 1, -1)
    of_item[places[places >= 0]] = np.flatnonzero(places >= 0)
    rows = np.flatnonzero(of_item[items.rows] >= 0)
    votes, totals = votes[of_item[items.rows[rows]]], totals[of_item[items.rows[rows]], 0]
    for place, row in enumerate(rows.tolist()):
        if row in own:
            votes[place, list(own[row])] -= 1
            totals[place] -= 1
    shares = votes[totals > 0] / totals[totals > 0, None]
    found.probabilities[rows[totals > 0]], found.chosen[rows[totals > 0]] = shares, shares >= 0.5
