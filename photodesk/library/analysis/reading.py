"""A decoder process runs these functions on one photo. All models share one decoded picture."""

import time
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from photodesk.media.decoding import pictures
from photodesk.media.decoding.processes import Decoders
from photodesk.model.arrays import Records
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.vision.face_model import FaceModel
from photodesk.vision.scene_model import SceneModel

SIDES = {"faces": (1600, 2100), "scenes": (700, 1400)}  # A model's picture has a longer side in this range.
SLOW_DECODING_SECONDS = 0.08  # This is longer than the scene model takes.

Results = dict[str, tuple[Records, list[bytes]]]  # Each kind of model gives records and face crops.


def run_models(path: Path, folders: dict[str, Path], later: dict[str, Path]) -> Results:
    """Decode a photo once, and run the model in each of these folders on it.

    The `later` ones could wait, but run now too if the photo is too slow to decode twice, as a HEIC is.
    """
    start = time.process_time()
    picture = pictures.decode_roughly(path, *max(SIDES[kind] for kind in folders))
    if time.process_time() - start > SLOW_DECODING_SECONDS:
        folders = folders | later
    results = {}
    for kind, folder in folders.items():
        finder = _finder(kind, folder)
        # The scene model was trained on pictures squashed to a square with this filter.
        pixels = picture.resize((finder.side, finder.side), reducing_gap=2) if kind == "scenes" else picture
        results[kind] = finder.find(np.asarray(pixels))
    return results


def trial(decoders: Decoders, kind: str, folder: Path) -> tuple[dict[str, Any], np.dtype[Any]]:
    """Run the model once, and return what identifies it and the type of its records.

    A model that cannot run thus fails here, and not once for each photo.
    """
    try:
        return decoders.run(_trial, kind, folder)
    except UnreadableFile as error:
        raise PhotodeskError(
            tr("The model for {0} cannot be run: {1}.", kind, cause(error).rstrip("."))
        ) from error


def _trial(kind: str, folder: Path) -> tuple[dict[str, Any], np.dtype[Any]]:
    finder = _finder(kind, folder)
    return about(kind, folder), finder.find(np.zeros((finder.side, finder.side, 3), np.uint8))[0].dtype


def check_face_model(decoders: Decoders, folder: Path) -> None:
    """Raise unless the face model, which has passed its `trial`, also gives sensible results."""
    if fault := decoders.run(_face_model_fault, folder):
        raise PhotodeskError(tr("This face model does not work, and was not installed: {}.", fault))


def _face_model_fault(folder: Path) -> str | None:
    from photodesk.vision.face_check import find_fault

    return find_fault(_finder("faces", folder))


@cache
def _finder(kind: str, folder: Path) -> Any:
    """Load a model. Its runtime is imported here, so that only the process that runs it pays for that."""
    if kind == "scenes":
        from photodesk.vision.scenes import PictureEncoder

        return PictureEncoder(SceneModel.read(folder))
    from photodesk.vision.faces import FaceFinder

    return FaceFinder(FaceModel.read(folder))


def about(kind: str, folder: Path) -> dict[str, Any]:
    if kind == "scenes":
        scenes = SceneModel.read(folder)
        return {"model": scenes.identity, "scale": scenes.scale, "bias": scenes.bias}
    model = FaceModel.read(folder)
    return {"model": model.identity(), "threshold": model.same_person_cosine}
