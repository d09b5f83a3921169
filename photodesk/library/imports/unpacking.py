"""This module imports a Takeout from its zip parts."""

from pathlib import Path

from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.importing import import_paths
from photodesk.media import stores
from photodesk.media.walk import canonical
from photodesk.media.writing.archives import unpack
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem


def unpack_archives(
    library: Library, parts: list[Path], folder: Path, job: Job, thumbnails: bool = True
) -> ImportReport:
    """Unpack all parts into one folder, since a photo and its JSON file can be in different parts."""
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
