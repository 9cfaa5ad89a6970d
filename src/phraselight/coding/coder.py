"""The model that gives each code's probability for a text.

Kernel ridge scores the whole text and each of its clauses. One logistic regression, shared by all
codes, then weighs those scores and a few other signs. It is fitted on leave-one-out scores, so its
probabilities hold for texts that nobody has coded.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from phraselight.coding.features import Features
from phraselight.phrases.clustering.classifier import Classifier, Kernel, Matrix
from phraselight.phrases.clustering.neighbours import spread
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.encoder import Vectors

_MEANING = Kernel(2.0, 1.0)
_KERNELS = (_MEANING, Kernel(0.8), Kernel(0.8))
"""On the vectors, the stems and the letter n-grams."""
_EXAMPLE_RIDGE, _HINT_RIDGE = 0.4, 0.1
_FIRST_RIDGE = 20.0
"""Of the first coded row. A handful must not outweigh the codes that have only a name."""
_LANDMARKS = 3000
_FEW_TEXTS = 10
"""Statistics of this many texts are trusted by half."""
_MOST_PAIRS = 500_000
_PRIOR_STRENGTH = 20.0
_UNTAUGHT_THRESHOLD = 0.7
"""From names alone the probabilities are too low, and an answer's second point would be missed."""


class Signs(NamedTuple):
    """What speaks for each code in each text: each is texts by codes, or broadcasts to that."""

    score: Vectors
    unusual_score: Vectors
    """The score in standard deviations above the code's mean, which lifts rare codes."""
    best_clause: Vectors
    clause_lead: Vectors
    """How far a clause prefers this code to every other."""
    like_name: Vectors
    spelt_like_name: Vectors
    keyword: Vectors
    """Of the text's stems, the highest share of examples with that stem that have the code."""
    log_length: Vectors
    log_codes: Vectors
    constant: Vectors


_PRIOR = np.array([3.2, 0.37, 5.3, 2.0, 0.1, 6.5, 0.8, 0.3, -0.5, -1.9])
"""The signs' weights before any row is coded, from a pooled fit on the tuning sets."""


@dataclass(frozen=True)
class _Terms:
    """TF-IDF, cut to the terms that some example has."""

    idf: Vectors
    used: NDArray[np.intp]

    @classmethod
    def fit(cls, examples: Matrix, reference: Matrix) -> "_Terms":
        both = sparse.vstack([examples, reference], "csr")
        texts = np.bincount(both.indices, minlength=both.shape[1])
        idf = 1 + np.log((1 + both.shape[0]) / (1 + texts), dtype=np.float32)
        return cls(idf, np.flatnonzero(np.bincount(examples.indices)))

    def transform(self, counts: Matrix) -> Matrix:
        values = counts.data * self.idf[counts.indices]
        lengths = np.sqrt(np.add.reduceat(values**2, counts.indptr[:-1]))
        values /= np.repeat(lengths, np.diff(counts.indptr))
        return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)[:, self.used]


