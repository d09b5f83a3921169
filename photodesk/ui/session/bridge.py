"""The bridge sends reads and writes to the library, and delivers the answers on the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from photodesk.library.opening import Library
from photodesk.library.operations import OpenLibrary
from photodesk.ui.session.requests import Read, Request, Write

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=Request[Any])
Operation = Callable[Concatenate[OpenLibrary, P], T]


class Bridge(QObject):
    """No method of the bridge blocks.

    An answer comes through the event loop, so a handler that `.then(...)` sets straight away never misses it.
    """

    failed = Signal(str)
    noticed = Signal(object)
    delivered = Signal()
    closing = Signal()
    _posted = Signal(object)

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.library = library
        self._in_flight: dict[Future[Any], Request[Any]] = {}
        self._open = True
        self._aside = ThreadPoolExecutor(2, "aside")
        self._computing = ThreadPoolExecutor(1, "computing")
        self._posted.connect(self._run_posted, Qt.ConnectionType.QueuedConnection)
        library.listen(lambda notice: self.post(lambda: self.noticed.emit(notice)))

    @property
    def idle(self) -> bool:
        return not self._in_flight

    def read(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Read[T]:
        """Queue a read that sees every write requested before it."""
        return self._track(Read(self.library.submit(operation, *args, **kwargs), self.failed.emit))

    def read_in_background(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Read[T]:
        """Queue a read that lets later reads and writes go first."""
        return self._track(Read(self.library.background(operation, *args, **kwargs), self.failed.emit))

    def read_aside(self, work: Callable[[], T]) -> Read[T]:
        """Work something out from values that never change, on a thread where it holds up no key."""
        return self._track(Read(self._computing.submit(work), self.failed.emit))

    def write(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Write[T]:
        return self._track(Write(self.library.submit(operation, *args, **kwargs), self.failed.emit))

    def watch(self, future: Future[T]) -> Request[T]:
        """Deliver the answer of work that runs on a thread other than the library's."""
        return self._track(Request(future, self.failed.emit))

    def run_aside(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Request[T]:
        """Run work that may wait for a disk on a thread of its own, where it holds up no edit."""
        return self.watch(self._aside.submit(work, *args, **kwargs))

    def post(self, task: Callable[[], object]) -> None:
        """Have the window's thread run this task. Any thread may call it."""
        if self._open:
            self._posted.emit(task)

    def close(self) -> None:
        self._open = False
        self.closing.emit()
        for pool in (self._aside, self._computing):
            pool.shutdown(wait=False, cancel_futures=True)

    def _track(self, request: R) -> R:
        self._in_flight[request.future] = request
        # The callback must not name the request: that cycle would keep the answer until a garbage collection.
        request.future.add_done_callback(lambda future: self.post(partial(self._deliver, future)))
        return request

    def _deliver(self, future: Future[Any]) -> None:
        try:
            self._in_flight.pop(future).deliver()
        finally:
            self.delivered.emit()

    def _run_posted(self, task: Callable[[], object]) -> None:
        if self._open:
            task()
