"""The paper's tables for the dev set: single models, their ensembles, and the differences."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from phraselight.research.elbert import published
from phraselight.research.elbert.systems import System, averaged
from phraselight.research.results import Cell, ResultTable
from phraselight.training.metrics import SHORT_TEXT_MS, bootstrap_interval, match_means, mean_match

MS = [f"m={m}" for m in SHORT_TEXT_MS]
FIGURES = [*MS, "Mean", "95% interval"]
_STAND_IN_NOTE = "A stand-in has frozen RoBERTa in place of ELMo. It is not the paper's model."


def figures(table: NDArray[np.float64]) -> list[Cell]:
    """Match_m for each m, their mean, and its interval."""
    low, high = bootstrap_interval(table)
    return [*match_means(table), mean_match(table), f"{low:.3f} to {high:.3f}"]


def dev_table(systems: Sequence[System]) -> ResultTable:
    best = max(published.DEV.values(), key=sum)
    rows = [[_label(system), *figures(system.table)] for system in systems]
    rows.append(["EL-BERT's best ensemble, as published", *best, published.mean(best), None])
    return ResultTable(
        f"Match_m on the SemEval-2020 Task 10 dev set ({len(systems[0].texts)} texts)",
        ["System", *FIGURES],
        rows,
        ["Intervals come from resampling the texts.", *_stand_in_notes(systems)],
    )


def paper_table(systems: Sequence[System]) -> ResultTable:
    """Table 2's rows, each filled by the first model of its recipe."""
    trained = {system.recipes[0]: system for system in reversed(systems)}
    wanted: dict[tuple[str, ...], tuple[float, ...]] = dict(published.DEV)
    notes = ["The paper's five ensembles were chosen on the figures that it reports."]
    if trained.keys() - {"finetune", "distil"}:
        wanted |= {(recipe,): () for recipe in published.BASELINES}
        notes.append("The paper has no dev figures for the baselines.")
    rows: list[list[Cell]] = []
    for recipes, values in wanted.items():
        theirs: list[Cell] = [*values, published.mean(values)] if values else [None] * 5
        if trained.keys() >= set(recipes):
            ours = figures(averaged([trained[recipe] for recipe in recipes]).table)
            rows.append([" + ".join(recipes), *ours, *theirs])
            continue
        rows.append([" + ".join(recipes), *[None] * 4, "not run", None, *theirs])
        others = [r if r in trained else published.STAND_INS.get(r, r) for r in recipes]
        if trained.keys() >= set(others):
            ours = figures(averaged([trained[recipe] for recipe in others]).table)
            rows.append([f"{' + '.join(others)} (stand-in)", *ours, *[None] * 5])
    return ResultTable(
        "EL-BERT's Table 2, dev columns: ours, then the paper's",
        ["Recipes", *FIGURES, *(f"Paper {name}" for name in [*MS, "mean"])],
        rows,
        notes + _stand_in_notes(systems),
    )


def best_ensembles_table(ranked: Sequence[System], systems: Sequence[System]) -> ResultTable:
    most = max((len(system.recipes) for system in ranked), default=len(systems))
    notes = [f"Only the {most} best models are combined."] if most < len(systems) else []
    return ResultTable(
        f"Our best ensembles, out of {len(ranked):,}",
        ["Ensemble", *FIGURES],
        [[_label(system), *figures(system.table)] for system in ranked[:5]],
        [
            "These are picked on dev, so their figures are optimistic.",
            *notes,
            *_stand_in_notes(ranked[:5]),
        ],
    )


def every_ensemble_table(ranked: Sequence[System]) -> ResultTable:
    rows: list[list[Cell]] = [[_label(s), *match_means(s.table), s.mean] for s in ranked]
    return ResultTable("Every ensemble", ["Ensemble", *MS, "Mean"], rows, _stand_in_notes(ranked))


def differences_table(
    systems: Sequence[System], whole: System, rival: System | None
) -> ResultTable:
    rows: list[list[Cell]] = []
    for first, second in _pairs(systems, whole, rival):
        change = first.table - second.table
        low, high = bootstrap_interval(change)
        rows.append(
            [_label(first), _label(second), mean_match(change), f"{low:+.3f} to {high:+.3f}"]
        )
    return ResultTable(
        "Paired differences in the mean on dev",
        ["System", "Minus", "Difference", "95% interval"],
        rows,
        ["An interval that includes 0 shows no clear difference."],
    )


def _pairs(
    systems: Sequence[System], whole: System, rival: System | None
) -> Iterator[tuple[System, System]]:
    if rival is not None:
        yield from ((system, rival) for system in dict.fromkeys([*systems, whole]))
    if len(systems) > 1:
        yield whole, max(systems, key=lambda system: system.mean)
    trained = {system.recipes[0]: system for system in reversed(systems)}
    for joined, alone in published.JOINED_AND_ALONE:
        if joined in trained and alone in trained:
            yield trained[joined], trained[alone]


def _stands_in(system: System) -> bool:
    return not set(system.recipes).isdisjoint(published.STAND_INS.values())


def _label(system: System) -> str:
    return f"{system.name} (stand-in)" if _stands_in(system) else system.name


def _stand_in_notes(systems: Sequence[System]) -> list[str]:
    return [_STAND_IN_NOTE] if any(map(_stands_in, systems)) else []
