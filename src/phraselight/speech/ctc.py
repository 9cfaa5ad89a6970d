"""Forced alignment: the best path of a text through a CTC model's frames (Viterbi).

Plain forced alignment must put every letter somewhere and explain every sound, so one wrong word
shifts those around it. Here a word may be skipped, speech between words may be left over, and no
letter costs more than a bound. Costs are in nats.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_WORST_LETTER = 8.0
_LEFT_OVER_FRAME = 3.0
_SKIPPED_LETTER = 5.5
"""Less than a letter costs in silence, and more than it costs over speech that is left over."""
_PAUSE_IN_WORD = 0.1


class WordFrames(NamedTuple):
    first: int
    last: int
    confidence: float
    """The mean probability of its letters. A frame of another letter among them counts as 0."""


def align(
    log_probs: NDArray[np.float32], words: Sequence[Sequence[int]], blank: int, space: int
) -> list[WordFrames | None]:
    """The frames of each word, given as tokens. None for a word that is not found.

    `log_probs` is frames by tokens. `space` is the token between words, or else `blank`.
    """
    bounded = _WORST_LETTER * np.tanh(log_probs / _WORST_LETTER)
    left_over = bounded.max(axis=1) - _LEFT_OVER_FRAME
    in_word = np.maximum(bounded[:, blank], left_over - 1) - _PAUSE_IN_WORD
    between_words = np.maximum(bounded[:, [blank, space]].max(axis=1), left_over)
    # Speech is left over more cheaply around the text, so its first and last words stay near it.
    around = np.maximum(between_words, left_over + 0.5)
    scores = np.column_stack([bounded, in_word, between_words, around])
    pause, gap, outer_gap = bounded.shape[1] + np.arange(3)

    # The states are: a gap, a word's letters with a pause between each two, a gap, and so on.
    states = [gap]
    for word in filter(None, words):
        states += [state for letter in word for state in (letter, pause)]
        states[-1] = gap
    columns = np.array(states)
    columns[[0, -1]] = outer_gap
    path = _best_path(scores, columns, np.flatnonzero(columns >= gap))

    is_stray = (log_probs.argmax(axis=1) != blank) & (columns[path] == pause)
    found: list[WordFrames | None] = []
    state = 1
    for word in words:
        bounds = np.searchsorted(path, state + np.arange(2 * len(word))).reshape(-1, 2)
        state += 2 * len(word)
        if not word or bounds[0, 0] == bounds[-1, 1]:
            found.append(None)
            continue
        best = [log_probs[a:b, letter].max() for letter, (a, b) in zip(word, bounds, strict=True)]
        first, stop = int(bounds[0, 0]), int(bounds[-1, 1])
        confidence = np.exp(best).sum() / (len(word) + is_stray[first:stop].sum())
        found.append(WordFrames(first, stop - 1, float(confidence)))
    return found


def _best_path(
    scores: NDArray[np.float32], columns: NDArray[np.intp], gaps: NDArray[np.intp]
) -> NDArray[np.intp]:
    """The state at each frame. `columns` has each state's column of `scores`."""
    states = np.arange(len(columns))
    # One letter may follow another with no pause, unless they are the same.
    leap = np.where((states % 2 == 1) & (columns != np.roll(columns, 2)), 0.0, -np.inf)
    leap[gaps[:-1] + 1] = -np.inf
    skipped = _SKIPPED_LETTER * gaps / 2
    totals = np.full(len(columns) + 2, -np.inf)
    totals[2 + gaps] = -skipped
    sources = np.empty((len(scores), len(columns)), np.int32)
    for frame, row in enumerate(scores):
        stay, step, jump = totals[2:], totals[1:-1], totals[:-2] + leap
        best = np.maximum(np.maximum(stay, step), jump)
        source = states - np.where(best == stay, 0, np.where(best == step, 1, 2))
        # A gap may be reached from any gap before it, by skipping the words between them.
        offers = best[gaps] + skipped
        top = np.maximum.accumulate(offers)
        source[gaps] = source[np.maximum.accumulate(np.where(offers == top, gaps, 0))]
        best[gaps] = top - skipped
        sources[frame], totals[2:] = source, best + row[columns]
    path, state = np.empty(len(scores), np.intp), len(columns) - 1
    for frame in reversed(range(len(scores))):
        path[frame], state = state, sources[frame, state]
    return path
