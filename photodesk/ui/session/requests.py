"""These classes are requests to the library, and make sure that the newest read of a kind wins.

Nothing here uses Qt. Only the window's thread may call these methods; the futures finish on other threads.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, Self, TypeVar

from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr

T = TypeVar("T")
ErrorHandler = Callable[[str], object]


class Request(Generic[T]):
    """A request is work on another thread, together with what the window does with the answer."""

    def __init__(self, future: Future[T], on_error: ErrorHandler) -> None:
        self.future = future
        self.pending = True
        self._on_answer: Callable[[T], object] | None = None
        self._on_error = on_error

    def then(self, on_answer: Callable[[T], object], on_error: ErrorHandler | None = None) -> Self:
        """Set the handlers. Without `on_error`, the message of an error is shown to the user."""
        self._on_answer = on_answer
        self._on_error = on_error or self._on_error
        return self

    def ignore_answer(self) -> None:
        self.pending = False

    def deliver(self) -> None:
        """Pass the outcome of the finished future to its handler, at most once."""
        wanted = self.pending and not self.future.cancelled()
        self.pending = False
        if not wanted:
            return
        try:
            answer = self.future.result(timeout=0)
        except PhotodeskError as error:
            self._on_error(str(error))
        except Exception:
            self._on_error(tr("Something unexpected went wrong."))
            raise
        else:
            if self._on_answer:
                self._on_answer(answer)


class Read(Request[T]):
    """A read changes nothing that lasts, so it may be cancelled."""

    def cancel(self) -> None:
        """Skip the work if it has not started, and ignore the answer in any case."""
        self.ignore_answer()
        self.future.cancel()


class Write(Request[T]):
    """A write always runs, in the order in which it was requested."""


class LatestRead:
    """This holds the newest of a series of reads, such as the completions for each typed letter."""

    def __init__(self) -> None:
        self._read: Read[Any] | None = None

    def replace(self, read: Read[T]) -> Read[T]:
        """Cancel the previous read, so that a stale answer or error never reaches the screen."""
        self.cancel()
        self._read = read
        return read

    def cancel(self) -> None:
        if self._read:
            self._read.cancel()
        self._read = None

    def is_answered(self) -> bool:
        return not (self._read and self._read.pending)
