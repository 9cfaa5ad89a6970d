"""A trained network to an ONNX model folder, and back again for further training."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import torch
import transformers
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from onnx import numpy_helper

from phraselight.emphasis.manifest import FORMAT, MANIFEST, damaged, describe
from phraselight.emphasis.pieces import INPUTS, PieceEncoder
from phraselight.emphasis.transformer import GRAPH, TOKENIZER, load_pieces
from phraselight.errors import ModelError
from phraselight.files.atomic import writing_folder
from phraselight.files.manifest import write_manifest
from phraselight.runtime import pretrained
from phraselight.training.fusing import RUNTIME, fuse_attention
from phraselight.training.network import EmphasisNetwork
from phraselight.training.quantise import calibrated_ranges, quantise, widened

_TRANSPOSED = ".T"


def export(
    network: EmphasisNetwork,
    pieces: PieceEncoder,
    folder: Path,
    notes: dict[str, Any],
    *,
    int8: bool = True,
    sample: Sequence[Sequence[str]] = (),
) -> None:
    """Write a model folder. `notes` say what made the model.

    `sample` has texts like those that it will read, which lets int8 run faster.
    """
    config = network.encoder.config.to_diff_dict()
    with writing_folder(folder, MANIFEST) as draft, _quiet_exporter():
        graph = _trace(network, pieces, draft / GRAPH)
        if int8:
            ranges = calibrated_ranges(network, pieces, sample)
            quantise(graph, {f"{name}.weight{_TRANSPOSED}": ranges[name] for name in ranges})
        onnx.save(graph, draft / GRAPH)
        (draft / TOKENIZER).write_text(pieces.tokenizer.to_str(), encoding="utf-8")
        fields = {"kind": "transformer", "window": pieces.window, "int8": int8}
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
        if manifest["format"] == 1:
            # These were not told words' lengths, which is the same as giving those no weight.
            stored["length"] = network.length.detach().numpy().copy()
        with torch.no_grad():
            for name, parameter in network.named_parameters():
                if {name, f"{name}_quantized"} & stored.keys():
                    parameter.copy_(torch.tensor(widened(stored, name)))
                else:
                    parameter.copy_(torch.tensor(widened(stored, name + _TRANSPOSED).T))
    except (OSError, DecodeError, KeyError, RuntimeError) as error:
        raise damaged(folder / GRAPH) from error
    return network.eval(), pieces


def _trace(network: EmphasisNetwork, pieces: PieceEncoder, path: Path) -> onnx.ModelProto:
    network.cpu().eval()
    with pretrained.quiet():
        network.encoder.set_attn_implementation("eager")
    window = next(pieces.windows(["an", "example"]))
    torch.onnx.export(
        network,
        tuple(torch.tensor([getattr(window, name)] * 2) for name in INPUTS),
        path,
        input_names=list(INPUTS),
        output_names=["logits"],
        dynamic_axes={name: {0: "texts", 1: "pieces"} for name in (*INPUTS, "logits")},
        opset_version=17,
        do_constant_folding=False,
        dynamo=False,
    )
    model = onnx.load(path)
    _fold_weights(model.graph)
    fuse_attention(model.graph, network.encoder.config.num_attention_heads)
    model.opset_import.append(onnx.helper.make_opsetid(RUNTIME, 1))
    return model


def _fold_weights(graph: onnx.GraphProto) -> None:
    """Store each weight as the multiplication needs it, under a name that `restore` can find."""
    weights = {entry.name: entry for entry in graph.initializer}
    renamed: dict[str, str] = {}
    for node in list(graph.node):
        source = weights.get(node.input[0]) if node.input else None
        if source is None or node.op_type not in ("Identity", "Transpose"):
            continue
        values = numpy_helper.to_array(source)
        if node.op_type == "Identity":
            # The exporter stores equal weights once, and points to them with this node.
            name = node.output[0]
        else:
            name, values = source.name + _TRANSPOSED, values.T
            renamed[node.output[0]] = name
        if name not in weights:
            graph.initializer.append(numpy_helper.from_array(values, name))
            weights[name] = graph.initializer[-1]
        graph.node.remove(node)
    for node in graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]
        # Traces record the source lines, with this machine's paths, that each node came from.
        node.doc_string = ""
    used = {name for node in graph.node for name in node.input}
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in used:
            del graph.initializer[index]


@contextmanager
def _quiet_exporter() -> Iterator[None]:
    """The exporter gives advice that users cannot act on."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
