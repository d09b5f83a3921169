"""An entry is what a catalog or a download's index says of one file. The walk reads such sources."""

import io
import pickle
import zlib
from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from photodesk.media.companions import Folder
from photodesk.media.metadata import values
from photodesk.media.metadata.claims import checksum, organizer_claims
from photodesk.media.sources.protocol import FAVOURITE_STARS, Excluded, MetadataSource
from photodesk.model.claims import united
from photodesk.model.i18n import tr
from photodesk.model.keywords import KeywordPath
from photodesk.model.photo import (
    ORIENTATION_BY_TURNS,
    REJECTED,
    AlbumPlace,
    Box,
    Companion,
    FoundName,
    Metadata,
    Problem,
    Reading,
    Statement,
    relative_orientation,
)
from photodesk.model.text import fold

K = TypeVar("K")


@dataclass
class Entry:
    organizer: str
    metadata: Metadata = field(default_factory=Metadata)
    orientation: int | None = None  # The organizer shows the file's stored pixels with this EXIF orientation.
    boxes_are_upright: bool = False  # Otherwise they are on the stored pixels.
    shot: str = ""  # The files of one shot share this text, where their names do not show that.
    is_edit: bool = False
    recorded_at: float | None = None  # The file itself had this wall time when the organizer read it.
    size: int | None = None  # The file had this many bytes then.
    has_moved: bool = False  # The file was found by its name, at another path than the organizer has.
    excluded: str = ""  # This says why the file stays out of the library.
    problem: str = ""

    def __post_init__(self) -> None:
        # A list that is there but empty takes back what the entry listed earlier.
        self.metadata.name_lists.setdefault("people", [])
        self.metadata.keyword_lists.setdefault("keywords", [])

    def add_name(self, name: str, box: Box | None = None) -> None:
        self.metadata.names.append(FoundName(name, self.organizer, box))
        self.metadata.name_lists["people"].append(name)

    def add_keyword(self, path: KeywordPath) -> None:
        self.metadata.keywords.append(path[-1])
        self.metadata.keyword_lists["keywords"].append(path[-1])
        if len(path) > 1:
            self.metadata.keyword_paths.append(path)

    def add_album(self, path: tuple[str, ...], position: int | None = None) -> None:
        """`path` leads through the folders to the album. Only an album in its own order has positions."""
        self.metadata.albums.append(path[-1])
        if len(path) > 1 or position is not None:
            self.metadata.album_places.append(AlbumPlace(path, position))

    def add_colour_label(self, colour: str) -> None:
        self.add_keyword((tr("Colour labels"), colour))

    def set_flag(self, flag: int) -> None:
        """Make a pick, which is above 0, a favourite, and reject a photo whose flag is below 0."""
        if flag > 0:
            self.metadata.favourite = True
        elif flag < 0:
            self.metadata.rating = REJECTED

    def set_favourite(self) -> None:
        """Mark a favourite of an organizer that has no stars."""
        self.metadata.favourite, self.metadata.rating = True, FAVOURITE_STARS

    def add_missing(self, other: "Entry") -> None:
        """Take from another catalog's entry for the same file what this one lacks."""
        mine, theirs = vars(self.metadata), vars(other.metadata)
        for name, value in theirs.items():
            if isinstance(value, list):
                mine[name] = mine[name] + [each for each in value if each not in mine[name]]
            elif isinstance(value, dict):
                mine[name] = united([mine[name], value])
            elif mine[name] is None:
                mine[name] = value

    def packed(self) -> "Packed":
        pickler = pickle.Pickler(packed := io.BytesIO(), protocol=5)
        pickler.fast = True  # Without references to shared objects, equal entries give equal bytes.
        pickler.dump(self)
        return Packed(checksum(packed.getvalue()), packed.getvalue())


class Packed(NamedTuple):
    """An entry is kept in this form, which takes a fifth of the memory and is ready to send to a decoder."""

    stamp: str
    entry: bytes

    def joined(self, other: "Packed") -> "Packed":
        entry: Entry = pickle.loads(self.entry)
        entry.add_missing(pickle.loads(other.entry))
        return entry.packed()


