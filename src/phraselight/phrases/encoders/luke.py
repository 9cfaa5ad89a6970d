"""LUKE's state for a phrase marked as an entity, and UCTopic, which puts a head on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers

from phraselight.phrases.encoders.batches import MOST_PIECES, as_array, in_batches, marks, split
from phraselight.phrases.encoders.encoder import Encode, Encoder, Text, Vectors
from phraselight.runtime import pretrained

_LONGEST_MENTION = 30
"""The most pieces of a phrase that LUKE was trained to pool."""


class UcTopic(transformers.LukePreTrainedModel):  # type: ignore[misc]
    """Laid out as the published checkpoint is. A plain LukeModel would load it without its head."""

    def __init__(self, config: Any) -> None:
        super().__init__(config)
        self.luke = transformers.LukeModel(config, add_pooling_layer=False)
        dense = torch.nn.Linear(config.hidden_size, config.hidden_size)
        self.mlp = torch.nn.ModuleDict({"dense": dense})
        self.post_init()


def load(encoder: Encoder, device: torch.device) -> Encode:
    name, headed = encoder.model, encoder.pooling == "entity-head"
    config = pretrained.load(transformers.LukeConfig.from_pretrained, name)
    kind = UcTopic if headed else transformers.LukeModel
    model = pretrained.load_model(kind, name, optional=("pooler",), config=config)
    model = pretrained.for_inference(model, device)
    tokenizer = pretrained.load_tokenizer(name, transformers.LukeTokenizer)
    first, last = marks(tokenizer)
    room = min(MOST_PIECES, pretrained.longest_input(config)) - len(first + last)

    def encode(lines: Sequence[str]) -> Vectors:
        texts = [Text.unpacked(line) for line in lines]
        # UCTopic was trained with a space before each text, and LUKE without.
        lead = " " * headed
        befores = split(tokenizer, [(lead + text.before).rstrip() for text in texts])
        phrases = split(tokenizer, [(" " if text.before else lead) + text.phrase for text in texts])
        afters = split(tokenizer, [text.after for text in texts])
        pieces = []
        positions = np.full((len(texts), 1, _LONGEST_MENTION), -1)
        for row, (before, phrase, after) in enumerate(zip(befores, phrases, afters, strict=True)):
            pieces.append(first + (before + phrase + after)[:room] + last)
            span = np.arange(len(before), min(room, len(before + phrase)))[:_LONGEST_MENTION]
            positions[row, 0, : len(span)] = span + len(first)

        def run(rows: list[int], ids: torch.Tensor) -> Vectors:
            entities = torch.full((len(rows), 1), tokenizer.entity_mask_token_id, device=device)
            states = model.base_model(
                input_ids=ids,
                entity_ids=entities,
                entity_position_ids=torch.from_numpy(positions[rows]).to(device),
            ).entity_last_hidden_state[:, 0]
            return as_array(model.mlp["dense"](states.contiguous()).tanh() if headed else states)

        return in_batches(pieces, device, run)

    return encode
