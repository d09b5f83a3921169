"""Decoder processes read files. They keep Python work away from the window, and a crash costs one file.

The pools of concurrent.futures and loky do not fit: they cannot stop one call at a time limit, and one crash
fails every call in the pool. Pebble can do both, but it is under the LGPL.
"""

import logging
import multiprocessing
import os
import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from photodesk.media.decoding import serving
from photodesk.model.errors import UnreadableFile

logger = logging.getLogger(__name__)

P = ParamSpec("P")
A = TypeVar("A")
T = TypeVar("T")

PARALLEL = min(os.cpu_count() or 1, 8)
TIMEOUT_SECONDS = 120
SLOWEST_BYTES_A_SECOND = 2**20
context = multiprocessing.get_context("spawn")  # Forking a process that has threads is unsafe.


class Decoders:
    """Each calling thread borrows a process for one call. Processes start when first needed."""

    def __init__(self, timeout: float = TIMEOUT_SECONDS, niceness: int = 5) -> None:
        """The processes give way to the window, and to those with less `niceness`."""
        self._timeout, self._niceness = timeout, niceness
        self._lock = threading.Lock()
        self._idle: list[_Process] = []
        self._all: set[_Process] = set()
        self._closed = False

    def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call the function in a process. Any failure is an UnreadableFile, and a bug an InternalError."""
        return self.run_slow(0, function, *args, **kwargs)

    def run_slow(
        self, extra_seconds: float, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do as `run` does, for a call that may take longer than the usual time limit."""
        request = serving.pickled((function, args, kwargs))
        process, timeout = self._borrow(), self._timeout + extra_seconds
        try:
            serving.send(process.pipe, request)
            if not process.pipe.poll(timeout):
                raise TimeoutError
            reply: serving.Reply = serving.unpickled(serving.receive(process.pipe))
            for record in reply.log:
                logging.getLogger(record.name).handle(record)
        except (EOFError, OSError) as error:
            with self._lock:
                self._all.discard(process)
                process.stop()
            if isinstance(error, TimeoutError):
                reason = f"reading it took more than {timeout:.3g} seconds"
            else:
                reason = "it crashed the decoder"
            if not self._closed:
                logger.warning("%s was given up: %s.", serving.describe(function, args), reason)
            raise UnreadableFile(reason) from error
        with self._lock:
            self._idle.append(process)
        if reply.error:
            raise reply.error
        result: T = reply.result
        return result

    def run_batch(
        self, function: Callable[[list[A]], list[T]], items: list[A], extra_seconds: float = 0
    ) -> list[T | UnreadableFile]:
        """Pass many items in one call, which for small files takes longer than the work on each.

        If the call fails, each item gets a call of its own, so that a fault costs only the item that has it.
        """
        try:
            return [*self.run_slow(extra_seconds, function, items)] if items else []
        except UnreadableFile as error:
            if len(items) == 1:
                return [error]
        return [self.run_batch(function, [item], extra_seconds)[0] for item in items]

    def prepare(self) -> None:
        """Start the processes now, so that they load while the folders are walked."""
        with self._lock:
            while not self._closed and len(self._all) < PARALLEL:
                self._all.add(process := _Process(self._niceness))
                self._idle.append(process)

    def close(self) -> None:
        """Stop all processes. Calls that are under way fail at once."""
        with self._lock:
            self._closed = True
            for process in self._all:
                process.stop()
            self._all.clear()
            self._idle.clear()

    def _borrow(self) -> "_Process":
        with self._lock:
            if self._closed:
                raise UnreadableFile("the library is closing")
            while self._idle:
                if (process := self._idle.pop()).alive():
                    return process
                self._all.discard(process)
            self._all.add(process := _Process(self._niceness))
            return process


class _Process:
    def __init__(self, niceness: int) -> None:
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=serving.serve, args=[theirs, niceness], daemon=True)
        self._process.start()
        theirs.close()

    def alive(self) -> bool:
        return self._process.is_alive()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
