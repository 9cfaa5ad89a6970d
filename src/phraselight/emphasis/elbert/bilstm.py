"""The DL-BiLSTM of Shirani et al. 2019, over joined features."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from phraselight.emphasis.elbert.features import Feature
from phraselight.emphasis.manifest import damaged
from phraselight.emphasis.pieces import by_length
from phraselight.emphasis.tokens import Scores, Texts
from phraselight.runtime.cache import Array

WEIGHTS = "weights.safetensors"
Described = Sequence[Array]
"""One text: an array for each of its features."""

_DROPOUT = 0.5
_MIXES = 2


class _Mixes(nn.Module):
    """Learned mixes of a feature's layers, side by side. This is how ELMo's 1024 become 2048."""

    def __init__(self, layers: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(_MIXES, layers))
        self.scales = nn.Parameter(torch.ones(_MIXES, 1))

    def forward(self, states: Tensor) -> Tensor:
        return ((self.scales * self.weights.softmax(-1)) @ states).flatten(-2)


class BiLstm(nn.Module):
    def __init__(self, shapes: Sequence[Sequence[int]], size: int | None, attention: bool) -> None:
        """`shapes` gives each feature's layers and width. `size` is both directions together."""
        super().__init__()
        self.inputs = nn.ModuleList(_Mixes(n) if n > 1 else nn.Flatten(-2) for n, _ in shapes)
        width = sum(width * (_MIXES if layers > 1 else 1) for layers, width in shapes)
        half = (size or width) // 2
        self.size = 2 * half
        self.layers = nn.ModuleList(
            nn.ModuleList(nn.LSTM(inputs, half, batch_first=True) for _ in range(2))
            for inputs in (width, self.size)
        )
        self.dropout = nn.Dropout(_DROPOUT)
        self.attention = (
            nn.Sequential(nn.Linear(self.size, half), nn.Tanh(), nn.Linear(half, 1, bias=False))
            if attention
            else None
        )
        self.head = nn.Sequential(nn.Linear(self.size, 12), nn.LayerNorm(12), nn.Linear(12, 2))

    def forward(self, texts: Sequence[Described]) -> tuple[Tensor, Tensor]:
        """Log probabilities of O and I for each token, padded, and which tokens are real."""
        device = next(self.head.parameters()).device
        columns = [
            pad_sequence([torch.tensor(array) for array in arrays], batch_first=True).to(device)
            for arrays in zip(*texts, strict=True)
        ]
        states = torch.cat([mix(c) for mix, c in zip(self.inputs, columns, strict=True)], dim=-1)
        lengths = torch.tensor([len(text[0]) for text in texts], device=device)[:, None]
        places = torch.arange(states.shape[1], device=device)
        real = places < lengths
        # Reversing each text within its own length keeps padding out of the backward pass,
        # as packing would, and leaves the LSTM its fast kernel.
        rows = torch.arange(len(texts), device=device)[:, None]
        mirror = rows, torch.where(real, lengths - 1 - places, places)
        for ahead, behind in self.layers:  # type: ignore[misc]
            both = [ahead(states)[0], behind(states[mirror])[0][mirror]]  # type: ignore[has-type]
            states = self.dropout(torch.cat(both, dim=-1))
        with torch.autocast(device.type, enabled=False):
            states = states.float()
            if self.attention is not None:
                energies = self.attention(states).masked_fill(~real[..., None], -torch.inf)
                states = states * energies.softmax(1)
            return self.head(states).log_softmax(-1), real

    @torch.no_grad()
    def predict(self, texts: Sequence[Described]) -> list[Scores]:
        scores: dict[int, Scores] = {}
        for batch in by_length([len(text[0]) for text in texts], 1024):
            logs, _ = self([texts[index] for index in batch])
            for index, values in zip(batch, logs[..., 1].exp().cpu().numpy(), strict=True):
                scores[index] = values[: len(texts[index][0])]
        return [scores[index] for index in range(len(texts))]


def describe_texts(features: Sequence[Feature], texts: Texts, *, keep: bool) -> list[Described]:
    return list(zip(*(feature.encode(texts, keep=keep) for feature in features), strict=True))


def feature_shapes(features: Sequence[Feature]) -> list[tuple[int, int]]:
    return [(feature.source.layers, feature.source.width) for feature in features]


class BiLstmScorer:
    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self._features = [Feature(**fields) for fields in manifest["features"]]
        shapes = feature_shapes(self._features)
        self._network = BiLstm(shapes, manifest["layer_size"], manifest["attention"]).eval()
        try:
            self._network.load_state_dict(load_file(folder / WEIGHTS))
        except (OSError, SafetensorError, RuntimeError) as error:
            raise damaged(folder / WEIGHTS) from error

    def score(self, texts: Texts) -> list[Scores]:
        # One by one, as a float32 product rounds differently with the size of its batch.
        alone = (describe_texts(self._features, [tokens], keep=False) for tokens in texts)
        return [self._network.predict(described)[0] for described in alone]

    def score_corpus(self, texts: Texts) -> list[Scores]:
        return self._network.predict(describe_texts(self._features, texts, keep=True))
