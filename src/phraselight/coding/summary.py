"""Counting the codes, and measuring the model against the user's own."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from phraselight.coding.features import Mask
from phraselight.coding.lesson import matrix_of
from phraselight.coding.shares import Errors, Floats
from phraselight.coding.state import State

FEW_EXAMPLES = 5


@dataclass(frozen=True)
class CodeSummary:
    code: str
    count: float
    """The estimated number of rows that have the code, or their total weight."""
    share: float
    """Of the rows that are not blank, from 0 to 1."""
    low: float | None
    high: float | None
    """The share's 95% interval, if the user has coded a random sample."""
    precision: float | None
    recall: float | None
    """On the user's rows, each left out in turn. None where there is nothing to divide by."""
    examples: int
    """How many rows the user has given this code."""

    @property
    def has_few_examples(self) -> bool:
        return self.examples < FEW_EXAMPLES


class Tally:
    """The figures of one state of a coding."""

    def __init__(self, state: State) -> None:
        self.state, rows = state, state.rows
        self._coded = np.array(sorted(state.coded), np.intp)
        labels = [state.coded[row] for row in self._coded.tolist()]
        self._truth = matrix_of(labels, len(state.codebook))
        self._sampled = np.isin(self._coded, list(state.sample))
        self._weights = (
            np.ones(len(rows)) if rows.weights is None else rows.weights
        ) * state.counted
        answered = state.suggestions.answered
        are_coded = self._truth[self._sampled & ~answered[self._coded]].any()
        self._uncertain = state.counted if are_coded else answered
        """Non-answers surely have no code, unless the user's sample gives them some."""

    @cached_property
    def bias(self) -> Floats | None:
        """The model's mean error for each code, if a sample has ever measured it."""
        earlier, errors = self.state.bias, self._errors(self.state.counted)
        if not (earlier or errors.size):
            return None
        return errors.mean(np.array(earlier or [0.0] * len(self.state.codebook)))

    def carried_over(self) -> State:
        """The state for the next file: the user's rows and the sample's error become `earlier`."""
        state, bias = self.state, () if self.bias is None else tuple(self.bias.tolist())
        return replace(
            state, coded={}, sample=frozenset(), earlier=state.examples, bias=bias, loaded=()
        )

    @cached_property
    def _segment_offset(self) -> Floats:
        """What each segment's mean error lacks for their counts to add up to the whole's."""
        segments, weights = self.state.rows.segments, self._weights * self._uncertain
        assert segments
        assert self.bias is not None
        weights[self._coded[self._sampled]] = 0
        sizes = np.bincount(segments.rows, weights)
        means = [self._errors(segments.rows == n).mean(self.bias) for n in range(len(sizes))]
        return np.asarray(self.bias - np.average(means, 0, sizes))

    @cached_property
    def _confusion(self) -> tuple[Floats, Floats, Floats]:
        """Hits, suggestions and true codes. Rows that the user picked out are mostly mistakes."""
        judged = self._sampled | ~self._sampled.any()
        truth, chosen = self._truth[judged], self.state.suggestions.chosen[self._coded[judged]]
        return (truth * chosen).sum(0), chosen.sum(0), truth.sum(0)

    @property
    def f1(self) -> float | None:
        hits, suggested, true = (float(values.sum()) for values in self._confusion)
        return _ratio(2 * hits, suggested + true)

    def summary(self, among: Mask | None = None) -> list[CodeSummary]:
        among = self.state.counted if among is None else among & self.state.counted
        total = float(self._weights[among].sum())
        counts, *interval = self._counts(among)
        is_whole = bool((self._weights % 1 == 0).all())
        hits, suggested, true = self._confusion
        earlier = matrix_of([example.labels for example in self.state.earlier], len(counts))
        examples = self._truth.sum(0) + earlier.sum(0)
        return [
            CodeSummary(
                code.name,
                round(float(counts[n]), None if is_whole else 4),
                _ratio(counts[n], total) or 0.0,
                _ratio(interval[0][n], total) if interval else None,
                _ratio(interval[1][n], total) if interval else None,
                _ratio(hits[n], suggested[n]),
                _ratio(hits[n], true[n]),
                int(examples[n]),
            )
            for n, code in enumerate(self.state.codebook)
        ]

    def _counts(self, among: Mask) -> list[Floats]:
        """Each code's estimated weight among these rows, and then the ends of any interval."""
        suggestions, weights = self.state.suggestions, self._weights * among
        uncoded = weights.copy()
        uncoded[self._coded] = 0
        known = weights[self._coded] @ self._truth
        known += _total(uncoded * ~self._uncertain, suggestions.chosen)
        uncoded *= self._uncertain
        if self.bias is None or not uncoded.any():
            count = known + _total(uncoded, suggestions.chosen)
            return [count] * (3 if self.state.sample and not uncoded.any() else 1)
        # Rows that the user picked out are predicted too. The sample's error already allows for
        # such mistakes, so counting their corrections as well would allow for them twice.
        sample = self._coded[self._sampled]
        count = weights[sample] @ self._truth[self._sampled]
        weights[sample] = 0
        count += _total(weights, suggestions.probabilities)
        others, errors = weights[self._uncertain], self._errors(among)
        is_all = among is self.state.counted
        error = self.bias if is_all else errors.mean(self.bias) + self._segment_offset
        count += others.sum() * error
        count = count.clip(known, known + uncoded.sum())
        if not errors.size:
            return [count]
        margin = others.sum() * errors.margin(others)
        return [(count + side * margin).clip(known, known + uncoded.sum()) for side in (0, -1, 1)]

    def _errors(self, among: Mask) -> Errors:
        suggestions = self.state.suggestions
        used = self._sampled & (among & self._uncertain)[self._coded]
        rows = self._coded[used]
        errors = self._truth[used].astype(np.float64) - suggestions.probabilities[rows]
        return Errors(errors, self._weights[rows])


def _total(weights: Floats, values: np.ndarray) -> Floats:
    """The weighted sum of the rows, without a copy of them all as doubles."""
    rows = np.flatnonzero(weights)
    return np.asarray(np.einsum("i,ij->j", weights[rows], values[rows]))


def _ratio(part: float, whole: float) -> float | None:
    return min(1.0, float(part / whole)) if whole else None
