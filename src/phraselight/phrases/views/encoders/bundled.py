"""The encoders that come with the package, run by ONNX Runtime on every core."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from phraselight.errors import ModelError
from phraselight.files.manifest import read_manifest
from phraselight.phrases.views.encoders.encoder import WORD, Encoded, Fills, Text, Vectors
from phraselight.runtime.batching import of_one_length
from phraselight.runtime.threads import in_threads

FOLDER = Path(__file__).parents[2] / "bundled"
ENGLISH, MULTILINGUAL = "bundled-english", "bundled-multilingual"
MANIFEST, GRAPH, VOCABULARY = "encoder.json", "model.onnx", "vocabulary"
FORMAT = 1

MOST_PIECES = 128
_MOST_CHARACTERS = 2000
_BATCH_PIECES = 512


def is_bundled(model: str) -> bool:
    return model in (ENGLISH, MULTILINGUAL)


def folder_of(model: str) -> Path:
    return FOLDER / model.removeprefix("bundled-")


def bundled_digest(model: str) -> str:
    """It changes whenever the vectors do."""
    return str(read_manifest(folder_of(model) / MANIFEST, FORMAT, "phrase encoder")["digest"])


@cache
def load_bundled(model: str) -> "BundledEncoder":
    return BundledEncoder(folder_of(model))


class BundledEncoder:
    """Gives the topic, and if it has a head also the kind and its words, from one pass."""

    def __init__(self, folder: Path) -> None:
        from phraselight.runtime.sessions import open_session
        from phraselight.runtime.vocabulary import load_vocabulary

        manifest = read_manifest(folder / MANIFEST, FORMAT, "phrase encoder")
        self._vocabulary = load_vocabulary(folder / VOCABULARY)
        self._words = np.array(manifest["words"], WORD)
        try:
            self._session = open_session(folder / GRAPH)
        except Exception as error:  # The runtime's errors share no other base.
            raise ModelError(
                f"{folder / GRAPH} is damaged or cut short. Install Phraselight again."
            ) from error

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        """The ids that the model reads, with the start and end marks."""
        cut = [text[:_MOST_CHARACTERS] for text in texts]
        # The multilingual model would read a text in capitals letter by letter.
        folded = [text.replace("İ", "i").lower() if text.isupper() else text for text in cut]
        split = (found.ids for found in self._vocabulary.tokenizer.encode_batch_fast(folded))
        return [ids[:-1][: MOST_PIECES - 1] + ids[-1:] for ids in split]

    def encode(self, texts: list[Text]) -> Encoded:
        pieces = self.pieces([text.phrase for text in texts])
        batches = list(of_one_length(range(len(pieces)), lambda n: len(pieces[n]), _BATCH_PIECES))
        results = in_threads(self._run, ([pieces[row] for row in rows] for rows in batches))
        order = np.argsort(np.concatenate(batches))
        topics, *head = (np.concatenate(parts)[order] for parts in zip(*results, strict=True))
        if not head:
            return Encoded(topics)
        kinds, probabilities, best = head
        return Encoded(topics, Fills(self._words[best], probabilities), kinds)

    def topics(self, phrases: Sequence[str]) -> Vectors:
        """The topic vector of each phrase, with length 1."""
        vectors = self.encode([Text("", phrase, "") for phrase in phrases]).vectors
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def _run(self, ids: list[list[int]]) -> Any:
        # The runtime adds up a batch of one in another order, which would change its last bits.
        embeddings = self._vocabulary.embed(ids * 2 if len(ids) == 1 else ids)
        return [rows[: len(ids)] for rows in self._session.run(None, {"embeddings": embeddings})]
