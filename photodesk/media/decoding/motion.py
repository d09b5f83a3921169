"""This module finds the video that Google's and Samsung's phones append to a motion photo."""

import mmap
import re
from pathlib import Path

_TAIL = 4096  # Samsung lists what it has appended in a directory at the end of the file.
_MP4_START = re.compile(rb"\0\0\0[\x10-\x40]ftyp(?:mp4[12]|iso[m2-6]|qt  |avc1)")


def clip_offset(path: Path, xmp: bytes) -> int | None:
    """Return the byte at which the video starts, if the file has one.

    The XMP only says that there should be one, since editors keep that mark and drop the video.
    """
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TAIL, 0))
        if not (b"MotionPhoto" in xmp or b"MicroVideo" in xmp or file.read().endswith(b"SEFT")):
            return None
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            match = _MP4_START.search(data, 1)
            return match.start() if match else None
