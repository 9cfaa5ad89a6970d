"""A masked language model's state at a blank, and the words that it would put there."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers

from phraselight.errors import ModelError
from phraselight.phrases.views.encoders.encoder import BLANK_MARK, FILLS, WORD, Encoded, Fills, Text
from phraselight.phrases.views.encoders.transformer import TextEncoder
from phraselight.runtime import pretrained

# After this module of the last layer, positions no longer mix: only the blank need go on.
_LAST_MIXING = {
    "bert": "attention.output.LayerNorm",
    "distilbert": "sa_layer_norm",
    "roberta": "attention.output.LayerNorm",
}


class BlankEncoder(TextEncoder):
    def __init__(self, name: str, device: str | None) -> None:
        model = pretrained.load_model(transformers.AutoModelForMaskedLM, name)
        super().__init__(model, name, device)
        if self.tokenizer.mask_token_id is None:
            raise ModelError(f"{name} cannot fill a blank. Name a model such as BERT.")
        self._blanks = self._states = torch.empty(0)
        if ending := _LAST_MIXING.get(model.config.model_type):
            modules = [part for key, part in model.named_modules() if key.endswith(ending)]
            modules[-1].register_forward_hook(lambda _, __, states: self._at_blank(states))
        model.base_model.register_forward_hook(self._keep_states)

    def encode(self, texts: list[Text]) -> Encoded:
        vectors, probabilities, best = self.run(self._pieces(texts), self._step)
        pieces, places = np.unique(best, return_inverse=True)
        words = self.tokenizer.batch_decode(pieces[:, None].tolist(), skip_special_tokens=True)
        spelt = np.array([word.strip() for word in words], WORD)
        return Encoded(vectors, Fills(spelt[places.reshape(best.shape)], probabilities))

    def _pieces(self, texts: Sequence[Text]) -> list[list[int]]:
        # A sentence of the user's comes before the prompt, so the last mark is the prompt's own.
        ahead = [BLANK_MARK not in text.after for text in texts]
        befores = self._masked([text.before.rstrip() for text in texts], ahead)
        afters = self._masked([text.after for text in texts], [not here for here in ahead])
        # Byte-level tokenizers keep a space with the word after it.
        phrases = self.tokenize([" " * bool(text.before) + text.phrase for text in texts])
        rows = []
        for before, phrase, after in zip(befores, phrases, afters, strict=True):
            room = self.longest - len(self.start + after + self.end)
            kept = phrase[: room - min(len(before), room // 2)]
            rows.append(self.with_marks(before[max(0, len(before + kept) - room) :] + kept + after))
        return rows

    def _masked(self, texts: Sequence[str], blanks: Sequence[bool]) -> list[list[int]]:
        """Each text's pieces, with the model's mask for its last mark if it has the blank."""
        parts = [
            text.rpartition(BLANK_MARK) if blank else ("", "", text)
            for text, blank in zip(texts, blanks, strict=True)
        ]
        lefts = self.tokenize([left.rstrip() for left, _, _ in parts])
        rights = self.tokenize([right for _, _, right in parts])
        mask = [self.tokenizer.mask_token_id]
        return [
            left + mask * blank + right
            for left, blank, right in zip(lefts, blanks, rights, strict=True)
        ]

    def _step(self, _: list[int], ids: torch.Tensor) -> list[torch.Tensor]:
        self._blanks = (ids == self.tokenizer.mask_token_id).int().argmax(1)
        best = self.model(input_ids=ids).logits[:, 0].softmax(-1).topk(FILLS)
        return [self._states[:, 0], best.values, best.indices]

    def _at_blank(self, states: torch.Tensor) -> torch.Tensor:
        if states.shape[1] == 1:
            return states
        return states[torch.arange(len(states), device=states.device), self._blanks][:, None]

    def _keep_states(self, _: Any, __: Any, output: Any) -> None:
        self._states = output["last_hidden_state"] = self._at_blank(output.last_hidden_state)
