"""Training the head to give the teacher's vector and words, from the frozen encoder's states."""

import logging
from collections import Counter

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from phraselight.phrases.views.encoders.encoder import Encoded, Fills
from phraselight.research.encoder.network import KIND_WIDTH, Head, PhraseNetwork, embedded
from phraselight.runtime.devices import mixed_precision
from phraselight.runtime.vocabulary import Vocabulary

log = logging.getLogger(__name__)

WORDS = 1500
EPOCHS = 16
_BATCH = 512
_RATE = 3e-3
_WORD_LOSS = 0.1
_CPU = torch.device("cpu")


def add_head(
    network: PhraseNetwork, vocabulary: Vocabulary, phrases: list[str], taught: Encoded
) -> list[str]:
    """Give `network` a trained head. Returns the words that it chooses among."""
    assert taught.fills is not None
    torch.manual_seed(0)
    features = _features(network, vocabulary, phrases)
    kinds = _main_axes(torch.from_numpy(taught.vectors))
    mean, spread = kinds.mean(0), kinds.var(0).sum().sqrt()
    targets = (kinds - mean) / spread
    words, classes, shares = _word_targets(taught.fills)
    head = Head(features.shape[1], len(words))
    optimiser = torch.optim.AdamW(head.parameters(), _RATE, weight_decay=0.1, fused=True)
    steps = EPOCHS * -(-len(phrases) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        errors = []
        for rows in torch.split(torch.randperm(len(phrases)), _BATCH):
            with mixed_precision(_CPU):
                kind, logits = head(features[rows])
            error = (kind.float() - targets[rows]).square().sum(1).mean()
            surprise = -(logits.float().log_softmax(1).gather(1, classes[rows]) * shares[rows])
            (error + _WORD_LOSS * surprise.sum(1).mean()).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            errors.append(error.item())
        log.info("Epoch %d: %.3f of the variance is unexplained.", epoch + 1, np.mean(errors))
    with torch.no_grad():
        head.kind.weight *= spread
        head.kind.bias.mul_(spread).add_(mean)
    network.head = head.eval()
    return words


def _features(network: PhraseNetwork, vocabulary: Vocabulary, phrases: list[str]) -> Tensor:
    order, parts = [], []
    with mixed_precision(_CPU):
        for rows, embeddings in embedded(vocabulary, phrases):
            order += rows
            parts.append(network.read(embeddings)[1].float())
    return torch.cat(parts)[torch.tensor(order).argsort()]


def _main_axes(vectors: Tensor) -> Tensor:
    """Not centred, so that the predicted vectors lie to one another as the teacher's do."""
    units = functional.normalize(vectors)
    axes: Tensor = torch.linalg.eigh(units.T @ units).eigenvectors
    return units @ axes[:, -KIND_WIDTH:]


def _word_targets(fills: Fills) -> tuple[list[str], Tensor, Tensor]:
    """The most used words, and for each phrase its classes and their shares."""
    rows = fills.words.tolist()
    uses = Counter[str]()
    for row, probabilities in zip(rows, fills.probabilities.tolist(), strict=True):
        uses.update({word: p for word, p in zip(row, probabilities, strict=True) if word.isalpha()})
    words = sorted(word for word, _ in uses.most_common(WORDS))
    index = {word: number for number, word in enumerate(words)}
    classes = [[index.get(word, len(words)) for word in [*row, ""]] for row in rows]
    shares = torch.from_numpy(fills.probabilities)
    rest = (1 - shares.sum(1, keepdim=True)).clamp(0)
    return words, torch.tensor(classes), torch.cat([shares, rest], dim=1)
