"""Scores on the texts that training never saw."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from phraselight.training.labelled import LabelledText
from phraselight.training.metrics import SHORT_TEXT_MS, SLIDE_MS, match_table, mean_match


def scores_by_genre(texts: Sequence[LabelledText], scores: Sequence[ArrayLike]) -> dict[str, float]:
    """Mean Match_m for each genre of text, over the m that suit it. Filler has no ranking."""
    tables: dict[str, list[ArrayLike]] = {}
    for text, values in zip(texts, scores, strict=True):
        if text.genre == "filler":
            continue
        row = match_table([text.shares], [values], _ms(text))[0]
        tables.setdefault(text.genre, []).append(row)
    return {genre: mean_match(np.array(rows)) for genre, rows in tables.items()}


def overall_score(texts: Sequence[LabelledText], scores: Sequence[ArrayLike]) -> float:
    return fmean(scores_by_genre(texts, scores).values())


def _ms(text: LabelledText) -> tuple[int, ...]:
    if text.genre == "marked texts":
        # Past the last bold word every token ties at zero, and any guess would count as right.
        return (max(1, sum(share > 0 for share in text.shares)),)
    return SLIDE_MS if text.genre == "slides" else SHORT_TEXT_MS
