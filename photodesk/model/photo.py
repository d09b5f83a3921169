"""These values hold what a file says about itself, and what is written back into sidecars and copies."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Protocol

from photodesk.model.capture import CaptureTime
from photodesk.model.claims import Claims, Lists, Source
from photodesk.model.keywords import KeywordPath

REJECTED = -1  # XMP gives a rejected photo this rating.
THUMBNAIL_SIDE = 400
LONGEST_CLIP = 10  # A longer video, in seconds, is not the moving half of a Live Photo.
VIDEO_SUFFIXES = frozenset(
    {
        ".mp4",
        ".mov",
        ".m4v",
        ".avi",
        ".mts",
        ".m2ts",
        ".3gp",
        ".3g2",
        ".mkv",
        ".webm",
        ".mpg",
        ".mpeg",
        ".mod",
        ".mp",
        ".wmv",
    }
)
# This gives the EXIF orientation for each number of clockwise quarter turns.
ORIENTATION_BY_TURNS = (1, 6, 3, 8)


class Position(NamedTuple):
    lat: float
    lon: float


class Box(NamedTuple):
    """A box's edges are fractions of the picture as it is displayed."""

    left: float
    top: float
    right: float
    bottom: float

    def oriented(self, orientation: int) -> "Box":
        """Map a box on the stored pixels to the picture as this EXIF orientation shows it."""
        left, top, right, bottom = self
        if orientation >= 5:
            left, top, right, bottom = top, left, bottom, right
        if orientation in (2, 3, 6, 7):
            left, right = 1 - right, 1 - left
        if orientation in (3, 4, 7, 8):
            top, bottom = 1 - bottom, 1 - top
        return Box(left, top, right, bottom)

    def stored(self, orientation: int) -> "Box":
        return self.oriented({6: 8, 8: 6}.get(orientation, orientation))

    def turned(self, quarters: int) -> "Box":
        return self.oriented(ORIENTATION_BY_TURNS[quarters % 4])

    def text(self) -> str:
        return " ".join(f"{edge:.5f}" for edge in self)

    @classmethod
    def from_text(cls, text: str) -> "Box":
        return cls(*map(float, text.split()))

    @classmethod
    def at(cls, left: float, top: float, width: float, height: float) -> "Box | None":
        """Make a box that is clipped to the picture. Return None if nothing of it is left."""
        if not all(map(math.isfinite, (left, top, width, height))):
            return None
        box = cls(*(min(max(edge, 0), 1) for edge in (left, top, left + width, top + height)))
        return box if box.left < box.right and box.top < box.bottom else None

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height


# No two orientations take this box to the same place.
_PROBE = Box(0, 0.125, 0.25, 0.5)


def combined_orientation(first: int, second: int) -> int:
    """Return the one EXIF orientation that has the effect of the first followed by the second."""
    return next(n for n in range(1, 9) if _PROBE.oriented(n) == _PROBE.oriented(first).oriented(second))


def relative_orientation(first: int, whole: int) -> int:
    """Return the EXIF orientation that must follow the `first`, for both to amount to the `whole`."""
    return next(n for n in range(1, 9) if _PROBE.oriented(first).oriented(n) == _PROBE.oriented(whole))


class FoundName(NamedTuple):
    """This is a person's name that another program left in or beside a file."""

    name: str
    source: str
    box: Box | None = None


class Tag(NamedTuple):
    """This is one item of a file's metadata, as text."""

    group: str
    name: str
    value: str


class Problem(NamedTuple):
    path: Path
    cause: str


class Fault(Problem):
    """This problem is photodesk's own, so the file must not be remembered as unreadable."""


class Kind(StrEnum):
    PHOTO = "photo"
    RAW = "raw"
    VIDEO = "video"


class SidecarNaming(StrEnum):
    """This setting decides how a new sidecar is named."""

    AUTO = "auto"  # A RAW file gets the base form, as Lightroom expects, and others the long form.
    LONG = "long"  # The sidecar is named photo.jpg.xmp.
    BASE = "base"  # The sidecar is named photo.xmp.


