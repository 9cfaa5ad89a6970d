"""Each attention block of an ONNX graph as one operator, which ONNX Runtime runs faster."""

import onnx
from onnx import numpy_helper
from onnx.helper import make_node

RUNTIME = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""
_ATTENTION = "MultiHeadAttention"


def fuse_attention(graph: onnx.GraphProto, heads: int) -> None:
    """In place. A block that adds anything to its scores, as MPNet's does, stays as it is."""
    producers = {name: node for node in graph.node for name in node.output}

    def behind(name: str, *kinds: str) -> onnx.NodeProto | None:
        """The last of a chain of such nodes, going back from `name` through first inputs."""
        node = None
        for kind in kinds:
            if (node := producers.get(name)) is None or node.op_type != kind:
                return None
            name = "".join(node.input[:1])
        return node

    for node in graph.node:
        if node.op_type != "Reshape" or not (mix := behind(node.input[0], "Transpose", "MatMul")):
            continue
        scaling = behind(mix.input[0], "Softmax", "Mul")
        scores = behind(mix.input[0], "Softmax", "Mul", "MatMul")
        if not (scaling and scores and (factor := behind(scaling.input[1], "Constant"))):
            continue
        parts = [behind(name, "Transpose", "Reshape") for name in (*scores.input, mix.input[1])]
        inputs = [part.input[0] for part in parts if part]
        if len(inputs) == len(parts):
            scale = float(numpy_helper.to_array(factor.attribute[0].t))
            fused = make_node(
                _ATTENTION, inputs, node.output, domain=RUNTIME, num_heads=heads, scale=scale
            )
            node.CopyFrom(fused)
    needed = {output.name for output in graph.output}
    for index in reversed(range(len(graph.node))):
        if needed.isdisjoint(graph.node[index].output):
            del graph.node[index]
        else:
            needed.update(graph.node[index].input)
