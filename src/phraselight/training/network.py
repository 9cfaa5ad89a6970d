"""A transformer that gives each token a score and a link, and the batches that it reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from phraselight.emphasis.pieces import CASES, INPUTS, PieceEncoder, Window, window_batches
from phraselight.runtime.devices import mixed_precision
from phraselight.runtime.vocabulary import Vocabulary

_USUAL_LENGTH = 4
_NO_LINK = -3.0


class EmphasisNetwork(nn.Module):
    """An encoder that is also told each word's letter case and length, with linear heads."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        if getattr(encoder, "pooler", None) is not None:
            encoder.pooler = None
        self.encoder = encoder
        words = encoder.get_input_embeddings()
        # Most words never occur in so little data: moving the rest would leave those behind.
        words.requires_grad_(False)
        self.case = nn.Embedding(CASES, words.embedding_dim)
        nn.init.zeros_(self.case.weight)
        self.length = nn.Parameter(torch.zeros(words.embedding_dim))
        self.dropout = nn.Dropout(0.1)
        self.head = nn.Linear(encoder.config.hidden_size, 1)
        self.link = nn.Linear(encoder.config.hidden_size, 1)
        # Until it is taught otherwise, each word is a term by itself.
        nn.init.zeros_(self.link.weight)
        nn.init.constant_(self.link.bias, _NO_LINK)

    def forward(
        self, ids: Tensor, cases: Tensor, lengths: Tensor, mask: Tensor | None = None
    ) -> Tensor:
        """The logits of each piece's score and link. `ids` may be the pieces' vectors instead."""
        words = ids if ids.is_floating_point() else self.encoder.get_input_embeddings()(ids)
        embedded = words + self.case(cases)
        embedded = embedded + (lengths[..., None].float() - _USUAL_LENGTH) / 8 * self.length
        states = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        # bfloat16 logits would tie.
        with torch.autocast(ids.device.type, enabled=False):
            states = self.dropout(states.float())
            return torch.cat([self.head(states), self.link(states)], dim=-1)

    def use_vocabulary(self, vocabulary: Vocabulary) -> None:
        """Replace the word embeddings."""
        table = torch.from_numpy(vocabulary.embed(np.arange(vocabulary.size)))
        self.encoder.get_input_embeddings().weight = nn.Parameter(table, requires_grad=False)
        self.encoder.config.vocab_size = vocabulary.size

    def token_logits(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """The mean logits of each token's pieces, padded, and which entries are real tokens."""
        device = self.head.weight.device
        *inputs, pooling = (part.to(device) for part in pad(windows))
        with mixed_precision(device):
            logits = self(*inputs)
        return pooling @ logits, pooling.sum(-1) > 0


@torch.no_grad()
def predict(
    network: EmphasisNetwork, pieces: PieceEncoder, texts: Sequence[Sequence[str]]
) -> list[NDArray[np.float32]]:
    """A score per token of each text."""
    scores = [np.zeros(len(text), np.float32) for text in texts]
    for rows, windows in window_batches(pieces, texts, 2048):
        batch = network.token_logits(windows)[0][..., 0].sigmoid().cpu().numpy()
        for row, window, values in zip(rows, windows, batch, strict=True):
            scores[row][window.first :][window.kept] = values[window.kept]
    return scores


def predict_sample(
    network: EmphasisNetwork, pieces: PieceEncoder, texts: Sequence[Sequence[str]], tokens: int
) -> None:
    """Run about so many `tokens`, spread over `texts`, for whatever watches the network."""
    predict(network.eval(), pieces, texts[:: 1 + sum(map(len, texts)) // tokens])


def pad(windows: Sequence[Window]) -> list[Tensor]:
    """The `INPUTS`, the mask, and the weights that average each token's pieces."""
    shape = (len(windows), max(len(window.ids) for window in windows))
    *inputs, mask = np.zeros((len(INPUTS) + 1, *shape), np.int64)
    pooling = np.zeros((shape[0], max(len(w.sizes) for w in windows), shape[1]), np.float32)
    for row, window in enumerate(windows):
        length = len(window.ids)
        for name, values in zip(INPUTS, inputs, strict=True):
            values[row, :length] = getattr(window, name)
        mask[row, :length] = 1
        owners = np.repeat(np.arange(len(window.sizes)), window.sizes)
        pooling[row, owners, np.arange(1, length - 1)] = 1 / np.asarray(window.sizes)[owners]
    return [torch.from_numpy(part) for part in (*inputs, mask, pooling)]
