"""The recipes by name. Importing this loads no model library."""

from dataclasses import dataclass

from phraselight.errors import UsageError
from phraselight.training.bilstm_recipes import BILSTMS

_NEURAL_OPTIONS = frozenset({"seed", "device", "epochs", "learning_rate"})
_TRANSFORMER_OPTIONS = _NEURAL_OPTIONS | {"base", "start_from", "float32", "prune"}
_TRANSFORMER_OPTIONS |= {"layers", "shared_vocabulary"}


@dataclass(frozen=True)
class Recipe:
    trainer: str
    """The dotted name of a function that takes a `TrainingRun`, and writes the model."""
    options: frozenset[str]
    """The fields of `Settings` that it reads."""


RECIPES = {
    "finetune": Recipe("phraselight.training.transformer:train_finetune", _TRANSFORMER_OPTIONS),
    "distil": Recipe(
        "phraselight.training.transformer:train_distil",
        _TRANSFORMER_OPTIONS | {"teacher", "variants", "unlabelled", "unlabelled_limit", "exclude"},
    ),
    **{
        name: Recipe("phraselight.training.elbert:train_bilstm", _NEURAL_OPTIONS | recipe.options)
        for name, recipe in BILSTMS.items()
    },
    "crf": Recipe("phraselight.training.elbert:train_crf", frozenset({"seed", "epochs"})),
}


def find_recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise UsageError(f'unknown recipe "{name}". Choose one of: {", ".join(RECIPES)}.')
    return RECIPES[name]
