"""What every encoder takes and gives, whichever library runs it."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Input = TypeVar("Input")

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


class Encoder(Protocol[Input]):
    """A loaded model. It is made from a model's name and a device, and reads texts or paths."""

    def encode(self, inputs: list[Input]) -> Encoded: ...
