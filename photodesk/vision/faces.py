"""This module detects the faces in a picture, and computes each one's embedding, quality and clothes."""

from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from photodesk.model.arrays import Floats, Records, unit
from photodesk.vision.face_model import FaceModel
from photodesk.vision.runtime import open_session
from photodesk.vision.yunet import YuNet

# YuNet finds faces of about 10 to 300 pixels, so close-ups need the smaller pass.
PASSES = (1280, 320)
LEAST_SCORE = 0.7
CROP_SIDE, CROP_MARGIN = 128, 1.5
_HUES, _GREYS = 10, 4
CLOTHES = 2 * _HUES + _GREYS

Picture = NDArray[np.uint8]


def record_type(dimensions: int) -> np.dtype[np.void]:
    """Return the fields that are stored for each face, given the length of the embedder's vectors."""
    return np.dtype([
        ("key", "<i8"),
        ("box", "<f4", (4,)),
        *((name, "<f2") for name in ("score", "pixels", "sharpness", "turn", "distinct")),
        ("clothes", "u1", (CLOTHES,)),
        ("start", "<i8"),
        ("length", "<i4"),
        ("vector", "<f2", (dimensions,)),
    ])  # fmt: skip


class FaceFinder:
    def __init__(self, model: FaceModel) -> None:
        cv2.setNumThreads(1)  # Each core has a process of its own.
        self._model, self.side = model, model.size
        self._embedder = open_session(model.embedder.read_bytes())
        # Embedders map all unrecognizable faces near one point (Deng et al. 2021). Random blotches locate it.
        blotches = (
            np.random.default_rng(n).integers(40, 220, (n, n, 1), np.uint8).repeat(3, 2) for n in range(2, 13)
        )
        self._unrecognizable = unit(
            np.mean(
                [
                    self.embed(
                        np.asarray(
                            cv2.resize(b, (self.side, self.side), interpolation=cv2.INTER_CUBIC), np.uint8
                        )
                    )
                    for b in blotches
                ],
                axis=0,
            )
        )
        self.type = record_type(len(self._unrecognizable))

    @cached_property
    def _detector(self) -> YuNet:
        return YuNet(self._model.detector)

    def find(self, rgb: Picture) -> tuple[Records, list[bytes]]:
        """Return a record and a small JPEG for each face.

        With no face, there is one record with a score of 0.
        """
        detections = self.detect(rgb)
        records, crops, size = np.zeros(max(len(detections), 1), self.type), [], np.tile(rgb.shape[1::-1], 2)
        for record, found in zip(records, detections, strict=False):
            corner, extent, landmarks = found[:2], found[2:4], found[4:14].reshape(5, 2)
            face = self.align(rgb, landmarks)
            record["box"] = (np.append(corner, corner + extent) / size).clip(0, 1)
            record["score"], record["pixels"], record["vector"] = found[14], extent[0], self.describe(face)
            record["sharpness"], record["turn"] = _sharpness(face), _yaw(landmarks)
            record["distinct"] = (1 - record["vector"] @ self._unrecognizable) / (
                1 - self._model.same_person_cosine
            )
            record["clothes"] = _clothes(rgb, corner, extent)
            crops.append(_crop(rgb, corner + extent / 2, extent.max() * CROP_MARGIN))
        return records, crops

    def detect(self, rgb: Picture) -> Floats:
        """Return a row for each face, from the left, with its corner, extent, five landmarks and score."""
        found, longest, smaller = [np.empty((0, 15), np.float32)], max(rgb.shape), rgb
        for side in PASSES:
            if (scale := min(side / longest, 1)) == 1 and side != PASSES[0]:
                break
            size = max(round(rgb.shape[1] * scale), 1), max(round(rgb.shape[0] * scale), 1)
            # Averaging is several times slower, and matters only where pixels would be skipped.
            method = cv2.INTER_LINEAR if max(smaller.shape) < 2 * side else cv2.INTER_AREA
            smaller = np.asarray(cv2.resize(smaller, size, interpolation=method), np.uint8)
            faces = self._detector.candidates(smaller, LEAST_SCORE) / np.append(np.full(14, scale), 1)
            found.append(faces[faces[:, 2] * scale > (0 if side == PASSES[0] else 40)])
        faces = np.concatenate(found)
        kept = faces[np.array(cv2.dnn.NMSBoxes(faces[:, :4].tolist(), faces[:, 14].tolist(), 0, 0.3), int)]
        return np.asarray(kept[np.argsort(kept[:, 0])])

    def align(self, rgb: Picture, landmarks: Floats) -> Picture:
        """Fit the landmarks to the model's by a least-squares similarity transform.

        With points as complex numbers, that is a linear regression.
        """
        detected, wanted = (np.asarray(points) @ (1, 1j) for points in (landmarks, self._model.landmarks))
        turn = np.vdot(detected - detected.mean(), wanted) / max(np.var(detected) * len(detected), 1e-6)
        return _warp(rgb, turn, wanted.mean() - turn * detected.mean(), self._model.size)

    def describe(self, face: Picture) -> Floats:
        """Embed a face with its mirror image, which is steadier against a turned head and one-sided light."""
        return unit(self.embed(face) + self.embed(face[:, ::-1]))

    def embed(self, face: Picture) -> Floats:
        planes = np.ascontiguousarray(face.transpose(2, 0, 1)[None], np.float32)
        vector = self._embedder.run(None, {self._embedder.get_inputs()[0].name: planes})[0]
        return unit(np.asarray(vector, np.float32).ravel())


