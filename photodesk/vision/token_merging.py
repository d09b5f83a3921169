"""This module makes each layer of a picture tower merge its most alike patches, so that later ones do less.

The method is that of Bolya et al., "Token Merging: Your ViT But Faster" (2023). It needs no training.
"""

import math
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper

_SHARE = 0.035  # Each layer merges this share of the patches. With more, embeddings drift from older ones.
_END = 2**31


def with_merging(
    nodes: list[onnx.NodeProto], constants: dict[str, NDArray[Any]], patches: int
) -> list[onnx.NodeProto]:
    """Return the tower's nodes with the merging steps among them, and add those steps' constants."""
    norms = [node.output[0] for node in nodes if node.op_type == "LayerNormalization"]
    before_mlps = set(norms[1:-2:2])  # Each layer has two norms, and the pooling head has the last two.
    graph, renamed = _Graph(constants), dict[str, str]()
    sizes, keys = graph.constant(np.ones((patches, 1), np.float32)), ""
    tokens, merged = patches, math.ceil(_SHARE * patches)
    for node in nodes:
        if node.op_type == "Transpose" and helper.get_node_attr_value(node, "perm") == [1, 2, 0]:
            keys = node.input[0]
        elif node.op_type == "Softmax":
            # A token gets as much attention as the patches in it would have had.
            node.input[0] = graph.add("Add", node.input[0], graph.add("Transpose", graph.add("Log", sizes)))
        elif node.output[0] in before_mlps and tokens > 2 * merged:
            renamed[node.input[0]], sizes = _merge(graph, node.input[0], sizes, keys, tokens, merged)
            tokens -= merged
        node.input[:] = [renamed.get(name, name) for name in node.input]
        graph.nodes.append(node)
    return graph.nodes


def _merge(graph: "_Graph", x: str, sizes: str, keys: str, tokens: int, merged: int) -> tuple[str, str]:
    """Merge those of the even tokens that most resemble an odd one into it. Return the tokens and sizes."""

    def part(of: str, start: int, end: int = _END, step: int = 1) -> str:
        return graph.add("Slice", of, *np.array([[start], [end], [0], [step]]))

    looks = graph.add("LpNormalization", graph.add("ReduceMean", keys, np.array([1]), keepdims=0))
    similarity = graph.add("Gemm", part(looks, 0, step=2), part(looks, 1, step=2), transB=1)
    closest = graph.add("ReduceMax", similarity, np.array([1]), keepdims=0)
    order = graph.add("TopK", closest, np.array([(tokens + 1) // 2]), outputs=2)
    leaving, staying = part(order, 0, merged), part(order, merged)
    targets = graph.add("Gather", graph.add("ArgMax", similarity, axis=1), leaving)

    def summed(values: str) -> str:
        even, odd = part(values, 0, step=2), part(values, 1, step=2)
        joined = graph.add("ScatterND", odd, targets, graph.add("Gather", even, leaving), reduction="add")
        return graph.add("Concat", graph.add("Gather", even, staying), joined, axis=0)

    new_sizes = summed(sizes)
    return graph.add("Div", summed(graph.add("Mul", x, sizes)), new_sizes), new_sizes


class _Graph:
    def __init__(self, constants: dict[str, NDArray[Any]]) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self._constants = constants

    def constant(self, value: NDArray[Any]) -> str:
        self._constants[name := f"merging constant {len(self._constants)}"] = value
        return name

    def add(self, kind: str, *inputs: str | NDArray[Any], outputs: int = 1, **attributes: Any) -> str:
        """Add a node, and return the name of its last output."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        results = [f"merging {len(self.nodes)}.{number}" for number in range(outputs)]
        self.nodes.append(helper.make_node(kind, names, results, **attributes))
        return results[-1]
