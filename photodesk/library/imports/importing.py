"""This module imports files where they lie, and rescans them. Each entry point is a sequence of stages."""

from collections.abc import Iterable
from pathlib import Path

from photodesk.catalog import files
from photodesk.catalog.database import transaction
from photodesk.catalog.roots import Root
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports import scanning, stages, thumbnailing
from photodesk.library.imports.predecessors import Predecessors
from photodesk.library.imports.run import ImportRun
from photodesk.media import disk, stores
from photodesk.media.sources.central import forget_catalog
from photodesk.media.walk import import_target, is_passed_over
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Problem
from photodesk.model.text import fold


def import_paths(
    library: Library,
    paths: Iterable[Path],
    job: Job,
    thumbnails: bool = True,
    report: ImportReport | None = None,
) -> ImportReport:
    """Add files and folders, and block until that is done. However it ends, what came in stays in."""
    run = ImportRun(library, job, report or ImportReport(), is_requested=True)
    with run.report.recording():
        library.decoders.prepare()
        tops = []
        for path in paths:
            if run.volumes.answers(path.absolute()):
                tops.append(import_target(path))
            else:
                run.report.skipped.append(Problem(path, tr("its share does not answer")))
        stages.find_moved_folders(run, list({top if disk.is_folder(top) else top.parent for top in tops}))
        wanted = {
            top: Root.FOLDER if disk.is_folder(top) else Root.FILE
            for top in tops
            if disk.exists(top) and not stores.is_store(top)
        }
        library.background(scanning.add_roots, wanted).result()
        for top in tops:
            forget_catalog(top)
        scan = _follow_disk(run, tops)
        _report_on_catalogs(run, scan)
        run.report.removed = library.background(lambda state: files.removed_under(state.db, tops)).result()
        if thumbnails:
            stages.make_thumbnails(run)
    return run.report


def rescan(library: Library, job: Job, folders: list[Path] | None = None, asked: bool = True) -> ImportReport:
    """Scan for changes, everywhere or in some folders. Old faults are reported only if the user `asked`."""
    run = ImportRun(library, job, ImportReport(), is_requested=asked)
    with run.report.recording():
        if folders is None:
            stages.find_moved_folders(run, None)
        tops = library.background(scanning.added, Root.FOLDER, Root.FILE).result()
        if folders is not None:
            tops = [folder for folder in folders if any(_is_walked_from(top, folder) for top in tops)]
        _follow_disk(run, [top for top in tops if not stores.is_store(top)], everywhere=folders is None)
        # A folder that is unplugged is reported as that, not as a fault.
        run.report.skipped = [
            problem
            for problem in run.report.skipped
            if problem.path not in tops or not disk.is_gone(problem.path)
        ]
        stages.make_thumbnails(run, only_stored=folders is not None)
        if folders is None:
            thumbnailing.measure_cached(library, job)
    return run.report


def reread(library: Library, job: Job, paths: list[Path], report: ImportReport) -> None:
    """Scan for changes around these known files, which are not as the catalog has them."""
    run = ImportRun(library, job, report, is_requested=False)
    added = set(library.background(scanning.added, Root.FOLDER).result())
    # In an added folder the photo may now have a neighbour's name, so the folder is scanned. Elsewhere the
    # neighbours are left alone, since the user never added them.
    tops = {path if added.isdisjoint(path.parents) else path.parent for path in paths}
    library.background(_mark_for_reading, paths).result()
    _follow_disk(run, sorted(tops))
    stages.make_thumbnails(run, only_stored=True)


def _follow_disk(run: ImportRun, tops: list[Path], everywhere: bool = False) -> scanning.Scan:
    """Run the stages that bring the catalog in line with the disk under these paths."""
    try:
        scan = stages.find_files(run, tops, everywhere)
        predecessors = Predecessors(run, scan)
        doubtful, unreadable = stages.read_files(run, scan, predecessors)
        stages.match_edits(run, scan, predecessors, doubtful)
        stages.record_missing(run, scan, unreadable)
    finally:
        run.show()
        run.report.warnings = list(dict.fromkeys(run.report.warnings))
    return scan


def _report_on_catalogs(run: ImportRun, scan: scanning.Scan) -> None:
    report = run.report
    report.skipped += scan.packages
    report.catalogs += scan.catalogs
    report.remarks += scan.remarks
    # A file of such a name in the library is the lost one, in a folder that the user added at its new place.
    names = [fold(path.name) for path in scan.lost]
    here = {fold(path.name) for path, _ in run.library.call(lambda state: files.by_name(state.db, names))}
    if lost := [path for path, name in zip(scan.lost, names, strict=True) if name not in here]:
        report.skipped += [Problem(path, tr("the catalog lists it, but it is not there")) for path in lost]
        text = tr(
            "Not where the catalog says: {}. Add the folder where they are now, and their facts follow."
        )
        report.remarks.append(text.format(counted(len(lost), "file")))


def _is_walked_from(top: Path, folder: Path) -> bool:
    if not folder.is_relative_to(top):
        return False
    depth = len(folder.parts) - len(top.parts)
    return not any(map(is_passed_over, (folder, *folder.parents)[:depth]))


def _mark_for_reading(state: OpenLibrary, paths: list[Path]) -> None:
    with transaction(state.db):
        files.mark_for_reading(state.db, files.slots(state.db, paths).values())
