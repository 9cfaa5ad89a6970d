"""What every encoder takes and gives, whichever library runs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
BLANK_MARK = "___"
FILLS = 10
WORD = np.dtypes.StringDType()


class Text(NamedTuple):
    """What a text encoder reads. The phrase stays apart, so that it is never taken for a prompt."""

    before: str
    phrase: str
    after: str


@dataclass(frozen=True)
class Fills:
    """The likeliest words for a blank: a row of FILLS for each phrase, best first."""

    words: np.ndarray[Any, np.dtypes.StringDType]
    probabilities: Vectors

    def __getitem__(self, rows: slice | NDArray[np.intp]) -> "Fills":
        return Fills(self.words[rows], self.probabilities[rows])


@dataclass(frozen=True)
class Encoded:
    vectors: Vectors
    fills: Fills | None = None
    kinds: Vectors | None = None
    """From an encoder that predicts the kind view along with its own vector."""

    @classmethod
    def stacked(cls, parts: Sequence["Encoded"]) -> "Encoded":
        vectors = np.concatenate([part.vectors for part in parts])
        if not (fills := [part.fills for part in parts if part.fills]):
            return cls(vectors)
        words: Any = np.concatenate([each.words for each in fills])
        probabilities = np.concatenate([each.probabilities for each in fills])
        kinds = np.concatenate([part.kinds for part in parts if part.kinds is not None])
        return cls(vectors, Fills(words, probabilities), kinds)
