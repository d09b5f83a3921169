"""Opening a library, and running operations on it."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

import filelock
import platformdirs

from photodesk.catalog.database import DatabaseError, connect
from photodesk.library.notices import Notice
from photodesk.library.pictures import Pictures
from photodesk.library.state import State
from photodesk.library.worker import Priority, Worker
from photodesk.media.decoders import Decoders
from photodesk.model.errors import LibraryInUse, PhotodeskError, cause
from photodesk.model.text import shown

P = ParamSpec("P")
T = TypeVar("T")
Operation = Callable[Concatenate[State, P], T]


def default_folder() -> Path:
    return Path(
        os.environ.get("PHOTODESK_LIBRARY") or platformdirs.user_data_path("photodesk", appauthor=False)
    )


class Library:
    """Any thread may use it. A library has one writer and any number of readers."""

    def __init__(self, folder: Path, write: bool = True, wait: float = 0) -> None:
        """`wait` is how many seconds to give another writer to finish."""
        self.folder = folder = folder.expanduser().resolve()
        self._listeners: list[Callable[[Notice], None]] = []
        self._state: State | None = None
        with ExitStack() as opened:
            try:
                if folder.exists() and not folder.is_dir():
                    raise PhotodeskError(f"The library {shown(folder)} is a file, not a folder.")
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                if write:
                    opened.enter_context(
                        filelock.FileLock(folder / "writer.lock", timeout=wait, thread_local=False)
                    )
                self._worker = Worker()
                opened.callback(self._worker.stop, self._disconnect)
                self._worker.submit(self._connect).result()
                self.decoders = Decoders()
                self.pictures = Pictures(folder / "thumbnails.db", self.decoders)
            except filelock.Timeout:
                raise LibraryInUse(
                    f"The library {shown(folder)} is open in another photodesk. Close that one first."
                ) from None
            except (OSError, DatabaseError) as error:
                raise PhotodeskError(
                    f"The library {shown(folder)} cannot be opened: {cause(error)}."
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
        try:
            return operation(self._state, *args, **kwargs)
        except DatabaseError as error:
            raise PhotodeskError(f"The library {shown(self.folder)} failed: {cause(error)}.") from error

    def _connect(self) -> None:
        self._state = State(self.folder, connect(self.folder / "library.db"), self._notify)

    def _disconnect(self) -> None:
        if self._state:
            self._state.db.close()

    def _notify(self, notice: Notice) -> None:
        for listener in self._listeners:
            listener(notice)
