"""This module moves files to the system's trash. The window shows the plan first, and asks."""

import os
import re
from dataclasses import dataclass, field
from functools import cache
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
from photodesk.library.queries.records import Record, records
from photodesk.media import cards, disk, stores
from photodesk.media.companions import Folder
from photodesk.media.volumes import Drive, Volumes
from photodesk.media.writing import card
from photodesk.media.writing.trash import move_to_trash
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Table
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Problem

# Folders with these words in their names hold a photo on its way somewhere else, or as a spare.
_TEMPORARY_FOLDER = re.compile(
    r"\b(dcim|downloads?|te?mp|cache|desktop|back ?ups?|cop(y|ies)|duplicates?|exports?|sent|old|takeout)\b",
    re.IGNORECASE,
)


@dataclass
class TrashReport(Report):
    trashed: int = 0

    def parts(self) -> list[str]:
        return [tr("{} moved to the trash", counted(self.trashed, "file"))]


class Sidecar(NamedTuple):
    """This XMP file describes a file which is to be trashed."""

    path: Path
    source: Source
    owner: Path
    # This is the sidecar of the copy that stays. It has the same bytes, or is yet to be made from this one.
    counterpart: Path | None = None


@dataclass
class Removal:
    """A removal says what happens to the files of one photo."""

    photo: int
    digest: bytes
    going: list[Path]
    staying: Path | None  # It is None where the photo leaves the library.
    carried_sidecars: list[Sidecar] = field(default_factory=list)
    going_sidecars: list[Sidecar] = field(default_factory=list)

    @property
    def files(self) -> list[Path]:
        """These are all the files that go to the trash."""
        return self.going + [sidecar.path for sidecar in self.going_sidecars]


@dataclass
class TrashPlan:
    removals: list[Removal] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)


def plan_trash(library: Library, photos: PhotoIds, only_extra: bool, job: Job) -> TrashPlan:
    """Plan to trash all files of these shots or, with `only_extra`, all but the best copy of each."""
    plan, volumes = TrashPlan(), Volumes(job.check)
    for record in library.call(_shots, photos):
        job.check()
        paths = [file.path for file in record.files if volumes.has_file(file.path)]
        in_stores = [path for path in paths if stores.store_around(path.parent)]
        ours = [path for path in paths if path not in in_stores]
        staying = None
        if only_extra:
            whole = [file.path for file in record.files if file.path in ours and disk.holds_photo(file)]
            if not whole or len(paths) < 2:
                continue
            staying = min(whole, key=lambda path: _keeper_sort_key(path, volumes))
            ours.remove(staying)
        going = list(filter(volumes.has_trash, ours))
        plan.refused += [Problem(path, tr("it belongs to another program")) for path in in_stores]
        no_trash = tr("its drive has no trash, so it would be deleted for good")
        plan.refused += [Problem(path, no_trash) for path in ours if path not in going]
        if going:
            plan.removals.append(Removal(record.id, record.digest, going, staying))
    _SidecarPlanner(library, plan).run(job)
    return plan


def trash(library: Library, plan: TrashPlan, job: Job) -> TrashReport:
    """Carry out the plan. Each file is hashed first, and so is the copy that is to stay."""
    report, gone = TrashReport(skipped=list(plan.refused)), set[Path]()
    sidecars_to_trash: list[Sidecar] = []
    with report.recording():
        # The library must have read all that the sidecars say before any of them goes.
        paths = [path for each in plan.removals for path in (*each.going, each.staying) if path]
        news = ImportReport()
        reread(library, job, paths, news)
        report.corrected = news.corrected
        companions = _other_companions(plan)
        for done, removal in enumerate(plan.removals):
            job.report(tr("Moving to the trash"), done, len(plan.removals))
            for path in removal.going:
                try:
                    _check(removal, path)
                    foreign = library.background(_foreign_sources, removal.photo, path).result()
                    if removal.staying:
                        _copy_sidecars(_belonging_to(path, removal.carried_sidecars, foreign))
                        for companion in companions.get(path, ()):
                            card.copy_companion(companion, path, removal.staying)
                    move_to_trash(path)
                    gone.add(path)
                    sidecars_to_trash += _belonging_to(path, removal.going_sidecars, foreign)
                except (OSError, UnreadableFile) as error:
                    report.skipped.append(Problem(path, cause(error)))
    report.trashed = len(gone)
    _trash_sidecars(sidecars_to_trash, report)
    library.call(_note_gone, plan, gone)
    return report


