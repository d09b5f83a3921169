"""This module finds the other programs that can open a picture or a video, and starts one."""

import configparser
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QMimeDatabase, QProcess, QStandardPaths

from photodesk.model.resources import outside_the_bundle

_FILE_CODES = ("%f", "%F", "%u", "%U")  # A desktop entry's command has one of these in the file's place.
_MAC_PROGRAMS = ("Preview", "QuickTime Player", "Photos")


class Program(NamedTuple):
    name: str
    command: tuple[str, ...]


def is_named_like_media(path: Path) -> bool:
    """The system goes by a file's name, and might run one that only holds a picture."""
    return _types_of(path)[0].partition("/")[0] in ("image", "video")


def programs_for(path: Path) -> list[Program]:
    """Return the installed programs that say they can open this file. This reads from the disk."""
    if sys.platform == "darwin":
        return [Program(name, ("open", "-a", name, "%f")) for name in _MAC_PROGRAMS]
    if sys.platform != "linux":
        return []
    folders, types = (
        QStandardPaths.standardLocations(QStandardPaths.StandardLocation.ApplicationsLocation),
        _types_of(path),
    )
    # Of two entries with one name, the user's own counts, even if it only hides the system's.
    entries = {entry.name: entry for folder in reversed(folders) for entry in Path(folder).rglob("*.desktop")}
    entries.pop("photodesk.desktop", None)
    return sorted(filter(None, (_from_desktop_entry(entry, types) for entry in entries.values())))


def chosen_program(path: Path) -> Program:
    """Return the program that the user has picked in a file dialog."""
    return Program(path.stem, ("open", "-a", str(path), "%f") if path.suffix == ".app" else (str(path), "%f"))


def start(program: Program, path: Path) -> bool:
    words = [str(path) if word in _FILE_CODES else word for word in program.command]
    with outside_the_bundle():
        return QProcess.startDetached(words[0], words[1:])[0]


def _types_of(path: Path) -> list[str]:
    kind = QMimeDatabase().mimeTypeForFile(path.name, QMimeDatabase.MatchMode.MatchExtension)
    return [kind.name(), *kind.aliases()]


def _from_desktop_entry(path: Path, types: list[str]) -> Program | None:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    with suppress(configparser.Error, UnicodeDecodeError, KeyError):
        parser.read(path, "utf-8")
        entry = parser["Desktop Entry"]
        words = [
            word for word in QProcess.splitCommand(entry["Exec"]) if word in _FILE_CODES or word[0] != "%"
        ]
        is_usable = entry.get("Terminal") != "true" and entry.get("Hidden") != "true"
        if (
            is_usable
            and not set(types).isdisjoint(entry["MimeType"].split(";"))
            and set(words) & set(_FILE_CODES)
        ):
            return Program(entry["Name"], tuple(words))
    return None
