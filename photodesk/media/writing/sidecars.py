"""This module writes a photo's description into an XMP sidecar beside it."""

import os
import shutil
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from photodesk.media import disk, stores
from photodesk.media.companions import Folder
from photodesk.media.decoding.formats import RAW_SUFFIXES
from photodesk.media.limits import read_limited
from photodesk.media.metadata import xmp as reading
from photodesk.media.metadata.claims import checksum, claims_of
from photodesk.media.writing import files, xmp
from photodesk.model.claims import Claims, Source
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import Amendment, Description, Problem, SidecarNaming, StoredFile


class Expected(NamedTuple):
    """This is what the library knows of one of a file's sidecars."""

    checksum: str
    misplaced: bool  # It describes another photo.
    yielded: bool = False  # Another file of the same shot has the better claim to it.


class Outcome(NamedTuple):
    claims: dict[Source, Claims]  # These are of the sidecars that are now up to date.
    problems: list[Problem]
    changed_elsewhere: bool = False  # Nothing was written, since the library must first read what is there.


class SidecarWriter:
    """A writer serves one run, since it lists each folder once. Threads may write for different shots."""

    def __init__(self, naming: SidecarNaming) -> None:
        self._naming = naming
        self._folders: dict[Path, Folder] = {}
        self._unflushed: set[Path] = set()
        self._listing = threading.Lock()
        self.written: list[Path] = []

    def write(
        self,
        file: StoredFile,
        description: Description,
        amendment: Amendment,
        known: Mapping[Source, Expected],
    ) -> Outcome:
        photo = file.path
        # A file that was last read under format 1 has no baselines yet.
        if not (disk.has_change_time(file.stamp) and disk.holds_photo(file)):
            return Outcome({}, [], changed_elsewhere=True)
        try:
            folder = self._folder(photo.parent)
        except OSError as error:
            return Outcome({}, [Problem(photo.parent, cause(error))])
        paths, packets = folder.sidecars(photo.name), {}
        for source, path in paths.items():
            try:
                packet = read_limited(path)
                if source in known and known[source].checksum == checksum(packet):
                    packets[source] = packet
                elif reading.is_meant_for(packet, _suffix(photo, source)):
                    return Outcome({}, [], changed_elsewhere=True)
            except (OSError, UnreadableFile) as error:
                return Outcome({}, [Problem(path, cause(error))])

        own = {s: paths[s] for s in packets if not (known[s].misplaced or known[s].yielded)}
        if new := self._new_sidecar(photo, folder, own, unclaimed=paths.keys() <= packets.keys()):
            own[new] = paths.get(new) or _path(photo, new)
        outcome = Outcome({}, [])
        for source, path in own.items():
            meant = amendment._replace(extension=_suffix(photo, source)[1:].upper())
            try:
                if source in packets and known[source].misplaced:
                    files.publish(path, path.with_name(f"{path.name}.old"))
                    del packets[source]
                if written := self._merge(path, packets.get(source), description, meant):
                    outcome.claims[source] = claims_of([reading.read_claimed(written)], written)
            except (OSError, UnreadableFile) as error:
                outcome.problems.append(Problem(path, cause(error)))
        return outcome

    def flush(self) -> None:
        """Flush the folders.

        An old sidecar that came back after a power cut would be taken for a correction.
        """
        while self._unflushed:
            files.flush_folder(self._unflushed.pop())

    def _folder(self, path: Path) -> Folder:
        with self._listing:
            if path not in self._folders:
                files.sweep(path)
                names = os.listdir(path)  # noqa: PTH208 - only names are needed
                self._folders[path] = Folder(path, names, None)
        return self._folders[path]

    def _new_sidecar(
        self, photo: Path, folder: Folder, own: dict[Source, Path], unclaimed: bool
    ) -> Source | None:
        """Return the sidecar that the photo still needs, if any. Lightroom looks only for the base name."""
        namesakes, is_raw = folder.namesakes(photo.name), photo.suffix.lower() in RAW_SUFFIXES
        is_taken = Source.BASE_SIDECAR in folder.sidecars(photo.name) and (bool(namesakes) or not unclaimed)
        if is_raw:
            rivals = {path.suffix.lower() for path in namesakes} & RAW_SUFFIXES - {".dng"}
            wants_base = self._naming != SidecarNaming.LONG and not rivals
        else:
            wants_base = self._naming == SidecarNaming.BASE and not namesakes and not own
        if wants_base and not is_taken and Source.BASE_SIDECAR not in own:
            return Source.BASE_SIDECAR
        return None if own else Source.LONG_SIDECAR

    def _merge(
        self, sidecar: Path, existing: bytes | None, description: Description, amendment: Amendment
    ) -> bytes | None:
        """Return what the sidecar now holds, or None if there is nothing to say and so no sidecar."""
        packet = xmp.amended(existing, description, amendment)
        if packet == existing:
            return existing
        if existing is None and b"rdf:Description" not in packet:
            return None
        if sidecar.is_symlink():
            sidecar = Path(os.path.realpath(sidecar))
            if stores.store_around(sidecar) or sidecar.suffix.lower() != ".xmp":
                raise UnreadableFile("it is a link to a file that must not be written")
        with files.draft_in(sidecar.parent) as draft:
            draft.write_bytes(packet)
            files.flush(draft)
            if existing is None:
                files.move_to_new(draft, sidecar)
            else:
                shutil.copymode(sidecar, draft)
                draft.replace(sidecar)
        self._unflushed.add(sidecar.parent)
        self.written.append(sidecar)
        return packet


def _path(photo: Path, source: Source) -> Path:
    return photo.with_suffix(".xmp") if source == Source.BASE_SIDECAR else Path(f"{photo}.xmp")


def _suffix(photo: Path, source: Source) -> str:
    """Return the suffix that a sidecar with a base name must be meant for."""
    return photo.suffix if source == Source.BASE_SIDECAR else ""
