"""This module reads the top-level boxes of MP4, QuickTime, HEIF and CR3 files."""

from pathlib import Path

MAX_HEADER_BYTES = 64 * 2**20
_MOST_BOXES = 64  # A fragmented video has thousands, with its description in the first few.


def description(path: Path) -> bytes:
    """Return the boxes that describe the media, joined together."""
    found, at = b"", 0
    with path.open("rb") as file:
        for _ in range(_MOST_BOXES):
            file.seek(at)
            head = file.read(16)
            size = int.from_bytes(head[:4])
            size = int.from_bytes(head[8:]) if size == 1 else size
            if size < 8 or at + size > path.stat().st_size:
                break
            if head[4:8] in (b"moov", b"meta", b"uuid") and len(found) + size <= MAX_HEADER_BYTES:
                file.seek(at)
                found += file.read(size)
            at += size
    return found
