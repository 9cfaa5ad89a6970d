"""What a grouping remembers, so that it can place more phrases later."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from phraselight.errors import ModelError, PhraselightWarning
from phraselight.phrases.categories import Categories
from phraselight.phrases.clustering import Centres, Labels
from phraselight.phrases.describing import Describer
from phraselight.phrases.encoders.encoder import Vectors
from phraselight.phrases.items import Item, Items
from phraselight.runtime.workers import Workers


@dataclass(frozen=True)
class Sorter:
    describer: Describer
    revisions: Mapping[str, str]
    rule: Centres | Categories
    known: Mapping[Item, tuple[int, float]]
    """The group and fit of each item that was grouped. No rounding can then move one."""
    stand_ins: Mapping[str, Vectors]

    def place(self, items: Items, workers: Workers) -> tuple[Labels, Vectors]:
        """A group and a fit for each distinct item. Known items need no model."""
        found = [self.known.get(item, (-1, 0.0)) for item in items.distinct]
        labels = np.array([label for label, _ in found], np.intp)
        fits = np.array([fit for _, fit in found], np.float32)
        if (new := np.flatnonzero(labels < 0)).size:
            labels[new], fits[new] = self._place_new(items.only(new.tolist()), workers)
        return labels, fits

    def _place_new(self, items: Items, workers: Workers) -> tuple[Labels, Vectors]:
        for model, revision in self.describer.revisions().items():
            if revision != self.revisions.get(model):
                warnings.warn(
                    f"{model} has changed since these groups were made, so new phrases may be "
                    "misplaced. Restore that version, or group the list again.",
                    PhraselightWarning,
                    stacklevel=4,
                )
        description = self.describer.describe(items, workers, self.stand_ins)
        if isinstance(self.rule, Categories):
            return self.rule.place(description, self.describer, workers)
        if [v.shape[1] for v in description.vectors] != [len(m) for m in self.rule.space.means]:
            raise ModelError("these groups were made with other models. Group the list again.")
        return self.rule.place(*self.rule.space.project(description.vectors))
