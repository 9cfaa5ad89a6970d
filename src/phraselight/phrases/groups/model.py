"""What was fitted to a list: how a phrase becomes a vector, and where the groups lie."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from phraselight.errors import warn
from phraselight.phrases.clustering.categories import code_centres, topics_of
from phraselight.phrases.clustering.centres import Centres
from phraselight.phrases.clustering.neighbours import Indices
from phraselight.phrases.clustering.space import Views
from phraselight.phrases.groups.members import Members, Role, some_of
from phraselight.phrases.items import Items
from phraselight.phrases.views.embedding import Embedder, Embeddings
from phraselight.phrases.views.encoders.bundled import is_bundled
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.phrases.views.preprocessing import Preprocessor
from phraselight.runtime.workers import Workers


@dataclass(frozen=True)
class GroupModel:
    embedder: Embedder
    """It has no views if the user gives the vectors."""
    preprocessor: Preprocessor = field(default_factory=Preprocessor)
    threshold: float | None = None
    has_codes: bool = False
    revisions: Mapping[str, str] = field(default_factory=dict)
    stand_ins: Mapping[str, Vectors] = field(default_factory=dict)
    centres: Centres | None = None
    """None for duplicates, and where they have to be found again from the members."""
    workers: Workers = field(default_factory=Workers)

    @property
    def takes_vectors(self) -> bool:
        return not self.embedder.views

    @property
    def compares_spelling(self) -> bool:
        """Whether duplicates are sought by their letters alone, which needs no vectors."""
        return self.threshold is not None and self._view_names == ["spelling"]

    @property
    def language(self) -> str:
        return self.embedder.language or "en"

    @property
    def caseless(self) -> bool:
        return bool(self.embedder.preset)

    @property
    def weights(self) -> Sequence[float]:
        """Of the vectors that `views` gives."""
        return (1.0,) if self.takes_vectors or self.has_codes else self.embedder.weights

    @property
    def _view_names(self) -> list[str]:
        return [view.name for view in self.embedder.views]

    def embed(self, items: Items) -> Embeddings:
        read = self.preprocessor.preprocess(items)
        return self.embedder.embed(read, self.workers, self.stand_ins)

    def embeddings(self, members: Members, rows: Indices | None = None) -> Embeddings:
        """The vectors of all members, or of some. After loading they are made again."""
        if rows is not None and not members.cache:
            return self.embed(members.items.only(rows.tolist()))
        if not members.cache:
            members.cache.append(self.embed(members.items))
        return members.cache[0] if rows is None else some_of(members.cache[0], rows)

    def topic(self, embeddings: Embeddings) -> Vectors:
        """The one view in which to measure how alike two phrases are."""
        names = self._view_names
        if "topic" in names or len(embeddings.vectors) == 1:
            return embeddings.vectors[names.index("topic") if "topic" in names else 0]
        return np.hstack(embeddings.vectors) / np.float32(len(names) ** 0.5)

    def views(self, embeddings: Embeddings, roles: np.ndarray | None = None) -> Views:
        """The vectors in which the centres lie."""
        if not self.has_codes:
            return embeddings.vectors
        topics = topics_of(embeddings, self.embedder, self.workers)
        # A code's name is no example of its kind, so the words for its blank would mislead.
        if roles is not None and "topic" in self._view_names:
            topics[roles == Role.CODE] = self.topic(embeddings)[roles == Role.CODE]
        return [topics]

    def find_centres(self, views: Views, labels: Indices, roles: np.ndarray) -> Centres:
        if self.has_codes:
            return code_centres(views[0], labels, roles == Role.CODE)
        return Centres.of(views, self.weights, labels)

    def up_to_date(self) -> "GroupModel":
        """Without its centres if a bundled encoder has changed, and with a warning for another."""
        revisions = self.embedder.revisions()
        changed = [name for name, found in revisions.items() if found != self.revisions.get(name)]
        if self.centres is None or any(map(is_bundled, changed)):
            return replace(self, revisions=revisions, centres=None)
        for name in changed:
            warn(
                f"{name} has changed since these groups were made, so new phrases may be "
                "misplaced. Restore that version, or group the list again."
            )
        return self
