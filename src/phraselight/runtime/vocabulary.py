"""The multilingual models' tokenizer and word embeddings, which are bundled once for both.

The embeddings are four fifths of such a model, so each of their numbers is stored in four bits.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from phraselight.errors import ModelError
from phraselight.files.manifest import read_manifest

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BUNDLED = Path(__file__).parent / "bundled"
MANIFEST = "vocabulary.json"
TOKENIZER = "tokenizer.json"
TABLE = "table.safetensors"
FORMAT = 1


@dataclass(frozen=True, eq=False)
class Vocabulary:
    tokenizer: Tokenizer
    digest: str
    codes: NDArray[np.uint8]
    """A row for each piece. A byte stands for several numbers."""
    pairs: NDArray[np.float32]
    """The numbers that each byte stands for."""
    row_scales: NDArray[np.float32]
    column_scales: NDArray[np.float32]
    mean: NDArray[np.float32]
    rows: NDArray[np.int32] | None = None
    """If it extends the shared vocabulary: each piece's row there, or `~row` of its own."""

    @property
    def size(self) -> int:
        return len(self.codes if self.rows is None else self.rows)

    def embed(self, ids: ArrayLike) -> NDArray[np.float32]:
        """The word embedding of each piece, along a new last axis."""
        if self.rows is None:
            return self._widened(np.asarray(ids))
        rows = self.rows[np.asarray(ids)]
        embeddings = load_vocabulary().embed(rows.clip(0))
        embeddings[rows < 0] = self._widened(~rows[rows < 0])
        return embeddings

    def _widened(self, pieces: NDArray[np.integer]) -> NDArray[np.float32]:
        values = self.pairs.take(self.codes[pieces], axis=0).reshape(*pieces.shape, len(self.mean))
        values *= self.row_scales[pieces][..., None]
        return np.asarray(values * self.column_scales + self.mean)


@cache
def load_vocabulary(folder: Path = BUNDLED) -> Vocabulary:
    manifest = read_manifest(folder / MANIFEST, FORMAT, "vocabulary")
    try:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.encode_special_tokens = True
        return Vocabulary(tokenizer, manifest["digest"], **load_file(folder / TABLE))
    except Exception as error:  # Neither library raises anything more exact.
        raise ModelError(
            f"the vocabulary in {folder} is damaged or cut short. Install Phraselight again."
        ) from error
