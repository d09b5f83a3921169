import cv2
import numpy as np
import pytest
from PIL import Image

from photodesk.library.analysis import models, running
from photodesk.library.core.jobs import Job
from photodesk.library.suggestions.face_regions import face_regions
from photodesk.model.arrays import unit
from photodesk.model.errors import PhotodeskError
from photodesk.vision.face_check import draw_face
from photodesk.vision.face_model import FaceModel
from photodesk.vision.faces import FaceFinder
from photodesk.vision.yunet import YuNet
from tests.files import SHARED, needs_shared, write_photo
from tests.libraries import add, found
from tests.models import write_face_model, write_scene_model

DETECTOR = SHARED / "models" / "faces" / "face_detection_yunet_2023mar.onnx"


def test_the_112_pixel_path_agrees_with_opencv(tmp_path):
    model = FaceModel.read(write_face_model(tmp_path / "model"))
    rgb = np.asarray(
        Image.fromarray(np.random.default_rng(0).integers(0, 255, (20, 20, 3), np.uint8)).resize((300, 300))
    )
    landmarks = np.array([[120, 130], [171, 122], [150, 158], [133, 187], [172, 180]], np.float32)
    opencv, finder = cv2.FaceRecognizerSF.create(str(model.embedder), ""), FaceFinder(model)
    theirs = opencv.alignCrop(
        rgb[..., ::-1].copy(), np.concatenate([np.zeros(4), landmarks.ravel(), [1]]).astype(np.float32)[None]
    )
    ours = finder.align(rgb, landmarks)
    assert abs(ours.astype(int) - theirs[..., ::-1]).max() <= 2
    assert finder.embed(ours) == pytest.approx(unit(opencv.feature(theirs).ravel()), abs=1e-3)


@pytest.mark.parametrize(("description", "cause"), [("{", "cannot be used"), ("{}", "lacks 'landmarks'")])
def test_a_bad_description_names_the_cause(tmp_path, description, cause):
    (tmp_path / "model.json").write_text(description)
    with pytest.raises(PhotodeskError, match=cause):
        FaceModel.read(tmp_path)


def test_a_model_that_cannot_run_is_not_installed(tmp_path):
    with pytest.raises(PhotodeskError, match="cannot be run"):
        models.install_model("faces", write_face_model(tmp_path / "model", detector=b"junk"), Job())
    assert not models.model_available("faces")


@needs_shared
def test_close_ups_and_small_faces_are_found_once_and_a_stopped_job_resumes(library, folder, tmp_path):
    models.install_model("faces", write_face_model(tmp_path / "model", DETECTOR.read_bytes()), Job())
    face = Image.open(min(min((SHARED / "faces").iterdir()).iterdir()))
    crowd = Image.new("RGB", (3000, 2000), "grey")
    for left in (200, 1400, 2600):
        crowd.paste(face.resize((108, 120)), (left, 900))
    for name, image in (("crowd", crowd), ("close", face.resize((1800, 2000))), ("none", None)):
        write_photo(folder / f"{name}.jpg", image=image)
    add(library, folder)
    job = Job(lambda progress: progress.done == 1 and job.cancel())
    stopped, rest = (running.analyze(library, ["faces"], each) for each in (job, Job()))
    assert stopped.cancelled and stopped.analysed + rest.analysed == 3
    assert [
        len(library.call(face_regions, *found(library, name)))
        for name in ("crowd.jpg", "close.jpg", "none.jpg")
    ] == [3, 1, 0]


def test_photos_in_sight_come_first():
    queue = running.AnalysisQueue()
    queue.fill(dict.fromkeys([1, 2, 3, 4], ()))
    queue.in_sight = [9, 2]
    assert [queue.take()[0] for _ in range(4)] == [2, 4, 3, 1]


@needs_shared
def test_the_detector_agrees_with_opencv_on_a_picture_of_any_size():
    rgb = np.ascontiguousarray(np.pad(draw_face(), ((5, 40), (70, 3), (0, 0))))
    opencv = cv2.FaceDetectorYN.create(str(DETECTOR), "", rgb.shape[1::-1], 0.7)
    [theirs] = opencv.detect(rgb[..., ::-1].copy())[1]
    ours = YuNet(DETECTOR).candidates(rgb, 0.7)
    assert ours[ours[:, 14].argmax()] == pytest.approx(theirs, abs=0.01)


@needs_shared
def test_in_a_large_library_all_faces_are_found_before_any_scene(library, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("PHOTODESK_MODELS", str(tmp_path))
    monkeypatch.setattr(running, "FACES_FIRST_FROM", 2)
    write_face_model(tmp_path / "faces", DETECTOR.read_bytes()), write_scene_model(tmp_path / "scenes")
    add(library, write_photo(folder / "a.jpg"), write_photo(folder / "b.jpg"))
    waiting = []

    def note(progress):
        if progress.stage == "Analysing photos":
            waiting.append(library.background(running.pending_models, ["faces"]).result())

    assert running.analyze(library, ["faces", "scenes"], Job(note)).analysed == 2
    assert waiting == [{}, {}]
    assert library.call(running.pending_models, ["faces", "scenes"]) == {}
