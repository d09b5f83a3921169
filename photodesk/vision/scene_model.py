"""A scene model is a folder of files that have been prepared for onnxruntime."""

import json
from pathlib import Path
from typing import NamedTuple

from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.text import shown
from photodesk.vision.face_model import DESCRIPTION

WEIGHTS, VOCABULARY, PICTURE_TOWER = "model.safetensors", "spiece.model", "vision.onnx"


class SceneModel(NamedTuple):
    folder: Path
    identity: str
    source: str
    side: int
    patch: int
    tokens: int
    scale: float  # With the bias, the scale turns a cosine into log odds.
    bias: float
    is_tuned: bool = False  # Tuning keeps the identity, so that stored embeddings stay in use.

    @classmethod
    def read(cls, folder: Path) -> "SceneModel":
        try:
            return cls(folder, **json.loads((folder / DESCRIPTION).read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise PhotodeskError(
                f"The scene model in {shown(folder)} cannot be used: {cause(error)}."
            ) from error

    def write(self) -> None:
        fields = {name: value for name, value in self._asdict().items() if name != "folder"}
        (self.folder / DESCRIPTION).write_text(json.dumps(fields))


def source_stamp(source: Path) -> str:
    """Return a stamp that changes with the weights, without reading them."""
    if not (source / WEIGHTS).is_file():
        raise PhotodeskError(f"{shown(source)} has no {WEIGHTS}.")
    status = (source / WEIGHTS).stat()
    return f"{status.st_size} {status.st_mtime_ns}"
