"""Moving files to the system's trash. The window shows the plan first, and asks."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog import baselines, files, sidecars
from photodesk.catalog.database import transaction
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport, Report
from photodesk.library.edits.common import how_many
from photodesk.library.imports.importing import reread
from photodesk.library.index.library_index import PhotoIds
from photodesk.library.queries.records import Record, records
from photodesk.media import cards, disk, stores
from photodesk.media.companions import Folder
from photodesk.media.volumes import Drive, Volumes
from photodesk.media.writing import card
from photodesk.media.writing.trash import move_to_trash
from photodesk.model.change import Table
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Problem

# Folders that hold a photo on its way somewhere else, or as a spare.
_IN_PASSING = re.compile(
    r"\b(dcim|downloads?|te?mp|cache|desktop|back ?ups?|cop(y|ies)|duplicates?|exports?|sent|old|takeout)\b",
    re.IGNORECASE,
)


@dataclass
class TrashReport(Report):
    trashed: int = 0

    def parts(self) -> list[str]:
        return [tr("{} moved to the trash", counted(self.trashed, "file"))]


class Removal(NamedTuple):
    """The files of one photo that are to go."""

    photo: int
    digest: bytes
    going: list[Path]
    staying: Path | None  # None where the photo leaves the library


@dataclass
class TrashPlan:
    removals: list[Removal] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)


def plan_trash(library: Library, photos: PhotoIds, only_extra: bool, job: Job) -> TrashPlan:
    """All the files of these shots or, with `only_extra`, all but the copy that the user would keep."""
    plan, volumes = TrashPlan(), Volumes(job.check)
    for record in library.call(_shots, photos):
        job.check()
        paths = [file.path for file in record.files if volumes.has_file(file.path)]
        in_stores = [path for path in paths if stores.store_around(path.parent)]
        ours, staying = [path for path in paths if path not in in_stores], None
        if only_extra:
            whole = [file.path for file in record.files if file.path in ours and disk.holds_photo(file)]
            if not whole or len(paths) < 2:
                continue
            ours.remove(staying := min(whole, key=lambda path: _drawbacks(path, volumes)))
        going = list(filter(volumes.has_trash, ours))
        plan.refused += [Problem(path, tr("it belongs to another program")) for path in in_stores]
        no_trash = tr("its drive has no trash, so it would be deleted for good")
        plan.refused += [Problem(path, no_trash) for path in ours if path not in going]
        if going:
            plan.removals.append(Removal(record.id, record.digest, going, staying))
    return plan


def trash(library: Library, plan: TrashPlan, job: Job) -> TrashReport:
    """Each file is hashed first: it must still be that photo, and so must the copy that is to stay."""
    report, gone = TrashReport(skipped=list(plan.refused)), list[Path]()
    own: dict[Path, dict[Source, Path]] = {}
    with report.recording():
        # The library must have heard all that the sidecars say before any of them goes.
        paths = [path for each in plan.removals for path in (*each.going, each.staying) if path]
        reread(library, job, paths, news := ImportReport())
        report.corrected = news.corrected
        for done, removal in enumerate(plan.removals):
            job.report(tr("Moving to the trash"), done, len(plan.removals))
            for path in removal.going:
                try:
                    _check(removal, path)
                    own[path] = _own_sidecars(library, removal.photo, path)
                    if removal.staying:
                        _carry_over(library, removal.photo, path, own[path], removal.staying)
                    move_to_trash(path)
                    gone.append(path)
                except (OSError, UnreadableFile) as error:
                    report.skipped.append(Problem(path, cause(error)))
    for path in gone:
        report.warnings += _trash_sidecars(path, own[path])
    report.trashed = len(gone)
    library.call(_note_gone, plan, set(gone))
    return report


def _shots(state: OpenLibrary, photos: PhotoIds) -> list[Record]:
    return records(state, state.index.photos.ids[state.index.with_twins(photos)])


def _drawbacks(path: Path, volumes: Volumes) -> tuple[object, ...]:
    """The least of these marks the copy to keep. A copy's name is longer than its original's."""
    mount, drive = volumes.of(path)
    on_card = drive == Drive.REMOVABLE and disk.is_folder(mount / "DCIM")
    in_passing = sum(bool(_IN_PASSING.search(part.replace("_", " "))) for part in path.parent.parts)
    has_sidecar = disk.is_file(f"{path}.xmp") or disk.is_file(path.with_suffix(".xmp"))
    return path.is_symlink(), on_card, in_passing, drive, not has_sidecar, len(path.name), path


def _check(removal: Removal, path: Path) -> None:
    if disk.file_digest(path) != removal.digest:
        raise UnreadableFile(tr("it is no longer that photo"))
    if staying := removal.staying:
        if not card.reads_back(staying, removal.digest):
            raise UnreadableFile(tr("the copy that was to stay has changed"))
        if path.samefile(staying) and not path.is_symlink():
            raise UnreadableFile(tr("the other copy is only a link to it"))


def _folder(path: Path) -> Folder:
    stem = path.stem.lower()
    return Folder(
        path.parent, [each.name for each in path.parent.iterdir() if each.name.lower().startswith(stem)], None
    )


def _own_sidecars(library: Library, photo: int, path: Path) -> dict[Source, Path]:
    """Not those that another photo left behind under this name."""

    def sources(state: OpenLibrary) -> set[Source]:
        if not (slot := files.slots(state.db, [path]).get(path)):
            return set()
        known = baselines.around(state.db, photo, slot)
        return {
            each.source for each in known if (each.photo, each.slot) == (photo, slot) and not each.misplaced
        }

    read = library.background(sources).result()
    return {
        source: sidecar for source, sidecar in _folder(path).sidecars(path.name).items() if source in read
    }


def _carry_over(library: Library, photo: int, path: Path, own: dict[Source, Path], staying: Path) -> None:
    """The copy that stays gets what it lacks of the other's sidecars, voice memos and edit files.

    Where both have a sidecar, the library has the facts of both, and the next sync writes them.
    """
    has_sidecar = bool(_own_sidecars(library, photo, staying))
    for shot in cards.inventory([path]).shots:
        for companion in shot.companions:
            if companion.suffix.lower() != ".xmp":
                is_wanted = companion.suffix.lower() != ".json" and not _folder(path).namesakes(path.name)
            else:
                is_wanted = companion in own.values() and not has_sidecar
            if is_wanted:
                card.copy_companion(companion, path, staying)


def _trash_sidecars(path: Path, own: dict[Source, Path]) -> list[Problem]:
    """One with a base name stays while any namesake does."""
    problems = []
    for source, sidecar in own.items():
        try:
            is_shared = source == Source.BASE_SIDECAR and _folder(path).namesakes(path.name)
            if disk.exists(sidecar) and not is_shared:
                move_to_trash(sidecar)
        except OSError as error:
            problems.append(Problem(sidecar, cause(error)))
    return problems


def _note_gone(state: OpenLibrary, plan: TrashPlan, gone: set[Path]) -> None:
    db, emptied = state.db, []
    with transaction(db):
        for photo, _, going, staying in plan.removals:
            trashed = gone.intersection(going)
            if staying and trashed:
                files.forget(db, trashed)
                sidecars.enqueue(db, [photo])
            elif trashed:
                files.mark_missing(db, dict.fromkeys(trashed, True))
                emptied += [photo] if len(trashed) == len(going) else []
    changes = state.changes(Table.REMOVED, {(photo,): () for photo in emptied})
    state.edit(tr("Remove {} from the library", how_many(changes)), changes)
    state.reload()
