"""Sorting phrases into categories that the user names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from phraselight.errors import UsageError
from phraselight.phrases.clustering import Labels
from phraselight.phrases.describing import Describer, Description
from phraselight.phrases.encoders.encoder import Vectors
from phraselight.phrases.items import collect, normalise
from phraselight.phrases.views import VIEWS
from phraselight.runtime.workers import Workers

_SHARPNESS = 10.0


@dataclass(frozen=True)
class Categories:
    """A phrase goes to the name that it, and the words for its blank, are nearest to in topic."""

    names: tuple[str, ...]

    @property
    def count(self) -> int:
        return len(self.names)

    @classmethod
    def of(cls, into: str | Iterable[str], describer: Describer) -> "Categories":
        given = into.split(",") if isinstance(into, str) else into
        names = tuple(filter(None, map(normalise, given)))
        if len({name.casefold() for name in names}) < max(2, len(names)):
            raise UsageError('into needs two or more different names, as in "people,places".')
        if not {view.name for view in describer.views} <= {"kind", "topic"}:
            raise UsageError("into works with the kind and topic views. Leave the others out.")
        return cls(names)

    def place(
        self, description: Description, describer: Describer, workers: Workers
    ) -> tuple[Labels, Vectors]:
        """Each item's category, and by how much that leads the next. Items do not interact."""
        views = {view.name: index for index, view in enumerate(describer.views)}
        topic = describer.views[views["topic"]] if "topic" in views else VIEWS["topic"]

        def vectors(words: Sequence[str]) -> Vectors:
            items = collect(words)
            found = Describer((topic,)).describe(items, workers).vectors[0]
            return np.vstack([found, np.zeros_like(found[:1])])[items.rows]

        targets = vectors(self.names).T
        scores = np.zeros((len(description.vectors[0]), len(self.names)), np.float32)
        if "topic" in views:
            scores += description.vectors[views["topic"]] @ targets
        if description.fills is not None:
            words, places = np.unique(description.fills.words, return_inverse=True)
            nearness = vectors([*words, *self.names]) @ targets
            chances = description.fills.probabilities
            for rank, column in enumerate(places.reshape(chances.shape).T):
                scores += (chances[:, rank] / chances.sum(1))[:, None] * nearness[column]
        second, best = np.sort(scores, axis=1)[:, -2:].T
        return scores.argmax(1), np.tanh(_SHARPNESS * (best - second) / 2)
