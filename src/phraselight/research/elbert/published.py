"""Table 2 of the EL-BERT paper (Kanani, Saha and Bhattacharyya, SemEval-2020), by our recipes."""

from collections.abc import Sequence

DEV: dict[tuple[str, ...], tuple[float, ...]] = {
    ("model-1",): (0.561, 0.725, 0.782, 0.830),
    ("model-2",): (0.579, 0.713, 0.764, 0.825),
    ("model-3",): (0.579, 0.701, 0.777, 0.816),
    ("model-4",): (0.556, 0.715, 0.792, 0.822),
    ("model-5",): (0.588, 0.746, 0.786, 0.827),
    ("model-6",): (0.552, 0.725, 0.792, 0.833),
    ("model-1", "model-6"): (0.597, 0.746, 0.803, 0.848),
    ("model-1", "model-4", "model-5"): (0.592, 0.749, 0.798, 0.844),
    ("model-1", "model-4", "model-6"): (0.579, 0.725, 0.808, 0.845),
    ("model-1", "model-2", "model-4", "model-6"): (0.615, 0.730, 0.789, 0.848),
    ("model-1", "model-2", "model-4", "model-5", "model-6"): (0.593, 0.730, 0.796, 0.851),
}
"""Match_1 to Match_4 on the dev set, for each model and each of the five ensembles."""

BASELINES = (
    "dl-elmo-attention",
    "dl-glove",
    "dl-glove-attention",
    "sl-glove",
    "sl-glove-attention",
    "sl-elmo",
    "sl-elmo-attention",
    "crf",
)
"""The paper scores these on the test set alone, whose labels are not public."""

STAND_INS = {"model-4": "stand-in-4", "model-6": "stand-in-6"}

JOINED_AND_ALONE = (("model-3", "model-1"), ("model-6", "model-4"), ("stand-in-6", "stand-in-4"))
"""Recipes that differ by the tags and BERT's sentence vector, which the paper says help ELMo."""


def mean(values: Sequence[float]) -> float:
    """To the paper's three decimals, with a half rounded up, in its favour."""
    thousandths = sum(round(1000 * value) for value in values)
    return int(thousandths / len(values) + 0.5) / 1000