class Listed(NamedTuple):
    file: Path  # This is the catalog or the table that has the entries.
    entries: dict[str, Packed]  # The keys are file names as the folder spells them.


class EntrySource(MetadataSource):
    """A subclass must have a `name`, `entries_in` and `outside_files`.

    Only the photos whose own entries have changed are read again, whatever else their index gains.
    """

    @abstractmethod
    def entries_in(self, folder: Folder, central: tuple[Path, ...]) -> list[Listed]:
        """Return the entries of a folder's files. Where several indexes list a file, the first counts."""

    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        for index, entries in folder.cached(self.entries_in, central):
            if packed := entries.get(name):
                return Companion(self, index, entry=packed.entry, stamp=packed.stamp)
        return None

    def statement(self, photo: Reading, path: Path, companion: Companion) -> Statement:
        """An entry is known by its stamp, since what is read from it also depends on the photo."""
        metadata = self.read(photo, path, companion)
        return Statement(self.name, path, [metadata], organizer_claims(metadata, companion.stamp))

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        entry: Entry = pickle.loads(companion.entry)
        found = entry.metadata
        if entry.excluded:
            raise Excluded(entry.excluded)
        if entry.problem:
            photo.problems.append(Problem(path, entry.problem))
        if entry.has_moved and _is_of_another_photo(entry, photo):
            return Metadata()
        if entry.shot:
            photo.stem, photo.edited = zlib.crc32(entry.shot.encode()), entry.is_edit
            photo.shot_at = found.taken.seconds if found.taken else None
        if entry.boxes_are_upright:
            shown = entry.orientation or photo.orientation
            found.names = [each._replace(box=each.box and each.box.stored(shown)) for each in found.names]
        if entry.orientation and entry.orientation != photo.orientation:
            turn = relative_orientation(photo.orientation, entry.orientation)
            found.rotation = ORIENTATION_BY_TURNS.index(turn) if turn in ORIENTATION_BY_TURNS else None
        return found


def _is_of_another_photo(entry: Entry, photo: Reading) -> bool:
    """Cameras reuse their file names, so a file that was found by name must also have the entry's time."""
    if photo.shot_at is None or entry.recorded_at is None or entry.size == photo.file.size:
        return False
    times = [entry.recorded_at, *(time.seconds for time in entry.metadata.times)]
    return all(values.zone_between(time, photo.shot_at, 2) is None for time in times)


def by_spelling(folder: Folder, entries: Mapping[str, Packed]) -> dict[str, Packed]:
    """Key the entries by the folder's own spellings, which a copy between systems may have changed."""
    found = {}
    for name, packed in entries.items():
        spellings = folder.spellings(name)
        if name in spellings:
            found[name] = packed
        elif len(spellings) == 1 and spellings[0] not in entries:
            found[spellings[0]] = packed
    return found


def tree_paths(nodes: Mapping[K, tuple[str | None, K | None]]) -> dict[K, tuple[str, ...]]:
    """Return the names from the top of a tree down to each node, given each one's name and parent."""
    paths = {}
    for start in nodes:
        line: dict[K, str] = {}
        node: K | None = start
        while node is not None and node in nodes and node not in line:  # A damaged tree may have a circle.
            line[node], node = str(nodes[node][0] or ""), nodes[node][1]
        paths[start] = tuple(filter(None, reversed(line.values())))
    return paths


def with_unique_names(albums: Mapping[K, tuple[str, ...]]) -> dict[K, tuple[str, ...]]:
    """Put its folders in front of the name of each album or folder that has a namesake somewhere else."""

    def names(paths: set[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
        uses = Counter(fold(path[-1]) for path in paths)
        return {path: path[-1] if uses[fold(path[-1])] == 1 else " / ".join(path) for path in paths}

    albums = {key: path for key, path in albums.items() if path}
    of_album = names(set(albums.values()))
    of_folder = names({path[:depth] for path in albums.values() for depth in range(1, len(path))})
    return {
        key: (*(of_folder[path[:depth]] for depth in range(1, len(path))), of_album[path])
        for key, path in albums.items()
    }
