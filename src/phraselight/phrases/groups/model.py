"""What was fitted: how a phrase becomes a vector, and a vector a group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import regex

from phraselight.errors import ModelError, warn
from phraselight.phrases.clustering.categories import Categories
from phraselight.phrases.clustering.centres import NO_GROUP, Centres
from phraselight.phrases.groups.members import Members, Role
from phraselight.phrases.items import Items
from phraselight.phrases.views.embedding import Describer, Description
from phraselight.phrases.views.encoders.bundled import is_bundled
from phraselight.phrases.views.encoders.encoder import Vectors
from phraselight.phrases.views.typos import Speller
from phraselight.runtime.workers import Workers
from phraselight.text.scripts import UNSPACED

_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]"
_ANY_LETTER = regex.compile(r"[\p{L}\p{N}]")


@dataclass(frozen=True)
class Model:
    describer: Describer
    """It has no views if the user gives the vectors."""
    ignore: tuple[str, ...] = ()
    threshold: float | None = None
    speller: Speller = field(default_factory=Speller)
    revisions: Mapping[str, str] = field(default_factory=dict)
    stand_ins: Mapping[str, Vectors] = field(default_factory=dict)
    rule: Centres | Categories | None = None
    """None after an edit. Centres are then taken from the members."""

    @property
    def takes_vectors(self) -> bool:
        return not self.describer.views

    @property
    def language(self) -> str:
        return self.describer.language or "en"

    @property
    def is_preset(self) -> bool:
        return bool(self.describer.preset)

    @property
    def weights(self) -> Sequence[float]:
        return (1.0,) if self.takes_vectors else self.describer.weights

    @cached_property
    def _ignored(self) -> regex.Pattern[str]:
        words = "|".join(map(regex.escape, sorted(self.ignore, key=len, reverse=True)))
        edge = rf"(?!(?<={_LETTER}){_LETTER})"
        return regex.compile(rf"{edge}(?:{words})(?:['’]s)?{edge}", regex.I | regex.V1)

    def without_ignored(self, phrases: Sequence[str]) -> Sequence[str]:
        """A phrase that has nothing else keeps its words."""
        if not self.ignore:
            return phrases
        rests = (" ".join(self._ignored.sub(" ", text).split()).strip(" -–|:,") for text in phrases)
        pairs = zip(rests, phrases, strict=True)
        return [rest if _ANY_LETTER.search(rest) else phrase for rest, phrase in pairs]

    def as_read(self, items: Items) -> Items:
        """The items as the views read them."""
        if not (self.ignore or self.speller.words):
            return items
        texts = self.speller.mended(self.without_ignored(items.phrases))
        pairs = zip(items.distinct, texts, strict=True)
        read = [item if text == item.phrase else item._replace(phrase=text) for item, text in pairs]
        return replace(items, distinct=read)

    def describe(self, items: Items, workers: Workers) -> Description:
        return self.describer.describe(self.as_read(items), workers, self.stand_ins)

    def described(self, members: Members, workers: Workers) -> Description:
        """The members' vectors. Saved groups hold only the phrases, which are then read again."""
        if not members.described:
            members.described.append(self.describe(members.items, workers))
        return members.described[0]

    def topic(self, description: Description) -> Vectors:
        """The one view in which to measure how alike two phrases are."""
        names = [view.name for view in self.describer.views]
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
        revisions = self.describer.revisions()
        changed = [name for name, found in revisions.items() if found != self.revisions.get(name)]
        if self.rule is None or any(map(is_bundled, changed)):
            return replace(self, revisions=revisions, rule=None)
        for name in changed:
            warn(
                f"{name} has changed since these groups were made, so new phrases may be "
                "misplaced. Restore that version, or group the list again."
            )
        return self


def check_widths(description: Description, centres: Centres) -> None:
    if [v.shape[1] for v in description.vectors] != [len(mean) for mean in centres.space.means]:
        raise ModelError("these groups were made with other models. Group the list again.")
