"""A wav2vec2 CTC model as an ONNX graph, built from its weights.

CTranslate2 runs only the large variant of this architecture, and the usual exporters need torch.
The graph takes one clip's samples, and gives each frame's log-probability of each token. Its
tensors are frames by channels throughout, so that convolutions too are int8 matrix products.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phraselight.speech.models.converted import Weights

_ORT = "com.microsoft"
_ZERO = np.uint8(128)
_LARGEST_WEIGHT = 63
"""Seven bits, since the products of eight overflow on processors without VNNI."""


def convert(source: Path, target: Path) -> None:
    """Write the model in `source` into the folder `target`."""
    from onnx import TensorProto, helper

    graph = _Graph(Weights(source), json.loads((source / "config.json").read_bytes()))
    scores = graph.exact_linear(graph.transformer(graph.features("samples")), "lm_head")
    ends = ("samples", graph.add("LogSoftmax", scores))
    inputs, outputs = ([helper.make_tensor_value_info(e, TensorProto.FLOAT, None)] for e in ends)
    model = helper.make_model(
        helper.make_graph(graph.nodes, "wav2vec2", inputs, outputs, graph.constants),
        ir_version=8,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_ORT, 1)],
    )
    (target / "model.onnx").write_bytes(model.SerializeToString())
    for name in ("config.json", "vocab.json"):
        shutil.copyfile(source / name, target / name)


class _Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: Weights, config: dict[str, Any]) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._weights, self._config = weights, config

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is another node's name, or else a constant."""
        from onnx import helper, numpy_helper

        output, names = f"{operator}{len(self.nodes)}", []
        for value in inputs:
            names.append(value if isinstance(value, str) else f"constant{len(self.constants)}")
            if not isinstance(value, str):
                array = np.asarray(value, np.int64 if isinstance(value, list) else None)
                self.constants.append(numpy_helper.from_array(array, names[-1]))
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def features(self, samples: str) -> str:
        config, x = self._config, self.add("Reshape", samples, [-1, 1])
        shapes = zip(config["conv_kernel"], config["conv_stride"], strict=True)
        for number, (width, stride) in enumerate(shapes):
            name = f"wav2vec2.feature_extractor.conv_layers.{number}"
            x = self._convolution(x, f"{name}.conv", width, stride, exact=not number)
            if config["feat_extract_norm"] == "layer":
                x = self._norm(x, f"{name}.layer_norm")
            elif not number:
                x = self._norm_over_time(x, f"{name}.layer_norm")
            x = self._gelu(x)
        x = self._norm(x, "wav2vec2.feature_projection.layer_norm")
        return self._linear(x, "wav2vec2.feature_projection.projection")

    def transformer(self, x: str) -> str:
        top, is_pre_norm = "wav2vec2.encoder", self._config["do_stable_layer_norm"]
        x = self.add("Add", x, self._positions(x, f"{top}.pos_conv_embed.conv"))
        x = x if is_pre_norm else self._norm(x, f"{top}.layer_norm")
        blocks = {"layer_norm": self._attention, "final_layer_norm": self._feed_forward}
        for number in range(self._config["num_hidden_layers"]):
            layer = f"{top}.layers.{number}"
            for norm, block in blocks.items():
                if is_pre_norm:
                    x = self.add("Add", x, block(self._norm(x, f"{layer}.{norm}"), layer))
                else:
                    x = self._norm(self.add("Add", x, block(x, layer)), f"{layer}.{norm}")
        return self._norm(x, f"{top}.layer_norm") if is_pre_norm else x

    def exact_linear(self, x: str, name: str) -> str:
        matrix, bias = self._matrix(name)
        return self.add("Gemm", x, matrix, *[bias] * (bias is not None))

    def _linear(self, x: str, name: str) -> str:
        step = self._step(x)
        return self._product(self._rounded(x, step), step, name)

    def _convolution(self, x: str, name: str, width: int, stride: int, *, exact: bool) -> str:
        def taps(rows: str) -> list[str]:
            ends = ([tap + 1 - width or 1 << 62] for tap in range(width))
            return [self.add("Slice", rows, [n], end, [0], [stride]) for n, end in enumerate(ends)]

        if exact:
            return self.exact_linear(self.add("Concat", *taps(x), axis=1), name)
        step = self.add("Max", *taps(self._step(x)))
        rounded = self.add("Concat", *(self._rounded(tap, step) for tap in taps(x)), axis=1)
        return self._product(rounded, step, name)

    def _step(self, x: str) -> str:
        """Each row's step of rounding. With one for all, a loud frame would flatten the others."""
        high, low = (self.add(op, x, axes=[1], keepdims=0) for op in ("ReduceMax", "ReduceMin"))
        peak = self.add("Max", high, self.add("Neg", low), np.float32(1e-9))
        return self.add("Div", peak, np.float32(127))

    def _rounded(self, x: str, step: str) -> str:
        zeros = self.add("Expand", _ZERO, self.add("Shape", step))
        return self.add("QuantizeLinear", x, step, zeros, axis=0)

    def _product(self, rounded: str, step: str, name: str) -> str:
        matrix, bias = self._matrix(name)
        scale = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _LARGEST_WEIGHT
        operands = rounded, np.round(matrix / scale).astype(np.int8), np.float32(1), scale, _ZERO
        x = self.add("MatMulIntegerToFloat", *operands, domain=_ORT)
        x = self.add("Mul", x, self.add("Unsqueeze", step, [1]))
        return x if bias is None else self.add("Add", x, bias)

    def _matrix(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32] | None]:
        """A layer's weights as inputs by outputs, and its bias if it has one."""
        weight, bias = self._weight(f"{name}.weight").T, f"{name}.bias"
        matrix = weight.reshape(-1, weight.shape[-1])
        return matrix, self._weight(bias) if bias in self._weights else None

    def _positions(self, x: str, name: str) -> str:
        parts = ("weight_g", "weight_v")
        if f"{name}.weight_g" not in self._weights:
            parts = ("parametrizations.weight.original0", "parametrizations.weight.original1")
        length, direction = (self._weight(f"{name}.{part}") for part in parts)
        weight = length * direction / np.sqrt(np.square(direction).sum(axis=(0, 1)))
        width, groups = weight.shape[-1], self._config["num_conv_pos_embedding_groups"]
        x = self.add("Unsqueeze", self.add("Transpose", x), [0])
        pads = [width // 2, (width - 1) // 2]
        x = self.add("Conv", x, weight, self._weight(f"{name}.bias"), group=groups, pads=pads)
        return self._gelu(self.add("Transpose", self.add("Squeeze", x, [0])))

    def _attention(self, x: str, layer: str) -> str:
        rounded = self._rounded(x, step := self._step(x))
        projected = (self._product(rounded, step, f"{layer}.attention.{p}_proj") for p in "qkv")
        batches = [self.add("Unsqueeze", part, [0]) for part in projected]
        heads = self._config["num_attention_heads"]
        x = self.add("MultiHeadAttention", *batches, num_heads=heads, domain=_ORT)
        return self._linear(self.add("Squeeze", x, [0]), f"{layer}.attention.out_proj")

    def _feed_forward(self, x: str, layer: str) -> str:
        x = self._gelu(self._linear(x, f"{layer}.feed_forward.intermediate_dense"))
        return self._linear(x, f"{layer}.feed_forward.output_dense")

    def _norm(self, x: str, name: str) -> str:
        scale, bias = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        return self.add("LayerNormalization", x, scale, bias, epsilon=1e-5)

    def _norm_over_time(self, x: str, name: str) -> str:
        x = self.add("Sub", x, self.add("ReduceMean", x, axes=[0]))
        variance = self.add("ReduceMean", self.add("Mul", x, x), axes=[0])
        deviation = self.add("Sqrt", self.add("Add", variance, np.float32(1e-5)))
        x = self.add("Mul", x, self.add("Div", self._weight(f"{name}.weight"), deviation))
        return self.add("Add", x, self._weight(f"{name}.bias"))

    def _gelu(self, x: str) -> str:
        return self.add("Gelu", x, domain=_ORT)

    def _weight(self, name: str) -> NDArray[np.float32]:
        return self._weights[name].astype(np.float32)
