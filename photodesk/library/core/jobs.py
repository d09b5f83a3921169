"""Long jobs use this module to report progress, to be cancelled, and to run many small tasks at once."""

import ctypes
import platform
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple, TypeVar

from photodesk.media.decoding.processes import PARALLEL

A = TypeVar("A")
B = TypeVar("B")

_BATCH_FILES, _BATCH_BYTES = 32, 16 * 2**20


class Progress(NamedTuple):
    stage: str
    done: int
    total: int  # It is 0 while the total is unknown.


class Cancelled(Exception):
    """The job was cancelled, and ends at this point."""


class Job:
    """A long job reports its progress through this handle, and another thread can cancel it here."""

    def __init__(self, on_progress: Callable[[Progress], None] = lambda progress: None) -> None:
        self._on_progress = on_progress
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def report(self, stage: str, done: int, total: int = 0) -> None:
        self.check()
        self._on_progress(Progress(stage, done, total))

    def each(
        self, stage: str, task: Callable[[A], B], items: list[A], ahead: int = 8 * PARALLEL
    ) -> Iterator[B]:
        """Yield the task's results in order. They are computed on all cores, a little ahead of their use."""
        return self._each_batch(stage, lambda one: [task(*one)], [[item] for item in items], ahead)

    def each_file(
        self,
        stage: str,
        task: Callable[[list[A]], list[B]],
        items: list[A],
        size: Callable[[A], int],
        ahead: int = 4 * PARALLEL * _BATCH_FILES,
    ) -> Iterator[B]:
        """Do as `each` does, but hand the task several files at a time if they are small."""
        most = min(_BATCH_FILES, len(items) // (4 * PARALLEL) + 1)  # A short job still keeps all cores busy.
        grouped: list[list[A]] = []
        room = 0
        for item in items:
            if size(item) >= room or len(grouped[-1]) == most:
                grouped.append([])
                room = _BATCH_BYTES
            grouped[-1].append(item)
            room -= size(item)
        return self._each_batch(stage, task, grouped, ahead)

    def _each_batch(
        self, stage: str, task: Callable[[list[A]], list[B]], grouped: list[list[A]], ahead: int
    ) -> Iterator[B]:
        pool, waiting, running = ThreadPoolExecutor(PARALLEL, stage), deque(grouped), deque[Future[list[B]]]()
        begun, done, total = 0, 0, sum(map(len, grouped))
        try:
            while done < total:
                self.report(stage, done, total)
                while waiting and begun <= done + ahead:
                    begun += len(waiting[0])
                    running.append(pool.submit(task, waiting.popleft()))
                results = self._await(running.popleft())
                done += len(results)
                yield from results
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def wait_for(self, task: Callable[[], B]) -> B:
        """Run a task that cannot be interrupted on another thread, so that the job can still be cancelled."""
        pool = ThreadPoolExecutor(1)
        try:
            return self._await(pool.submit(task))
        finally:
            pool.shutdown(wait=False)

    def _await(self, future: Future[B]) -> B:
        finished = threading.Event()
        future.add_done_callback(lambda _: finished.set())
        while not finished.wait(0.1):  # A file that hangs must not hold up Cancel.
            self.check()
        return future.result()

    def check(self) -> None:
        """Raise Cancelled if the job has been cancelled."""
        if self._cancelled.is_set():
            raise Cancelled


def batches(items: Iterable[A], size: int) -> Iterator[list[A]]:
    waiting = iter(items)
    while batch := list(islice(waiting, size)):
        yield batch


def release_free_memory() -> None:
    """Return freed memory to the system, since glibc keeps it in an arena for each thread until asked."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
