"""These encoders turn pictures and descriptions into vectors in one space."""

import string

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from photodesk.model.arrays import Floats, Records, unit
from photodesk.model.text import tidy
from photodesk.vision.runtime import open_session
from photodesk.vision.scene_model import PICTURE_TOWER, VOCABULARY, SceneModel

_PUNCTUATION = str.maketrans("", "", string.punctuation)


class PictureEncoder:
    def __init__(self, model: SceneModel) -> None:
        self.side, self._patch = model.side, model.patch
        self._session = open_session(model.folder / PICTURE_TOWER)

    def encode(self, rgb: NDArray[np.uint8]) -> Floats:
        """Return the embedding of a square picture."""
        count, patch = self.side // self._patch, self._patch
        patches = (
            (rgb.astype(np.float32) / 127.5 - 1)
            .reshape(count, patch, count, patch, 3)
            .transpose(0, 2, 4, 1, 3)
        )
        return unit(self._session.run(None, {"input": patches.reshape(count**2, -1)})[0][0])

    def find(self, rgb: NDArray[np.uint8]) -> tuple[Records, list[bytes]]:
        vector = self.encode(rgb)
        record = np.zeros(1, [("key", "<i8"), ("step", "<f4"), ("vector", "i1", vector.shape)])
        record["step"] = step = max(abs(vector).max(), 1e-9) / 127
        record["vector"] = np.round(vector / step)
        return record, []


class TextEncoder:
    def __init__(self, model: SceneModel) -> None:
        self._length, self._session = model.tokens, open_session(model.folder / "text.onnx", threads=0)
        self._pieces = SentencePieceProcessor(model_proto=(model.folder / VOCABULARY).read_bytes())

    def tokens(self, text: str) -> list[int]:
        ids = self._pieces.encode(tidy(text.lower().translate(_PUNCTUATION)))[: self._length - 1]
        return list(ids + [self._pieces.eos_id()] * (self._length - len(ids)))

    def encode(self, text: str) -> Floats:
        return unit(self._session.run(None, {"input": np.array(self.tokens(text), np.int64)})[0][0])
