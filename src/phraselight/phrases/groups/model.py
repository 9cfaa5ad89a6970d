"""What was fitted: how a phrase becomes a vector, and a vector a group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from phraselight.errors import ModelError, warn
from phraselight.phrases.clustering.categories import Categories
from phraselight.phrases.clustering.centres import NO_GROUP, Centres
from phraselight.phrases.groups.members import Members, Role
from phraselight.phrases.items import Items
from phraselight.phrases.views.embedding import Embedder, Embeddings
from phraselight.phrases.views.encoders.bundled import is_bundled
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.phrases.views.preprocessing import Preprocessor
from phraselight.runtime.workers import Workers


@dataclass(frozen=True)
class Model:
    embedder: Embedder
    """It has no views if the user gives the vectors."""
    preprocessor: Preprocessor = field(default_factory=Preprocessor)
    threshold: float | None = None
    revisions: Mapping[str, str] = field(default_factory=dict)
    stand_ins: Mapping[str, Vectors] = field(default_factory=dict)
    rule: Centres | Categories | None = None
    """None after an edit. Centres are then taken from the members."""

    @property
    def takes_vectors(self) -> bool:
        return not self.embedder.views

    @property
    def language(self) -> str:
        return self.embedder.language or "en"

    @property
    def is_preset(self) -> bool:
        return bool(self.embedder.preset)

    @property
    def weights(self) -> Sequence[float]:
        return (1.0,) if self.takes_vectors else self.embedder.weights

    def describe(self, items: Items, workers: Workers) -> Embeddings:
        return self.embedder.embed(self.preprocessor.preprocess(items), workers, self.stand_ins)

    def described(self, members: Members, workers: Workers) -> Embeddings:
        """The members' vectors. Saved groups hold only the phrases, which are then read again."""
        if not members.described:
            members.described.append(self.describe(members.items, workers))
        return members.described[0]

    def topic(self, description: Embeddings) -> Vectors:
        """The one view in which to measure how alike two phrases are."""
        names = [view.name for view in self.embedder.views]
        if "topic" in names or len(description.vectors) == 1:
            return description.vectors[names.index("topic") if "topic" in names else 0]
        return np.hstack(description.vectors) / np.float32(len(names) ** 0.5)

    def centres(self, members: Members, other: int | None, workers: Workers) -> Centres:
        """Centres for the groups as they now stand. What the user moved draws its like."""
        moved = members.roles == Role.MOVED
        silent = (members.roles == Role.ASSIGNED) | (members.labels == other)
        labels = np.where(silent & ~moved, NO_GROUP, members.labels)
        views = self.described(members, workers).vectors
        return Centres.of(views, self.weights, labels, members.cells, np.flatnonzero(moved))

    def up_to_date(self) -> "Model":
        """Without its rule if a bundled encoder has changed, and with a warning if another has."""
        revisions = self.embedder.revisions()
        changed = [name for name, found in revisions.items() if found != self.revisions.get(name)]
        if self.rule is None or any(map(is_bundled, changed)):
            return replace(self, revisions=revisions, rule=None)
        for name in changed:
            warn(
                f"{name} has changed since these groups were made, so new phrases may be "
                "misplaced. Restore that version, or group the list again."
            )
        return self


def check_widths(description: Embeddings, centres: Centres) -> None:
    if [v.shape[1] for v in description.vectors] != [len(mean) for mean in centres.space.means]:
        raise ModelError("these groups were made with other models. Group the list again.")
