"""How well groups agree with true labels."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Agreement:
    """How well groups agree with true labels. Both run from 0 to 1."""

    acc: float
    nmi: float


def agreement(truth: Sequence[Hashable], groups: Sequence[Hashable]) -> Agreement:
    """ACC under the best one-to-one pairing of groups with labels (Hungarian), and NMI."""
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics import normalized_mutual_info_score
    from sklearn.metrics.cluster import contingency_matrix

    wanted, given = _numbered(truth), _numbered(groups)
    counts = contingency_matrix(wanted, given)
    paired = counts[linear_sum_assignment(counts, maximize=True)].sum()
    return Agreement(
        float(paired / len(wanted)), float(normalized_mutual_info_score(wanted, given))
    )


def _numbered(labels: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]
