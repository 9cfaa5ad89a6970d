"""Encoders that read a whole text: sentence encoders, and CLIP's text half."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers

from phraselight.errors import ModelError
from phraselight.phrases.encoders.transformer import TextEncoder
from phraselight.runtime import pretrained

_Pool = Callable[[Any], torch.Tensor]

_SENTENCE_POOLS: dict[str, _Pool] = {
    "mean": lambda output: output.last_hidden_state.mean(1),
    "cls": lambda output: output.last_hidden_state[:, 0],
    "max": lambda output: output.last_hidden_state.amax(1),
    "lasttoken": lambda output: output.last_hidden_state[:, -1],
}


class SentenceEncoder(TextEncoder):
    def __init__(self, name: str, device: str | None) -> None:
        model = pretrained.load_model(transformers.AutoModel, name, optional=("pooler",))
        super().__init__(model, name, device)
        self._pool = _sentence_pool(name)

    def pool(self, output: Any) -> Any:
        return self._pool(output)


class ClipTextEncoder(TextEncoder):
    def __init__(self, name: str, device: str | None) -> None:
        # The paper's vectors are unprojected. CLIPModel's own text features are not.
        super().__init__(pretrained.load_model(transformers.CLIPTextModel, name), name, device)
        self.longest = self.model.config.max_position_embeddings

    def pool(self, output: Any) -> Any:
        return output.pooler_output


def _sentence_pool(name: str) -> _Pool:
    """The pooling that a sentence-transformers model asks for. Any other model gets the mean."""
    if any(module["type"].endswith("Dense") for module in _settings(name, "modules.json") or ()):
        raise ModelError(f"{name} ends in a dense layer, which is not supported. Choose another.")
    settings = _settings(name, "1_Pooling/config.json") or {}
    chosen = [key for key, value in settings.items() if value is True]
    chosen.append(f"pooling_mode_{settings.get('pooling_mode', 'mean')}")
    for key in chosen:
        for kind, pool in _SENTENCE_POOLS.items():
            if key.startswith(f"pooling_mode_{kind}"):
                return pool
    return _SENTENCE_POOLS["mean"]


def _settings(name: str, file: str) -> Any:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if Path(name).is_dir():
        path = Path(name, file)
    else:
        known = try_to_load_from_cache(name, file)
        if known is not None and not isinstance(known, str):
            return None
        try:
            path = Path(pretrained.load(hf_hub_download, name, filename=file))
        except ModelError:
            return None
    try:
        return json.loads(path.read_bytes()) if path.is_file() else None
    except ValueError as error:
        raise ModelError(f"{path} is damaged or cut short. Get the model again.") from error
