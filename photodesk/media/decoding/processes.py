"""Processes that read files. They keep Python work away from the window, and a crash costs one file."""

import importlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar

from photodesk.model.errors import UnreadableFile, cause

P = ParamSpec("P")
T = TypeVar("T")

PARALLEL = min(os.cpu_count() or 1, 8)
TIMEOUT_SECONDS = 120
SLOWEST_BYTES_A_SECOND = 2**20


class Decoders:
    """Each calling thread borrows a process for one call. Processes start when first needed."""

    def __init__(self, timeout: float = TIMEOUT_SECONDS, niceness: int = 5) -> None:
        """They give way to the window, and to those with less `niceness`."""
        self._timeout, self._niceness = timeout, niceness
        self._lock = threading.Lock()
        self._idle: list[_Process] = []
        self._all: set[_Process] = set()
        self._closed = False

    def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Whatever goes wrong comes back as UnreadableFile."""
        return self.run_slow(0, function, *args, **kwargs)

    def run_slow(
        self, extra_seconds: float, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        process, timeout = self._borrow(), self._timeout + extra_seconds
        try:
            process.pipe.send((function, args, kwargs))
            if not process.pipe.poll(timeout):
                raise TimeoutError
            result: T
            result, failure = process.pipe.recv()
        except (EOFError, OSError) as error:
            with self._lock:
                self._all.discard(process)
                process.stop()
            hung = isinstance(error, TimeoutError)
            raise UnreadableFile(
                f"reading it took more than {timeout:.3g} seconds" if hung else "it crashed the decoder"
            ) from error
        with self._lock:
            self._idle.append(process)
        if failure:
            raise UnreadableFile(failure)
        return result

    def prepare(self) -> None:
        """Start the processes now, so that they load while the folders are walked."""
        with self._lock:
            while not self._closed and len(self._all) < PARALLEL:
                self._all.add(process := _Process(self._niceness))
                self._idle.append(process)

    def close(self) -> None:
        """Calls under way fail at once."""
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
        context = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=[theirs, niceness], daemon=True)
        self._process.start()
        theirs.close()

    def alive(self) -> bool:
        return self._process.is_alive()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(pipe: "Connection[Any, Any]", niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)  # C libraries print warnings that name no file
    importlib.import_module("photodesk.media.reader")
    while True:
        try:
            function, args, kwargs = pipe.recv()
        except EOFError:
            return
        answer: tuple[Any, str | None]
        try:
            answer = function(*args, **kwargs), None
        except Exception as error:
            answer = None, cause(error)
        pipe.send(answer)
