"""Moving files to the system's trash. The window asks first."""

from dataclasses import dataclass
from pathlib import Path

from photodesk.catalog import files
from photodesk.catalog.database import transaction
from photodesk.library.browsing.records import Record, records
from photodesk.library.core import Library
from photodesk.library.edits.common import how_many
from photodesk.library.jobs import Job
from photodesk.library.memory import PhotoIds
from photodesk.library.state import State
from photodesk.library.transfer.reports import Report
from photodesk.media.reader import file_digest
from photodesk.media.writing.trash import move_to_trash
from photodesk.model.change import Table
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import Problem
from photodesk.model.words import counted, tr


@dataclass
class TrashReport(Report):
    trashed: int = 0

    def parts(self) -> list[str]:
        return [tr("{} moved to the trash", counted(self.trashed, "file"))]


def doomed(state: State, photos: PhotoIds, only_extra: bool) -> list[tuple[Record, list[Path]]]:
    """Each photo with its files that would go: all, or all but the first."""
    found = records(state, state.memory.photos.ids[state.memory.with_twins(photos)])
    planned = (
        (record, [file.path for file in record.files[only_extra:]]) for record in found if not record.missing
    )
    return [(record, paths) for record, paths in planned if paths]


def trash(library: Library, plan: list[tuple[Record, list[Path]]], job: Job) -> TrashReport:
    """Each file is hashed first: it must still be that photo, and so must any copy that is to stay."""
    report, gone, emptied = TrashReport(), [], []
    with report.recording():
        for done, (record, paths) in enumerate(plan):
            job.report(tr("Moving to the trash"), done, len(plan))
            staying = [file.path for file in record.files if file.path not in paths]
            for path in paths:
                try:
                    _check(record, path, staying)
                    move_to_trash(path)
                    gone.append(path)
                except (OSError, UnreadableFile) as error:
                    report.skipped.append(Problem(path, cause(error)))
                    break
            else:
                emptied += [] if staying else [record.id]
    report.trashed = len(gone)
    library.call(_forget, gone, emptied)
    return report


def _check(record: Record, path: Path, staying: list[Path]) -> None:
    if any(file_digest(each) != record.digest for each in (path, *staying)):
        raise UnreadableFile(tr("it, or the copy that was to stay, has changed"))
    if any(path.samefile(other) and not path.is_symlink() for other in staying):
        raise UnreadableFile(tr("the other copy is only a link to it"))


def _forget(state: State, paths: list[Path], photos: list[int]) -> None:
    with transaction(state.db):
        files.mark_missing(state.db, dict.fromkeys(map(str, paths), True))
    changes = state.changes(Table.REMOVED, {(photo,): () for photo in photos})
    state.edit(tr("Remove {} from the library", how_many(changes)), changes)
    state.reload()
