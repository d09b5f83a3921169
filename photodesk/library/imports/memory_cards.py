"""Copying a card into dated folders, and saying whether it is then safe to format."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from photodesk.catalog import files, ingest
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.importing import import_paths, read_one
from photodesk.media import cards, disk, stores
from photodesk.media.cards import Shot
from photodesk.media.volumes import Volumes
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
    only_on_card: list[Problem] = field(default_factory=list)

    def problems(self) -> dict[str, list[Problem]]:
        return super().problems() | {"only_on_card": self.only_on_card}

    def summary(self) -> str:
        if self.safe_to_format:
            verdict = tr("Every file on the card has a copy that was read back, so it is safe to format.")
        elif self.only_on_card:
            verdict = tr(
                "Do not format the card: it has {} with no copy.", counted(len(self.only_on_card), "file")
            )
        else:
            verdict = tr("Do not format the card, since not all of it could be checked.")
        return f"{super().summary()} {verdict}"


def copy_from_card(
    library: Library, sources: list[Path], folder: Path, job: Job, thumbnails: bool = True
) -> CardReport:
    """The card is only read. What the library has elsewhere, byte for byte, is not copied again."""
    report, sources, folder = CardReport(), list(map(canonical, sources)), canonical(folder)
    with report.recording():
        stores.refuse_inside(folder)
        whole = cards.cards_of(sources, volumes := Volumes())
        if any(map(folder.is_relative_to, sources)):
            raise PhotodeskError(
                tr("{} is inside what is to be copied. Choose a folder elsewhere.", shown(folder))
            )
        if volumes.of(folder).mount in whole:
            raise PhotodeskError(tr("{} is on the card itself. Choose a folder elsewhere.", shown(folder)))
        copier = _Copier(library, folder, [*sources, *whole], report)
        chosen = cards.inventory(sources)
        everything = cards.inventory(whole) if whole else chosen
        report.skipped += dict.fromkeys(chosen.problems + everything.problems)
        try:
            copier.copy(chosen.shots, sources, job)
        finally:
            inside = set(chosen.files)
            report.only_on_card = [
                Problem(path, _why_left(path, inside, set(chosen.others)))
                for path in dict.fromkeys(chosen.files + everything.files)
                if path not in copier.safe
            ]
        report.safe_to_format = not (report.only_on_card or report.skipped)
        already_there = report.already_there
        import_paths(library, sorted(copier.days), job, thumbnails, report)
        report.already_there = already_there  # not the rest of those days' folders
    return report


def _why_left(path: Path, chosen: set[Path], others: set[Path]) -> str:
    if path not in chosen:
        return tr("it is outside the folder that was chosen")
    return tr("it is no photo or video, and belongs to none") if path in others else tr("it was not copied")


class _Copier:
    def __init__(self, library: Library, folder: Path, card_folders: list[Path], report: CardReport) -> None:
        self._library, self._folder, self._card_folders, self._report = library, folder, card_folders, report
        self.safe: set[Path] = set()  # files on the card that have a copy elsewhere
        self.days: set[Path] = set()

    def copy(self, shots: list[Shot], sources: list[Path], job: Job) -> None:
        found = {item.path: item for item in walk(sources) if isinstance(item, FoundFile)}

        def read(shot: Shot) -> list[Reading]:
            readings = (read_one(self._library, found[path]) for path in shot.media if path in found)
            return [reading for reading in readings if isinstance(reading, Reading)]

        for shot, readings in zip(shots, job.each(tr("Copying from the card"), read, shots), strict=True):
            try:
                self._copy_shot(shot, readings)
            except (OSError, UnreadableFile) as error:
                if stops_all_writing(error):
                    why = tr("{0} cannot be written: {1}.", shown(self._folder), cause(error))
                    raise PhotodeskError(why) from error
                failed = next(path for path in (*shot.media, *shot.companions) if path not in self.safe)
                self._report.skipped.append(Problem(failed, cause(error)))

    def _copy_shot(self, shot: Shot, readings: list[Reading]) -> None:
        """A file that cannot be decoded is copied too, since another program may read it."""
        read = {reading.file.path: reading.digest for reading in readings}
        digests = {path: read.get(path) or disk.file_digest(path) for path in shot.media}
        copies = {path: copy for path, digest in digests.items() if (copy := self._copy_elsewhere(digest))}
        self._report.already_there += len(copies)
        self.safe.update(copies)
        if lacking := {path: digest for path, digest in digests.items() if path not in copies}:
            taken = next(filter(None, (reading.metadata.taken for reading in readings)), None)
            day = self._folder / (f"{taken.wall:%Y/%Y-%m-%d}" if taken else "Undated")
            if day not in self.days:
                sweep(day)
            for path, place in card.places_for(lacking, day).items():
                if not os.path.lexists(place):
                    card.copy_verified(path, lacking[path], place)
                    self._report.copied += 1
                self.days.add(day)
                copies[path] = place
                self.safe.add(path)
        for companion, photo in shot.companions.items():
            self._report.copied += card.copy_companion(companion, photo, copies[photo])
            self.safe.add(companion)

    def _is_on_card(self, path: Path) -> bool:
        return any(map(Path(os.path.realpath(path)).is_relative_to, self._card_folders))

    def _copy_elsewhere(self, digest: bytes) -> Path | None:
        """One in a bin or a snapshot does not count, since it may go at any time."""
        for path in self._library.background(_paths_with, digest).result():
            if not (self._is_on_card(path) or stores.store_around(path)) and card.reads_back(path, digest):
                return path
        return None


def _paths_with(state: OpenLibrary, digest: bytes) -> list[Path]:
    photo = ingest.photo_with(state.db, digest)
    return [
        file.path for _, file, missing in files.of_photos(state.db, [photo] if photo else []) if not missing
    ]
