"""Match_m: how well scores find the words that people stress most."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

SHORT_TEXT_MS = (1, 2, 3, 4)
SLIDE_MS = (1, 5, 10)


def match_table(
    gold: Sequence[ArrayLike], scores: Sequence[ArrayLike], ms: Sequence[int]
) -> NDArray[np.float64]:
    """Match_m with a row per text and a column per m; NaN where a text has m tokens or fewer.

    Every gold token tied with the m-th counts as one of the top m.
    """
    table = np.full((len(gold), len(ms)), np.nan)
    for row, (wanted, given) in enumerate(zip(gold, scores, strict=True)):
        truth, guess = np.asarray(wanted, dtype=float), np.asarray(given, dtype=float)
        if truth.shape != guess.shape:
            raise ValueError(f"text {row} has {truth.size} tokens but {guess.size} scores")
        ranked = truth[np.argsort(-guess, kind="stable")]
        best = np.sort(truth)[::-1]
        for column, m in enumerate(ms):
            if len(truth) > m:
                table[row, column] = np.mean(ranked[:m] >= best[m - 1])
    return table


def match_m(
    gold: Sequence[ArrayLike], scores: Sequence[ArrayLike], ms: Sequence[int] = SHORT_TEXT_MS
) -> list[float]:
    """Match_m for each m; NaN if no text is long enough."""
    return match_means(match_table(gold, scores, ms))


def match_means(table: NDArray[np.float64]) -> list[float]:
    """The mean of each column of a `match_table`."""
    return [float(value) for value in _column_means(table)]


def mean_match(table: NDArray[np.float64]) -> float:
    """The task's score: the mean of Match_m over the m that some text is long enough for."""
    means = _column_means(table)
    means = means[~np.isnan(means)]
    return float(means.mean()) if means.size else float("nan")


def _column_means(table: NDArray[np.float64]) -> NDArray[np.float64]:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(table, axis=0) / (~np.isnan(table)).sum(axis=0))


def bootstrap_interval(table: NDArray[np.float64], draws: int = 2000) -> tuple[float, float]:
    """A 95% interval for `mean_match`, by resampling texts.

    Pass the difference of two tables for a paired comparison.
    """
    random = np.random.default_rng(0)
    times_drawn = random.multinomial(len(table), np.full(len(table), 1 / len(table)), size=draws)
    sums, counts = times_drawn @ np.nan_to_num(table), times_drawn @ np.isfinite(table)
    with np.errstate(invalid="ignore"):
        means = np.nansum(sums / counts, axis=1) / (counts > 0).sum(axis=1)
    low, high = np.nanpercentile(means, [2.5, 97.5])
    return float(low), float(high)
