"""This module finds the known photo of which a new file may be an edit."""

from pathlib import Path

from photodesk.catalog import files, ingest
from photodesk.catalog.files import KnownFile
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.imports import lineage
from photodesk.library.imports.copies import CopyState, look_at
from photodesk.library.imports.run import ImportRun
from photodesk.library.imports.scanning import Scan
from photodesk.model.photo import Reading, StoredFile


class Predecessors:
    """A file's predecessor is the content that its path had before, or that of a path which has vanished."""

    def __init__(self, run: ImportRun, scan: Scan) -> None:
        self._run, self._known = run, scan.known
        self._vanished = {
            _match_key(known.shot_at, Path(name)): known
            for name, known in scan.known.items()
            if scan.missing.get(name, known.missing)
        }
        self._found_elsewhere: set[bytes] = set()

    def note(self, reading: Reading) -> None:
        """Remember a content that has turned up at a path which did not have it before."""
        before = self._known.get(str(reading.file.path))
        if not before or before.digest != reading.digest:
            self._found_elsewhere.add(reading.digest)

    def of(self, reading: Reading) -> KnownFile | None:
        path = reading.file.path
        before = self._known.get(str(path)) or self._vanished.get(_match_key(reading.shot_at, path))
        return before if before and before.digest != reading.digest else None

    def edit(self, reading: Reading, is_known: bool) -> lineage.Edit | None:
        """Return how the file follows from its predecessor, if it does. Every reading must be noted first."""
        file, same_path = self.of(reading), str(reading.file.path) in self._known
        if not file or (not same_path and file.digest in self._found_elsewhere):
            return None
        content, copies = self._run.library.background(_stored, file.photo).result()
        is_intact = file.digest in self._found_elsewhere or any(
            look_at(copy, self._run.volumes) == CopyState.UNCHANGED
            for copy in copies
            if copy.path != reading.file.path
        )
        before = lineage.Predecessor(file, content, same_path, is_intact)
        if completed := lineage.completion(reading, before):
            return completed
        # A photo that was known before is no edit of its look-alike, such as the next frame of a burst.
        return None if is_known else lineage.edit(self._run.library.pictures, reading, before)


def _match_key(shot_at: float | None, path: Path) -> float | str:
    """Return the clue by which a file that was both moved and edited may be known again."""
    return path.name if shot_at is None else shot_at


def _stored(state: OpenLibrary, photo: int) -> tuple[ingest.Content, list[StoredFile]]:
    return ingest.content_of(state.db, photo), files.of_photo(state.db, photo)
