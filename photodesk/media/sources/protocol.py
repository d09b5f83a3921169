"""This protocol defines a source of metadata. Walking, watching and reading know sources only through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from photodesk.media.companions import Folder
from photodesk.media.faults import problem_with
from photodesk.media.metadata.claims import organizer_claims
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Companion, Metadata, Reading, Statement

T = TypeVar("T")

FAVOURITE_STARS = 5  # A favourite from an organizer that has no stars gets this rating.


class Excluded(UnreadableFile):
    """A source raises this to keep a photo out of the library, as when it lay in that source's trash."""


class Lost(NamedTuple):
    """A catalog lists this file, but it was not found."""

    path: Path


class Remark(NamedTuple):
    """This tells the user what of a catalog could not come in, and why."""

    text: str


class MetadataSource(ABC):
    """A source must have a `name`, `find` and `read`. The other members have defaults that do nothing.

    `find` runs during the walk, for every photo, so it should only look at names. `read` runs in a decoder
    process, for new and changed photos. A source is pickled to get there, and so it keeps no state.

    A central file is one that describes photos wherever they lie, such as an address book or a catalog.
    The library remembers those that were added, and `central` gives each source its own.
    """

    # Libraries store the name with what the source said, so it must never change.
    name: Source
    # A change to a file with one of these suffixes starts a scan, and no such file is taken for a photo.
    suffixes: tuple[str, ...] = ()
    # A file with one of these names describes its folder and those below. Adding it adds the folder.
    folder_files: tuple[str, ...] = ()
    # The organizer appends one of these to the name of an edited copy.
    edit_suffixes: tuple[str, ...] = ()
    # If this is false, a central file counts only when the user adds it by itself.
    adopts_found_files = False

    @abstractmethod
    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        """Return the files that may describe the photo of this name. When they change, it is read again."""

    @abstractmethod
    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        """Return what the file at `path` says of the photo. Raise UnreadableFile if that file is damaged."""

    def statement(self, photo: Reading, path: Path, companion: Companion) -> Statement | None:
        """Return the metadata together with the claims by which later corrections are followed."""
        metadata = self.read(photo, path, companion)
        return Statement(self.name, path, [metadata], organizer_claims(metadata))

    def folder_albums(self, photo: Reading, companion: Companion) -> list[str]:
        """Return the albums that the photo is in merely by lying in its folder."""
        return []

    def outside_files(self, folder: Folder, central: tuple[Path, ...]) -> Iterable[Path] | None:
        """Return the files elsewhere that describe this folder's photos, or None if that is hard to say.

        A scan passes over a folder for as long as these files and the folder's own stay the same.
        """
        return ()

    def is_central_file(self, path: Path) -> bool:
        return False

    def photos_in(self, central_file: Path) -> Iterable[Path | Lost | Remark]:
        """Return the photos that come into the library along with this central file, and what cannot."""
        return ()

    def advice_on(self, path: Path) -> str | None:
        """Say what the user should do with a file of this source that a walk meets but cannot use."""
        return None


def attempt(photo: Reading, path: Path, read: Callable[[], T], prefix: str = "") -> T | None:
    """Read one part of a photo's metadata. A failure is noted as a problem, since the rest is still good."""
    try:
        return read()
    except Excluded:
        raise
    except Exception as error:
        photo.problems.append(problem_with(path, error, prefix))
        return None


def cached_until_changed(parse: Callable[[Path], T]) -> Callable[[Path], T]:
    """Decorate a parser, so that a file which describes many photos is parsed once, even if it is damaged."""

    @lru_cache(32)
    def outcome(path: Path, *stamp: int) -> T | UnreadableFile:
        try:
            return parse(path)
        except UnreadableFile as error:
            return error

    def parsed(path: Path) -> T:
        status = path.stat()
        if isinstance(result := outcome(path, status.st_size, status.st_mtime_ns), UnreadableFile):
            raise UnreadableFile(*result.args)
        return result

    return parsed