class Coder:
    """Learns from `examples`: first the codebook's own texts, or hints, and then coded rows.

    `reference` is a sample of the answers, which shows what is usual among them.
    """

    def __init__(
        self, examples: Features, targets: Vectors, hints: int, reference: Features
    ) -> None:
        vectors = np.vstack([reference.vectors, examples.vectors[:hints]])
        self._centre = vectors.sum(0, np.float32) / (len(vectors) + _FEW_TEXTS)
        self._length = np.exp(np.log(reference.lengths).mean())
        self._stems = _Terms.fit(examples.stems, reference.stems)
        self._grams = _Terms.fit(examples.grams, reference.grams)
        inputs = self._inputs(examples)
        self._names = normalised(targets[:hints].T @ inputs[0][:hints])
        # A code's first hint is its name. Examples share letters with every text.
        is_name = (targets[:hints].cumsum(0) == 1) * targets[:hints]
        self._spelt_names = is_name.T @ inputs[2][:hints]
        has_stem = examples.stems[:, self._stems.used].sign()
        self._stem_totals, self._stem_votes = has_stem.sum(0), has_stem.T @ targets

        rows = np.arange(hints, len(examples))
        unseen = 1 - targets[rows].any(0).mean()
        ridge = max(_EXAMPLE_RIDGE, _FIRST_RIDGE * unseen / max(1, len(rows)))
        coded, ridges = examples[rows], np.full(len(examples), ridge)
        ridges[:hints] = _HINT_RIDGE
        self._of_texts = Classifier.fit(
            _KERNELS, inputs, targets, ridges, leave_out=rows, landmarks=_LANDMARKS
        )
        self._of_clauses = Classifier.fit(
            [_MEANING],
            inputs[:1],
            targets,
            ridges,
            leave_out=np.repeat(rows, coded.counts),
            probes=[self._centred(coded.clauses)],
            landmarks=_LANDMARKS,
        )
        usual = self._signs(reference)
        self._usual_score = _mean_and_spread(usual.unusual_score)
        self._usual_likeness = _mean_and_spread(usual.like_name)
        self._weights = _PRIOR
        self.left_out = targets[rows]
        """Each coded row's probabilities, had it not been an example."""
        if len(rows):
            held_out = self._standardised(self._signs(coded, targets[rows]))
            self._weights = _fit_weights(held_out, targets[rows])
            self.left_out = self._weigh(held_out)
        self.threshold = _best_threshold(self._weigh(self._standardised(usual)))
        if hints <= 2 * targets.shape[1] and unseen:
            self.threshold *= np.interp(len(rows), [0, _FEW_TEXTS], [_UNTAUGHT_THRESHOLD, 1])

    def probabilities(self, features: Features) -> Vectors:
        return self._weigh(self._standardised(self._signs(features)))

    def _signs(self, features: Features, own: Vectors | None = None) -> Signs:
        """With their `own` targets, the texts are the coded rows, and each is left out in turn."""
        inputs, clauses = self._inputs(features), self._centred(features.clauses)
        if own is None:
            scores, by_clause = self._of_texts.scores(inputs), self._of_clauses.scores([clauses])
        else:
            scores, by_clause = self._of_texts.left_out, self._of_clauses.left_out
        starts = features.starts
        return Signs(
            score=scores,
            unusual_score=scores,
            best_clause=np.maximum.reduceat(by_clause, starts),
            clause_lead=np.maximum.reduceat(_lead(by_clause), starts),
            like_name=np.maximum.reduceat(clauses @ self._names.T, starts),
            spelt_like_name=inputs[2] @ self._spelt_names.T,
            keyword=self._keyword(inputs[1], own),
            log_length=np.log(features.lengths[:, None] / self._length).astype(np.float32),
            log_codes=np.log([scores.shape[1]], dtype=np.float32),
            constant=np.ones(1, np.float32),
        )

    def _standardised(self, signs: Signs) -> Signs:
        score, likeness = self._usual_score, self._usual_likeness
        return signs._replace(
            unusual_score=(signs.unusual_score - score[0]) / score[1],
            like_name=(signs.like_name - likeness[0]) / likeness[1],
        )

    def _inputs(self, features: Features) -> list[Matrix]:
        return [
            self._centred(features.vectors),
            self._stems.transform(features.stems),
            self._grams.transform(features.grams),
        ]

    def _centred(self, vectors: NDArray[np.float16]) -> Vectors:
        return normalised(vectors - self._centre)

    def _keyword(self, stems: Matrix, own: Vectors | None) -> Vectors:
        counts = np.diff(stems.indptr)
        votes, totals = self._stem_votes[stems.indices], self._stem_totals[stems.indices, None] + 2
        if own is not None:
            votes, totals = votes - np.repeat(own, counts, 0), totals - 1
        best = np.zeros((len(counts), votes.shape[1]), np.float32)
        best[counts > 0] = np.maximum.reduceat(votes / totals, stems.indptr[:-1][counts > 0])
        return best

    def _weigh(self, signs: Signs) -> Vectors:
        terms = zip(self._weights.tolist(), signs, strict=True)
        return np.asarray(expit(sum(weight * sign for weight, sign in terms)), np.float32)


def _lead(scores: Vectors) -> Vectors:
    """Each score less the best of the others in its row."""
    second, first = np.partition(np.pad(scores, ((0, 0), (0, 1))), -2)[:, -2:].T[..., None]
    return np.asarray(scores - np.where(scores == first, second, first))


def _mean_and_spread(values: Vectors) -> tuple[Vectors, Vectors]:
    """Of each column. A short list's lean on those of all the columns."""
    trust = len(values) / (len(values) + _FEW_TEXTS)
    mean = trust * values.mean(0) + (1 - trust) * values.mean()
    return mean, np.sqrt(trust * values.var(0) + (1 - trust) * values.var() + 1e-6)


def _fit_weights(signs: Sequence[Vectors], targets: Vectors) -> NDArray[np.float64]:
    """Logistic regression with a Gaussian prior, which scikit-learn can centre only on zero."""
    from scipy.optimize import minimize

    rows = spread(len(targets), _MOST_PAIRS // targets.shape[1])
    columns = [np.broadcast_to(sign, targets.shape)[rows].ravel() for sign in signs]
    design, wanted = np.column_stack(columns).astype(np.float64), targets[rows].ravel()
    precision = _PRIOR_STRENGTH * design.var(0) + max(0.5, _PRIOR_STRENGTH / len(targets))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits, pull = design @ weights, precision * (weights - _PRIOR)
        value = np.logaddexp(0, logits).sum() - wanted @ logits + pull @ (weights - _PRIOR) / 2
        return value, (expit(logits) - wanted) @ design + pull

    def curvature(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        chances = expit(design @ weights)
        return np.asarray((design.T * (chances * (1 - chances))) @ design + np.diag(precision))

    return np.asarray(minimize(loss, _PRIOR, jac=True, hess=curvature, method="trust-exact").x)


def _best_threshold(probabilities: Vectors) -> float:
    """The cut with the best expected micro F1, which is half of that F1."""
    ranked = -np.sort(-probabilities.ravel().astype(np.float64))
    expected = np.cumsum(ranked) / (np.arange(1, len(ranked) + 1) + ranked.sum())
    return float(expected.max())
