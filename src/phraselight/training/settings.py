"""What a training run is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from phraselight.training.labelled import LabelledText


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `phraselight train`. None leaves the choice to the recipe."""

    seed: int = 0
    device: str | None = None
    language: str | None = None
    epochs: int | None = None
    learning_rate: float | None = None
    base: str | None = None
    start_from: str | None = None
    float32: bool = False
    prune: float | None = None
    layers: int | None = None
    shared_vocabulary: bool = False
    teacher: Sequence[str] = ()
    variants: int | None = None
    unlabelled: Sequence[Path] = ()
    unlabelled_limit: int | None = None
    exclude: Sequence[Path] = ()
    elmo: Path | None = None
    glove: Path | None = None
    layer_size: int | None = None


@dataclass(frozen=True)
class TrainingRun:
    """What a recipe's trainer is given."""

    recipe: str
    texts: list[LabelledText]
    held_out: list[LabelledText]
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
