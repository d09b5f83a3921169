"""What a file says about itself."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from photodesk.model.capture import CaptureTime

REJECTED = -1  # the rating that XMP gives a rejected photo
THUMBNAIL_SIDE = 400


class Position(NamedTuple):
    lat: float
    lon: float


class Box(NamedTuple):
    """Edges as fractions of the picture as displayed."""

    left: float
    top: float
    right: float
    bottom: float


class FoundName(NamedTuple):
    """A name that another program left in or beside a file."""

    name: str
    source: str
    box: Box | None = None


class Problem(NamedTuple):
    path: Path
    cause: str


@dataclass
class Metadata:
    """What one source (EXIF, embedded XMP, a sidecar) says, or all of them merged."""

    times: list[CaptureTime] = field(default_factory=list)
    position: Position | None = None
    names: list[FoundName] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    rating: int | None = None
    caption: str | None = None
    camera: str | None = None

    @property
    def taken(self) -> CaptureTime | None:
        return min(self.times, key=lambda time: time.source.rank, default=None)


class FoundFile(NamedTuple):
    """A file on disk. Its stamp changes whenever it or one of its sidecars does."""

    path: Path
    size: int
    stamp: str
    sidecars: tuple[Path, ...] = ()


class StoredFile(NamedTuple):
    path: Path
    size: int


@dataclass
class Reading:
    """Everything that the catalog keeps of one file."""

    file: FoundFile
    digest: bytes
    width: int
    height: int
    metadata: Metadata
    problems: list[Problem] = field(default_factory=list)


class Pixels(NamedTuple):
    """An upright sRGB picture, three bytes a pixel."""

    width: int
    height: int
    rgb: bytes
