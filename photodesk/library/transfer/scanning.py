"""Comparing the disk with the catalog."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from photodesk.catalog import files
from photodesk.catalog.database import transaction
from photodesk.catalog.files import KnownFile, Root
from photodesk.library.core import Library
from photodesk.library.jobs import Job, batches
from photodesk.library.state import State
from photodesk.media.walk import AddressBook, Stamped, walk
from photodesk.media.watching import Watcher as Watcher
from photodesk.model.photo import FoundFile, Problem
from photodesk.model.words import tr


@dataclass
class Scan:
    known: dict[str, KnownFile]
    changed: list[FoundFile] = field(default_factory=list)  # new ones too
    unchanged: int = 0
    missing: dict[str, bool] = field(default_factory=dict)  # for the files of which that has changed
    problems: list[Problem] = field(default_factory=list)
    folders: dict[Stamped, list[FoundFile]] = field(default_factory=dict)  # that had to be looked into


def roots(state: State, *kinds: Root) -> list[Path]:
    return [path for path, kind in files.roots(state.db).items() if kind in kinds]


def folders_to_watch(state: State) -> list[Path]:
    return roots(state, Root.FOLDER)


def add_roots(state: State, wanted: dict[Path, Root]) -> None:
    with transaction(state.db):
        files.add_roots(state.db, wanted)


def scan(library: Library, job: Job, tops: list[Path], retry: bool, everywhere: bool = False) -> Scan:
    """With `retry`, files that gave trouble before count as changed."""
    books = library.background(roots, Root.ADDRESS_BOOK).result()
    found: list[FoundFile] = []
    problems: list[Problem] = []
    new_books, unchanged = dict[Path, Root](), 0
    stamps = library.background(lambda state: files.folder_stamps(state.db)).result()
    settled: dict[Path, int] = {}  # with their numbers of files
    looked_into: dict[Path, Stamped] = {}
    for item in walk(tops, tuple(books), lambda folder: folder.path in settled):
        job.report(tr("Looking for photos"), len(found) + unchanged)
        if isinstance(item, FoundFile):
            found.append(item)
        elif isinstance(item, Stamped) and (last := stamps.get(item.path)) and last.startswith(item.stamp):
            settled[item.path] = int.from_bytes(last.removeprefix(item.stamp))
            unchanged += settled[item.path]
        elif isinstance(item, Stamped):
            looked_into[item.path] = item
        elif isinstance(item, AddressBook):
            new_books |= {} if item.path in books else {item.path: Root.ADDRESS_BOOK}
        else:
            problems.append(item)
    if new_books:  # they may name the faces of folders that came in earlier
        library.background(add_roots, new_books).result()
        earlier = library.background(roots, Root.FOLDER, Root.FILE).result()
        return scan(library, job, tops + [top for top in earlier if top.exists()], retry, everywhere)

    known, within = dict[str, KnownFile](), set(tops)
    for folder in stamps.keys() - settled.keys():  # one at a time, so that the user's keys get in between
        if everywhere or folder in within or not within.isdisjoint(folder.parents):
            known |= library.background(
                lambda state, folder: files.known_in(state.db, folder), folder
            ).result()
    single = [top for top in tops if top.parent in stamps and not top.is_dir()]
    known |= library.background(lambda state: files.known_under(state.db, single)).result()
    unseen = known.keys() - {str(file.path) for file in found}
    # Some are new, and some were reached through a link.
    for strays in batches(
        (file.path for file in found if str(file.path) not in known and file.path.parent in stamps), 500
    ):
        known |= library.background(lambda state, some: files.known_under(state.db, some), strays).result()
    troubles = library.background(lambda state: files.troubles(state.db)).result()
    result = Scan(known, unchanged=unchanged, problems=problems)
    for problem in problems:
        looked_into.pop(problem.path.parent, None)
    for file in found:
        if stamped := looked_into.get(file.path.parent):
            result.folders.setdefault(stamped, []).append(file)
        before, trouble = known.get(name := str(file.path)), troubles.get(name)
        same = before and (before.stamp, before.companion_stamp) == (file.stamp, file.companion_stamp)
        if (retry and trouble) or not (same or trouble == file.stamps):
            result.changed.append(file)
        elif before and same:
            result.unchanged += 1
        if before and before.missing and before.stamp == file.stamp:
            result.missing[name] = False
    gone = {name: not os.path.isfile(name) for name in unseen}  # noqa: PTH113 - it never raises
    result.missing |= {name: lost for name, lost in gone.items() if lost != known[name].missing}
    return result


def stamp_folders(library: Library, done: Scan) -> None:
    """Once what was found is stored, the next scan can pass over each folder that stays as it is."""

    def stamp(state: State, some: list[Stamped]) -> None:
        with transaction(state.db):
            for folder in some:
                files.stamp_folder(state.db, *folder, done.folders[folder])

    for some in batches(done.folders, 4):
        library.background(stamp, some).result()
