"""Models and their ensembles, scored on a set of labelled texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from phraselight.emphasis.scorer import mean_scores
from phraselight.emphasis.tokens import Scores
from phraselight.training.labelled import LabelledText
from phraselight.training.metrics import SHORT_TEXT_MS, match_table, mean_match

MOST_COMBINED = 10
"""The ensembles double with each model. Ten give 1,013."""


@dataclass(frozen=True, eq=False)
class System:
    """One model's scores for each token of `texts`, or the mean of several models'."""

    name: str
    texts: Sequence[LabelledText]
    scores: Sequence[Scores]
    recipes: tuple[str, ...] = ()

    @cached_property
    def table(self) -> NDArray[np.float64]:
        return match_table([text.shares for text in self.texts], self.scores, SHORT_TEXT_MS)

    @property
    def mean(self) -> float:
        return mean_match(self.table)


def averaged(members: Sequence[System], name: str | None = None) -> System:
    if len(members) == 1:
        return members[0]
    return System(
        name or " + ".join(member.name for member in members),
        members[0].texts,
        mean_scores([member.scores for member in members]),
        tuple(recipe for member in members for recipe in member.recipes),
    )


def ranked_ensembles(systems: Sequence[System]) -> list[System]:
    """Every combination of the `MOST_COMBINED` best systems, the best first."""
    best = sorted(systems, key=lambda system: -system.mean)[:MOST_COMBINED]
    members = [system for system in systems if system in best]
    groups = (group for size in range(2, len(best) + 1) for group in combinations(members, size))
    return sorted(map(averaged, groups), key=lambda system: -system.mean)
