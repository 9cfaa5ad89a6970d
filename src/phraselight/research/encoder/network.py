"""A frozen sentence encoder, and the head that predicts a phrase's kind from its states."""

from collections.abc import Iterator, Sequence

import torch
import transformers
from torch import Tensor, nn

from phraselight.phrases.views.encoders.encoder import FILLS
from phraselight.runtime import pretrained
from phraselight.runtime.batching import of_one_length
from phraselight.runtime.vocabulary import Vocabulary

KIND_WIDTH = 128
_HIDDEN = 1024


class Head(nn.Module):
    def __init__(self, width: int, words: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, _HIDDEN),
            nn.GELU(),
            nn.Dropout(0.1),
            nn.Linear(_HIDDEN, _HIDDEN // 2),
            nn.GELU(),
        )
        self.kind = nn.Linear(_HIDDEN // 2, KIND_WIDTH)
        # The last class stands for every other word.
        self.words = nn.Linear(_HIDDEN // 2, words + 1)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        # Only with three axes is a linear layer traced as the product that int8 replaces.
        hidden = self.body(features[:, None])
        return self.kind(hidden)[:, 0], self.words(hidden)[:, 0]


class PhraseNetwork(nn.Module):
    """It reads word embeddings, so that their table stays out of the graph."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self.encoder = pretrained.load_model(
            transformers.AutoModel, base, add_pooling_layer=False, attn_implementation="eager"
        ).requires_grad_(False)
        self.head: Head | None = None

    def read(self, embeddings: Tensor) -> tuple[Tensor, Tensor]:
        """The topic, and what the head reads."""
        layers = self.encoder(inputs_embeds=embeddings, output_hidden_states=True).hidden_states
        topic = layers[-1].mean(1)
        # The last word often says what a name is, and lower layers keep more of its form.
        return topic, torch.cat([topic, layers[4].mean(1), layers[1].mean(1), layers[5][:, -2]], 1)

    def forward(self, embeddings: Tensor) -> tuple[Tensor, ...]:
        topic, features = self.read(embeddings)
        if self.head is None:
            return (topic,)
        kind, logits = self.head(features)
        return topic, kind, *logits.softmax(1)[:, :-1].topk(FILLS)


def embedded(vocabulary: Vocabulary, phrases: Sequence[str]) -> Iterator[tuple[list[int], Tensor]]:
    """Batches of rows, with their word embeddings."""
    pieces = [found.ids for found in vocabulary.tokenizer.encode_batch_fast(phrases)]
    for rows in of_one_length(range(len(pieces)), lambda row: len(pieces[row]), 2048):
        yield rows, torch.from_numpy(vocabulary.embed([pieces[row] for row in rows]))
