"""The encoders that the paper compares with: BERT's pooler, LUKE, and UCTopic's head on LUKE."""

from typing import Any

import numpy as np
import torch
import transformers

from phraselight.errors import ModelError
from phraselight.phrases.views.encoders.encoder import Encoded, Text
from phraselight.phrases.views.encoders.transformer import TextEncoder
from phraselight.runtime import pretrained

_LONGEST_MENTION = 30
"""The most pieces of a phrase that LUKE was trained to pool."""


class PoolerEncoder(TextEncoder):
    def __init__(self, name: str, device: str | None) -> None:
        # RoBERTa ships no trained pooler: it gets one from a fixed seed.
        model = pretrained.load_model(transformers.AutoModel, name, optional=("pooler",))
        super().__init__(model, name, device)

    def pool(self, output: Any) -> Any:
        if getattr(output, "pooler_output", None) is None:
            raise ModelError(f"{self.name} has no pooler. Use it with the topic view instead.")
        return output.pooler_output


class UcTopic(transformers.LukePreTrainedModel):  # type: ignore[misc]
    """Laid out as the published checkpoint is. A plain LukeModel would load it without its head."""

    def __init__(self, config: Any) -> None:
        super().__init__(config)
        self.luke = transformers.LukeModel(config, add_pooling_layer=False)
        dense = torch.nn.Linear(config.hidden_size, config.hidden_size)
        self.mlp = torch.nn.ModuleDict({"dense": dense})
        self.post_init()


class LukeEncoder(TextEncoder):
    """The state of the phrase, marked as an entity."""

    kind: Any = transformers.LukeModel
    lead = ""

    def __init__(self, name: str, device: str | None) -> None:
        config = pretrained.load(transformers.LukeConfig.from_pretrained, name)
        model = pretrained.load_model(self.kind, name, optional=("pooler",), config=config)
        super().__init__(model, name, device, transformers.LukeTokenizer)

    def pool(self, output: Any) -> Any:
        return output.entity_last_hidden_state[:, 0]

    def encode(self, texts: list[Text]) -> Encoded:
        befores = self.tokenize([(self.lead + text.before).rstrip() for text in texts])
        phrases = self.tokenize([(" " if t.before else self.lead) + t.phrase for t in texts])
        afters = self.tokenize([text.after for text in texts])
        pieces = []
        positions = np.full((len(texts), 1, _LONGEST_MENTION), -1)
        for row, (before, phrase, after) in enumerate(zip(befores, phrases, afters, strict=True)):
            pieces.append(self.with_marks(before + phrase + after))
            places = np.arange(len(self.start), len(pieces[row]) - len(self.end))
            span = places[len(before) : len(before + phrase)][:_LONGEST_MENTION]
            positions[row, 0, : len(span)] = span

        def step(rows: list[int], ids: torch.Tensor) -> list[torch.Tensor]:
            output = self.model.base_model(
                input_ids=ids,
                entity_ids=torch.full_like(ids[:, :1], self.tokenizer.entity_mask_token_id),
                entity_position_ids=torch.from_numpy(positions[rows]).to(self.device),
            )
            return [self.pool(output)]

        return Encoded(*self.run(pieces, step))


class UcTopicEncoder(LukeEncoder):
    kind = UcTopic
    # UCTopic was trained with a space before each text, and LUKE without.
    lead = " "

    def pool(self, output: Any) -> Any:
        return self.model.mlp["dense"](super().pool(output).contiguous()).tanh()
