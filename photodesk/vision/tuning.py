"""This module makes a prepared picture tower faster, with embeddings that stay comparable.

Weights quantized in blocks are exact, but their operator is slow. One scale for each output suits the
processor's integer instructions. The text tower is left alone, since it loses too much that way.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from photodesk.vision.scene_model import PICTURE_TOWER, SceneModel
from photodesk.vision.token_merging import with_merging

_LARGEST = 63  # With all eight bits, sums overflow on processors that lack VNNI.
_SHARED = {"channels": np.array([1]), "least peak": np.array(0.1, np.float32)}

Constants = dict[str, NDArray[Any]]


def tune(folder: Path) -> None:
    """Rewrite the tower. If that is cut short the model still works, and it is done again."""
    model = onnx.load_model_from_string((folder / PICTURE_TOWER).read_bytes())
    constants = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer} | _SHARED
    nodes = [new for node in model.graph.node for new in _replaced(node, constants)]
    scene_model = SceneModel.read(folder)
    if not any(node.op_type == "TopK" for node in nodes):  # An interrupted run may have got this far.
        nodes = with_merging(nodes, constants, (scene_model.side // scene_model.patch) ** 2)
    tensors = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, model.graph.name, model.graph.input, model.graph.output, tensors)
    tuned = helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
    (draft := folder / f"{PICTURE_TOWER}.draft").write_bytes(tuned.SerializeToString())
    draft.replace(folder / PICTURE_TOWER)
    scene_model._replace(is_tuned=True).write()


def _replaced(node: onnx.NodeProto, constants: Constants) -> list[onnx.NodeProto]:
    """Return the nodes that take this one's place, and put their weights in place of its own."""
    if node.op_type != "MatMulNBits":
        return [node]
    (x, weights, steps), (y,) = node.input, node.output
    inputs = helper.get_node_attr_value(node, "K")
    blocks = constants[weights].astype(np.float32) - 128
    exact = (blocks * constants[steps].reshape(len(blocks), -1, 1)).reshape(len(blocks), -1)[:, :inputs]
    constants[steps] = abs(exact).max(axis=1) / _LARGEST + np.float32(1e-12)
    constants[weights] = np.ascontiguousarray((exact.T / constants[steps]).round(), np.int8)

    def product(of: str, into: str) -> onnx.NodeProto:
        return helper.make_node("DynamicQuantizeMatMul", [of, weights, steps], [into], domain="com.microsoft")

    if inputs <= len(exact):
        return [product(x, y)]
    # A few tokens are far larger than the rest inside an MLP, so there each token gets a scale of its own.
    return [
        helper.make_node("ReduceMax", [x, "channels"], [f"{y} peak"]),
        helper.make_node("Max", [f"{y} peak", "least peak"], [f"{y} scale"]),
        helper.make_node("Div", [x, f"{y} scale"], [f"{y} input"]),
        product(f"{y} input", f"{y} product"),
        helper.make_node("Mul", [f"{y} product", f"{y} scale"], [y]),
    ]
