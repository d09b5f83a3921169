"""A face model that runs, but gives nonsense, is not installed."""

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from photodesk.library.analysis import models
from photodesk.library.core.jobs import Job
from photodesk.model.errors import PhotodeskError
from tests.files import SHARED, needs_shared
from tests.models import write_face_model

pytestmark = needs_shared
GOOD = SHARED / "models" / "faces"


def scale_embedding(folder, factor, then):
    """Multiply the embedder's output by a factor, and pass it through one more operator."""
    model = onnx.load(folder / "e.onnx")
    model.graph.node[-1].output[0] = "plain"
    model.graph.initializer.append(numpy_helper.from_array(np.full((1, 48), factor, np.float32), "factor"))
    model.graph.node.append(helper.make_node("Mul", ["plain", "factor"], ["scaled"]))
    model.graph.node.append(helper.make_node(then, ["scaled"], ["fc1"]))
    onnx.save(model, folder / "e.onnx")


def blind_detector(folder):
    model = onnx.load(folder / "d.onnx")
    kernel = next(each for each in model.graph.initializer if len(each.dims) == 4)
    kernel.CopyFrom(numpy_helper.from_array(np.zeros(kernel.dims, np.float32), kernel.name))
    onnx.save(model, folder / "d.onnx")


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (blind_detector, "does not find the face"),
        (lambda folder: scale_embedding(folder, np.nan, "Identity"), "not numbers"),
        (lambda folder: scale_embedding(folder, 0, "Identity"), "same result"),
        (lambda folder: scale_embedding(folder, 0, "Cos"), "same result"),
        (lambda folder: scale_embedding(folder, 1000, "Cos"), "does not know a face again"),
    ],
)
def test_a_broken_model_is_refused_and_the_previous_one_stays(tmp_path, damage, fault):
    models.install_model("faces", GOOD, Job())
    before = models.about("faces")
    broken = write_face_model(tmp_path / "model", (GOOD / "face_detection_yunet_2023mar.onnx").read_bytes())
    damage(broken)
    with pytest.raises(PhotodeskError, match=fault):
        models.install_model("faces", broken, Job())
    assert models.about("faces") == before != {}
