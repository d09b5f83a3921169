"""Making files so that none is ever half written, and none is overwritten by accident."""

import itertools
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pathvalidate import sanitize_filename

_LONGEST_NAME = 200  # bytes, which leaves room for a number and suffixes


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A hidden file to write and then move into place. It is gone afterwards in any case."""
    draft = folder / f".photodesk-{secrets.token_hex(8)}.part"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def publish(draft: Path, wanted: Path) -> Path:
    """Move it to this name or, if that is taken, to 'name (2)' and so on."""
    flush(draft)
    for number in itertools.count(1):
        path = wanted.with_stem(f"{wanted.stem} ({number})") if number > 1 else wanted
        with suppress(FileExistsError):
            if not os.path.lexists(f"{path}.xmp"):  # a stray sidecar would describe the newcomer
                path.touch(exist_ok=False)
                break
    return draft.replace(path)


def folder_name(text: str) -> str:
    """One harmless level of a path, on any system."""
    name = sanitize_filename(text, "_", platform="universal", max_len=_LONGEST_NAME)
    return name.strip(". ") or "_"
