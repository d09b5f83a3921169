"""This module builds SigLIP's two towers (Zhai et al. 2023) as 8-bit ONNX graphs, without torch."""

import hashlib
import itertools
import json
import math
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import SafetensorError, safe_open

from photodesk.model.arrays import Floats
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.text import shown
from photodesk.vision.scene_model import VOCABULARY, WEIGHTS, SceneModel, source_stamp

_BLOCK = 64  # This many weights share one quantization scale.
_DEFAULT_HEADS = 12


def prepare(source: Path, target: Path, progress: Callable[[int, int], object]) -> None:
    stamp = source_stamp(source)
    try:
        config = json.loads((source / "config.json").read_bytes())
        if config.get("model_type") != "siglip":
            raise PhotodeskError(f"{shown(source)} holds no SigLIP model.")
        with safe_open(source / WEIGHTS, "numpy") as file:
            read, done, names = file.get_tensor, itertools.count(), file.keys()

            def weight(name: str) -> Floats:
                progress(next(done), len(names))
                return np.asarray(read(name), np.float32)

            digest = hashlib.sha256()
            for name, build in (("vision", _vision), ("text", _text)):
                layers = sum(key.startswith(name) and key.endswith("layer_norm1.weight") for key in names)
                heads = config[f"{name}_config"].get("num_attention_heads", _DEFAULT_HEADS)
                graph = build(_Tower(f"{name}_model.", weight, layers, heads))
                (target / f"{name}.onnx").write_bytes(graph)
                digest.update(graph)
            patch = read("vision_model.embeddings.patch_embedding.weight").shape[-1]
            patches, tokens = (
                len(read(f"{name}_model.embeddings.position_embedding.weight")) for name in ("vision", "text")
            )
            scale, bias = math.exp(read("logit_scale").item()), read("logit_bias").item()
        shutil.copyfile(source / VOCABULARY, target / VOCABULARY)
    except (OSError, ValueError, KeyError, AttributeError, SafetensorError) as error:
        raise PhotodeskError(f"The model in {shown(source)} cannot be prepared: {cause(error)}.") from error
    SceneModel(
        target, digest.hexdigest(), stamp, patch * math.isqrt(patches), patch, tokens, scale, bias
    ).write()


def _vision(tower: "_Tower") -> bytes:
    """Build the vision tower. Its input is a picture's patches, each flattened by channel, row and column."""
    kernel = tower.weight("embeddings.patch_embedding.weight")
    start = tower.weight("embeddings.position_embedding.weight") + tower.weight(
        "embeddings.patch_embedding.bias"
    )
    x = tower.node("Add", tower.node("MatMul", "input", kernel.reshape(len(kernel), -1).T), start)
    x = tower.norm(tower.encoder(x, len(kernel)), "post_layernorm")
    weights, biases = (
        np.split(tower.weight(f"head.attention.in_proj_{part}"), 3) for part in ("weight", "bias")
    )
    query = tower.node("Identity", tower.weight("head.probe")[0] @ weights[0].T + biases[0])
    keys, values = (tower.product(x, weights[n], biases[n]) for n in (1, 2))
    x = tower.linear(tower.attention(query, keys, values, len(kernel)), "head.attention.out_proj")
    x = tower.node("Add", x, tower.mlp(tower.norm(x, "head.layernorm"), "head.mlp"))
    return tower.finished(x, TensorProto.FLOAT, [len(start), kernel[0].size])


def _text(tower: "_Tower") -> bytes:
    table, start = (tower.weight(f"embeddings.{name}_embedding.weight") for name in ("token", "position"))
    steps = abs(table).max(axis=1, keepdims=True) / 127 + 1e-12
    rows = tower.node(
        "Cast", tower.node("Gather", (table / steps).round().astype(np.int8), "input"), to=TensorProto.FLOAT
    )
    x = tower.node("Add", tower.node("Mul", rows, tower.node("Gather", steps, "input")), start)
    x = tower.norm(tower.encoder(x, table.shape[1]), "final_layer_norm")
    last = tower.node("Gather", x, np.array([len(start) - 1]))
    return tower.finished(tower.linear(last, "head"), TensorProto.INT64, [len(start)])


class _Tower:
    def __init__(self, prefix: str, read: Callable[[str], Floats], layers: int, heads: int) -> None:
        self._prefix, self._read, self._layers, self._heads = prefix, read, layers, heads
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def weight(self, name: str) -> Floats:
        return self._read(self._prefix + name)

    def node(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(kind, names, [name := f"n{len(self._nodes)}"], **attributes))
        return name

    def product(self, x: str, weight: Floats, bias: Floats) -> str:
        """Add a matrix product with 8-bit block quantization.

        Each small block of weights and of inputs has its own scale, so that a few outliers cost no precision.
        """
        outputs, inputs = weight.shape
        blocks = np.pad(weight, ((0, 0), (0, -inputs % _BLOCK))).reshape(outputs, -1, _BLOCK)
        steps = abs(blocks).max(axis=2) / 127 + 1e-12
        packed = (np.round(blocks / steps[..., None]) + 128).astype(np.uint8)
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.node(
            "Add", self.node("MatMulNBits", x, packed, steps.ravel(), domain="com.microsoft", **shape), bias
        )

    def linear(self, x: str, name: str) -> str:
        return self.product(x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def norm(self, x: str, name: str) -> str:
        return self.node(
            "LayerNormalization", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), epsilon=1e-6
        )

    def mlp(self, x: str, name: str) -> str:
        return self.linear(
            self.node("Gelu", self.linear(x, f"{name}.fc1"), approximate="tanh"), f"{name}.fc2"
        )

    def attention(self, query: str, keys: str, values: str, width: int) -> str:
        def by_head(x: str, order: list[int]) -> str:
            return self.node("Transpose", self.node("Reshape", x, np.array([0, self._heads, -1])), perm=order)

        scores = self.node("MatMul", by_head(query, [1, 0, 2]), by_head(keys, [1, 2, 0]))
        shares = self.node(
            "Softmax", self.node("Mul", scores, np.array((width / self._heads) ** -0.5, np.float32))
        )
        mixed = self.node(
            "Transpose", self.node("MatMul", shares, by_head(values, [1, 0, 2])), perm=[1, 0, 2]
        )
        return self.node("Reshape", mixed, np.array([0, -1]))

    def encoder(self, x: str, width: int) -> str:
        for layer in map("encoder.layers.{}".format, range(self._layers)):
            normed = self.norm(x, f"{layer}.layer_norm1")
            query, keys, values = (self.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv")
            x = self.node(
                "Add",
                x,
                self.linear(self.attention(query, keys, values, width), f"{layer}.self_attn.out_proj"),
            )
            x = self.node("Add", x, self.mlp(self.norm(x, f"{layer}.layer_norm2"), f"{layer}.mlp"))
        return x

    def finished(self, output: str, kind: int, shape: list[int]) -> bytes:
        ends = (
            [helper.make_tensor_value_info("input", kind, shape)],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
        )
        graph = helper.make_graph(self._nodes, self._prefix, *ends, self._constants)
        sets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(graph, opset_imports=sets, ir_version=9).SerializeToString())

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(
            numpy_helper.from_array(np.asarray(value, order="C"), name := f"c{len(self._constants)}")
        )
        return name
