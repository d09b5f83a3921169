"""What every kind of file gives once it is open."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PIL import Image

from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Kind, Metadata

MAX_PIXELS = 500_000_000
Image.MAX_IMAGE_PIXELS = None  # check_size holds the limit, and names it


def check_size(size: tuple[int, int]) -> None:
    """Call it on the header's size, since even reading a PNG's metadata can decode its pixels."""
    if size[0] * size[1] > MAX_PIXELS:
        raise UnreadableFile(f"larger than the limit of {MAX_PIXELS // 10**6} megapixels")


@dataclass
class Contents:
    kind: Kind
    size: tuple[int, int]  # upright
    orientation: int  # of the stored pixels, on which face boxes lie
    # From a longest side to an upright picture that is no smaller, if the file has one. Any mode.
    picture: Callable[[int], Image.Image]
    # By name, in order of trust. Each is read on its own, since a damaged one must not cost the rest.
    blocks: dict[str, Callable[[], Metadata]] = field(default_factory=dict)
    duration: float | None = None
    develop: Callable[[int], Image.Image] | None = None

    def __post_init__(self) -> None:
        check_size(self.size)
        if min(self.size) < 1:
            raise UnreadableFile("it holds no picture")


_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def upright(image: Image.Image, orientation: int) -> Image.Image:
    return image.transpose(_UPRIGHT[orientation]) if orientation in _UPRIGHT else image


def upright_size(size: tuple[int, int], orientation: int) -> tuple[int, int]:
    return (size[1], size[0]) if orientation >= 5 else size


def within(size: tuple[int, int], side: float) -> tuple[int, int]:
    scale = min(side / max(size), 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
