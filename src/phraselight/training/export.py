"""A trained network to an ONNX model folder, and back again for further training."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import onnx
import torch
import transformers
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from onnx import numpy_helper

from phraselight.emphasis.manifest import FORMAT, MANIFEST, damaged, describe
from phraselight.emphasis.pieces import INPUTS, PieceEncoder
from phraselight.emphasis.transformer import GRAPH, TOKENIZER, load_pieces, shared_vocabulary
from phraselight.errors import ModelError
from phraselight.files.manifest import write_manifest
from phraselight.files.replacing import writing_folder
from phraselight.runtime import pretrained
from phraselight.runtime.vocabulary import Vocabulary
from phraselight.training.network import EmphasisNetwork, predict_sample
from phraselight.training.quantise import calibrated_ranges, quantise, widened
from phraselight.training.tracing import AXES, TRANSPOSED, trace

_CALIBRATION_TOKENS = 4000
_ADDED_IN_FORMAT = {"length": 2, "link.weight": 4, "link.bias": 4}


def export(
    network: EmphasisNetwork,
    pieces: PieceEncoder,
    folder: Path,
    notes: dict[str, Any],
    *,
    int8: bool = True,
    sample: Sequence[Sequence[str]] = (),
    shared: Vocabulary | None = None,
) -> None:
    """Write a model folder. `notes` say what made the model.

    `sample` has texts like those that it will read, which lets int8 run faster.
    A `shared` vocabulary is named in the manifest, and not saved.
    """
    config = network.encoder.config.to_diff_dict()
    with pretrained.quiet():
        network.encoder.set_attn_implementation("eager")
    with writing_folder(folder, MANIFEST) as draft:
        heads = network.encoder.config.num_attention_heads
        graph = trace(
            network.cpu().eval(), _example(pieces, shared), {"logits": AXES}, heads, draft / GRAPH
        )
        if int8:
            run = partial(predict_sample, network, pieces, sample, _CALIBRATION_TOKENS)
            quantise(graph, calibrated_ranges(network, run))
        onnx.save(graph, draft / GRAPH)
        fields = {"kind": "transformer", "window": pieces.window, "int8": int8}
        fields["multilingual"] = pieces.multilingual
        if shared:
            fields["vocabulary"] = shared.digest
        else:
            (draft / TOKENIZER).write_text(pieces.tokenizer.to_str(), encoding="utf-8")
        write_manifest(draft / MANIFEST, FORMAT, {**fields, **notes, "encoder": config})


def restore(folder: Path) -> tuple[EmphasisNetwork, PieceEncoder]:
    """The network inside a model folder, with int8 weights widened to float32."""
    manifest = describe(folder)
    if manifest.get("kind") != "transformer":
        raise ModelError(f"{folder} is not a fine-tuned transformer, so it cannot be trained on.")
    try:
        config = transformers.AutoConfig.for_model(**manifest["encoder"])
        network = EmphasisNetwork(transformers.AutoModel.from_config(config, dtype=torch.float32))
        pieces = load_pieces(folder, manifest)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(folder / MANIFEST) from error
    try:
        graph = onnx.load(folder / GRAPH, load_external_data=False).graph
        stored = {entry.name: numpy_helper.to_array(entry) for entry in graph.initializer}
        # What an older format lacks starts as in a new network, where it changes nothing.
        for name, since in _ADDED_IN_FORMAT.items():
            if manifest["format"] < since:
                stored[name] = network.get_parameter(name).detach().numpy().copy()
        if shared := shared_vocabulary(folder, manifest):
            network.use_vocabulary(shared)
        with torch.no_grad():
            for name, parameter in network.named_parameters():
                if shared and parameter is network.encoder.get_input_embeddings().weight:
                    continue
                if {name, f"{name}_quantized"} & stored.keys():
                    parameter.copy_(torch.tensor(widened(stored, name)))
                else:
                    parameter.copy_(torch.tensor(widened(stored, name + TRANSPOSED).T))
    except (OSError, DecodeError, KeyError, RuntimeError) as error:
        raise damaged(folder / GRAPH) from error
    return network.eval(), pieces


def _example(pieces: PieceEncoder, shared: Vocabulary | None) -> dict[str, torch.Tensor]:
    window = next(pieces.windows(["an", "example"]))
    example = {name: torch.tensor([getattr(window, name)] * 2) for name in INPUTS}
    return example | ({"ids": torch.from_numpy(shared.embed(example["ids"]))} if shared else {})
