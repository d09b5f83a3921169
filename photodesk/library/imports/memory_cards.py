"""This module copies a memory card into dated folders, and says whether it is then safe to format."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from photodesk.catalog import files, ingest
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.importing import import_paths, reread
from photodesk.library.imports.stages import read_batch
from photodesk.media import cards, disk, stores
from photodesk.media.cards import Inventory, Shot, SourceArea
from photodesk.media.volumes import Drive, Volumes
from photodesk.media.walk import canonical, walk
from photodesk.media.writing import card
from photodesk.media.writing.files import stops_all_writing, sweep
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import FoundFile, Problem, Reading
from photodesk.model.text import shown


@dataclass
class CardReport(ImportReport):
    safe_to_format: bool = False
    all_copied: bool = False  # Files were found, and each has a verified copy. They may not be a whole card.
    only_on_card: list[Problem] = field(default_factory=list)

    def problems(self) -> dict[str, list[Problem]]:
        return super().problems() | {"only_on_card": self.only_on_card}

    def summary(self) -> str:
        return f"{super().summary()} {self._verdict()}"

    def _verdict(self) -> str:
        if self.safe_to_format:
            return tr("Every file on the card has a copy that was read back, so it is safe to format.")
        if self.all_copied:
            return tr(
                "The chosen files have copies that were read back. To learn whether a card can be formatted,"
                " choose the whole card."
            )
        if self.only_on_card:
            amount = counted(len(self.only_on_card), "file")
            return tr("Do not format the card: it has {} with no verified copy.", amount)
        if self.skipped or self.cancelled or self.failure:
            return tr("Do not format the card, since not all of it could be checked.")
        return tr("No files were found there. Check that the card is plugged in.")


def copy_from_card(
    library: Library, sources: list[Path], folder: Path, job: Job, thumbnails: bool = True
) -> CardReport:
    """Copy what the library does not have elsewhere, byte for byte, and import it. The card is only read."""
    report, volumes = CardReport(), Volumes(job.check)
    with report.recording():
        for path in (*sources, folder):
            if not volumes.answers(path.absolute()):
                raise PhotodeskError(tr("The share of {} does not answer.", shown(path)))
        sources, folder = list(map(canonical, sources)), canonical(folder)
        stores.refuse_inside(folder)
        if any(map(folder.is_relative_to, sources)):
            raise PhotodeskError(
                tr("{} is inside what is to be copied. Choose a folder elsewhere.", shown(folder))
            )
        card_of_each = [_card_of(source, folder, library.folder, volumes) for source in sources]
        whole = list(dict.fromkeys(filter(None, card_of_each)))
        copier = _Copier(library, folder, SourceArea(sources, whole), volumes, report)
        copier.refuse_on_card(folder)
        chosen, rest = cards.inventory(sources), cards.inventory(top for top in whole if top not in sources)
        report.skipped += dict.fromkeys(chosen.problems + rest.problems)
        try:
            copier.copy(chosen.shots, sources, job)
        finally:
            report.only_on_card = _left_behind(chosen, rest, copier)
        report.all_copied = bool(copier.safe) and not (report.only_on_card or report.skipped)
        report.safe_to_format = report.all_copied and all(card_of_each)
        already_there = report.already_there
        import_paths(library, sorted(copier.days), job, thumbnails, report)
        if copier.newly_described and not report.cancelled:
            reread(library, job, sorted(copier.newly_described), report)
        report.already_there = already_there  # The other photos in those folders were not on the card.
    return report


def _card_of(source: Path, destination: Path, library: Path, volumes: Volumes) -> Path | None:
    """Return the card on which the source lies, unless the place only looks like one."""
    top = cards.card_of(source, volumes)
    if not top or volumes.of(top).drive == Drive.REMOVABLE:
        return top
    if library.is_relative_to(top):  # A home folder or a system disk may have a DCIM folder too.
        return None
    if cards.is_drive(top, volumes):
        return top
    # A plain folder on the library's disk may be a card's copy. On any other drive it is only a part.
    is_on_own_disk = volumes.of(top) == volumes.of(library)
    return top if is_on_own_disk and not destination.is_relative_to(top) else None


def _left_behind(chosen: Inventory, rest: Inventory, copier: "_Copier") -> list[Problem]:
    """List each file that has no verified copy, with the most exact reason that is known."""
    reasons = dict.fromkeys(rest.files, tr("it is outside what was chosen"))
    reasons |= dict.fromkeys(chosen.files, tr("the copying stopped before it was checked"))
    reasons |= dict.fromkeys(chosen.others, tr("it is no photo or video, and belongs to none"))
    reasons |= dict.fromkeys(chosen.in_stores, tr("it is in a bin or a similar folder, which is not copied"))
    reasons |= dict.fromkeys(copier.failed, tr("it was not copied"))
    return [Problem(path, reason) for path, reason in reasons.items() if path not in copier.safe]


class _Copier:
    def __init__(
        self, library: Library, folder: Path, area: SourceArea, volumes: Volumes, report: CardReport
    ) -> None:
        self._library, self._folder, self._report = library, folder, report
        self._area, self._volumes = area, volumes
        self._write_error: OSError | UnreadableFile | None = None
        self.safe: set[Path] = set()  # These files on the card have a verified copy elsewhere.
        self.failed: set[Path] = set()
        self.days: set[Path] = set()  # These dated folders hold copies.
        self.newly_described: set[Path] = set()  # These photos were in the library, and got a companion.

    def refuse_on_card(self, folder: Path) -> None:
        if self._area.holds(folder):
            raise PhotodeskError(tr("{} is on the card itself. Choose a folder elsewhere.", shown(folder)))

    def copy(self, shots: list[Shot], sources: list[Path], job: Job) -> None:
        found = {item.path: item for item in walk(sources) if isinstance(item, FoundFile)}

        def read(shot: Shot) -> list[Reading]:
            readings = (
                read_batch(self._library, [found[path]], {})[0] for path in shot.media if path in found
            )
            return [reading for reading in readings if isinstance(reading, Reading)]

        for shot, readings in zip(shots, job.each(tr("Copying from the card"), read, shots), strict=True):
            self._copy_shot(shot, readings)

    def _copy_shot(self, shot: Shot, readings: list[Reading]) -> None:
        """Copy one shot and its companions.

        A file that cannot be decoded is copied too, since another program may read it.
        """
        read = {reading.file.path: reading.digest for reading in readings}
        known: dict[Path, Path] = {}
        lacking: dict[Path, bytes] = {}
        for path in shot.media:
            with self._trying(path):
                digest = read.get(path) or disk.file_digest(path)
                if copy := self._copy_in_library(path, digest):
                    known[path] = copy
                else:
                    lacking[path] = digest
        self._report.already_there += len(known)
        self.safe.update(known)
        copies = known | self._copy_media(lacking, readings)
        for companion, photo in shot.companions.items():
            if photo not in copies:
                self.failed.add(companion)
                continue
            with self._trying(companion):
                if self._copy_companion(companion, photo, copies):
                    self.newly_described.update(known.values())

    def _copy_media(self, digests: dict[Path, bytes], readings: list[Reading]) -> dict[Path, Path]:
        """Copy one shot's photos and videos into the folder of its day, and return their copies."""
        if not digests:
            return {}
        taken = next(filter(None, (reading.metadata.taken for reading in readings)), None)
        day = card.day_folder(self._folder, taken)
        if day not in self.days:
            self.refuse_on_card(day)  # It may be a link.
            sweep(day)
        copies = {}
        for path, place in card.places_for(digests, day).items():
            with self._trying(path):
                if not os.path.lexists(place):
                    self._write(path, digests[path], place)
                self.days.add(day)
                self.safe.add(path)
                copies[path] = place
        return copies

    def _copy_companion(self, companion: Path, photo: Path, copies: dict[Path, Path]) -> bool:
        """Return whether a new file was made."""
        digest = disk.file_digest(companion)
        place = card.place_for_companion(companion, digest, photo, copies[photo], copies.values())
        if not place.exists:
            self._write(companion, digest, place.path)
        self.safe.add(companion)
        if place.is_numbered:
            text = tr(
                "the photo already has a different one, so it is kept as {} and is not read",
                shown(place.path),
            )
            self._report.warnings.append(Problem(companion, text))
        return not place.exists

    def _write(self, source: Path, digest: bytes, target: Path) -> None:
        if self._write_error:
            raise self._write_error.with_traceback(None)
        card.copy_verified(source, digest, target)
        self._report.copied += 1

    @contextmanager
    def _trying(self, path: Path) -> Iterator[None]:
        """Record a failure with this file.

        A full disk ends the writing but not the checking, since an earlier run may have copied the rest.
        """
        try:
            yield
        except (OSError, UnreadableFile) as error:
            self.failed.add(path)
            if stops_all_writing(error):
                self._write_error = error
                self._report.failure = tr("{0} cannot be written: {1}.", shown(self._folder), cause(error))
            else:
                self._report.skipped.append(Problem(path, cause(error)))

    def _copy_in_library(self, source: Path, digest: bytes) -> Path | None:
        """Find a lasting copy. One in a bin or a snapshot does not count, since it may go at any time."""
        for path in filter(self._volumes.has_file, self._library.background(_paths_with, digest).result()):
            if self._area.holds(path) or path.samefile(source) or stores.store_around(path):
                continue
            if card.verify_on_disk(path, digest):
                return path
        return None


def _paths_with(state: OpenLibrary, digest: bytes) -> list[Path]:
    photo = ingest.photo_with(state.db, digest)
    return [
        file.path for _, file, missing in files.of_photos(state.db, [photo] if photo else []) if not missing
    ]
