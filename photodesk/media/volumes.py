"""This module tells which kind of drive or share a path lies on, and whether it answers."""

import os
import sys
import threading
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property
from pathlib import Path, PurePath
from typing import NamedTuple

from photodesk.media import disk

PATIENCE_SECONDS = 30  # A sleeping server needs about this long to spin up its disks.
_NETWORK_SYSTEMS = frozenset(
    [
        "nfs",
        "nfs4",
        "cifs",
        "smb3",
        "smbfs",
        "afpfs",
        "webdav",
        "davfs",
        "afs",
        "ceph",
        "glusterfs",
        "lustre",
        "ncpfs",
        "sshfs",
        "rclone",
        "gvfsd-fuse",
        "kio-fuse",
        "curlftpfs",
        "s3fs",
    ]
)
_CARD_SYSTEMS = frozenset({"vfat", "msdos", "fat", "fat32", "exfat"})
_PLUGGED_IN_UNDER = ("/media/", "/run/media/", "/Volumes/")


class Drive(IntEnum):
    """These are the kinds of volume, from the most lasting place for a photo to the least."""

    FIXED = 0
    NETWORK = 1
    REMOVABLE = 2


class Volume(NamedTuple):
    mount: Path
    drive: Drive


def kind_of(mount: str, system: str, options: str) -> Drive:
    """Classify a row of the mount table. Windows gives the drive's type among the options."""
    flags, system = set(options.split(",")), system.lower().removeprefix("fuse.")
    if "remote" in flags or system in _NETWORK_SYSTEMS:
        return Drive.NETWORK
    if "fixed" in flags:
        return Drive.FIXED
    if flags & {"removable", "cdrom"} or system in _CARD_SYSTEMS or mount.startswith(_PLUGGED_IN_UNDER):
        return Drive.REMOVABLE
    return Drive.FIXED


def mounted() -> list[Volume]:
    import psutil

    return [
        Volume(Path(row.mountpoint), kind_of(row.mountpoint, row.fstype, row.opts))
        for row in psutil.disk_partitions(all=True)
    ]


class Volumes:
    """This caches the state of the volumes for one job, so each share and each folder is asked only once."""

    def __init__(self, check: Callable[[], object] = lambda: None) -> None:
        """`check` is called while a share is waited for, and may raise to stop."""
        self._check = check
        self._answering: dict[Path, bool] = {}
        self._folders: dict[Path, bool] = {}

    @cached_property
    def by_mount(self) -> dict[Path, Volume]:
        return {volume.mount: volume for volume in mounted()}

    def of(self, path: PurePath) -> Volume:
        is_unc_path = path.drive.startswith("\\\\") and not path.drive.endswith(":")
        if is_unc_path:
            return Volume(Path(path.anchor), Drive.NETWORK)
        mounts = (self.by_mount.get(Path(level)) for level in (path, *path.parents))
        return next(filter(None, mounts), Volume(Path(path.anchor), Drive.FIXED))

    def answers(self, path: Path) -> bool:
        """Return False for a share that is down, where any other question could wait for ever."""
        mount, drive = self.of(path)
        if drive == Drive.NETWORK and mount not in self._answering:
            self._answering[mount] = self._probe(mount)
        return self._answering.get(mount, True)

    def has_folder(self, path: Path) -> bool:
        if path not in self._folders:
            self._folders[path] = self.answers(path) and disk.is_folder(path)
        return self._folders[path]

    def has_file(self, path: Path) -> bool:
        return self.has_folder(path.parent) and disk.is_file(path)

    def has_trash(self, path: PurePath) -> bool:
        """Return whether a file here can go to the trash.

        Windows has no bin on shares and cards, and deletes for good there. Other systems refuse.
        """
        return sys.platform != "win32" or self.of(path).drive == Drive.FIXED

    def _probe(self, mount: Path) -> bool:
        """Ask from another thread, since a call to a share that is down cannot be interrupted."""
        answered: list[bool] = []
        asking = threading.Thread(target=lambda: answered.append(_responds(mount)), name="probe", daemon=True)
        asking.start()
        for _ in range(round(PATIENCE_SECONDS * 10)):
            asking.join(0.1)
            if not asking.is_alive():
                break
            self._check()
        return answered == [True]


def _responds(mount: Path) -> bool:
    """List the folder, since the system may answer a plain stat from its cache."""
    try:
        with os.scandir(mount) as entries:
            next(entries, None)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
