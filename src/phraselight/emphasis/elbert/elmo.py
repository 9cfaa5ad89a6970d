"""ELMo (Peters et al. 2018), read from the published options.json and HDF5 weights."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from phraselight.emphasis.tokens import plain
from phraselight.errors import ModelError
from phraselight.runtime.cache import Array

_SENTENCE_START, _SENTENCE_END, _WORD_START, _WORD_END, _PADDING = range(256, 261)


@dataclass(frozen=True)
class _Cell:
    """One LSTM layer in one direction, with a projected output."""

    from_input: Tensor
    from_state: Tensor
    bias: Tensor
    projection: Tensor


class Elmo:
    """Each sentence starts from a zero state, so no sentence changes another's vectors."""

    def __init__(self, folder: str | Path) -> None:
        options, weights = _read(Path(folder))
        try:
            characters, lstm = options["char_cnn"], options["lstm"]
            self.width: int = 2 * lstm["projection_dim"]
            self.layers: int = 1 + lstm["n_layers"]
            self._slots: int = characters["max_characters_per_token"]
            self._activation = {"relu": torch.relu, "tanh": torch.tanh}[characters["activation"]]
            self._clips = lstm["cell_clip"], lstm["proj_clip"]
            self._skip: bool = lstm["use_skip_connections"]
            self._bytes = weights["char_embed"]
            self._filters = [
                (weights[f"CNN/W_cnn_{i}"][0].permute(2, 1, 0), weights[f"CNN/b_cnn_{i}"])
                for i in range(len(characters["filters"]))
            ]
            parts = ("W_transform", "b_transform", "W_carry", "b_carry")
            self._highways = [
                [weights[f"CNN_high_{k}/{part}"] for part in parts]
                for k in range(characters["n_highway"])
            ]
            self._projection = weights["CNN_proj/W_proj"], weights["CNN_proj/b_proj"]
            self._cells = [
                [_cell(weights, way, layer) for layer in range(lstm["n_layers"])] for way in (0, 1)
            ]
        except (KeyError, TypeError) as error:
            raise ModelError(f"{folder} is not an ELMo model: it lacks {error}.") from error

    @torch.no_grad()
    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Array]:
        """For each sentence, an array of tokens by layers by width."""
        wrapped = [
            [(_SENTENCE_START,), *(tuple(plain(t).encode()) for t in s), (_SENTENCE_END,)]
            for s in sentences
        ]
        distinct = list(dict.fromkeys(word for words in wrapped for word in words))
        # The convolutions take 200 KB a word at the published size.
        parts = [self._words(distinct[i : i + 512]) for i in range(0, len(distinct), 512)]
        vectors = dict(zip(distinct, torch.cat(parts), strict=True))
        words = [torch.stack([vectors[word] for word in sentence]) for sentence in wrapped]
        forward = self._direction(words, self._cells[0])
        backward = self._direction([sentence.flip(0) for sentence in words], self._cells[1])
        return [
            torch.cat([ahead, behind.flip(0)], dim=-1)[1:-1].numpy()
            for ahead, behind in zip(forward, backward, strict=True)
        ]

    def _words(self, words: Sequence[tuple[int, ...]]) -> Tensor:
        ids = torch.full((len(words), self._slots), _PADDING)
        for row, word in enumerate(words):
            spelt = [_WORD_START, *word[: self._slots - 2], _WORD_END]
            ids[row, : len(spelt)] = torch.tensor(spelt)
        letters = self._bytes[ids].transpose(1, 2)
        found = [functional.conv1d(letters, *kernel).amax(-1) for kernel in self._filters]
        state = self._activation(torch.cat(found, dim=-1))
        for transform, transform_bias, carry, carry_bias in self._highways:
            gate = torch.sigmoid(state @ carry + carry_bias)
            state = gate * torch.relu(state @ transform + transform_bias) + (1 - gate) * state
        return state @ self._projection[0] + self._projection[1]

    def _direction(self, sentences: list[Tensor], cells: list[_Cell]) -> list[Tensor]:
        layers = [torch.nn.utils.rnn.pad_sequence(sentences)]
        for depth, cell in enumerate(cells):
            states = self._run(cell, layers[-1])
            layers.append(states + layers[-1] if depth and self._skip else states)
        stacked = torch.stack(layers, dim=2)
        return [stacked[: len(sentence), row] for row, sentence in enumerate(sentences)]

    def _run(self, cell: _Cell, inputs: Tensor) -> Tensor:
        # Memory and output are clipped at each step, which torch's own LSTM cannot do.
        memory_clip, state_clip = self._clips
        memory = inputs.new_zeros(inputs.shape[1], cell.projection.shape[0])
        state = inputs.new_zeros(inputs.shape[1], cell.projection.shape[1])
        states = []
        for step in inputs @ cell.from_input + cell.bias:
            enter, new, forget, leave = (step + state @ cell.from_state).chunk(4, dim=-1)
            memory = torch.sigmoid(forget + 1) * memory + torch.sigmoid(enter) * torch.tanh(new)
            memory = memory.clamp(-memory_clip, memory_clip)
            state = (torch.sigmoid(leave) * torch.tanh(memory)) @ cell.projection
            state = state.clamp(-state_clip, state_clip)
            states.append(state)
        return torch.stack(states)


def _cell(weights: dict[str, Tensor], direction: int, layer: int) -> _Cell:
    prefix = f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell"
    joined, projection = weights[f"{prefix}/W_0"], weights[f"{prefix}/W_P_0"]
    state = projection.shape[1]
    return _Cell(joined[:-state], joined[-state:], weights[f"{prefix}/B"], projection)


def _read(folder: Path) -> tuple[dict[str, Any], dict[str, Tensor]]:
    # The published files have long names, such as elmo_2x4096_512_2048cnn_2xhighway_options.json.
    options = sorted(folder.glob("*options.json"))
    stores = sorted(folder.glob("*weights.hdf5")) or sorted(folder.glob("*.hdf5"))
    if len(options) != 1 or len(stores) != 1:
        raise ModelError(f"{folder} must be a folder with one options.json and one weights.hdf5.")
    weights: dict[str, Tensor] = {}

    def collect(name: str, entry: Any) -> None:
        if isinstance(entry, h5py.Dataset):
            weights[name] = torch.from_numpy(np.asarray(entry, np.float32))

    try:
        with h5py.File(stores[0], "r") as file:
            file.visititems(collect)
        return json.loads(options[0].read_bytes()), weights
    except (OSError, ValueError) as error:
        raise ModelError(f"the ELMo model in {folder} is damaged or cut short: {error}") from error
