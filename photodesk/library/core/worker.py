"""One worker thread owns the database connection and the index, and runs every operation on them."""

import itertools
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from typing import Any, TypeVar

from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr

T = TypeVar("T")


class Priority(IntEnum):
    USER = 0
    BACKGROUND = 1
    LAST = 2


class Worker:
    """This thread runs tasks by priority, and within one priority strictly in the order given."""

    def __init__(self) -> None:
        self._tasks: queue.PriorityQueue[tuple[int, int, Callable[[], Any], Future[Any]]] = (
            queue.PriorityQueue()
        )
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="library", daemon=True)
        self._thread.start()

    def submit(self, task: Callable[[], T], priority: Priority = Priority.USER) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            if self._stopping:
                future.set_exception(PhotodeskError(tr("The library is closed.")))
            else:
                self._stopping = priority == Priority.LAST
                self._tasks.put((priority, next(self._numbers), task, future))
        return future

    def stop(self, last_task: Callable[[], object]) -> None:
        """Run everything already submitted, so that quitting loses no key press, and then this last task."""
        self.submit(last_task, Priority.LAST)
        self._thread.join()

    def _run(self) -> None:
        priority = Priority.USER.value
        while priority != Priority.LAST:
            priority, _, task, future = self._tasks.get()
            if future.set_running_or_notify_cancel():
                try:
                    result = task()
                except Exception as error:
                    future.set_exception(error)
                else:
                    future.set_result(result)
