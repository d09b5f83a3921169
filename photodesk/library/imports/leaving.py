"""This module copies the photos out of another program's package, for a user who is leaving that program."""

from collections import defaultdict
from pathlib import Path

from photodesk.catalog import files, roots, sidecars
from photodesk.catalog import photos as stored
from photodesk.catalog.database import transaction
from photodesk.library.core.job_details import read_details
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.importing import import_paths
from photodesk.media import disk, stores
from photodesk.media.sources import registry
from photodesk.media.walk import canonical
from photodesk.media.writing import card
from photodesk.media.writing.files import folder_name, stops_all_writing
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem
from photodesk.model.text import shown


def packages(state: OpenLibrary) -> list[Path]:
    """Return the packages from which photos have been added, and not yet copied out."""
    return list(filter(stores.has_package_name, roots.listing(state.db, roots.Root.CENTRAL_FILE)))


def copy_out(
    library: Library, package: Path, folder: Path, job: Job, thumbnails: bool = True
) -> ImportReport:
    """Add the package, which is only read, copy its photos into dated folders, and use those instead."""
    report = import_paths(library, [package := canonical(package)], job, thumbnails)
    if report.cancelled or report.failure or any(problem.path == package for problem in report.skipped):
        return report
    with report.recording():
        stores.refuse_inside(folder := canonical(folder))
        shots = library.call(_shots, package)
        details = read_details(library, (photo for shot in shots for photo in shot), job)
        copies: dict[int, Path] = {}
        for done, shot in enumerate(shots):
            job.report(tr("Copying the photos out"), done, len(shots))
            copies |= _copy_shot({photo: details[photo] for photo in shot}, package, folder, report)
        adding = import_paths(library, [folder] if copies else [], job, thumbnails)
        report.cancelled, report.failure = adding.cancelled, adding.failure
        if (
            not report.skipped
            and registry.has_all_originals(package)
            and library.call(_leave, package, list(copies))
        ):
            verdict = tr(
                "Every original is copied, and photodesk no longer needs the library of Apple Photos."
            )
        else:
            verdict = tr("Not everything could be copied out, so keep the library of Apple Photos.")
        report.remarks.append(verdict)
        library.reload()
    return report


def _shots(state: OpenLibrary, package: Path) -> list[list[int]]:
    """Return the package's photos. A shot's files and its edit are together, so that they get one number."""
    index, shots = state.index, defaultdict[tuple[int, float], list[int]](list)
    for row in index.photos.by_time(index.rows(sorted(set(files.photos_under(state.db, package))))).tolist():
        shots[int(index.columns.shots.stem[row]), int(index.stacks.stack[row])].append(
            int(index.photos.ids[row])
        )
    return list(shots.values())


def _copy_shot(
    shot: dict[int, stored.Details], package: Path, folder: Path, report: ImportReport
) -> dict[int, Path]:
    """Copy the photos that have no copy outside the package yet, and return each photo's copy."""
    copies: dict[int, Path] = {}
    lacking: dict[Path, int] = {}
    for photo, each in shot.items():
        if kept := disk.verified(file for file in each.files if not stores.store_around(file.path.parent)):
            copies[photo] = kept
        elif source := disk.verified(each.files):
            lacking[source] = photo
        else:
            report.skipped.append(Problem(each.files[0].path, tr("it is missing, or has changed")))
    if not lacking:
        return copies
    day = card.day_folder(folder, next(iter(shot.values())).taken)
    digests = {source: shot[photo].digest for source, photo in lacking.items()}
    names = {
        source: folder_name(shot[photo].original_name or source.name) for source, photo in lacking.items()
    }
    for source, target in card.places_for(digests, day, names).items():
        try:
            if not disk.exists(target):
                card.copy_verified(source, digests[source], target)
                report.copied += 1
            copies[lacking[source]] = target
        except (OSError, UnreadableFile) as error:
            if stops_all_writing(error):
                raise PhotodeskError(
                    tr("{0} cannot be written: {1}.", shown(folder), cause(error))
                ) from error
            report.skipped.append(Problem(source, cause(error)))
    return copies


def _leave(state: OpenLibrary, package: Path, copied: list[int]) -> bool:
    """Forget the package and its files, if the library knows another copy of each. Return whether so."""
    known = files.of_photos(state.db, copied)
    safe = {photo for photo, file, missing in known if not (missing or file.path.is_relative_to(package))}
    if len(safe) < len(copied):
        return False
    with transaction(state.db):
        files.forget(state.db, [file.path for _, file, _ in known if file.path.is_relative_to(package)])
        roots.forget_central_file(state.db, package)
        sidecars.enqueue(state.db, copied)
    return True
