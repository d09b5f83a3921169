"""Importing a Takeout from its zip parts."""

from pathlib import Path

from photodesk.library.core import Library
from photodesk.library.jobs import Job
from photodesk.library.transfer.importing import import_paths
from photodesk.library.transfer.reports import ImportReport
from photodesk.media import stores
from photodesk.media.walk import canonical
from photodesk.media.writing.archives import is_archive, unpack
from photodesk.model.photo import Problem
from photodesk.model.words import tr

__all__ = ["is_archive", "unpack_takeout"]


def unpack_takeout(
    library: Library, parts: list[Path], folder: Path, job: Job, thumbnails: bool = True
) -> ImportReport:
    """All parts go into one folder, since a photo and its JSON file can be in different ones."""
    report, folder = ImportReport(), canonical(folder)
    with report.recording():
        stores.refuse_inside(folder)
        tops: set[Path] = set()
        for result in unpack(parts, folder, lambda done, total: job.report(tr("Unpacking"), done, total)):
            if isinstance(result, Problem):
                report.skipped.append(result)
            else:
                tops.add(folder / result.relative_to(folder).parts[0])
        import_paths(library, sorted(tops), job, thumbnails, report)
    return report
