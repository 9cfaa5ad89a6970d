"""A masked language model's state at a blank, and the words that it would put there."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
import transformers

from phraselight.errors import ModelError
from phraselight.phrases.encoders import fills
from phraselight.phrases.encoders.batches import MOST_PIECES, as_array, in_batches, marks, split
from phraselight.phrases.encoders.encoder import Encode, Encoder, Text, Vectors
from phraselight.runtime import pretrained

# After this module of the last layer, positions no longer mix: only the blank need go on.
_LAST_MIXING = {
    "bert": "attention.output.LayerNorm",
    "distilbert": "sa_layer_norm",
    "roberta": "attention.output.LayerNorm",
}


def load(encoder: Encoder, device: torch.device) -> Encode:
    return _BlankReader(encoder.model, device).encode


class _BlankReader:
    def __init__(self, name: str, device: torch.device) -> None:
        model = pretrained.load_model(transformers.AutoModelForMaskedLM, name)
        self._model = pretrained.for_inference(model, device)
        self._device = device
        self._tokenizer = pretrained.load_tokenizer(name)
        if self._tokenizer.mask_token_id is None:
            raise ModelError(f"{name} cannot fill a blank. Name a model such as BERT.")
        self._room = min(MOST_PIECES, pretrained.longest_input(model.config))
        self._word = cache(self._spell)
        self._blanks = self._states = torch.empty(0)
        if ending := _LAST_MIXING.get(model.config.model_type):
            modules = [part for key, part in model.named_modules() if key.endswith(ending)]
            modules[-1].register_forward_hook(lambda _, __, states: self._at_blank(states))
        model.base_model.register_forward_hook(self._keep_states)

    def encode(self, lines: Sequence[str]) -> Vectors:
        pieces = self._pieces([Text.unpacked(line) for line in lines])
        return in_batches(pieces, self._device, self._run)

    def _pieces(self, texts: Sequence[Text]) -> list[list[int]]:
        first, last = marks(self._tokenizer)
        # A sentence of the user's comes before the prompt, so the last mark is the prompt's own.
        ahead = [fills.BLANK_MARK not in text.after for text in texts]
        befores = self._blanked([text.before.rstrip() for text in texts], ahead)
        afters = self._blanked([text.after for text in texts], [not here for here in ahead])
        # Byte-level tokenizers keep a space with the word after it.
        phrases = split(self._tokenizer, [" " * bool(text.before) + text.phrase for text in texts])
        rows = []
        for before, phrase, after in zip(befores, phrases, afters, strict=True):
            room = self._room - len(first + after + last)
            kept = phrase[: room - min(len(before), room // 2)]
            rows.append(first + before[max(0, len(before + kept) - room) :] + kept + after + last)
        return rows

    def _blanked(self, texts: Sequence[str], blanks: Sequence[bool]) -> list[list[int]]:
        """Each text's pieces, with the model's mask for its last mark if it has the blank."""
        parts = [
            text.rpartition(fills.BLANK_MARK) if blank else ("", "", text)
            for text, blank in zip(texts, blanks, strict=True)
        ]
        lefts = split(self._tokenizer, [left.rstrip() for left, _, _ in parts])
        rights = split(self._tokenizer, [right for _, _, right in parts])
        mask = [self._tokenizer.mask_token_id]
        return [
            left + mask * blank + right
            for left, blank, right in zip(lefts, blanks, rights, strict=True)
        ]

    def _run(self, _: list[int], ids: torch.Tensor) -> Vectors:
        self._blanks = (ids == self._tokenizer.mask_token_id).int().argmax(1)
        best = self._model(input_ids=ids).logits[:, 0].softmax(-1).topk(fills.FILLS)
        words = [[self._word(piece) for piece in row] for row in best.indices.tolist()]
        return fills.pack(as_array(self._states[:, 0]), words, as_array(best.values))

    def _at_blank(self, states: torch.Tensor) -> torch.Tensor:
        if states.shape[1] == 1:
            return states
        return states[torch.arange(len(states), device=states.device), self._blanks][:, None]

    def _keep_states(self, _: Any, __: Any, output: Any) -> None:
        self._states = output["last_hidden_state"] = self._at_blank(output.last_hidden_state)

    def _spell(self, piece: int) -> str:
        word: str = self._tokenizer.decode([piece], skip_special_tokens=True).strip()
        return word if word.isascii() else ""
