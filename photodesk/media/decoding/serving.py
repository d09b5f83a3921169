"""This is what runs in a decoder process. It must not load numpy before `serve` has set the threads."""

import importlib
import logging
import os
import pickle
import queue
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from photodesk.model.errors import InternalError, UnreadableFile, cause


class Reply(NamedTuple):
    pickled_result: bytes
    error: UnreadableFile | None
    log: list[logging.LogRecord]


def serve(pipe: "Connection[Any, Any]", niceness: int) -> None:
    """This is the main loop of a decoder process."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each core has a process of its own.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)  # C libraries print warnings that name no file.
    log: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    logging.getLogger("photodesk").addHandler(QueueHandler(log))
    # The reader loads while the parent walks. If it cannot, the first call that needs it reports why.
    with suppress(Exception):
        importlib.import_module("photodesk.media.reader")
    while True:
        try:
            request = pipe.recv_bytes()
        except EOFError:
            return
        result, error = _call(request)
        pipe.send(Reply(result, error, [log.get() for _ in range(log.qsize())]))


def _call(request: bytes) -> tuple[bytes, UnreadableFile | None]:
    """Run one pickled call. Pickling happens here too, so that its failure is not taken for a crash."""
    from photodesk.media.faults import explain

    task = "a decoder process"
    try:
        function, args, kwargs = pickle.loads(request)
        task = describe(function, args)
        return pickle.dumps(function(*args, **kwargs), pickle.HIGHEST_PROTOCOL), None
    except Exception as error:
        explained = explain(error, task)
        return b"", explained if isinstance(explained, InternalError) else UnreadableFile(cause(explained))


def describe(function: Callable[..., object], args: tuple[object, ...]) -> str:
    """Name a call for the log. Of its arguments only a path is given, since the rest may be private."""
    name = getattr(function, "__name__", "a call")
    return next((f"{name} on {path}" for path in _paths_in(args)), name)


def _paths_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, tuple) or (isinstance(value, list) and len(value) == 1):
        for part in value:
            yield from _paths_in(part)
