"""This store keeps what a model has found, in files that are never backed up and can be deleted at any time.

Records have a fixed size and are only ever appended. Each has the `key` of its photo's content.
"""

import json
import shutil
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import filelock
import numpy as np

from photodesk.catalog import array_files
from photodesk.model.arrays import Arrays, Ints, Records

BLOCK_BYTES = 2**19


def key_of(digest: bytes) -> int:
    return int.from_bytes(digest[:8], "little", signed=True)


class AnalysisStore:
    """This holds one model's records. Any thread or process may use it, since writes take a file lock."""

    def __init__(self, library: Path, kind: str) -> None:
        self._folder = library / "findings" / kind
        self._records, self._attachments = self._folder / "records", self._folder / "attachments"
        self._lock = filelock.FileLock(library / "findings.lock")
        self.about: dict[str, Any] = {}  # This describes the model that made the records, and their fields.
        self._begun = self._stamp_of("about.json")  # Records that are deleted and made again get another.
        with suppress(OSError, ValueError):
            self.about = json.loads((self._folder / "about.json").read_bytes())

    @cached_property
    def type(self) -> np.dtype[Any]:
        return np.dtype([tuple(field) for field in self.about.get("fields", [["key", "<i8"]])])

    def __len__(self) -> int:
        return (
            self._records.stat().st_size // self.type.itemsize if self.about and self._records.exists() else 0
        )

    def begin(self, about: dict[str, Any], fields: np.dtype[Any]) -> None:
        """Prepare for a model's records. Another model's are deleted, since the two cannot be compared."""
        wanted = json.loads(json.dumps(about | {"fields": fields.descr}))
        if wanted != self.about:
            if any(wanted[name] != self.about.get(name) for name in ("model", "fields")):
                self.delete()
            for derived in (*self._folder.glob("*.npz"), *self._folder.glob("*.arrays")):
                derived.unlink()
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / "about.json").write_text(json.dumps(wanted))
            self.about, self.type, self._begun = wanted, fields, self._stamp_of("about.json")

    def append(self, records: Records, attachments: Sequence[bytes] = ()) -> None:
        """Append records, each with an attachment if given, whose place is written into its record."""
        with self._lock:
            if attachments:
                with self._attachments.open("ab") as file:
                    records["length"] = list(map(len, attachments))
                    records["start"] = file.tell() + np.cumsum(records["length"]) - records["length"]
                    file.write(b"".join(attachments))
            with self._records.open("ab") as file:
                file.truncate(len(self) * self.type.itemsize)  # A crash may have left part of a record.
                file.write(records.tobytes())

    def attachment(self, record: int) -> bytes:
        [found] = self.attachments(np.array([record]))
        return found

    def attachments(self, records: Ints) -> Iterator[bytes]:
        if len(records):
            with self._attachments.open("rb") as file:
                for start, length in self.take(records)[["start", "length"]].tolist():
                    file.seek(start)
                    yield file.read(length)

    def blocks(self, start: int = 0, end: int | None = None) -> Iterator[Records]:
        """Yield the records in blocks. They share one buffer, so each block overwrites the one before."""
        end, buffer = (
            len(self) if end is None else end,
            np.empty(BLOCK_BYTES // self.type.itemsize + 1, self.type),
        )
        if start < end:
            with self._records.open("rb", buffering=0) as file:
                file.seek(start * self.type.itemsize)
                for at in range(start, end, len(buffer)):
                    file.readinto((block := buffer[: end - at]).view(np.uint8).data)
                    yield block

    def columns(self, *names: str, start: int = 0, end: int | None = None) -> dict[str, Records]:
        end, at = len(self) if end is None else end, 0
        found = {name: np.empty(max(end - start, 0), self.type[name]) for name in names}
        for block in self.blocks(start, end):
            for name in names:
                found[name][at : at + len(block)] = block[name]
            at += len(block)
        return found

    def take(self, records: Ints) -> Records:
        if not len(records):
            return np.empty(0, self.type)
        return np.array(np.memmap(self._records, self.type, "r", shape=len(self))[records])

    def save(self, name: str, arrays: Mapping[str, Any]) -> None:
        """Save arrays that were computed from the records, and that are deleted along with them."""
        with self._lock:
            np.savez(draft := self._folder / "draft.npz", **arrays)
            draft.replace(self._folder / f"{name}.npz")

    def load(self, name: str) -> dict[str, Any]:
        try:
            with np.load(self._folder / f"{name}.npz") as arrays:
                return dict(arrays)
        except (OSError, EOFError, ValueError, zipfile.BadZipFile):
            return {}

    def stamp(self, name: str) -> str:
        """Return a text that changes whenever these arrays are saved."""
        return self._stamp_of(f"{name}.npz")

    def _stamp_of(self, file: str) -> str:
        with suppress(OSError):
            status = (self._folder / file).stat()
            return f"{status.st_size} {status.st_mtime_ns}"
        return ""

    def save_cache(self, name: str, arrays: Arrays) -> None:
        """Save arrays that only spare the next start some work, unless their records have gone."""
        with self._lock:
            if self._stamp_of("about.json") == self._begun:
                array_files.write(draft := self._folder / "draft.arrays", arrays)
                draft.replace(self._folder / f"{name}.arrays")

    def load_cache(self, name: str) -> Arrays:
        return array_files.read(self._folder / f"{name}.arrays")

    def delete(self) -> None:
        with self._lock, suppress(FileNotFoundError):
            shutil.rmtree(self._folder)
        self.about = {}
