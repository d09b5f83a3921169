"""This module finds, downloads and installs the models. All libraries of one user share them."""

import json
import os
import shutil
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs

from photodesk.library.analysis import reading
from photodesk.library.core.jobs import Job
from photodesk.media.decoding.processes import Decoders
from photodesk.media.writing.files import draft_in, sweep
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.text import shown
from photodesk.vision.face_model import DESCRIPTION, FaceModel
from photodesk.vision.fetching import Remote, fetch
from photodesk.vision.scene_model import SceneModel, source_stamp

FACE_FILES = (
    Remote(
        "opencv/face_detection_yunet",
        "face_detection_yunet_2023mar.onnx",
        "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
        232_589,
        "3cc26e7f1014a5ee5d74a42acee58bafc9d0a310",
    ),
    Remote(
        "opencv/face_recognition_sface",
        "face_recognition_sface_2021dec.onnx",
        "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79",
        38_696_353,
        "3d7082438a6e4551e840c9b2bb60b71e8da4b524",
    ),
)
# The figures are from OpenCV's documentation of SFace.
SFACE = {
    "detector": FACE_FILES[0].name,
    "embedder": FACE_FILES[1].name,
    "size": 112,
    "landmarks": [
        [38.2946, 51.6963],
        [73.5318, 51.5014],
        [56.0252, 71.7366],
        [41.5493, 92.3655],
        [70.7299, 92.2041],
    ],
    "same_person_cosine": 0.363,
}
_SIGLIP, _REVISION = "google/siglip-base-patch16-224", "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
SCENE_FILES = (
    Remote(
        _SIGLIP,
        "config.json",
        "cd85b3d28829722820bcb89a2cfbb4160e55fd359249a3044da724166a8d9688",
        432,
        _REVISION,
    ),
    Remote(
        _SIGLIP,
        "spiece.model",
        "1e5036bed065526c3c212dfbe288752391797c4bb1a284aa18c9a0b23fcaf8ec",
        798_330,
        _REVISION,
    ),
    Remote(
        _SIGLIP,
        "model.safetensors",
        "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
        812_672_320,
        _REVISION,
    ),
)
FACES, SCENES = MODEL_KINDS = "faces", "scenes"
MODEL_SIZES = {FACES: "39 MB", SCENES: tr("813 MB, and 1.1 GB of disk until it has shrunk to 220 MB")}
_MEGABYTE = 10**6


def store() -> Path:
    return platformdirs.user_data_path("photodesk", appauthor=False) / "models"


def given(kind: str) -> Path | None:
    """Return this kind's folder within the one that PHOTODESK_MODELS names, if there is one."""
    folder = Path(os.environ.get("PHOTODESK_MODELS", "")).expanduser().absolute() / kind
    return folder if os.environ.get("PHOTODESK_MODELS") and folder.is_dir() else None


def ready(kind: str) -> Path | None:
    """Return the folder of a model that can run as it is. One given by the user comes first."""
    return next(
        (folder for folder in (given(kind), store() / kind) if folder and (folder / DESCRIPTION).is_file()),
        None,
    )


def download_model(kind: str, job: Job) -> None:
    def progress(done: int, total: int) -> None:
        job.report(tr("Downloading, in megabytes"), done // _MEGABYTE, total // _MEGABYTE)

    source = store() / f"{kind}.download"
    source.mkdir(parents=True, exist_ok=True)
    fetch(FACE_FILES if kind == FACES else SCENE_FILES, source, progress)
    if kind == FACES:
        (source / DESCRIPTION).write_text(json.dumps(SFACE))
    install_model(kind, source, job)
    shutil.rmtree(source)


def install_model(kind: str, source: Path, job: Job) -> None:
    """Install a model from a folder. The previous one stays until this one has passed its tests."""
    store().mkdir(parents=True, exist_ok=True)
    sweep(store())
    with draft_in(store()) as draft:
        draft.mkdir()
        if kind == FACES:
            model = FaceModel.read(source)
            files = {name: f"{name}.onnx" for name in ("detector", "embedder")}
            for name, copy in files.items():
                shutil.copyfile(getattr(model, name), draft / copy)
            (draft / DESCRIPTION).write_text(json.dumps(model._asdict() | files))
        else:
            from photodesk.vision.siglip import prepare

            prepare(source, draft, partial(job.report, tr("Preparing the model")))
            _tune(draft)
        with closing(Decoders()) as decoders:
            reading.trial(decoders, kind, draft)
            if kind == FACES:
                reading.check_face_model(decoders, draft)
        remove_model(kind)
        draft.replace(store() / kind)


def remove_model(kind: str) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(store() / kind)


def model_available(kind: str) -> bool:
    return bool(given(kind) or ready(kind))


def prepared(kind: str, job: Job) -> Path:
    """Return the model's folder. A scene model given in its published form is first converted, once."""
    source = given(kind)
    if source and not (source / DESCRIPTION).is_file():
        if kind == FACES:
            raise PhotodeskError(tr("{0} has no {1}.", shown(source), DESCRIPTION))
        if not ready(kind) or SceneModel.read(store() / kind).source != source_stamp(source):
            install_model(kind, source, job)
    folder = ready(kind) or store() / kind
    if folder == store() / SCENES and not SceneModel.read(folder).is_tuned:  # An earlier version prepared it.
        _tune(folder)
    return folder


def _tune(folder: Path) -> None:
    from photodesk.vision.tuning import tune

    tune(folder)


def about(kind: str) -> dict[str, Any]:
    """Return what identifies the model of this kind, or an empty dict if there is none."""
    return reading.about(kind, folder) if (folder := ready(kind)) else {}
