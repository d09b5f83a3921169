"""This module opens a Photoshop file by the flattened picture that is stored beside its layers."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from photodesk.media.decoding.media_file import MediaFile
from photodesk.media.limits import MAX_SIDECAR_BYTES
from photodesk.media.metadata import exif, listing, xmp
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Kind

_ICC_PROFILE, _VERSION, _EXIF, _XMP = 1039, 1057, 1058, 1060
_HEADER = struct.Struct(">14xIIH2x")  # These are the height, the width and the bits of a channel.


@contextmanager
def open_photoshop(path: Path) -> Iterator[MediaFile]:
    try:
        with path.open("rb") as file:
            height, width, bits = _HEADER.unpack(file.read(_HEADER.size))
            resources = _resources(file)
    except struct.error as error:
        raise UnreadableFile("the file is cut short or damaged") from error
    if resources.get(_VERSION, b"")[4:5] == b"\0":
        raise UnreadableFile("it holds no flattened picture; save it with Maximize Compatibility")
    tags, packet = Image.Exif(), resources.get(_XMP, b"")

    def read_exif() -> Image.Exif:
        tags.load(resources.get(_EXIF, b""))
        return tags

    def picture(side: int) -> Image.Image:
        image = _flattened(path, bits)
        image.info["icc_profile"] = resources.get(_ICC_PROFILE)
        return image

    yield MediaFile(
        Kind.PHOTO,
        (width, height),
        1,
        picture,
        {"XMP": partial(xmp.read_embedded, packet), "EXIF": lambda: exif.read_exif(read_exif(), edited=True)},
        listers=[
            lambda: listing.of_exif(read_exif()),
            lambda: listing.of_xmp("XMP", packet) if packet else (),
        ],
    )


def _resources(file: BinaryIO) -> dict[int, bytes]:
    """Read the image resources. Pillow does too, but refuses a file of 16 bits before it gets to them."""
    file.seek(int.from_bytes(file.read(4)), io.SEEK_CUR)  # This skips the palette.
    section = io.BytesIO(file.read(min(int.from_bytes(file.read(4)), MAX_SIDECAR_BYTES)))
    found = {}
    while section.read(4) == b"8BIM":
        number, name_length = struct.unpack(">HB", section.read(3))
        section.read(name_length | 1)  # The name and the data are each padded to an even length.
        length = int.from_bytes(section.read(4))
        found[number] = section.read(length + length % 2)[:length]
    return found


def _flattened(path: Path, bits: int) -> Image.Image:
    if bits <= 8:
        with Image.open(path, formats=["PSD"]) as image:
            return image.copy()
    import av

    with path.open("rb") as file, av.open(file, "r", "psd_pipe") as container:
        return Image.fromarray(next(container.decode(video=0)).to_ndarray(format="rgba"))
