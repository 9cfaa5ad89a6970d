"""Feeding a transformer texts of one length at a time, so that no work goes on padding."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from phraselight.phrases.encoders.encoder import Vectors
from phraselight.runtime.batching import of_one_length

MOST_PIECES = 128
"""Text past this many pieces is not read. A long product title has about 40."""

_BATCH_PIECES = 1536


def split(tokenizer: Any, texts: Sequence[str]) -> list[list[int]]:
    """Pieces without start and end marks. A user's "[MASK]" or "</s>" is text like any other."""
    distinct = list(dict.fromkeys(texts))
    backend = tokenizer.backend_tokenizer
    backend.no_padding()
    backend.no_truncation()
    backend.encode_special_tokens = True
    encoded = backend.encode_batch_fast(distinct, add_special_tokens=False)
    ids = {text: encoding.ids for text, encoding in zip(distinct, encoded, strict=True)}
    return [ids[text] for text in texts]


def marks(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The pieces that the model expects before a text and after it."""
    ids: list[int] = tokenizer("")["input_ids"]
    return ids[: len(ids) // 2], ids[len(ids) // 2 :]


def in_batches(
    pieces: Sequence[Sequence[int]],
    device: torch.device,
    run: Callable[[list[int], torch.Tensor], Vectors],
) -> Vectors:
    """Call `run` with the rows and ids of each batch, and put its results back in order."""
    order, results = [], []
    for batch in of_one_length(range(len(pieces)), lambda row: len(pieces[row]), _BATCH_PIECES):
        order += batch
        results.append(run(batch, torch.tensor([pieces[row] for row in batch], device=device)))
    return np.concatenate(results)[np.argsort(order)]


def as_array(states: torch.Tensor) -> Vectors:
    return states.float().cpu().contiguous().numpy()
