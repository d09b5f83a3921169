"""This module decides which library to open, and whether its folder can hold one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from photodesk.catalog.database import DATABASE
from photodesk.media.volumes import Drive, Volumes
from photodesk.model.errors import LibraryOnNetwork, cause
from photodesk.model.i18n import tr
from photodesk.model.text import shown

_FULL_BELOW_BYTES = 2**20


def config_folder() -> Path:
    return platformdirs.user_config_path("photodesk", appauthor=False)


def default_folder() -> Path:
    """Return the library that both the window and the command line open unless told otherwise."""
    if given := os.environ.get("PHOTODESK_LIBRARY"):
        return Path(given)
    return _chosen_library() or platformdirs.user_data_path("photodesk", appauthor=False)


def make_default(folder: Path) -> None:
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "library").write_bytes(os.fsencode(folder))


def has_vanished(folder: Path) -> bool:
    """Return whether the user's chosen library was moved or unplugged. No empty one may take its place."""
    return folder == _chosen_library() and not any(folder.glob("*"))


def could_be_library(folder: Path) -> bool:
    """Accept only a library or an empty folder, so that a folder of photos is not made one by mistake."""
    return (folder / DATABASE).exists() or not any(folder.glob("[!.]*"))


def is_on_network(folder: Path) -> bool:
    return Volumes().of(folder).drive == Drive.NETWORK


def refuse_new_on_network(folder: Path) -> None:
    """Refuse a new library on a network share, where SQLite's locks and write-ahead log are unreliable."""
    if is_on_network(folder) and not (folder / DATABASE).exists():
        raise LibraryOnNetwork(
            tr(
                "{} is on a network drive, where a library could be damaged. Keep the library on this"
                " computer; its photos and backups can be on the network.",
                shown(folder),
            )
        )


def full_disk_or(folder: Path, error: BaseException) -> str:
    """Describe the error. SQLite reports a full disk in several ways, most of which do not say so."""
    with suppress(OSError):
        if shutil.disk_usage(folder).free < _FULL_BELOW_BYTES:
            return tr("its disk is full")
    return cause(error)


def _chosen_library() -> Path | None:
    file = config_folder() / "library"
    return Path(os.fsdecode(file.read_bytes())) if file.is_file() else None