class _SidecarPlanner:
    """The planner decides which sidecars are copied to the file that stays, and which go to the trash."""

    def __init__(self, library: Library, plan: TrashPlan) -> None:
        self._library, self._plan = library, plan
        self._listing = cache(_listing)
        self._staying_for = {path: each.staying for each in plan.removals for path in each.going}
        self._differing: set[Path] = set()

    def run(self, job: Job) -> None:
        candidates = []
        for removal in self._plan.removals:
            job.check()
            if removal.staying:
                candidates.append(self._with_counterparts(removal, removal.staying))
            else:
                candidates.append([each for path in removal.going for each in self._own(removal, path)])
        # A RAW file and its JPEG may share a sidecar. It is listed once, and stays if either needs it.
        settled = set(self._differing)
        for removal, found in zip(self._plan.removals, candidates, strict=True):
            for sidecar in found:
                if sidecar.path not in settled and not self._is_still_needed(sidecar):
                    settled.add(sidecar.path)
                    removal.going_sidecars.append(sidecar)
        reason = tr("it differs from the sidecar of the copy that stays")
        self._plan.refused += [Problem(path, reason) for path in sorted(self._differing)]

    def _own(self, removal: Removal, path: Path) -> list[Sidecar]:
        foreign = self._library.background(_foreign_sources, removal.photo, path).result()
        found = self._listing(path.parent).sidecars(path.name)
        return [Sidecar(file, source, path) for source, file in found.items() if source not in foreign]

    def _with_counterparts(self, removal: Removal, staying: Path) -> list[Sidecar]:
        """Return the sidecars whose bytes will also lie beside the copy that stays.

        Any other may hold what photodesk does not read, such as develop settings, so it is left in place.
        """
        # This maps each sidecar of the staying copy to a file that has its bytes today.
        contents = {sidecar.path: sidecar.path for sidecar in self._own(removal, staying)}
        found = []
        for path in removal.going:
            has_sidecar = bool(contents)
            for sidecar in self._own(removal, path):
                target = self._name_beside(staying, sidecar)
                if not (has_sidecar or target in contents or os.path.lexists(target)):
                    contents[target] = sidecar.path
                    removal.carried_sidecars.append(sidecar._replace(counterpart=target))
                equal = [name for name, file in contents.items() if disk.same_content(file, sidecar.path)]
                if equal:
                    found.append(sidecar._replace(counterpart=equal[0]))
                else:
                    self._differing.add(sidecar.path)
        return found

    def _name_beside(self, staying: Path, sidecar: Sidecar) -> Path:
        """Name a sidecar's copy. A base name such as a.xmp is avoided if it would describe another file."""
        described = {self._staying_for.get(path) for path in self._namesakes(sidecar.owner)}
        if sidecar.source == Source.BASE_SIDECAR and described.issuperset(self._namesakes(staying)):
            return staying.with_suffix(sidecar.path.suffix)
        return staying.with_name(staying.name + sidecar.path.suffix)

    def _is_still_needed(self, sidecar: Sidecar) -> bool:
        if sidecar.source != Source.BASE_SIDECAR:
            return False
        return any(path not in self._staying_for for path in self._namesakes(sidecar.owner))

    def _namesakes(self, path: Path) -> list[Path]:
        return self._listing(path.parent).namesakes(path.name)


def _shots(state: OpenLibrary, photos: PhotoIds) -> list[Record]:
    return records(state, state.index.photos.ids[state.index.with_twins(photos)])


