"""Which library to open."""

import os
from pathlib import Path

import platformdirs

from photodesk.catalog.backups import DATABASE


def config_folder() -> Path:
    return platformdirs.user_config_path("photodesk", appauthor=False)


def default_folder() -> Path:
    """The same for the window and the command line."""
    if given := os.environ.get("PHOTODESK_LIBRARY"):
        return Path(given)
    return _chosen() or platformdirs.user_data_path("photodesk", appauthor=False)


def make_default(folder: Path) -> None:
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "library").write_bytes(os.fsencode(folder))


def has_vanished(folder: Path) -> bool:
    """The library that the user chose has been moved or unplugged. An empty one must not take its place."""
    return folder == _chosen() and not any(folder.glob("*"))


def could_be_library(folder: Path) -> bool:
    """A folder of photos must not get a library's files by a slip."""
    return (folder / DATABASE).exists() or not any(folder.glob("[!.]*"))


def _chosen() -> Path | None:
    file = config_folder() / "library"
    return Path(os.fsdecode(file.read_bytes())) if file.is_file() else None
