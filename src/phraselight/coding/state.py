"""All that a coding holds. The user's codes are kept apart from the model's suggestions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from phraselight.coding.codebook import Labels
from phraselight.coding.features import FeatureCache, Mask
from phraselight.coding.lesson import Example, Lesson, Suggestions, suggest
from phraselight.coding.shares import Floats
from phraselight.errors import InputError
from phraselight.phrases.clustering.codebook import Code
from phraselight.phrases.groups.inputs import row_weights
from phraselight.phrases.items import BLANK, Items, collect, normalise
from phraselight.phrases.segments import Segments

MOST_ROWS = 200_000


@dataclass(frozen=True)
class Rows:
    items: Items
    weights: Floats | None = None
    segments: Segments | None = None

    @classmethod
    def of(
        cls, texts: Iterable[str], weights: Iterable[float] | None, segment: Iterable[object] | None
    ) -> "Rows":
        items = collect(texts, caseless=True)
        items.check_any()
        if (count := len(items.rows)) > MOST_ROWS:
            raise InputError(
                f"there are {count:,} rows, and the most is {MOST_ROWS:,}. "
                "Code one part, save it, and assign the others."
            )
        return cls(
            items,
            row_weights(weights, items),
            None if segment is None else Segments.of(segment, count),
        )

    def __len__(self) -> int:
        return len(self.items.rows)


@dataclass(frozen=True, eq=False)
class State:
    rows: Rows
    codebook: tuple[Code, ...]
    cache: FeatureCache
    lesson: Lesson
    """What the model was last taught. Later edits wait for `learnt`."""
    suggestions: Suggestions
    coded: Mapping[int, Labels] = field(default_factory=dict)
    """The user's codes, by row."""
    sample: frozenset[int] = frozenset()
    """The coded rows that were drawn at random."""
    earlier: tuple[Example, ...] = ()
    """What the user coded in the files that this coding was assigned from."""
    bias: tuple[float, ...] = ()
    """The model's mean error for each code on the last of those files that had a sample."""
    is_edited: bool = False
    """Whether it holds work that its input does not."""
    loaded: tuple[bytes, ...] = ()
    """The digests of the files that it was opened from, which it may replace."""

    @cached_property
    def counted(self) -> Mask:
        """The rows that shares are of: all but the blank ones."""
        counted: Mask = self.rows.items.rows != BLANK
        counted[list(self.coded)] = True
        return counted

    @cached_property
    def doubts(self) -> Floats:
        probabilities, chosen, _ = self.suggestions
        hits = probabilities.sum(1, np.float64, where=chosen)
        sizes = probabilities.sum(1, np.float64) + chosen.sum(1)
        # A row with no code is wrong if any code applies.
        doubts = np.where(chosen.any(1), 1 - 2 * hits / sizes.clip(1), probabilities.max(1))
        doubts[list(self.coded)] = 0
        return np.asarray(doubts.round(3))

    def labels_of(self, row: int) -> Labels:
        if row in self.coded:
            return self.coded[row]
        return tuple(self.suggestions.chosen[row].nonzero()[0].tolist())

    @property
    def examples(self) -> tuple[Example, ...]:
        items = self.rows.items
        own = (
            Example(items.distinct[items.rows[row]].phrase, labels)
            for row, labels in sorted(self.coded.items())
            if items.rows[row] != BLANK
        )
        return (*self.earlier, *own)

    @property
    def can_learn(self) -> bool:
        """Whether the user has coded anything since the model last learnt."""
        return self.examples != self.lesson.examples

    def learnt(self) -> "State":
        hints = tuple(
            Example(normalise(text), (label,))
            for label, code in enumerate(self.codebook)
            for text in code.texts
        )
        return replace(self, lesson=Lesson(hints, self.examples, self.lesson.reference)).suggested()

    def suggested(self) -> "State":
        count, items = len(self.codebook), self.rows.items
        found = suggest(self.lesson, count, items, self.cache, known=self.examples, own=self.coded)
        return replace(self, suggestions=found)

    def recoded(self, codebook: Sequence[Code], moves: Sequence[int | None]) -> "State":
        """With another codebook. `moves` has each old code's new label, or None if it is gone."""

        def relabelled(labels: Labels) -> Labels:
            return tuple(dict.fromkeys(new for old in labels if (new := moves[old]) is not None))

        def retaught(examples: Sequence[Example]) -> tuple[Example, ...]:
            return tuple(Example(text, relabelled(labels)) for text, labels in examples)

        old = self.suggestions
        probabilities = np.zeros((len(self.rows), len(codebook)), np.float16)
        chosen, bias = np.zeros(probabilities.shape, bool), [0.0] * len(codebook)
        for label, new in enumerate(moves):
            if new is not None:
                probabilities[:, new] = np.maximum(
                    probabilities[:, new], old.probabilities[:, label]
                )
                chosen[:, new] |= old.chosen[:, label]
                bias[new] += self.bias[label] if self.bias else 0
        hints, examples, reference = self.lesson
        return replace(
            self,
            codebook=tuple(codebook),
            lesson=Lesson(retaught(hints), retaught(examples), reference),
            suggestions=Suggestions(probabilities, chosen, old.answered),
            coded={row: relabelled(labels) for row, labels in self.coded.items()},
            earlier=retaught(self.earlier),
            bias=tuple(bias) if self.bias else (),
            is_edited=True,
        )
