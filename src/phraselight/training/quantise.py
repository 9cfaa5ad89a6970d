"""An ONNX graph with int8 weights, whose results do not depend on the batch.

ONNX Runtime's dynamic quantiser scales a product's input by the whole batch, so a text's scores
would change with its neighbours. Here the scale is fixed where a sample shows that little is lost,
which is quickest. Elsewhere each piece has its own.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper
from onnx.helper import make_node

from phraselight.training.fusing import RUNTIME
from phraselight.training.tracing import TRANSPOSED, watch

_PRODUCT = "MatMulIntegerToFloat"
_TABLE_STEPS = 127
_WEIGHT_STEPS = 63
"""Seven-bit weights cannot overflow on processors without VNNI instructions."""
_HEADROOM = 1.1
_COARSEST = 4
"""A fixed step may be this many times the step that the median piece would have had alone."""

Range = tuple[float, float]


def calibrated_ranges(module: torch.nn.Module, run: Callable[[], object]) -> dict[str, Range]:
    """By weight, the range of each linear layer's input in `run`, where one scale suits it."""
    seen: dict[str, list[torch.Tensor]] = defaultdict(list)

    def note(name: str, rows: torch.Tensor) -> None:
        seen[name].append(torch.stack(rows.aminmax(dim=1), dim=1))

    watch(module, run, note)
    ranges = {}
    for name, batches in seen.items():
        ends = torch.cat(batches)
        low, high = _HEADROOM * min(0, ends.min().item()), _HEADROOM * max(0, ends.max().item())
        if 0 < high - low <= _COARSEST * 2 * ends.abs().amax(1).median():
            ranges[f"{name}.weight{TRANSPOSED}"] = low, high
    return ranges


def quantise(model: onnx.ModelProto, ranges: Mapping[str, Range]) -> None:
    """Round the embeddings and the weights of products, in place. `ranges` are by weight."""
    graph = model.graph
    weights = {entry.name: numpy_helper.to_array(entry) for entry in graph.initializer}
    stored = weights | {"least": np.array(1e-12, np.float32)}
    nodes: list[onnx.NodeProto] = []
    for node in graph.node:
        if node.op_type == "MatMul" and (name := node.input[1]) in weights:
            rows, span = node.input[0], ranges.get(name)
            stored |= _rounded(name, weights[name], _WEIGHT_STEPS, axis=0)
            # Queries, keys and values share one input.
            if f"{rows}/step" not in stored:
                low, high = span or (-1, 1)
                stored[f"{rows}/step"] = np.array((high - low) / 254, np.float32)
                stored[f"{rows}/zero"] = np.array(round(254 * low / (low - high)), np.uint8)
                nodes += _round_rows(rows, own_scales=span is None)
            nodes += _product(rows, name, node.output[0], own_scales=span is None)
        elif node.op_type == "Gather" and (name := node.input[0]) in weights:
            stored |= _rounded(name, weights[name], _TABLE_STEPS, axis=None)
            nodes += _lookup(name, node.input[1], node.output[0])
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    del graph.node[:], graph.initializer[:]
    graph.node.extend(_with_biases(nodes, weights))
    graph.initializer.extend(
        numpy_helper.from_array(values, name) for name, values in stored.items() if name in used
    )


def widened(stored: Mapping[str, NDArray[Any]], name: str) -> NDArray[np.float32]:
    """A graph's weight as float32, whether it was rounded or not."""
    if name in stored:
        return stored[name]
    steps = stored[f"{name}_quantized"].astype(np.float32) - stored.get(f"{name}_zero_point", 0)
    return np.asarray(steps * stored[f"{name}_scale"], np.float32)


def _rounded(name: str, values: NDArray[Any], steps: int, axis: int | None) -> dict[str, Any]:
    scale = np.asarray(np.maximum(np.abs(values).max(axis), 1e-12) / steps, np.float32)
    return {f"{name}_quantized": np.rint(values / scale).astype(np.int8), f"{name}_scale": scale}


def _round_rows(name: str, *, own_scales: bool) -> Iterator[onnx.NodeProto]:
    source = f"{name}/unit" if own_scales else name
    if own_scales:
        yield make_node("Abs", [name], [f"{name}/abs"])
        yield make_node("ReduceMax", [f"{name}/abs"], [f"{name}/max"], axes=[-1])
        yield make_node("Add", [f"{name}/max", "least"], [f"{name}/size"])
        yield make_node("Reciprocal", [f"{name}/size"], [f"{name}/factor"])
        yield make_node("Mul", [name, f"{name}/factor"], [source])
    yield make_node("QuantizeLinear", [source, f"{name}/step", f"{name}/zero"], [f"{name}/int8"])


def _product(rows: str, weight: str, output: str, *, own_scales: bool) -> Iterator[onnx.NodeProto]:
    inputs = [f"{rows}/int8", f"{weight}_quantized", f"{rows}/step", f"{weight}_scale"]
    product = f"{output}/unit" if own_scales else output
    yield make_node(_PRODUCT, [*inputs, f"{rows}/zero"], [product], domain=RUNTIME)
    if own_scales:
        yield make_node("Mul", [product, f"{rows}/size"], [output])


def _with_biases(nodes: list[onnx.NodeProto], weights: Container[str]) -> list[onnx.NodeProto]:
    """The nodes, with each product adding its own bias, which saves a pass over its output."""
    products = {node.output[0]: node for node in nodes if node.op_type == _PRODUCT}
    kept = []
    for node in nodes:
        if node.op_type == "Add" and node.input[0] in weights and node.input[1] in products:
            product = products[node.input[1]]
            product.input.extend(["", node.input[0]])
            product.output[0] = node.output[0]
        else:
            kept.append(node)
    return kept


def _lookup(table: str, indices: str, output: str) -> Iterator[onnx.NodeProto]:
    yield make_node("Gather", [f"{table}_quantized", indices], [f"{output}/int8"])
    yield make_node("DequantizeLinear", [f"{output}/int8", f"{table}_scale"], [output])
