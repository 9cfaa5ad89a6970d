"""A fine-tuned transformer, run by ONNX Runtime. This is what the bundled models are."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from phraselight.emphasis.manifest import MANIFEST, damaged, gives_links
from phraselight.emphasis.pieces import INPUTS, PieceEncoder, Window
from phraselight.emphasis.tokens import Prediction, Scores, Texts
from phraselight.errors import ModelError, spell
from phraselight.runtime.batching import of_one_length

if TYPE_CHECKING:
    from phraselight.runtime.vocabulary import Vocabulary

GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"

_BATCH_PIECES = 128


def shared_vocabulary(folder: Path, manifest: dict[str, Any]) -> "Vocabulary | None":
    """The package's vocabulary, if the model was saved without one of its own."""
    if "vocabulary" not in manifest:
        return None
    from phraselight.runtime.vocabulary import load_vocabulary

    if (vocabulary := load_vocabulary()).digest != manifest["vocabulary"]:
        raise ModelError(
            f"{folder} shares the vocabulary of another release of Phraselight. Install that "
            f"release, or train the model again without {spell('shared_vocabulary')}."
        )
    return vocabulary


def load_pieces(folder: Path, manifest: dict[str, Any]) -> PieceEncoder:
    window = manifest["window"]
    if not isinstance(window, int) or window < 3:
        raise damaged(folder / MANIFEST)
    shared = shared_vocabulary(folder, manifest)
    try:
        tokenizer = shared.tokenizer if shared else Tokenizer.from_file(str(folder / TOKENIZER))
    except Exception as error:  # The library raises nothing more exact.
        raise damaged(folder / TOKENIZER) from error
    return PieceEncoder(tokenizer, window, multilingual=manifest.get("multilingual", False))


class TransformerScorer:
    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        from phraselight.runtime.sessions import open_session

        self._graph = folder / GRAPH
        self._vocabulary = shared_vocabulary(folder, manifest)
        self._pieces = load_pieces(folder, manifest)
        try:
            self._session = open_session(folder / GRAPH)
        except Exception as error:  # The runtime's errors share no other base.
            raise damaged(folder / GRAPH) from error
        inputs = self._session.get_inputs()
        # Format 1 has no input for words' lengths.
        self._inputs = [entry.name for entry in inputs if entry.name in INPUTS]
        self._outputs = 1 + gives_links(manifest)
        # A graph that takes one text at a time says so in the shape of its input.
        self._batch = 0 if inputs[0].shape[0] == 1 else _BATCH_PIECES

    def score(self, texts: Texts) -> list[Scores]:
        return [prediction.scores for prediction in self.predict(texts)]

    def predict(self, texts: Texts) -> list[Prediction]:
        edges = [0, *accumulate(map(len, texts))]
        logits = np.empty((edges[-1], self._outputs), np.float32)
        windows = (
            (logits[start:], window)
            for start, tokens in zip(edges, texts, strict=False)
            for window in self._pieces.windows(tokens)
        )
        for batch in of_one_length(windows, lambda pair: len(pair[1].ids), self._batch):
            self._fill(batch)
        chances = 0.5 + 0.5 * np.tanh(logits.T / 2)
        return [Prediction(*chances[:, start:stop]) for start, stop in pairwise(edges)]

    def _fill(self, batch: Sequence[tuple[NDArray[np.float32], Window]]) -> None:
        inputs: dict[str, NDArray[Any]] = {
            name: np.array([getattr(window, name) for _, window in batch], np.int64)
            for name in self._inputs
        }
        if self._vocabulary:
            inputs["ids"] = self._vocabulary.embed(inputs["ids"])
        try:
            (rows,) = self._session.run(None, inputs)
        except Exception as error:  # As when the tokenizer is another model's.
            raise damaged(self._graph) from error
        for (values, window), pieces in zip(batch, np.atleast_3d(rows), strict=True):
            values[window.first :][window.kept] = window.token_means(pieces)[window.kept]