def _warp(rgb: Picture, turn: complex, shift: complex, side: int) -> Picture:
    """Cut out the aligned face.

    A large face is drawn larger and then reduced, since sampling alone would make it grainy.
    """
    oversampling = min(max(int(1 / max(abs(turn), 1e-3)), 1), 4)
    matrix = oversampling * np.array(
        [[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]]
    )
    large = cv2.warpAffine(rgb, matrix, (side * oversampling, side * oversampling))
    return np.asarray(cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA), np.uint8)


def _crop(rgb: Picture, middle: Floats, extent: float) -> bytes:
    extent = min(extent, *rgb.shape[:2])
    left, top = (middle - extent / 2).clip(0, np.array(rgb.shape[1::-1]) - extent)
    face = _warp(rgb, complex(CROP_SIDE / extent), -complex(left, top) * CROP_SIDE / extent, CROP_SIDE)
    return cv2.imencode(".jpg", face[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()


def _sharpness(face: Picture) -> float:
    """Divide fine detail by coarse detail, so that contrast does not matter."""
    grey = cv2.resize(cv2.cvtColor(face, cv2.COLOR_RGB2GRAY), (64, 64), interpolation=cv2.INTER_AREA).astype(
        np.float32
    )
    soft, softer = (np.asarray(cv2.GaussianBlur(grey, (0, 0), radius), float) for radius in (1, 3))
    return float((grey - soft)[12:56, 12:52].std() / ((soft - softer)[12:56, 12:52].std() + 0.5))


def _yaw(landmarks: Floats) -> float:
    """Estimate how far the head is turned, from the nose's offset and the eyes' distance.

    A profile has 0.5 or more.
    """
    points = landmarks @ (1, 1j)
    eyes, mouth = points[:2].mean(), points[3:].mean()
    height = max(abs(mouth - eyes), 1)
    aside = abs(((points[2] - eyes) * np.conj(mouth - eyes)).imag) / height**2
    return float(min(max(aside, 1.4 * (0.95 - abs(points[1] - points[0]) / height)), 2))


def _clothes(rgb: Picture, corner: Floats, extent: Floats) -> Floats:
    """Return a colour histogram of the area below the chin, as square roots scaled to 255.

    It is all zeros if most of that area lies outside the picture.
    """
    (left, top), (right, bottom) = (
        (corner + extent * np.array([[-0.25, 1.3], [1.25, 2.4]])).clip(0).astype(int)
    )
    if (patch := rgb[top:bottom, left:right]).size < 0.3 * 3 * (right - left + 1) * (bottom - top + 1):
        return np.zeros(CLOTHES)
    small = cv2.resize(patch, (16, 16), interpolation=cv2.INTER_AREA)
    hue, saturation, value = np.asarray(cv2.cvtColor(small, cv2.COLOR_RGB2HSV_FULL), int).reshape(-1, 3).T
    # Each hue has a dark bin and a light one.
    coloured = (hue + 12) % 256 * _HUES // 256 * 2 + np.where(value > 130, 1, 0)
    bins = np.where((saturation > 60) & (value > 45), coloured, 2 * _HUES + value * _GREYS // 256)
    return np.asarray(255 * np.sqrt(np.bincount(bins, minlength=CLOTHES) / len(bins)))
