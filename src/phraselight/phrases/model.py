"""What was fitted: how a phrase becomes a vector, and a vector a group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from phraselight.errors import ModelError, warn
from phraselight.phrases.categories import Categories
from phraselight.phrases.clustering import Centres, Labels
from phraselight.phrases.describing import Describer, Description
from phraselight.phrases.encoders.encoder import Vectors
from phraselight.phrases.items import Item, Items
from phraselight.runtime.workers import Workers


@dataclass(frozen=True)
class Members:
    """A row for each distinct item. One that is here keeps its group: no rounding can move it."""

    items: Sequence[Item]
    labels: Labels
    fits: Sequence[float]
    points: Vectors | None = None
    """Where each lies in the space. Saved groups leave these out."""
    pictures: Sequence[Path | None] | None = None


@dataclass(frozen=True)
class Model:
    describer: Describer
    revisions: Mapping[str, str]
    stand_ins: Mapping[str, Vectors]
    rule: Centres | Categories

    def describe(self, items: Items, workers: Workers) -> Description:
        """The vectors of more items, with a warning if they may not match the fitted ones."""
        for model, revision in self.describer.revisions().items():
            if revision != self.revisions.get(model):
                warn(
                    f"{model} has changed since these groups were made, so new phrases may be "
                    "misplaced. Restore that version, or group the list again."
                )
        return self.describer.describe(items, workers, self.stand_ins)

    def place(self, description: Description, workers: Workers) -> tuple[Labels, list[float]]:
        """A group and a fit for each item."""
        if isinstance(self.rule, Categories):
            labels, fits = self.rule.place(description, self.describer, workers)
        elif [v.shape[1] for v in description.vectors] == [len(m) for m in self.rule.space.means]:
            labels, fits = self.rule.place(*self.rule.space.project(description.vectors))
        else:
            raise ModelError("these groups were made with other models. Group the list again.")
        return labels, [round(fit, 3) for fit in fits.tolist()]
