"""Following a torch module as it runs: into an ONNX graph, or to see its layers' inputs."""

import logging
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from phraselight.training.fusing import RUNTIME, fuse_attention

AXES = {0: "texts", 1: "pieces"}
"""The axes of each input whose sizes may vary."""
TRANSPOSED = ".T"
"""Ends the name of a linear layer's weight in a graph."""


def trace(
    module: nn.Module,
    example: Mapping[str, Tensor],
    outputs: Mapping[str, Mapping[int, str]],
    heads: int,
    path: Path,
) -> onnx.ModelProto:
    """The graph of a transformer with eager attention. `path` is written on the way.

    `example` has its inputs in order, and `outputs` the axes of each result whose sizes may vary.
    """
    with _quiet_exporter():
        torch.onnx.export(
            module,
            tuple(example.values()),
            path,
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes={**dict.fromkeys(example, AXES), **outputs},
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load(path)
    _fold_weights(model.graph)
    fuse_attention(model.graph, heads)
    model.opset_import.append(onnx.helper.make_opsetid(RUNTIME, 1))
    return model


def watch(module: nn.Module, run: Callable[[], object], see: Callable[[str, Tensor], None]) -> None:
    """Call `run`, and show `see` each linear layer's name and input rows."""

    def show(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        with torch.autocast(inputs[0].device.type, enabled=False):
            see(name, inputs[0].flatten(0, -2).float())

    with ExitStack() as hooks:
        for name, part in module.named_modules():
            if isinstance(part, nn.Linear):
                hooks.enter_context(part.register_forward_pre_hook(partial(show, name)))
        run()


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
            name, values = source.name + TRANSPOSED, values.T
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
