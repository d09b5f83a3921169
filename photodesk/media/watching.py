"""The watcher notices that folders have changed, or have been unplugged or plugged in."""

import os
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from photodesk.media.decoding.formats import MEDIA_SUFFIXES
from photodesk.media.sources import registry
from photodesk.media.walk import is_passed_over

QUIET_SECONDS = 1.5  # A folder must be quiet for this long, so that no file is read while it is being copied.
LOOK_FOR_DRIVES_SECONDS = 5
CLOSING_SECONDS = 5
MOST_WATCHES = 64  # Each watch takes threads, and one of the few inotify instances that Linux allows a user.
_CHANGES = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileDeletedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]


class Watcher(events.FileSystemEventHandler):
    """`changed` is called on the watcher's thread with the folders to look at, once they are quiet."""

    def __init__(self, changed: Callable[[list[Path]], object], quiet: float = QUIET_SECONDS) -> None:
        self._changed, self._quiet = changed, quiet
        self._observer = Observer()
        self._lock, self._wake = threading.Lock(), threading.Event()
        self._roots: list[Path] = []
        self._identities: dict[Path, tuple[int, int] | None] = {}
        self._watches: dict[Path, ObservedWatch] = {}
        self._dirty: set[Path] = set()
        self._last_event, self._closed = 0.0, False
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._observer.start()
        self._thread.start()

    def watch(self, roots: Iterable[Path]) -> None:
        self._roots = list(roots)
        self._wake.set()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        self._thread.join(CLOSING_SECONDS)  # A share that is down can hold the thread for ever.
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for path in (Path(os.fsdecode(name)) for name in (event.src_path, event.dest_path) if name):
            matters = (
                event.is_directory
                or path.suffix.lower() in MEDIA_SUFFIXES
                or registry.has_source_suffix(path)
            )
            # A file that describes its folder counts even if it is hidden.
            if (matters and not is_passed_over(path)) or registry.is_folder_file(path):
                self._note(path if event.is_directory else path.parent)

    def _note(self, folder: Path) -> None:
        with self._lock:
            first = not self._dirty
            self._dirty.add(folder)
            self._last_event = time.monotonic()
        if first:
            self._wake.set()

    def _run(self) -> None:
        while not self._closed:
            self._follow_roots()
            with self._lock:
                quiet = time.monotonic() - self._last_event >= self._quiet
                ready, self._dirty = (self._dirty, set()) if quiet else (set(), self._dirty)
            if ready:
                self._changed(sorted(ready))
            self._wake.wait(self._quiet if self._dirty else LOOK_FOR_DRIVES_SECONDS)
            self._wake.clear()

    def _follow_roots(self) -> None:
        """Notice the roots on which a drive was mounted or unmounted, which changes their identity."""
        for root in self._roots:
            if (identity := _identity(root)) == self._identities.get(root, ()):
                continue
            if root in self._identities:
                self._note(root)
            self._identities[root] = identity
            if watch := self._watches.pop(root, None):
                self._observer.unschedule(watch)
            if identity and len(self._watches) < MOST_WATCHES:
                # The system's limit may be reached. The scan at the next start then catches up.
                with suppress(OSError):
                    self._watches[root] = self._observer.schedule(
                        self, str(root), recursive=True, event_filter=_CHANGES
                    )


def _identity(folder: Path) -> tuple[int, int] | None:
    try:
        status = folder.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
