"""A media file is the common form that a photo, a RAW file or a video has once it is open."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from PIL import Image

from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Kind, Metadata, Tag

MAX_PIXELS = 500_000_000
Image.MAX_IMAGE_PIXELS = None  # `check_size` enforces our own limit, with a message that names it.


def check_size(size: tuple[int, int]) -> None:
    """Refuse a huge picture. Call this early, since even reading a PNG's metadata can decode its pixels."""
    if size[0] * size[1] > MAX_PIXELS:
        raise UnreadableFile(f"larger than the limit of {MAX_PIXELS // 10**6} megapixels")


@dataclass
class MediaFile:
    kind: Kind
    size: tuple[int, int]  # This is the size of the upright picture.
    orientation: int  # This is the EXIF orientation of the stored pixels, on which face boxes lie.
    # This decodes an upright picture in any mode, with at least the given longest side if the file has that.
    picture: Callable[[int], Image.Image]
    # These read the metadata blocks, most trusted first. They are separate so that a damaged one spares the
    # rest.
    blocks: dict[str, Callable[[], Metadata]] = field(default_factory=dict)
    duration: float | None = None
    develop: Callable[[int], Image.Image] | None = None
    # This does as `picture` does from the camera's own smaller copy, if there is one of that size.
    preview: Callable[[int], Image.Image | None] = lambda side: None
    listers: Sequence[Callable[[], Iterable[Tag]]] = ()  # These list every tag of each block.
    has_mapped_colours: bool = False  # Its pictures are mapped from HDR or a wide gamut.
    # These two look further into the file, so they are called only when it is imported.
    is_animated: Callable[[], bool] = lambda: False
    clip_offset: Callable[[], int | None] = lambda: None

    def __post_init__(self) -> None:
        check_size(self.size)
        if min(self.size) < 1:
            raise UnreadableFile("it holds no picture")
