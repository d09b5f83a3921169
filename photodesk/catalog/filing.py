"""Where a photo is filed stands in for the time that it lacks, as with a box of scans."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.catalog.roots import FOLDER_PATH, JOIN_FOLDER, joined
from photodesk.model.capture import CaptureTime
from photodesk.model.folder_dates import time_in_folders
from photodesk.model.text import fold

_NUMBER = re.compile(rb"0*(\d+)")


class Filing(NamedTuple):
    folder: int
    sort_key: bytes  # It sorts folders, and the files within each, in natural order. It has no zero byte.
    guess: CaptureTime | None  # This comes from the folder's name, or from that of an added folder above it.


def filings(db: Database, photos: Iterable[int]) -> dict[int, Filing]:
    """Return where each of these photos is filed.

    Of several copies, one that is present counts, and then one whose folder names a year.
    """
    select = f"SELECT photo, missing, folder, name, {FOLDER_PATH} FROM files {JOIN_FOLDER}"
    about_folder = cache(_about_folder)
    found: dict[int, list[tuple[bool, bool, Filing]]] = {}
    for photo, missing, folder, name, *path in db.execute(
        f"{select} WHERE photo {IN_LIST}", [id_list(photos)]
    ):
        folder_key, guess = about_folder(*path)
        file = Path(os.fsdecode(name))
        sort_key = b"\1".join([folder_key, _natural(file.stem), _natural(file.suffix)])
        found.setdefault(photo, []).append((missing, guess is None, Filing(folder, sort_key, guess)))
    return {photo: min(copies)[-1] for photo, copies in found.items()}


def _about_folder(root: bytes, below: bytes) -> tuple[bytes, CaptureTime | None]:
    # The spelling keeps apart the files of two folders that sort alike, such as "Box 1" and "box 01".
    levels = [_natural(name) + b"\2" + os.fsencode(name) for name in Path(joined(root, below)).parts]
    names = [Path(os.fsdecode(root)).name, *os.fsdecode(below).split("/")]
    return b"\2".join(levels), time_in_folders(names)


def _natural(name: str) -> bytes:
    """Put each number's length before it, so that 'scan2' sorts before 'scan10'."""
    folded = fold(name).encode(errors="surrogatepass")
    return _NUMBER.sub(lambda number: b"%03d%s" % (len(number[1]), number[1]), folded)


def by_name(db: Database) -> list[int]:
    """Return the photo of every file, in the natural order of the files' names."""
    files = db.execute("SELECT folded_name, photo FROM files INDEXED BY files_by_name").fetchall()
    return [photo for _, photo in sorted(files, key=lambda file: _natural(file[0]))]
