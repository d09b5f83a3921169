"""This is what runs in a decoder process. It must not load numpy before `serve` has set the threads."""

import gc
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

_LARGE = 2**20

Parts = list[Any]  # These are a pickle and the buffers of its large arrays.


class Reply(NamedTuple):
    result: Any
    error: UnreadableFile | None
    log: list[logging.LogRecord]


def pickled(value: object) -> Parts:
    """Leave large arrays out of the pickle, since copying them all in one go would hold up other threads."""
    buffers: Parts = []

    def stays_inside(buffer: pickle.PickleBuffer) -> bool:
        if is_large := buffer.raw().nbytes > _LARGE:
            buffers.append(buffer.raw())
        return not is_large

    return [pickle.dumps(value, pickle.HIGHEST_PROTOCOL, buffer_callback=stays_inside), *buffers]


def unpickled(parts: Parts) -> Any:
    return pickle.loads(parts[0], buffers=parts[1:])


def send(pipe: "Connection[Any, Any]", parts: Parts) -> None:
    pipe.send([len(buffer) for buffer in parts[1:]])
    pipe.send_bytes(parts[0])
    for buffer in parts[1:]:
        for start in range(0, len(buffer), _LARGE):
            pipe.send_bytes(buffer[start : start + _LARGE])


def receive(pipe: "Connection[Any, Any]") -> Parts:
    parts = [*map(bytearray, pipe.recv())]
    first = pipe.recv_bytes()
    for buffer in parts:
        for start in range(0, len(buffer), _LARGE):
            pipe.recv_bytes_into(buffer, start)
    return [first, *parts]


def serve(pipe: "Connection[Any, Any]", niceness: int) -> None:
    """This is the main loop of a decoder process."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each core has a process of its own.
    gc.set_threshold(20_000)  # A batch makes thousands of small objects, and next to no cycles.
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
            request = receive(pipe)
        except EOFError:
            return
        send(pipe, _call(request, lambda: [log.get() for _ in range(log.qsize())]))


def _call(request: Parts, logged: Callable[[], list[logging.LogRecord]]) -> Parts:
    """Run one pickled call. Pickling happens here too, so that its failure is not taken for a crash."""
    from photodesk.media.faults import explain

    task = "a decoder process"
    try:
        function, args, kwargs = unpickled(request)
        task = describe(function, args)
        return pickled(Reply(function(*args, **kwargs), None, logged()))
    except Exception as error:
        explained = explain(error, task)
        failure = explained if isinstance(explained, InternalError) else UnreadableFile(cause(explained))
        return pickled(Reply(None, failure, logged()))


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
