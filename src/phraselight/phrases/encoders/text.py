"""Encoders that read a whole text: sentence encoders, BERT's pooler, and CLIP's text half."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from phraselight.errors import ModelError
from phraselight.phrases.encoders.batches import MOST_PIECES, as_array, in_batches, marks, split
from phraselight.phrases.encoders.encoder import Encode, Encoder, Text, Vectors
from phraselight.runtime import pretrained

_Pool = Callable[[Any], torch.Tensor]

_SENTENCE_POOLS: dict[str, _Pool] = {
    "mean": lambda output: output.last_hidden_state.mean(1),
    "cls": lambda output: output.last_hidden_state[:, 0],
    "max": lambda output: output.last_hidden_state.amax(1),
    "lasttoken": lambda output: output.last_hidden_state[:, -1],
}


def load(encoder: Encoder, device: torch.device) -> Encode:
    name = encoder.model
    if encoder.pooling == "clip-text":
        # The paper's vectors are unprojected. CLIPModel's own text features are not.
        model = pretrained.load_model(transformers.CLIPTextModel, name)
        room = model.config.max_position_embeddings
    else:
        # RoBERTa ships no trained pooler: it gets one from a fixed seed.
        model = pretrained.load_model(transformers.AutoModel, name, optional=("pooler",))
        room = min(MOST_PIECES, pretrained.longest_input(model.config))
    if model.main_input_name != "input_ids" or hasattr(model.config, "vision_config"):
        raise ModelError(f"{name} is not a text encoder. Name a model such as BERT or MiniLM.")
    if model.config.is_encoder_decoder:
        model = model.get_encoder()
    pool = _sentence_pool(name) if encoder.pooling == "sentence" else _pooler(name)
    model = pretrained.for_inference(model, device)
    tokenizer = pretrained.load_tokenizer(name)
    first, last = marks(tokenizer)

    def encode(lines: Sequence[str]) -> Vectors:
        texts = split(tokenizer, ["".join(Text.unpacked(line)) for line in lines])
        # The end mark survives a cut: it is where CLIP reads its vector.
        pieces = [first + ids[: room - len(first + last)] + last for ids in texts]
        return in_batches(pieces, device, lambda _, ids: as_array(pool(model(input_ids=ids))))

    return encode


def _pooler(name: str) -> _Pool:
    def pool(output: Any) -> torch.Tensor:
        pooled: torch.Tensor | None = getattr(output, "pooler_output", None)
        if pooled is None:
            raise ModelError(f"{name} has no pooler. Use it with the topic view instead.")
        return pooled

    return pool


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