def _keeper_sort_key(path: Path, volumes: Volumes) -> tuple[object, ...]:
    """Return a sort key whose minimum is the copy to keep. A copy's name is longer than its original's."""
    mount, drive = volumes.of(path)
    on_card = drive == Drive.REMOVABLE and disk.is_folder(mount / "DCIM")
    temporary = sum(bool(_TEMPORARY_FOLDER.search(part.replace("_", " "))) for part in path.parent.parts)
    has_sidecar = disk.is_file(f"{path}.xmp") or disk.is_file(path.with_suffix(".xmp"))
    return path.is_symlink(), on_card, temporary, drive, not has_sidecar, len(path.name), path


def _check(removal: Removal, path: Path) -> None:
    if disk.file_digest(path) != removal.digest:
        raise UnreadableFile(tr("it is no longer that photo"))
    if staying := removal.staying:
        if not card.verify_on_disk(staying, removal.digest):
            raise UnreadableFile(tr("the copy that was to stay has changed"))
        if path.samefile(staying) and not path.is_symlink():
            raise UnreadableFile(tr("the other copy is only a link to it"))


def _listing(folder: Path) -> Folder:
    try:
        return Folder(folder, [path.name for path in folder.iterdir()], None)
    except OSError:  # Trashing a file there will fail too, and will say why.
        return Folder(folder, [], None)


def _foreign_sources(state: OpenLibrary, photo: int, path: Path) -> set[Source]:
    """Return the kinds of sidecar under this file's name that another photo left behind."""
    slot = files.slots(state.db, [path]).get(path)
    if not slot:
        return {Source.LONG_SIDECAR, Source.BASE_SIDECAR}
    known = [b for b in baselines.around(state.db, photo, slot) if b.photo != photo or b.slot == slot]
    own = {baseline.source for baseline in known if baseline.photo == photo and not baseline.misplaced}
    return {baseline.source for baseline in known} - own


def _belonging_to(path: Path, planned: list[Sidecar], foreign: set[Source]) -> list[Sidecar]:
    return [sidecar for sidecar in planned if sidecar.owner == path and sidecar.source not in foreign]


def _other_companions(plan: TrashPlan) -> dict[Path, list[Path]]:
    """Find the voice memos and edit files of each extra copy, unless a namesake may be their owner."""
    listing = cache(_listing)
    found: dict[Path, list[Path]] = {}
    for shot in cards.inventory(path for each in plan.removals if each.staying for path in each.going).shots:
        for companion, path in shot.companions.items():
            is_metadata = companion.suffix.lower() in (".xmp", ".json")
            if not (is_metadata or listing(path.parent).namesakes(path.name)):
                found.setdefault(path, []).append(companion)
    return found


def _copy_sidecars(carried: list[Sidecar]) -> None:
    for sidecar in carried:
        if sidecar.counterpart and not os.path.lexists(sidecar.counterpart):
            card.copy_verified(sidecar.path, disk.file_digest(sidecar.path), sidecar.counterpart)


def _trash_sidecars(planned: list[Sidecar], report: TrashReport) -> None:
    """Trash the planned sidecars. Each is checked again, since its photo may have stayed or it changed."""
    listing = cache(_listing)
    for path, source, owner, counterpart in planned:
        is_shared = source == Source.BASE_SIDECAR and listing(owner.parent).namesakes(owner.name)
        if is_shared or not disk.exists(path):
            continue
        if counterpart and not disk.same_content(path, counterpart):
            report.warnings.append(Problem(path, tr("it differs from the sidecar of the copy that stays")))
            continue
        try:
            move_to_trash(path)
            report.trashed += 1
        except OSError as error:
            report.warnings.append(Problem(path, cause(error)))


def _note_gone(state: OpenLibrary, plan: TrashPlan, gone: set[Path]) -> None:
    db, emptied = state.db, []
    with transaction(db):
        for removal in plan.removals:
            trashed = gone.intersection(removal.going)
            if removal.staying and trashed:
                files.forget(db, trashed)
                sidecars.enqueue(db, [removal.photo])
            elif trashed:
                files.mark_missing(db, dict.fromkeys(trashed, True))
                if len(trashed) == len(removal.going):
                    emptied.append(removal.photo)
    changes = state.changes(Table.REMOVED, {(photo,): () for photo in emptied})
    state.edit(tr("Removed {} from the library", how_many(state, changes)), changes)
    state.reload()
