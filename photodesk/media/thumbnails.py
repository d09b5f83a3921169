"""The thumbnail cache: JPEGs by content digest, in a file that can be deleted at any time."""

import sqlite3
import threading
from pathlib import Path


class ThumbnailCache:
    """Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            self._db = _open(path)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # damaged, and everything in it can be made again
            for suffix in ("", "-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            self._db = _open(path)

    def get(self, digest: bytes) -> bytes | None:
        with self._lock:
            rows = self._db.execute("SELECT jpeg FROM thumbnails WHERE digest = ?", [digest]).fetchall()
        return rows[0][0] if rows else None

    def put(self, digest: bytes, jpeg: bytes) -> None:
        with self._lock:
            self._db.execute("REPLACE INTO thumbnails VALUES (?, ?)", [digest, jpeg])

    def __contains__(self, digest: bytes) -> bool:
        with self._lock:
            return bool(self._db.execute("SELECT 1 FROM thumbnails WHERE digest = ?", [digest]).fetchone())

    def __len__(self) -> int:
        with self._lock:
            return int(self._db.execute("SELECT count(*) FROM thumbnails").fetchone()[0])

    def digests(self) -> set[bytes]:
        with self._lock:
            return {digest for (digest,) in self._db.execute("SELECT digest FROM thumbnails")}

    def close(self) -> None:
        with self._lock:
            self._db.close()


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, timeout=30, check_same_thread=False)
    try:
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS thumbnails (digest BLOB PRIMARY KEY, jpeg BLOB NOT NULL)"
        )
    except sqlite3.Error:
        db.close()
        raise
    return db
