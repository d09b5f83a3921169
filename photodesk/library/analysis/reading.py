"""What a decoder process does with one photo. All models share one decoded picture."""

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

SIDES = {"faces": 1920, "scenes": 1000}

Seen = dict[str, tuple[Records, list[bytes]]]  # by kind, with attachments


def look_at(path: Path, folders: dict[str, Path]) -> Seen:
    picture = pictures.decode(path, max(SIDES[kind] for kind in folders))
    seen = {}
    for kind, folder in folders.items():
        finder = _finder(kind, folder)
        # Squashed to a square, with the filter that the scene model was trained with.
        seen[kind] = finder.find(
            np.asarray(picture.resize((finder.side, finder.side)) if kind == "scenes" else picture)
        )
    return seen


def trial(decoders: Decoders, kind: str, folder: Path) -> tuple[dict[str, Any], np.dtype[Any]]:
    """What identifies the model, and the type of its records. One that cannot run fails here,
    and not on each photo."""
    try:
        return decoders.run(_trial, kind, folder)
    except UnreadableFile as error:
        raise PhotodeskError(
            tr("The model for {0} cannot be run: {1}.", kind, cause(error).rstrip("."))
        ) from error


def _trial(kind: str, folder: Path) -> tuple[dict[str, Any], np.dtype[Any]]:
    finder = _finder(kind, folder)
    return about(kind, folder), finder.find(np.zeros((finder.side, finder.side, 3), np.uint8))[0].dtype


@cache
def _finder(kind: str, folder: Path) -> Any:
    """Each library is imported only where its model runs."""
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
