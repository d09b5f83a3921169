"""The thumbnail cache keeps JPEGs by content digest, in a file that can be deleted at any time."""

import secrets
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_MOST_ROWS = 2**32
_SINGLE_STEPS = 64  # This many rows are tried one by one past a damaged page, before the steps grow.


class ThumbnailCache:
    """Any thread may use the cache. It never raises: what cannot be read or stored is a miss."""

    def __init__(self, path: Path, repairs: bool = True, shared_memory: bool = True) -> None:
        """Only the library's writer `repairs` damage. SQLite's write-ahead log needs `shared_memory`."""
        self._path, self._repairs, self._shared_memory = path, repairs, shared_memory
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None
        self._closed = False

    def get(self, digest: bytes) -> bytes | None:
        return self.get_all([digest]).get(digest)

    def get_all(self, digests: Sequence[bytes]) -> dict[bytes, bytes]:
        select = f"SELECT digest, jpeg, crc FROM thumbnails WHERE digest IN ({', '.join('?' * len(digests))})"
        return {digest: jpeg for digest, jpeg, crc in self._run(select, digests) if _is_whole(jpeg, crc)}

    def put(self, jpegs: dict[bytes, bytes]) -> None:
        """Store a few thumbnails by their photos' digests, in one transaction."""
        if jpegs:
            values = [value for digest, jpeg in jpegs.items() for value in (digest, jpeg, zlib.crc32(jpeg))]
            rows = ", ".join(["(?, ?, ?)"] * len(jpegs))
            self._run(f"REPLACE INTO thumbnails (digest, jpeg, crc) VALUES {rows}", values)

    def discard(self, digest: bytes) -> None:
        self._run("DELETE FROM thumbnails WHERE digest = ?", [digest])

    def __contains__(self, digest: bytes) -> bool:
        return bool(self._run("SELECT 1 FROM thumbnails WHERE digest = ?", [digest]))

    def __len__(self) -> int:
        return sum(count for (count,) in self._run("SELECT count(*) FROM thumbnails"))

    def digests(self) -> set[bytes]:
        return {digest for (digest,) in self._run("SELECT digest FROM thumbnails")}

    def salvage(self, progress: Callable[[int], object]) -> None:
        """Recover what is left in a cache that was set aside as damaged.

        The thumbnails of photos on an unplugged drive cannot be made again.
        """
        for damaged in self._path.parent.glob(f"{self._path.stem}-*.damaged"):
            with closing(sqlite3.connect(damaged)) as db:
                for done, (digest, jpeg) in enumerate(_readable_rows(db)):
                    progress(done)
                    self.put({digest: jpeg})
            damaged.unlink()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._disconnect()

    def _run(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            if self._closed:
                return []
            # The second attempt is on a new file, after a damaged one was set aside.
            for _ in range(2):
                try:
                    self._db = self._db or self._connect()
                    return self._db.execute(sql, parameters).fetchall()
                except sqlite3.Error as error:
                    if not (self._repairs and getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE):
                        break
                    self._set_aside()
        return []

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, isolation_level=None, timeout=30, check_same_thread=False)
        try:
            db.execute(f"PRAGMA journal_mode = {'WAL' if self._shared_memory else 'DELETE'}")
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("CREATE TABLE IF NOT EXISTS thumbnails (digest BLOB PRIMARY KEY, jpeg BLOB NOT NULL)")
            if not db.execute("SELECT 1 FROM pragma_table_info('thumbnails') WHERE name = 'crc'").fetchall():
                db.execute("ALTER TABLE thumbnails ADD COLUMN crc INTEGER")
        except sqlite3.Error:
            db.close()
            raise
        return db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _set_aside(self) -> None:
        self._disconnect()
        with suppress(OSError):
            self._path.rename(self._path.with_name(f"{self._path.stem}-{secrets.token_hex(4)}.damaged"))
            for suffix in ("-wal", "-shm"):
                Path(f"{self._path}{suffix}").unlink(missing_ok=True)


def _is_whole(jpeg: object, crc: object = None) -> bool:
    """Return whether the thumbnail is undamaged.

    SQLite does not notice damage inside a value. Thumbnails from version 0.1.0 have no checksum.
    """
    if not isinstance(jpeg, bytes):
        return False
    return (
        jpeg.startswith(b"\xff\xd8") and jpeg.endswith(b"\xff\xd9")
        if crc is None
        else zlib.crc32(jpeg) == crc
    )


def _readable_rows(db: sqlite3.Connection) -> Iterator[tuple[bytes, bytes]]:
    """Yield the rows that can still be read.

    Each row is fetched by itself, without the index, so that a damaged page costs only its own rows.
    """
    after, failures = 0, 0
    while after < _MOST_ROWS:
        try:
            row = db.execute("SELECT rowid, * FROM thumbnails WHERE rowid > ? LIMIT 1", [after]).fetchone()
        except sqlite3.Error:
            failures += 1
            after += 2 ** max(failures - _SINGLE_STEPS, 0)
            continue
        if not row:
            return
        after, failures = max(row[0], after + 1), 0
        if _is_whole(*row[2:]):
            yield row[1], row[2]
