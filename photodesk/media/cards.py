"""Everything on a camera's card, sorted into shots and the rest."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from photodesk.media import disk, stores
from photodesk.media.decoding.formats import looks_like_media
from photodesk.media.volumes import Drive, Volumes
from photodesk.model.errors import cause
from photodesk.model.photo import Problem

# What cameras and systems keep for themselves, and make again on a formatted card.
_HOUSEKEEPING_FILES = re.compile(
    r".*\.(ctg|ind|inp|int|bnp|bdm|bdmv|cpi|mpl|tid|tdt|dsc|lrv|lrf)|\._.*|\.ds_store|\.nomedia|thumbs\.db"
    r"|desktop\.ini|\.metadata_never_index.*|(mediapro|cueup|discmeta)\.xml|(status|database)\.bin|nc_fllst\.dat",
    re.IGNORECASE | re.DOTALL,
)
_HOUSEKEEPING_FOLDERS = {"thmbnl", "avf_info", "canonmsc", ".spotlight-v100", ".fseventsd", ".temporaryitems"}


@dataclass
class Shot:
    """The files of one folder that share a name, such as a RAW file, its JPEG and their voice memo."""

    media: list[Path] = field(default_factory=list)
    companions: dict[Path, Path] = field(default_factory=dict)  # each with the photo that it belongs to


@dataclass
class Inventory:
    shots: list[Shot] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def files(self) -> list[Path]:
        return [path for shot in self.shots for path in (*shot.media, *shot.companions)] + self.others


def inventory(sources: Iterable[Path]) -> Inventory:
    found = Inventory()

    def unreadable(error: OSError) -> None:
        found.problems.append(Problem(Path(error.filename), cause(error)))

    singles: dict[Path, set[str]] = {}
    for source in sources:
        if not disk.is_folder(source):
            singles.setdefault(source.parent, set()).add(source.name)
            continue
        for top, folders, names in os.walk(source, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not _is_housekeeping(Path(top, name)))
            found.others += (link for name in folders if (link := Path(top, name)).is_symlink())
            _sort_out(Path(top), names, None, found)
    for folder, chosen in singles.items():
        try:
            _sort_out(folder, [path.name for path in folder.iterdir()], chosen, found)
        except OSError as error:
            unreadable(error)
    return found


def cards_of(sources: Iterable[Path], volumes: Volumes) -> list[Path]:
    """The whole cards on which these lie. Videos are often outside the folder that has the photos."""
    mounts = dict.fromkeys(mount for mount, drive in map(volumes.of, sources) if drive == Drive.REMOVABLE)
    return [mount for mount in mounts if disk.is_folder(mount / "DCIM")]


def _is_housekeeping(folder: Path) -> bool:
    return folder.name.lower() in _HOUSEKEEPING_FOLDERS or (
        stores.is_store(folder) and not stores.is_package(folder)
    )


def _sort_out(folder: Path, names: list[str], chosen: set[str] | None, found: Inventory) -> None:
    """Where single files were `chosen`, only those count, with their companions."""
    shots: dict[str, Shot] = {}
    rest = []
    for path in (folder / name for name in sorted(names) if not _HOUSEKEEPING_FILES.fullmatch(name)):
        try:
            if not (disk.is_file(path) and looks_like_media(path)):
                rest.append(path)
            elif chosen is None or path.name in chosen:
                shots.setdefault(path.stem.lower(), Shot()).media.append(path)
        except OSError as error:
            found.problems.append(Problem(path, cause(error)))
    for path in rest:
        shot = next(filter(None, map(shots.get, _stems(path))), None)
        if shot and disk.is_file(path):
            named = (photo for photo in shot.media if photo.name.lower() == path.stem.lower())
            shot.companions[path] = next(named, shot.media[0])
        elif chosen is None or path.name in chosen:
            found.others.append(path)
    found.shots += shots.values()


def _stems(companion: Path) -> list[str]:
    """The stems of the photos that it may belong to. Apple puts an O into the name, and Sony adds M01."""
    stem = companion.stem.lower()
    return [stem, stem.rpartition(".")[0], re.sub(r"^img_o", "img_", stem), re.sub(r"m\d\d$", "", stem)]
