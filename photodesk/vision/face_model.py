"""A face model is a folder with a detector and an embedder, as its model.json describes them."""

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
    # These are the eyes, the nose and the corners of the mouth, from the left.
    landmarks: tuple[tuple[float, ...], ...]
    same_person_cosine: float

    @classmethod
    def read(cls, folder: Path) -> "FaceModel":
        path = folder / DESCRIPTION
        try:
            fields = json.loads(path.read_bytes())
            landmarks = tuple(map(tuple, np.array(fields["landmarks"], float).reshape(5, 2).tolist()))
            model = cls(
                folder / fields["detector"],
                folder / fields["embedder"],
                int(fields["size"]),
                landmarks,
                float(fields["same_person_cosine"]),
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
        """Return a hash of the model. Embeddings from models with different hashes cannot be compared."""
        parts = (
            self.detector.read_bytes(),
            self.embedder.read_bytes(),
            repr((self.size, self.landmarks)).encode(),
        )
        return hashlib.sha256(b"".join(parts)).hexdigest()
