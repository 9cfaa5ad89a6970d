"""Whisper's weights, from transformers' layout to CTranslate2's.

CTranslate2's own converter needs torch, which is many times the size of the whole extra.
"""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phraselight.speech.models.converted import Weights

Lookup = Callable[[str], NDArray[Any]]


def convert(source: Path, target: Path) -> None:
    """Write the model in `source` into the folder `target`, in int8."""
    from ctranslate2.specs import WhisperSpec
    from tokenizers import Tokenizer

    config = json.loads((source / "config.json").read_bytes())
    stored = Weights(source)

    def weights(name: str) -> NDArray[Any]:
        return stored[f"model.{name}"]

    sizes = ("encoder_layers", "encoder_attention_heads", "decoder_layers")
    spec = WhisperSpec(*(config[size] for size in sizes), config["decoder_attention_heads"])
    for side in ("encoder", "decoder"):
        _set_stack(getattr(spec, side), weights, side)
    for name in ("conv1", "conv2"):
        _set_linear(getattr(spec.encoder, name), weights, f"encoder.{name}")
    embeddings = weights("decoder.embed_tokens.weight")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings

    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)[: len(embeddings)]
    times = (f"<|{step / 50:.2f}|>" for step in range(len(embeddings) - len(tokens)))
    spec.register_vocabulary([*tokens, *times])

    generation = json.loads((source / "generation_config.json").read_bytes())
    spec.config.suppress_ids = generation.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation["alignment_heads"]

    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copyfile(source / name, target / name)


def _set_stack(spec: Any, weights: Lookup, side: str) -> None:
    spec.position_encodings.encodings = weights(f"{side}.embed_positions.weight")
    _set_norm(spec.layer_norm, weights, f"{side}.layer_norm")
    for number, layer in enumerate(spec.layer):
        name = f"{side}.layers.{number}"
        _set_attention(layer.self_attention, weights, f"{name}.self_attn", ("qkv",))
        if side == "decoder":
            _set_attention(layer.attention, weights, f"{name}.encoder_attn", ("q", "kv"))
        _set_linear(layer.ffn.linear_0, weights, f"{name}.fc1")
        _set_linear(layer.ffn.linear_1, weights, f"{name}.fc2")
        _set_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")


def _set_attention(spec: Any, weights: Lookup, name: str, fused: tuple[str, ...]) -> None:
    # Whisper's keys have no bias.
    biases = {part: weights(f"{name}.{part}_proj.bias") for part in "qv"}
    biases["k"] = np.zeros_like(biases["q"])
    for linear, parts in zip(spec.linear, fused, strict=False):
        linear.weight = np.concatenate([weights(f"{name}.{part}_proj.weight") for part in parts])
        linear.bias = np.concatenate([biases[part] for part in parts])
    _set_linear(spec.linear[-1], weights, f"{name}.out_proj")
    _set_norm(spec.layer_norm, weights, f"{name}_layer_norm")


def _set_linear(spec: Any, weights: Lookup, name: str) -> None:
    spec.weight, spec.bias = weights(f"{name}.weight"), weights(f"{name}.bias")


def _set_norm(spec: Any, weights: Lookup, name: str) -> None:
    spec.gamma, spec.beta = weights(f"{name}.weight"), weights(f"{name}.bias")
