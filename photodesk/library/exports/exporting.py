"""This module exports copies of photos, which carry no names or positions unless the user asks."""

from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from photodesk.library.core.jobs import Job, batches
from photodesk.library.core.library import Library
from photodesk.library.core.reports import ExportReport
from photodesk.library.queries.records import Record, records
from photodesk.media import disk, stores
from photodesk.media.decoding.processes import SLOWEST_BYTES_A_SECOND
from photodesk.media.writing.copies import CopyRequest, write_copy
from photodesk.media.writing.files import draft_in, folder_name, stops_all_writing, sweep
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem
from photodesk.model.text import shown


class Folders(StrEnum):
    NONE = auto()
    DATE = auto()
    ALBUM = auto()
    PERSON = auto()


@dataclass(frozen=True)
class ExportOptions:
    side: int | None = None  # This limits the longer side, in pixels.
    with_metadata: bool = False
    folders: Folders = Folders.NONE


def export(
    library: Library, photos: list[int], folder: Path, options: ExportOptions, job: Job
) -> ExportReport:
    """Copy the photos into a folder. It blocks, and reports a photo that fails instead of stopping."""
    report = ExportReport()

    def copy(task: tuple[Record, Path]) -> Path | Problem:
        record, place = task
        if not (source := disk.verified(record.files)):
            return Problem(
                record.files[0].path if record.files else Path(tr("photo {}", record.id)),
                tr("it is missing, or has changed"),
            )
        order = CopyRequest(
            source,
            place / (folder_name(record.name) if stores.store_around(source) else source.name),
            record.transform.described(record.description()),
            record.transform,
            record.original_size,
            options.side,
            options.with_metadata,
        )
        try:
            return library.decoders.run_slow(record.files[0].size / SLOWEST_BYTES_A_SECOND, write_copy, order)
        except UnreadableFile as error:
            if stops_all_writing(error):
                raise PhotodeskError(
                    tr("{0} cannot be written: {1}.", shown(folder), cause(error))
                ) from error
            return Problem(source, cause(error))

    with report.recording():
        folder = _writable(folder)
        everything = [
            r for batch in batches(photos, 1000) for r in library.background(records, batch).result()
        ]
        tasks = [
            (record, folder / name) for record in everything for name in _subfolders(record, options.folders)
        ]
        for place in {place for _, place in tasks}:
            sweep(place)
        for result in job.each(tr("Exporting"), copy, tasks):
            if isinstance(result, Problem):
                report.skipped.append(result)
            else:
                report.copies.append(str(result))
    return report


def _writable(folder: Path) -> Path:
    """Make the folder and try a write, so that a bad folder gives one error and not one for each photo."""
    folder = folder.expanduser().absolute()
    stores.refuse_inside(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with draft_in(folder) as draft:
            draft.touch()
    except OSError as error:
        raise PhotodeskError(tr("{0} cannot be written: {1}.", shown(folder), cause(error))) from error
    return folder


def _subfolders(record: Record, folders: Folders) -> set[str]:
    """Return the subfolders that each get a copy. The empty name stands for the folder itself."""
    names = {
        Folders.NONE: [],
        Folders.DATE: [
            f"{record.taken.wall:%Y-%m-%d}" if record.taken and record.recorded else tr("Undated")
        ],
        Folders.ALBUM: list(record.albums),
        Folders.PERSON: [named.name for named in record.people],
    }
    return set(map(folder_name, names[folders])) or {""}
