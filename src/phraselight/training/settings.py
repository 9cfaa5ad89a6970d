"""What a training run is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from phraselight.errors import UsageError, spell, whole_number
from phraselight.options import Option

if TYPE_CHECKING:
    from phraselight.training.labelled import LabelledText

_LEAST = {
    "seed": 0,
    "epochs": 1,
    "layers": 1,
    "variants": 0,
    "unlabelled_limit": 1,
    "layer_size": 2,
}
_MOST_PRUNED = 0.95


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `phraselight train`. None leaves the choice to the recipe."""

    seed: Annotated[int, Option("The random seed.")] = 0
    device: Annotated[str | None, Option("cpu, cuda or mps; by default the best.")] = None
    language: Annotated[
        str | None, Option("The texts' language, such as de. By default it is detected.")
    ] = None
    epochs: Annotated[int | None, Option("Passes over the data.")] = None
    learning_rate: Annotated[float | None, Option("The peak rate.")] = None
    base: Annotated[str | None, Option("The pretrained encoder: a hub id or folder.")] = None
    start_from: Annotated[
        str | None, Option('Go on from a trained model: a folder, "bundled" or "multilingual".')
    ] = None
    float32: Annotated[bool, Option("Save full weights, not int8.")] = False
    prune: Annotated[
        float | None, Option("Remove this share of the feed-forward neurons, for speed.")
    ] = None
    layers: Annotated[int | None, Option("Keep only the lowest so many layers, for speed.")] = None
    shared_vocabulary: Annotated[
        bool, Option("Use the package's multilingual vocabulary, unsaved.")
    ] = False
    teacher: Annotated[
        Sequence[str], Option("distil: a fine-tuned model to learn from.", repeats=True)
    ] = ()
    variants: Annotated[int | None, Option("distil: how many variants of each text.")] = None
    unlabelled: Annotated[
        Sequence[Path],
        Option("distil: more texts: a file, or fortunes or WordNet.", repeats=True, kind=Path),
    ] = ()
    unlabelled_limit: Annotated[
        int | None, Option("distil: the most texts to take from each source.")
    ] = None
    exclude: Annotated[
        Sequence[Path],
        Option("distil: texts to keep out of the extra ones.", repeats=True, kind=Path),
    ] = ()
    elmo: Annotated[Path | None, Option("A folder with ELMo's options.json and weights.")] = None
    glove: Annotated[Path | None, Option("GloVe vectors in their text format.")] = None
    layer_size: Annotated[int | None, Option("The BiLSTM's size; by default the paper's.")] = None

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            if (value := getattr(self, name)) is not None:
                whole_number(name, value, least=least)
        if not 0 <= (self.prune or 0) <= _MOST_PRUNED:
            raise UsageError(f"{spell('prune')} must be from 0 to {_MOST_PRUNED}.", option="prune")
        if self.learning_rate is not None and not self.learning_rate > 0:
            raise UsageError(f"{spell('learning_rate')} must be over 0.", option="learning_rate")


@dataclass(frozen=True)
class TrainingRun:
    """What a recipe's trainer is given."""

    recipe: str
    texts: "list[LabelledText]"
    held_out: "list[LabelledText]"
    settings: Settings
    output: Path
    checkpoint: Path
    """Named after the data and settings, so that only the same run resumes from it."""

    def notes(self, **more: object) -> dict[str, object]:
        """What made the model, for its manifest."""
        counts = {"trained_on": len(self.texts), "held_out": len(self.held_out)}
        genres = sorted({text.genre for text in self.texts})
        return {
            "recipe": self.recipe,
            "seed": self.settings.seed,
            "genres": genres,
            "languages": sorted({text.language for text in self.texts}),
            **counts,
            **more,
        }
