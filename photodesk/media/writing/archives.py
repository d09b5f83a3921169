"""This module unpacks the zip parts of a download into one folder."""

import lzma
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path, PureWindowsPath

from photodesk.media import disk
from photodesk.media.writing import files
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.photo import Problem
from photodesk.model.text import shown

MAX_GROWTH = 100  # Photos hardly compress, and their JSON files only about five times.
ALWAYS_ALLOWED = 2**28
MAX_MEMBERS = 2_000_000
_CHUNK = 2**22
# A damaged archive raises these, as does a member with a name that the system refuses.
_ARCHIVE_ERRORS = (
    OSError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
)


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and disk.is_file(path)


def unpack(
    parts: list[Path], folder: Path, progress: Callable[[int, int], object]
) -> Iterator[Path | Problem]:
    """Yield the path of each member once it is unpacked.

    A file that is already there is never overwritten.
    """
    with ExitStack() as stack:
        members: list[tuple[Path, zipfile.ZipFile, zipfile.ZipInfo]] = []
        for part in parts:
            try:
                archive = stack.enter_context(zipfile.ZipFile(part))
                _check_size(part, archive)
            except (*_ARCHIVE_ERRORS, PhotodeskError) as error:
                yield Problem(part, f"it cannot be unpacked: {cause(error)}")
            else:
                members += [(part, archive, member) for member in archive.infolist() if not member.is_dir()]
        folder.mkdir(parents=True, exist_ok=True)
        places = [_place(folder, member) for _, _, member in members]
        needed = sum(
            m[2].file_size for m, place in zip(members, places, strict=True) if place and not _taken(place)
        )
        if needed > (free := shutil.disk_usage(folder).free):
            raise PhotodeskError(
                f"Unpacking takes {needed / 1e9:.1f} GB, and {shown(folder)} has {free / 1e9:.1f} GB free."
            )
        for done, ((part, archive, member), place) in enumerate(zip(members, places, strict=True)):
            progress(done, len(members))
            try:
                if not place:
                    raise PhotodeskError("its name leads out of the folder")
                yield _extract(archive, member, place)
            except (*_ARCHIVE_ERRORS, PhotodeskError) as error:
                if files.stops_all_writing(error):
                    raise
                yield Problem(Path(f"{part}: {member.filename}"), cause(error))


def _check_size(part: Path, archive: zipfile.ZipFile) -> None:
    if len(archive.infolist()) > MAX_MEMBERS:
        raise PhotodeskError(f"it holds more than the limit of {MAX_MEMBERS:,} files")
    if sum(m.file_size for m in archive.infolist()) > max(MAX_GROWTH * part.stat().st_size, ALWAYS_ALLOWED):
        raise PhotodeskError(f"it would grow more than the limit of {MAX_GROWTH} times")


def _place(folder: Path, member: zipfile.ZipInfo) -> Path | None:
    levels = member.filename.replace("\\", "/").split("/")
    if ".." in levels or PureWindowsPath(member.filename).anchor:
        return None
    return folder.joinpath(*levels)


def _taken(place: Path) -> bool:
    return os.path.lexists(place)


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, place: Path) -> Path:
    if _taken(place):
        if not place.is_file() or place.stat().st_size != member.file_size or _crc(place) != member.CRC:
            raise PhotodeskError(f"another file is already at {shown(place)}")
        return place
    place.parent.mkdir(parents=True, exist_ok=True)
    with files.draft_in(place.parent) as draft:
        with archive.open(member) as packed, draft.open("wb") as file:
            shutil.copyfileobj(packed, file, _CHUNK)
        return draft.replace(place)


def _crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            crc = zlib.crc32(chunk, crc)
    return crc
