"""This module reads the small files beside photos, up to a stated size."""

from pathlib import Path

from photodesk.model.errors import UnreadableFile

MAX_SIDECAR_BYTES = 32 * 2**20
MAX_INDEX_BYTES = 512 * 2**20


def read_limited(path: Path, limit: int = MAX_SIDECAR_BYTES) -> bytes:
    if path.stat().st_size > limit:
        raise UnreadableFile(f"larger than the limit of {limit // 2**20} MB for such a file")
    return path.read_bytes()