class Exposure(NamedTuple):
    seconds: float | None = None
    aperture: float | None = None
    iso: float | None = None
    focal_mm: float | None = None
    flash: bool | None = None

    def __str__(self) -> str:
        seconds = self.seconds and (
            f"1/{1 / self.seconds:.0f} s" if self.seconds < 0.3 else f"{self.seconds:.2g} s"
        )
        parts = (
            self.focal_mm and f"{self.focal_mm:.3g} mm",
            self.aperture and f"ƒ/{self.aperture:.2g}",
            seconds,
        )
        return "  ·  ".join(part for part in (*parts, self.iso and f"ISO {self.iso:.0f}") if part)


class Reaction(NamedTuple):
    """A reaction is a like or a comment in a shared album."""

    name: str
    is_comment: bool


class AlbumPlace(NamedTuple):
    path: tuple[str, ...]  # This leads through the folders to the album.
    position: int | None  # This is the photo's, in an album that has an order of its own.


@dataclass
class Metadata:
    """This holds what one source (EXIF, XMP, another organizer) says, or all of them merged.

    A source's boxes are on the stored pixels. Merged, they are on the upright picture, before any transform.
    """

    times: list[CaptureTime] = field(default_factory=list)
    position: Position | None = None
    names: list[FoundName] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    albums: list[str] = field(default_factory=list)
    album_places: list[AlbumPlace] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)  # These names were taken off, whatever other sources say.
    position_doubtful: bool = False  # The file does not say north or south, east or west.
    rating: int | None = None
    original_name: str | None = None  # The file had this name before an organizer took it in.
    title: str | None = None
    caption: str | None = None
    camera: str | None = None
    lens: str | None = None
    artist: str | None = None
    exposure: Exposure | None = None
    # An organizer turns the upright picture clockwise by this many quarter turns.
    rotation: int | None = None
    archived: bool | None = None
    hidden: bool | None = None
    favourite: bool | None = None
    # These hold the names and the keywords again, as the source arranges them. Merged metadata has neither.
    name_lists: Lists = field(default_factory=dict)
    keyword_lists: Lists = field(default_factory=dict)
    # These lead from the top of a tree down to a keyword, outside the branch for people.
    keyword_paths: list[KeywordPath] = field(default_factory=list)

    @property
    def taken(self) -> CaptureTime | None:
        return min(self.times, key=lambda time: time.source.rank, default=None)


class CompanionReader(Protocol):
    """This is the part of a source of metadata that a decoder process calls. See `media.sources`."""

    name: Source

    def statement(self, photo: "Reading", path: Path, companion: "Companion") -> "Statement | None": ...

    def folder_albums(self, photo: "Reading", companion: "Companion") -> list[str]: ...


class Companion(NamedTuple):
    """This says where one source keeps what it knows of one photo."""

    reader: CompanionReader
    path: Path | None  # This is None where the source describes only the photo's folder.
    extra_files: tuple[Path, ...] = ()  # The source also needs these, such as an address book.
    of_namesakes: tuple[Path, ...] = ()  # These describe files whose names differ only in case.
    entry: bytes = b""  # A source that has read its file during the walk puts the result here.
    stamp: str = ""  # If this is given, it stands in for the stamps of the files.


class Companions(NamedTuple):
    """These are all the companions of one photo, with the most trusted first."""

    all: tuple[Companion, ...] = ()

    @property
    def has_sidecar(self) -> bool:
        return any(each.reader.name.is_sidecar for each in self.all)

    @property
    def from_organizer(self) -> bool:
        return any(each.path and each.reader.name.is_organizer for each in self.all)


class FoundFile(NamedTuple):
    """A walk found this file. Its stamps change whenever it or one of its companions does."""

    path: Path
    size: int
    stamp: str
    companions: Companions = Companions()
    companion_stamp: str = ""

    @property
    def stamps(self) -> str:
        return f"{self.stamp} {self.companion_stamp}"


class StoredFile(NamedTuple):
    """This is a file as the catalog knows it. The disk may since have changed."""

    path: Path
    size: int
    stamp: str
    digest: bytes


