"""Parsing a file that speaks of many photos only once."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from photodesk.model.errors import UnreadableFile

T = TypeVar("T")


def until_changed(parse: Callable[[Path], T]) -> Callable[[Path], T]:
    @lru_cache(32)
    def outcome(path: Path, *stamp: int) -> T | UnreadableFile:
        try:
            return parse(path)
        except UnreadableFile as error:
            return error

    def parsed(path: Path) -> T:
        status = path.stat()
        if isinstance(result := outcome(path, status.st_size, status.st_mtime_ns), UnreadableFile):
            raise UnreadableFile(*result.args)
        return result

    return parsed
