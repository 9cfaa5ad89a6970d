"""What the torch text encoders share: a model, its tokenizer, and batches with no padding."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from phraselight.errors import ModelError
from phraselight.phrases.views.encoders.encoder import Encoded, Text
from phraselight.runtime import devices, pretrained
from phraselight.runtime.batching import of_one_length

MOST_PIECES = 128
"""Text past this many pieces is not read. A long product title has about 40."""

_BATCH_PIECES = 1536


class TextEncoder:
    """A subclass loads the model, and says in `pool` which of its states is the vector."""

    def __init__(self, model: Any, name: str, device: str | None, tokenizer: Any = None) -> None:
        if model.main_input_name != "input_ids" or hasattr(model.config, "vision_config"):
            raise ModelError(f"{name} is not a text encoder. Name a model such as BERT or MiniLM.")
        self.name, self.device = name, devices.choose_device(device)
        self.longest = min(MOST_PIECES, pretrained.longest_input(model.config))
        half = model.get_encoder() if model.config.is_encoder_decoder else model
        self.model = devices.for_inference(half, self.device)
        self.tokenizer = pretrained.load_tokenizer(name, tokenizer)
        special: list[int] = self.tokenizer("")["input_ids"]
        self.start, self.end = special[: len(special) // 2], special[len(special) // 2 :]

    def pool(self, output: Any) -> Any:
        return output.last_hidden_state.mean(1)

    def encode(self, texts: list[Text]) -> Encoded:
        pieces = [self.with_marks(ids) for ids in self.tokenize(["".join(text) for text in texts])]
        return Encoded(*self.run(pieces, lambda _, ids: [self.pool(self.model(input_ids=ids))]))

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """Without start and end marks. A user's "[MASK]" or "</s>" is text like any other."""
        backend = self.tokenizer.backend_tokenizer
        backend.no_padding()
        backend.no_truncation()
        backend.encode_special_tokens = True
        return [found.ids for found in backend.encode_batch_fast(texts, add_special_tokens=False)]

    def with_marks(self, ids: list[int]) -> list[int]:
        """`ids` between the start and end marks, cut to the longest input."""
        return self.start + ids[: self.longest - len(self.start + self.end)] + self.end

    def run(
        self, pieces: list[list[int]], step: Callable[[list[int], torch.Tensor], Sequence[Any]]
    ) -> list[Any]:
        """Call `step` with the rows and ids of each batch. An array for each of its tensors."""
        order, results = [], []
        for rows in of_one_length(range(len(pieces)), lambda row: len(pieces[row]), _BATCH_PIECES):
            order += rows
            ids = torch.tensor([pieces[row] for row in rows], device=self.device)
            results.append([tensor.cpu().contiguous().numpy() for tensor in step(rows, ids)])
        return [np.concatenate(parts)[np.argsort(order)] for parts in zip(*results, strict=True)]
