"""This module maps HDR and wide-gamut pictures to sRGB, by the code points of ITU-T H.273 that label them."""

from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from photodesk.model.arrays import Floats

_PQ, _HLG = 16, 18
# These lead from linear BT.2020 and Display P3 to linear sRGB.
_TO_SRGB = {
    9: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
    12: [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]],
}
_BT2020_LUMINANCE = 0.2627, 0.678, 0.0593
_WHITE_NITS, _HLG_PEAK_NITS = 203, 1000  # ITU-R BT.2408 puts the white of paper at the first of these.
_KNEE = 0.6  # Above this share of white, light is compressed to make room for the highlights.
_GRID = 65


class Colours(NamedTuple):
    primaries: int = 1
    transfer: int = 1

    @property
    def is_hdr(self) -> bool:
        return self.transfer in (_PQ, _HLG)

    @property
    def needs_mapping(self) -> bool:
        return self.is_hdr or self.primaries in _TO_SRGB


def in_srgb(image: Image.Image, colours: Colours) -> Image.Image:
    return image.convert("RGB").filter(_table(colours)) if colours.needs_mapping else image


@cache
def _table(colours: Colours) -> ImageFilter.Color3DLUT:
    levels = np.linspace(0, 1, _GRID)
    signal = np.stack(np.meshgrid(levels, levels, levels, indexing="ij")[::-1], axis=-1)
    light = (
        _linear(signal, colours.transfer) @ np.transpose(_TO_SRGB.get(colours.primaries, np.eye(3)))
    ).clip(0)
    if colours.is_hdr:
        # Scaling the three channels alike keeps the hue of a highlight.
        brightest = np.maximum(light.max(axis=-1, keepdims=True), _KNEE)
        excess, room = brightest - _KNEE, 1 - _KNEE
        light *= (_KNEE + room * excess / (excess + room)) / brightest
    light = light.clip(0, 1)
    encoded = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return ImageFilter.Color3DLUT(_GRID, encoded.astype(np.float32))


def _linear(signal: Floats, transfer: int) -> Floats:
    """Return the light on the screen, as a share of white. The formulas are those of ITU-R BT.2100."""
    if transfer == _PQ:
        power = signal ** (1 / 78.84375)
        nits = 10_000 * ((power - 0.8359375).clip(0) / (18.8515625 - 18.6875 * power)) ** (
            1 / 0.1593017578125
        )
        return np.asarray(nits / _WHITE_NITS)
    if transfer == _HLG:
        scene = np.where(
            signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        )
        return np.asarray(
            scene * (scene @ _BT2020_LUMINANCE)[..., None] ** 0.2 * _HLG_PEAK_NITS / _WHITE_NITS
        )
    return np.where(signal < 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
