"""What groups do after their first draft: learn from corrections, and tell new topics apart."""

from collections.abc import Sequence

import numpy as np

from phraselight.phrases.clustering.agreement import agreement
from phraselight.phrases.clustering.neighbours import spread
from phraselight.phrases.groups.grouping import group
from phraselight.phrases.groups.groups import Groups
from phraselight.research.benchmarks.phrase_scores import Bench
from phraselight.research.datasets.entities import EVERYDAY_SETS, TUNING_SETS
from phraselight.research.results import Cell, ResultTable

_CHECKED, _ROWS, _CLASSES = 100, 1500, 60
_DRAWS = range(3)
_GROUPED = (0.5, 0.8)


def teaching(bench: Bench, by: str) -> ResultTable:
    rows: list[list[Cell]] = []
    gains = []
    for name in (*EVERYDAY_SETS, *TUNING_SETS):
        truth = {m.phrase.casefold(): m.label for m in bench.read(name)}
        classes = sorted(set(truth.values()))
        classes = [classes[index] for index in spread(len(classes), _CLASSES)]
        phrases = [phrase for phrase, label in truth.items() if label in classes]
        phrases = [phrases[index] for index in spread(len(phrases), bench.rows or _ROWS)]
        labels = [truth[phrase] for phrase in phrases]
        draft = group(phrases, k=len(set(labels)), by=by)
        before, after, with_k = np.mean(
            [_checked(draft, phrases, labels, seed) for seed in _DRAWS], axis=0
        )
        gains.append([before, after, after - before, with_k - before])
        rows.append([name, *gains[-1]])
    rows.append(["Mean", *np.mean(gains, axis=0).tolist()])
    method = (
        f"Up to {_ROWS:,} phrases of up to {_CLASSES} classes, with the true k. {_CHECKED} random "
        "phrases are kept, or moved to their class's group, before regroup. ACC is that of the "
        f"other phrases: the mean of {len(_DRAWS)} draws. The last column gives regroup the same k."
    )
    return ResultTable(
        "Corrections teach", ("List", "Draft", "Taught", "Gain", "Gain with k"), rows, [method]
    )


def _checked(draft: Groups, phrases: Sequence[str], truth: Sequence[str], seed: int) -> list[float]:
    """ACC on the unchecked phrases, before and after each regroup. A class may get a new group."""
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics.cluster import contingency_matrix

    classes, counts = sorted(set(truth)), contingency_matrix(truth, draft.labels)
    pairs = zip(*linear_sum_assignment(counts, maximize=True), strict=True)
    homes = {classes[one]: draft.names[two] for one, two in pairs if counts[one, two]}
    order = np.random.default_rng(seed).permutation(len(phrases))
    checked, others = np.split(order, [min(_CHECKED, len(order) // 2)])
    groups = draft
    for row in checked:
        groups = groups.move(phrases[row], homes.get(truth[row], f"class {truth[row]}"))
    return [
        agreement([truth[row] for row in others], [found.labels[row] for row in others]).acc
        for found in (draft, groups.regroup(), groups.regroup(k=len(draft.names)))
    ]


def new_topics(bench: Bench, by: str) -> ResultTable:
    phrases, unsuited = (
        [mention.phrase for mention in bench.read(name)] for name in ("requests", "requests-none")
    )
    rows: list[list[Cell]] = []
    for share in _GROUPED:
        runs, count = [], round(share * len(phrases))
        for seed in _DRAWS:
            mixed = [phrases[row] for row in np.random.default_rng(seed).permutation(len(phrases))]
            later = group(mixed[:count], by=by).assign([*unsuited, *mixed[count:]], other=True)
            is_other = np.array(later.labels) == later.other
            runs.append([part.mean() for part in np.split(is_other, [len(unsuited)])])
        rows.append([f"{count:,}", *np.mean(runs, axis=0).tolist()])
    method = (
        "A random part of requests is grouped, with k chosen. The rest, and requests-none, are "
        f"assigned with other. The figures are the shares that went there, in {len(_DRAWS)} draws."
    )
    columns = ("Phrases grouped", "New topics caught", "Others lost")
    return ResultTable("New topics in a later list", columns, rows, [method])
