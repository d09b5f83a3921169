"""These helpers generate tiny models, and fill the analysis store without running any."""

import io
import json

import numpy as np
import onnx
from onnx import TensorProto, helper
from PIL import Image
from safetensors.numpy import save_file
from sentencepiece import SentencePieceTrainer

from photodesk.catalog.analysis_store import AnalysisStore, key_of
from photodesk.library.analysis import models, running
from photodesk.library.analysis.face_graph import MEASURES
from photodesk.library.core.jobs import Job
from photodesk.library.queries.records import records
from photodesk.model.arrays import unit
from photodesk.model.photo import Box
from photodesk.vision.faces import record_type

THRESHOLD = 0.363
FACE = record_type(128)


def look_of(name):
    return unit(np.random.default_rng(list(name.encode())).normal(size=128))


def slot(number):
    """Return the box of the photo's first, second and so on face."""
    return Box(0.25 * number, 0.25, 0.25 * number + 0.2, 0.5)


def show_faces(library, faces, noise=0.06, blurred=()):
    """Store made-up faces. `faces` has a list for each photo id.

    Each item is a name, which decides the embedding, or a pair of a name and a shirt.
    """
    store, random = AnalysisStore(library.folder, "faces"), np.random.default_rng(len(faces))
    store.begin({"model": "none", "threshold": THRESHOLD}, FACE)
    crop = io.BytesIO()
    Image.new("RGB", (8, 8), "tan").save(crop, "JPEG")
    for record in library.call(records, list(faces)):
        found = np.zeros(max(len(faces[record.id]), 1), FACE)
        found["key"] = key_of(record.digest)
        for at, face in enumerate(faces[record.id]):
            name, shirt = (face, None) if isinstance(face, str) else face
            found[at]["vector"] = unit(look_of(name) + random.normal(0, noise, 128))
            found[at]["box"], found[at]["clothes"] = slot(at), np.where(np.arange(24) == shirt, 255, 0)
            for measure, value in zip(
                MEASURES, (90, 0.6, 0, 0 if record.id in blurred else 1.5, 0.9), strict=True
            ):
                found[at][measure] = value
        store.append(found, [crop.getvalue()] * len(faces[record.id]))
    running.publish_results(library, {"faces": store}, Job())


def write_face_model(folder, detector=b""):
    """Write a face model whose embedder averages a 112 pixel face down to 4 by 4 pixels."""
    folder.mkdir(parents=True)
    nodes = [
        helper.make_node("AveragePool", ["data"], ["small"], kernel_shape=[28, 28], strides=[28, 28]),
        helper.make_node("Flatten", ["small"], ["fc1"]),
    ]
    ends = (
        helper.make_tensor_value_info(n, TensorProto.FLOAT, s)
        for n, s in (("data", [1, 3, 112, 112]), ("fc1", [1, 48]))
    )
    graph = helper.make_graph(nodes, "tiny", [next(ends)], [next(ends)])
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8), folder / "e.onnx"
    )
    (folder / "d.onnx").write_bytes(detector)
    (folder / "model.json").write_text(
        json.dumps(models.SFACE | {"detector": "d.onnx", "embedder": "e.onnx"})
    )
    return folder


def write_scene_model(folder, seed=0, width=64):
    """Write a scene model of SigLIP's shape, with one layer and random weights."""
    folder.mkdir(parents=True, exist_ok=True)
    random, shapes = np.random.default_rng(seed), {}

    def add(name, *shape):
        shapes[f"{name}.weight"], shapes[f"{name}.bias"] = shape, shape[:1]

    for tower in ("vision_model", "text_model"):
        for name in ("q", "k", "v", "out"):
            add(f"{tower}.encoder.layers.0.self_attn.{name}_proj", width, width)
        for name in (
            "encoder.layers.0.layer_norm1",
            "encoder.layers.0.layer_norm2",
            "post_layernorm",
            "final_layer_norm",
            "head.layernorm",
        ):
            add(f"{tower}.{name}", width)
        for name in (
            "encoder.layers.0.mlp.fc1",
            "encoder.layers.0.mlp.fc2",
            "head.mlp.fc1",
            "head.mlp.fc2",
            "head.attention.out_proj",
            "head",
        ):
            add(f"{tower}.{name}", width, width)
        add(f"{tower}.embeddings.position_embedding", 16, width)
    add("vision_model.embeddings.patch_embedding", width, 3, 8, 8)
    add("text_model.embeddings.token_embedding", 40, width)
    head = "vision_model.head"
    shapes |= {
        f"{head}.probe": (1, 1, width),
        f"{head}.attention.in_proj_weight": (3 * width, width),
        f"{head}.attention.in_proj_bias": (3 * width,),
    }
    tensors = {
        name: random.normal(
            "norm" in name and name.endswith("weight"), 0.01 if "bias" in name else 0.1, shape
        )
        for name, shape in shapes.items()
    }
    tensors |= {"logit_scale": np.array([4.7]), "logit_bias": np.array([-12.9])}
    save_file(
        {name: tensor.astype(np.float32) for name, tensor in tensors.items()}, folder / "model.safetensors"
    )
    towers = {f"{name}_config": {"num_attention_heads": 2} for name in ("vision", "text")}
    (folder / "config.json").write_text(json.dumps({"model_type": "siglip"} | towers))
    with (folder / "spiece.model").open("wb") as file:
        text = iter(["the quick brown fox jumps over a lazy dog"] * 9)
        SentencePieceTrainer.train(
            sentence_iterator=text, model_writer=file, vocab_size=40, hard_vocab_limit=False, minloglevel=2
        )
    return folder
