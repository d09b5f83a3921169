"""This module opens a library, and runs operations on it."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from photodesk.catalog.database import DATABASE, Database, DatabaseError, connect, is_damage
from photodesk.library.core import backups
from photodesk.library.core.folders import full_disk_or, has_vanished, is_on_network, refuse_new_on_network
from photodesk.library.core.locked_folder import hide_locked_photos
from photodesk.library.core.locking import writer_lock
from photodesk.library.core.notices import Damaged, Notice
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.pictures import Pictures
from photodesk.library.core.worker import Priority, Worker
from photodesk.media.decoding.processes import Decoders
from photodesk.media.thumbnails import ThumbnailCache
from photodesk.media.writing.files import sweep
from photodesk.model.errors import LibraryDamaged, LibraryVanished, PhotodeskError, cause
from photodesk.model.i18n import tr
from photodesk.model.text import shown

P = ParamSpec("P")
T = TypeVar("T")
Operation = Callable[Concatenate[OpenLibrary, P], T]


class Library:
    """This is the handle to a library, which any thread may use.

    A library has one writer and any number of readers.
    """

    def __init__(self, folder: Path, write: bool = True, wait: float = 0) -> None:
        """`wait` is how many seconds to give another writer to finish."""
        self.folder = folder = folder.expanduser().resolve()
        self._listeners: list[Callable[[Notice], None]] = []
        self._state: OpenLibrary | None = None
        self.backs_up_at_close = True
        self.damage: LibraryDamaged | None = None  # This is set if the backup on closing found damage.
        self._writes, self._wait = write, wait
        # A library that an earlier version made on a share still opens, with a rollback journal.
        self._is_local = not is_on_network(folder)
        with ExitStack() as opened:
            try:
                if folder.exists() and not folder.is_dir():
                    raise PhotodeskError(tr("The library {} is a file, not a folder.", shown(folder)))
                if has_vanished(folder):
                    raise LibraryVanished(tr("Your library {} is unplugged or has moved.", shown(folder)))
                if not self._is_local:
                    refuse_new_on_network(folder)
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                if write:
                    opened.enter_context(writer_lock(folder, wait))
                    opened.callback(self._back_up_at_close)
                    sweep(folder)
                self._worker = Worker()
                opened.callback(self._worker.stop, self._disconnect)
                self._worker.submit(self._connect).result()
                opened.callback(self._save, OpenLibrary.save_attachments)
                if write:
                    opened.callback(self._save, OpenLibrary.save_snapshot)
                self.decoders = Decoders()
                self.pictures = Pictures(
                    ThumbnailCache(folder / "thumbnails.db", write, self._is_local), self.decoders
                )
            except (OSError, DatabaseError) as error:
                if is_damage(error):
                    raise backups.damaged(folder, cause(error)) from error
                raise PhotodeskError(
                    tr("The library {0} cannot be opened: {1}.", shown(folder), full_disk_or(folder, error))
                ) from error
            opened.callback(self.pictures.close)
            opened.callback(self.decoders.close)
            self._opened = opened.pop_all()

    def submit(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Run an operation after those already submitted, and ahead of background work."""
        return self._worker.submit(lambda: self._run(operation, *args, **kwargs))

    def call(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.submit(operation, *args, **kwargs).result()

    def background(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._worker.submit(lambda: self._run(operation, *args, **kwargs), Priority.BACKGROUND)

    def back_up_if_due(self) -> None:
        """Make a backup if one is due. This blocks the caller, but does not hold up other operations."""
        try:
            backups.back_up_if_due(self.folder)
        except LibraryDamaged:
            self._notify(Damaged())
            raise

    def reload(self) -> None:
        """Have the index and the views take in what an import has stored. This blocks."""
        self.background(OpenLibrary.reload).result()

    def listen(self, listener: Callable[[Notice], None]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        self._opened.close()
        self._listeners.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _run(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        assert self._state
        self._state.begin_operation()
        with self._explaining():
            return operation(self._state, *args, **kwargs)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except DatabaseError as error:
            if is_damage(error):
                self._notify(Damaged())
                raise backups.damaged(self.folder, cause(error)) from error
            raise PhotodeskError(
                tr("The library {0} failed: {1}.", shown(self.folder), full_disk_or(self.folder, error))
            ) from error

    def _connect(self) -> None:
        path = self.folder / DATABASE
        backups.refuse_if_lost(self.folder)
        self._state = OpenLibrary(self.folder, connect(path, self._migrating, self._is_local), self._notify)
        hide_locked_photos(self._state.db)

    @contextmanager
    def _migrating(self, db: Database, version: int) -> Iterator[None]:
        """Back up the library before its migration, and hold the writer lock throughout.

        A reader takes the lock too, since an older photodesk may have the library open.
        """
        with nullcontext() if self._writes else writer_lock(self.folder, self._wait):
            backups.back_up_before_migration(self.folder, db, version)
            yield

    def _back_up_at_close(self) -> None:
        # The edits themselves are safe, and the next run tries again.
        with suppress(PhotodeskError, OSError):
            try:
                if self._state and self.backs_up_at_close:
                    backups.back_up_if_due(self.folder, closing=True)
            except LibraryDamaged as error:
                self.damage = error

    def _save(self, operation: Callable[[OpenLibrary], None]) -> None:
        with suppress(PhotodeskError, OSError):  # Without what it saves, the next start only takes longer.
            self.background(operation).result()

    def _disconnect(self) -> None:
        if self._state:
            self._state.db.close()

    def _notify(self, notice: Notice) -> None:
        for listener in self._listeners:
            listener(notice)
