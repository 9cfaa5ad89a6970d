"""The recipes by name. Importing this loads no model library, and nothing of `papers`."""

from dataclasses import dataclass
from pkgutil import resolve_name

from phraselight.errors import UsageError

NEURAL_OPTIONS = frozenset({"seed", "device", "epochs", "learning_rate"})
_TRANSFORMER_OPTIONS = NEURAL_OPTIONS | {"base", "start_from", "float32", "prune"}
_TRANSFORMER_OPTIONS |= {"layers", "shared_vocabulary"}


@dataclass(frozen=True)
class Recipe:
    trainer: str
    """The dotted name of a function that takes a `TrainingRun`, and writes the model."""
    options: frozenset[str]
    """The fields of `Settings` that it reads."""


_OWN = {
    "finetune": Recipe("phraselight.training.transformer:train_finetune", _TRANSFORMER_OPTIONS),
    "distil": Recipe(
        "phraselight.training.transformer:train_distil",
        _TRANSFORMER_OPTIONS | {"teacher", "variants", "unlabelled", "unlabelled_limit", "exclude"},
    ),
}
PAPER_RECIPES = (
    *(f"model-{number}" for number in range(1, 7)),
    *("dl-elmo-attention", "dl-glove", "dl-glove-attention", "sl-glove", "sl-glove-attention"),
    *("sl-elmo", "sl-elmo-attention", "crf", "stand-in-4", "stand-in-6"),
)
RECIPES = (*_OWN, *PAPER_RECIPES)


def find_recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise UsageError(f'unknown recipe "{name}". Choose one of: {", ".join(RECIPES)}.')
    recipes = _OWN if name in _OWN else resolve_name("phraselight.research.elbert.recipes:RECIPES")
    return recipes[name]