class Identity(NamedTuple):
    """A sidecar records this of the photo that it was written for."""

    digest: str
    shot_at: float | None
    perceptual_hash: int | None
    size: str = ""  # The size is written like '4000x3000'.


class Statement(NamedTuple):
    """A statement is what one source says of a file."""

    source: Source
    path: Path
    parts: list[Metadata]  # The most trusted part comes first.
    claims: Claims
    written_for: Identity | None = None
    signature: str = ""  # This identifies a sidecar, and stays the same when it is renamed.
    lead: float = 0  # A sidecar's last change or move came this many seconds before that of the photo's file.

    @property
    def is_unmarked_sidecar(self) -> bool:
        """Return whether this is a sidecar that does not record which photo it was written for."""
        return bool(self.signature) and not self.written_for


@dataclass
class Reading:
    """This holds everything that the catalog keeps of one file. The size is of the upright picture."""

    file: FoundFile
    digest: bytes
    width: int
    height: int
    metadata: Metadata
    problems: list[Problem] = field(default_factory=list)
    kind: Kind = Kind.PHOTO
    orientation: int = 1
    duration: float | None = None
    animated: bool = False
    clip_offset: int | None = None  # A motion photo's video starts at this byte.
    shot_at: float | None = None  # The time in the file itself tells an edit from a new photo.
    own_time: CaptureTime | None = None  # This is the exact time that the file itself records.
    has_camera_time: bool = False
    has_mapped_colours: bool = False
    stem: int = 0  # The files of one shot share this number.
    edited: bool = False
    statements: list[Statement] = field(default_factory=list)  # `metadata` is merged from all of these.
    # A companion says this of another file with nearly this name.
    of_namesakes: list[Metadata] = field(default_factory=list)
    unread: set[Source] = field(default_factory=set)  # These sources are there, but could not be read.
    unfilled: int = 0  # The file ends in this many zero bytes, as a copy that is under way leaves them.
    thumbnail: bytes | None = None  # A video has this, since its first frame is decoded anyway.
    perceptual_hash: int | None = None  # This is computed only where a sidecar was written for other content.

    @property
    def identity(self) -> Identity:
        return Identity(self.digest.hex(), self.shot_at, self.perceptual_hash, f"{self.width}x{self.height}")

    @property
    def unmarked_sidecars(self) -> list[Statement]:
        return [statement for statement in self.statements if statement.is_unmarked_sidecar]

    @property
    def has_doubtful_sidecar(self) -> bool:
        owners = (statement.written_for for statement in self.statements)
        return any(owner and owner.digest != self.digest.hex() for owner in owners)


@dataclass(frozen=True)
class Description:
    """A description is what goes into a sidecar or a copy. Its size and boxes are as displayed."""

    size: tuple[int, int]
    orientation: int = 1  # This leads from the file's stored pixels to what is displayed.
    people: Mapping[str, Box | None] = field(default_factory=dict)
    keywords: tuple[str, ...] = ()
    rating: int | None = None
    caption: str | None = None
    taken: CaptureTime | None = None
    position: Position | None = None
    favourite: bool | None = None
    keyword_paths: tuple[KeywordPath, ...] = ()  # These are the keywords that lie under another.
    title: str | None = None


class Amendment(NamedTuple):
    """An amendment says how a description is merged into a sidecar."""

    overwrite: frozenset[str] = frozenset()  # This holds names of the description's single values.
    drop_names: tuple[str, ...] = ()
    drop_keywords: tuple[str, ...] = ()
    drop_paths: tuple[KeywordPath, ...] = ()  # Keywords have moved away from these places in the tree.
    absent: tuple[str, ...] = ()  # Another source would bring back these of the dropped names.
    identity: Identity | None = None
    extension: str = ""  # A sidecar with a base name records the extension of the file that it describes.


class Pixels(NamedTuple):
    """This is an upright sRGB picture, with three bytes a pixel."""

    width: int
    height: int
    rgb: bytes
