"""Running the library's operations without waiting, and taking their answers on the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from photodesk.library.opening import Library
from photodesk.library.operations import OpenLibrary
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr

T = TypeVar("T")


class Bridge(QObject):
    failed = Signal(str)
    noticed = Signal(object)
    closing = Signal()
    _posted = Signal(object)

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.library = library
        self._waiting: dict[Future[Any], tuple[Callable[[Any], object], Callable[[str], object]]] = {}
        self._open = True
        self._posted.connect(self._run_posted, Qt.ConnectionType.QueuedConnection)
        library.listen(lambda notice: self.post(lambda: self.noticed.emit(notice)))

    @property
    def idle(self) -> bool:
        return not self._waiting

    def run(
        self,
        operation: Callable[[OpenLibrary], T],
        then: Callable[[T], object] = lambda answer: None,
        otherwise: Callable[[str], object] | None = None,
        background: bool = False,
    ) -> Future[T]:
        return self.watch(
            (self.library.background if background else self.library.submit)(operation), then, otherwise
        )

    def watch(
        self, future: Future[T], then: Callable[[T], object], otherwise: Callable[[str], object] | None = None
    ) -> Future[T]:
        """`otherwise` takes an error's message, which by default is shown to the user."""
        self._waiting[future] = then, otherwise or self.failed.emit
        # A future that its own callback named would hold its answer until the next garbage collection.
        future.add_done_callback(lambda done: self.post(lambda: self.finish(done)))
        return future

    def finish(self, future: Future[Any]) -> None:
        """Take this answer now, waiting for it if need be. Each is taken only once."""
        if (handlers := self._waiting.pop(future, None)) and not future.cancelled():
            try:
                answer = future.result()
            except PhotodeskError as error:
                handlers[1](str(error))
            except Exception:
                handlers[1](tr("Something unexpected went wrong."))
                raise
            else:
                handlers[0](answer)

    def post(self, task: Callable[[], object]) -> None:
        """From any thread, have the window's thread do this."""
        if self._open:
            self._posted.emit(task)

    def close(self) -> None:
        self._open = False
        self.closing.emit()

    def _run_posted(self, task: Callable[[], object]) -> None:
        if self._open:
            task()


class Latest:
    """One kind of question, of which only the newest is answered."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._future: Future[Any] | None = None

    def ask(
        self,
        operation: Callable[[OpenLibrary], T],
        then: Callable[[T], object],
        otherwise: Callable[[str], object] | None = None,
        background: bool = False,
    ) -> None:
        def if_newest(handler: Callable[[Any], object]) -> Callable[[Any], object]:
            return lambda answer: future is self._future and handler(answer)

        self.drop()
        failed = if_newest(otherwise or self._bridge.failed.emit)
        future: Future[T] = self._bridge.run(operation, if_newest(then), failed, background)
        self._future = future

    def finish(self) -> None:
        if self._future:
            self._bridge.finish(self._future)

    def drop(self) -> None:
        if self._future:
            self._future.cancel()
        self._future = None
