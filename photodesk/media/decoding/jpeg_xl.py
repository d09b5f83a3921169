"""This module opens JPEG XL files. Their decoder reads a whole picture at once, with its metadata."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image

from photodesk.media.decoding import stills
from photodesk.media.decoding.media_file import MediaFile, check_size
from photodesk.media.limits import MAX_SIDECAR_BYTES
from photodesk.model.errors import UnreadableFile

_CODESTREAM = re.compile(rb"(?:^|jxlc|jxlp....)\xff\x0a(.{9})", re.DOTALL)
_TIFF = re.compile(rb"(II\*\0|MM\0\*).*", re.DOTALL)  # Not every writer puts an offset before the EXIF.
_RATIOS = None, 1, 12 / 10, 4 / 3, 3 / 2, 16 / 9, 5 / 4, 2
_LENGTH_BITS = 9, 13, 18, 30


@contextmanager
def open_jpeg_xl(path: Path) -> Iterator[MediaFile]:
    from pillow_jxl import Decoder

    data = path.read_bytes()
    check_size(_size(data))
    try:
        is_jpeg, info, pixels, profile, boxes = Decoder(num_threads=0)(data)
    except Exception as error:  # The decoder is written in Rust, and raises only general errors.
        raise UnreadableFile("its picture is damaged, or of a kind that cannot be read") from error
    if is_jpeg:  # The file is a JPEG that was repacked without loss.
        with stills.open_still(path, io.BytesIO(pixels)) as media:
            yield media
        return
    image = Image.frombytes(info.mode, (info.width, info.height), pixels)
    held = dict(_unpacked(bytes(box.box_type), bytes(box.data)) for box in boxes)
    tags = _TIFF.search(held.get(b"Exif", b""))
    image.info |= {"icc_profile": profile, "exif": tags[0] if tags else b"", "xmp": held.get(b"xml ", b"")}
    # The decoder has turned the picture upright, and the EXIF only says how.
    yield stills.media_file(path, image, image.size, stills.orientation_of(image), lambda side: image)


def _unpacked(kind: bytes, data: bytes) -> tuple[bytes, bytes]:
    """Return a box's real kind and data. Encoders compress the metadata unless they are told not to."""
    import brotli

    if kind == b"brob":
        with suppress(brotli.error):
            return data[:4], brotli.Decompressor().process(data[4:], output_buffer_limit=MAX_SIDECAR_BYTES)
    return kind, data


def _size(data: bytes) -> tuple[int, int]:
    """Read the size from the header, so that a huge picture is refused before it is decoded."""
    if not (match := _CODESTREAM.search(data)):
        raise UnreadableFile("the file is cut short or damaged")
    bits = int.from_bytes(match[1], "little")

    def take(count: int) -> int:
        nonlocal bits
        bits, value = divmod(bits, 2**count)
        return int(value)

    is_small = take(1)

    def length() -> int:
        return 8 * (take(5) + 1) if is_small else take(_LENGTH_BITS[take(2)]) + 1

    height, ratio = length(), _RATIOS[take(3)]
    return (int(height * ratio) if ratio else length()), height
