"""This module compares the disk with the catalog."""

from dataclasses import dataclass, field
from pathlib import Path

from photodesk.catalog import files, roots
from photodesk.catalog.database import transaction
from photodesk.catalog.files import KnownFile
from photodesk.catalog.roots import Root
from photodesk.library.core.jobs import Job, batches
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media import disk, stores
from photodesk.media.sources.protocol import Lost, Remark
from photodesk.media.volumes import Volumes
from photodesk.media.walk import PACKAGE, Catalog, CentralFile, Drafts, Package, Stamped, walk
from photodesk.media.writing.files import sweep
from photodesk.model.i18n import tr
from photodesk.model.photo import FoundFile, Problem


@dataclass
class Scan:
    """A scan says how the disk differs from the catalog. Files are keyed by their paths as text."""

    known: dict[str, KnownFile] = field(default_factory=dict)
    changed: list[FoundFile] = field(default_factory=list)  # This includes the new files.
    unchanged: int = 0
    missing: dict[str, bool] = field(default_factory=dict)  # It holds only files that have gone or come back.
    problems: list[Problem] = field(default_factory=list)
    packages: list[Problem] = field(default_factory=list)  # These are other programs' libraries.
    catalogs: list[Path] = field(default_factory=list)  # These were met, and have not been added.
    lost: list[Path] = field(default_factory=list)  # A catalog lists these files, which were not found.
    remarks: list[str] = field(default_factory=list)
    folders: dict[Stamped, list[FoundFile]] = field(default_factory=dict)  # These could not be skipped.


def added(state: OpenLibrary, *kinds: Root) -> list[Path]:
    return roots.listing(state.db, *kinds)


def folders_to_watch(state: OpenLibrary) -> list[Path]:
    return added(state, Root.FOLDER)


def add_roots(state: OpenLibrary, wanted: dict[Path, Root]) -> None:
    with transaction(state.db):
        roots.add(state.db, wanted)


def scan(
    library: Library, job: Job, volumes: Volumes, tops: list[Path], retry: bool, everywhere: bool = False
) -> Scan:
    """Walk these paths, and compare them with the catalog.

    With `retry`, files that could not be read before count as changed.
    """
    central = library.background(added, Root.CENTRAL_FILE).result()
    stamps = library.background(lambda state: files.folder_stamps(state.db)).result()
    result, found, new_central = Scan(), list[FoundFile](), dict[Path, Root]()
    skipped: set[Path] = set()
    looked_into: dict[Path, Stamped] = {}
    reachable = list(filter(volumes.answers, tops))
    # A catalog may list new photos, or may have changed for photos that lie in no added folder.
    in_scope = (file for file in central if everywhere or not set(tops).isdisjoint(file.parents))
    reachable += [file for file in in_scope if volumes.answers(file) and disk.exists(file)]
    for item in walk(
        reachable, tuple(filter(volumes.answers, central)), lambda folder: folder.path in skipped
    ):
        job.report(tr("Looking for photos"), len(found) + result.unchanged)
        match item:
            case FoundFile():
                found.append(item)
            case Stamped(path, stamp) if (last := stamps.get(str(path))) and last.startswith(stamp):
                skipped.add(path)
                result.unchanged += int.from_bytes(last.removeprefix(stamp))
            case Stamped(path):
                looked_into[path] = item
            case CentralFile(path) if path not in central:
                new_central[path] = Root.CENTRAL_FILE
                if path in tops:  # The walk starts again with it, so listing its photos now would be wasted.
                    break
            case Drafts(folder) if not stores.store_around(folder):
                sweep(folder)
            case Package(path):
                result.packages.append(Problem(path, PACKAGE))
            case Catalog(path) if path not in central:
                result.catalogs.append(path)
            case Lost(path):
                result.lost.append(path)
            case Remark(text):
                result.remarks.append(text)
            case Problem():
                result.problems.append(item)
    if new_central:  # They may name the faces of folders that came in earlier.
        library.background(add_roots, new_central).result()
        earlier = library.background(added, Root.FOLDER, Root.FILE).result()
        earlier = [top for top in earlier if volumes.answers(top) and disk.exists(top)]
        return scan(library, job, volumes, tops + earlier, retry, everywhere)

    within = set(tops)
    # Each folder is an operation of its own, so that the user's edits get in between.
    # The prefixes are only a quick sieve, so that a small import does not make a Path of every known folder.
    prefixes = ("",) if everywhere else tuple(map(str, within))
    # The folders are sorted, so that one state of the disk always leads to one result.
    for folder in sorted({Path(text) for text in stamps if text.startswith(prefixes)} - skipped):
        if everywhere or folder in within or not within.isdisjoint(folder.parents):
            result.known |= library.background(_known_in, folder).result()
    result.known |= library.background(_known_at, [top for top in tops if str(top.parent) in stamps]).result()
    unseen = result.known.keys() - {str(file.path) for file in found}
    # Some are new, and some were reached through a link.
    unmatched = [
        file.path for file in found if str(file.path) not in result.known and str(file.path.parent) in stamps
    ]
    for some in batches(unmatched, 500):
        result.known |= library.background(_known_at, some).result()

    unreadable = library.background(lambda state: files.unreadable(state.db)).result()
    for problem in result.problems:
        looked_into.pop(problem.path.parent, None)
    for file in found:
        if stamped := looked_into.get(file.path.parent):
            result.folders.setdefault(stamped, []).append(file)
        before, failed_at = result.known.get(name := str(file.path)), unreadable.get(name)
        same = before and (before.stamp, before.companion_stamp) == (file.stamp, file.companion_stamp)
        if (retry and failed_at) or not (same or failed_at == file.stamps):
            result.changed.append(file)
        elif same:
            result.unchanged += 1
        if before and before.missing and disk.proves_identity(before.stamp, file.stamp):
            result.missing[name] = False
    gone = {name: not volumes.has_file(Path(name)) for name in unseen}
    result.missing |= {name: lost for name, lost in gone.items() if lost != result.known[name].missing}
    return result


def stamp_folders(library: Library, done: Scan) -> None:
    """Stamp the folders once their files are stored, so that the next scan can skip unchanged ones."""

    def stamp(state: OpenLibrary, some: list[Stamped]) -> None:
        with transaction(state.db):
            for folder in some:
                files.stamp_folder(state.db, *folder, done.folders[folder])

    for some in batches(done.folders, 4):
        library.background(stamp, some).result()


def _known_in(state: OpenLibrary, folder: Path) -> dict[str, KnownFile]:
    return files.known_in(state.db, folder)


def _known_at(state: OpenLibrary, paths: list[Path]) -> dict[str, KnownFile]:
    return files.known_at(state.db, paths)
