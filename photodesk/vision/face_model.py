"""A folder with a face detector and an embedder, as its model.json describes them."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.text import shown

DESCRIPTION = "model.json"


class FaceModel(NamedTuple):
    detector: Path
    embedder: Path
    size: int
    landmarks: tuple[tuple[float, ...], ...]  # eyes, nose and corners of the mouth, from the left
    same_person_cosine: float

    @classmethod
    def read(cls, folder: Path) -> "FaceModel":
        path = folder / DESCRIPTION
        try:
            told = json.loads(path.read_bytes())
            landmarks = tuple(map(tuple, np.array(told["landmarks"], float).reshape(5, 2).tolist()))
            model = cls(
                folder / told["detector"],
                folder / told["embedder"],
                int(told["size"]),
                landmarks,
                float(told["same_person_cosine"]),
            )
        except KeyError as error:
            raise PhotodeskError(f"{shown(path)} lacks {error}.") from error
        except (OSError, ValueError, TypeError) as error:
            raise PhotodeskError(f"{shown(path)} cannot be used: {cause(error)}.") from error
        if not (16 <= model.size <= 1024 and -1 < model.same_person_cosine < 1):
            raise PhotodeskError(
                f"{shown(path)} needs a size from 16 to 1024, and a cosine between -1 and 1."
            )
        for file in (model.detector, model.embedder):
            if not file.is_file():
                raise PhotodeskError(f"The model file {shown(file)} is missing.")
        return model

    def identity(self) -> str:
        """Embeddings with different identities cannot be compared."""
        parts = (
            self.detector.read_bytes(),
            self.embedder.read_bytes(),
            repr((self.size, self.landmarks)).encode(),
        )
        return hashlib.sha256(b"".join(parts)).hexdigest()
