"""Copies of photos to give away."""

import errno
import os
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from photodesk.library.browsing.records import Record, records
from photodesk.library.core import Library
from photodesk.library.jobs import Job, batches
from photodesk.library.pictures import present
from photodesk.library.transfer.reports import ExportReport
from photodesk.media.decoding.processes import SLOWEST_BYTES_A_SECOND
from photodesk.media.writing.copies import Order, write_copy
from photodesk.media.writing.files import draft_in, folder_name
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.photo import Problem
from photodesk.model.text import shown
from photodesk.model.words import tr


class Folders(StrEnum):
    NONE = auto()
    DATE = auto()
    ALBUM = auto()
    PERSON = auto()


@dataclass(frozen=True)
class Options:
    side: int | None = None
    with_metadata: bool = False
    folders: Folders = Folders.NONE


def export(library: Library, photos: list[int], folder: Path, options: Options, job: Job) -> ExportReport:
    report = ExportReport()

    def copy(task: tuple[Record, Path]) -> Path | Problem:
        record, place = task
        if not (source := present(record.files)):
            return Problem(
                record.files[0].path if record.files else Path(tr("photo {}", record.id)), tr("it is missing")
            )
        order = Order(
            source,
            place / source.name,
            record.description(),
            record.turns,
            options.side,
            options.with_metadata,
        )
        try:
            return library.decoders.run_slow(record.files[0].size / SLOWEST_BYTES_A_SECOND, write_copy, order)
        except UnreadableFile as error:
            if cause(error) in map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EROFS)):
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
        for result in job.each(tr("Exporting"), copy, tasks):
            report.skipped.append(result) if isinstance(result, Problem) else report.copies.append(
                str(result)
            )
    return report


def _writable(folder: Path) -> Path:
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with draft_in(folder) as draft:
            draft.touch()
    except OSError as error:
        raise PhotodeskError(tr("{0} cannot be written: {1}.", shown(folder), cause(error))) from error
    return folder


def _subfolders(record: Record, folders: Folders) -> set[str]:
    names = {
        Folders.NONE: [],
        Folders.DATE: [f"{record.taken.wall:%Y-%m-%d}" if record.taken else tr("Undated")],
        Folders.ALBUM: list(record.albums),
        Folders.PERSON: [named.name for named in record.people],
    }
    return set(map(folder_name, names[folders])) or {""}
