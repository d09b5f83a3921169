"""Imports that first put the files somewhere: from a card, or out of Takeout's zip parts."""

from pathlib import Path

from photodesk.catalog import contents, files
from photodesk.library.core import Library
from photodesk.library.jobs import Job
from photodesk.library.state import State
from photodesk.library.transfer.importing import import_paths, read_one
from photodesk.library.transfer.reports import ImportReport
from photodesk.media.walk import canonical, walk
from photodesk.media.writing.archives import is_archive, unpack
from photodesk.media.writing.card import copy_verified
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.photo import FoundFile, Problem
from photodesk.model.text import shown
from photodesk.model.words import tr

__all__ = ["copy_from_card", "is_archive", "unpack_takeout"]


def copy_from_card(
    library: Library, sources: list[Path], folder: Path, job: Job, thumbnails: bool = True
) -> ImportReport:
    """The card is only read. What the library already has elsewhere is not copied again."""
    report, sources, folder = ImportReport(), list(map(canonical, sources)), canonical(folder)
    with report.recording():
        if any(folder.is_relative_to(source) for source in sources):
            raise PhotodeskError(
                tr("{} is inside what is to be copied. Choose a folder elsewhere.", shown(folder))
            )
        items = list(walk(sources))
        report.skipped += [item for item in items if isinstance(item, Problem)]
        found = [item for item in items if isinstance(item, FoundFile)]
        days: set[Path] = set()
        for reading in job.each(tr("Copying from the card"), lambda file: read_one(library, file), found):
            if isinstance(reading, Problem):
                report.skipped.append(reading)
                continue
            elsewhere = library.background(_paths_with, reading.digest).result()
            if any(path.is_file() and not any(map(path.is_relative_to, sources)) for path in elsewhere):
                report.already_there += 1
                continue
            try:
                path, copied = copy_verified(reading, folder)
            except UnreadableFile as error:
                report.skipped.append(Problem(reading.file.path, cause(error)))
            else:
                days.add(path.parent)
                report.copied += copied
        already_there = report.already_there
        import_paths(library, sorted(days), job, thumbnails, report)
        report.already_there = already_there  # not the rest of those days' folders
    return report


def unpack_takeout(
    library: Library, parts: list[Path], folder: Path, job: Job, thumbnails: bool = True
) -> ImportReport:
    """All parts go into one folder, since a photo and its JSON file can be in different ones."""
    report, folder = ImportReport(), canonical(folder)
    with report.recording():
        tops: set[Path] = set()
        for result in unpack(parts, folder, lambda done, total: job.report(tr("Unpacking"), done, total)):
            if isinstance(result, Problem):
                report.skipped.append(result)
            else:
                tops.add(folder / result.relative_to(folder).parts[0])
        import_paths(library, sorted(tops), job, thumbnails, report)
    return report


def _paths_with(state: State, digest: bytes) -> list[Path]:
    photo = contents.photo_with(state.db, digest)
    return files.paths_of(state.db, photo) if photo else []
