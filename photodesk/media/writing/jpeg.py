"""This module replaces all of a JPEG's metadata without touching its picture."""

import re

from photodesk.model.errors import UnreadableFile

_MARKER = re.compile(rb"\xff[^\0\x01\xd0-\xd7\xff]")
_START_OF_SCAN, _END, _COMMENT = 0xDA, 0xD9, 0xFE
_KEPT = (b"ICC_PROFILE\0", b"Adobe\0")  # These segments are kept, because they say how to read the colours.
_XMP = b"http://ns.adobe.com/xap/1.0/\0"


def with_metadata(data: bytes, exif: bytes, xmp: bytes) -> bytes:
    """Return the JPEG with this metadata.

    Whatever follows the picture is dropped, since phones append videos and further pictures there.
    """
    parts, at = [b"\xff\xd8", _segment(exif), _segment(_XMP + xmp) if xmp else b""], 2
    while (marker := _MARKER.search(data, at)) and (kind := marker[0][1]) != _END:
        at = marker.end() + max(int.from_bytes(data[marker.end() : marker.end() + 2]), 2)
        if kind == _START_OF_SCAN:
            following = _MARKER.search(data, at)
            at = following.start() if following else len(data)
        if (kind & 0xF0 != 0xE0 and kind != _COMMENT) or data.startswith(_KEPT, marker.end() + 2):
            parts.append(data[marker.start() : at])
    return b"".join([*parts, b"\xff\xd9"])


def _segment(body: bytes) -> bytes:
    if len(body) > 65533:
        raise UnreadableFile("its names and caption are more than a JPEG can hold")
    return b"\xff\xe1" + (len(body) + 2).to_bytes(2) + body
