"""This module opens camera RAW files. LibRaw gives the size, and the embedded preview gives the picture."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.ExifTags import Base

from photodesk.media.decoding import iso_boxes, stills
from photodesk.media.decoding.formats import RAW_SUFFIXES
from photodesk.media.decoding.geometry import upright, upright_size
from photodesk.media.decoding.media_file import MediaFile
from photodesk.media.metadata import exif, listing, xmp
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import THUMBNAIL_SIDE, Kind, Metadata, Tag

_ORIENTATION_OF_FLIP = (1, 2, 4, 3, 5, 8, 6, 7)
# If the preview is smaller than this, a large picture is developed from the sensor's data.
_SMALLEST_PREVIEW = 1000


class NotRaw(UnreadableFile):
    pass


def may_be_raw(tiff: Path) -> bool:
    """Keep an ordinary TIFF away from LibRaw, which takes some 16-bit scans for sensor data."""
    with suppress(Exception), _tiff_tags(tiff) as tags:
        if Base.DNGVersion in tags or Base.SubIFDs in tags:
            return True
    return tiff.suffix.lower() in RAW_SUFFIXES


@contextmanager
def open_raw(path: Path) -> Iterator[MediaFile]:
    import rawpy

    with rawpy.RawPy() as raw, path.open("rb") as file:
        try:
            # LibRaw takes a path only as UTF-8.
            raw.open_file(str(path)) if str(path).isprintable() else raw.open_buffer(file)
        except rawpy.LibRawError as error:
            raise NotRaw("a RAW file that is cut short, or from a camera that is not supported") from error
        sizes = raw.sizes
        orientation = _ORIENTATION_OF_FLIP[sizes.flip % 8]
        cropped = sizes.crop_width and sizes.crop_height
        size = (sizes.crop_width, sizes.crop_height) if cropped else (sizes.width, sizes.height)
        picture, develop = partial(_picture, raw, orientation), partial(_develop, raw, orientation)
        yield MediaFile(
            Kind.RAW,
            upright_size(size, orientation),
            orientation,
            picture,
            _blocks(path, raw),
            develop=develop,
            listers=[partial(_list_tiff_tags, path), partial(_list_preview_tags, raw)],
        )


def _preview(raw: Any) -> Image.Image | None:
    import rawpy

    with suppress(rawpy.LibRawError):
        data = raw.extract_thumb().data
        return (
            Image.open(io.BytesIO(data), formats=["JPEG"])
            if isinstance(data, bytes)
            else Image.fromarray(data)
        )
    return None


def _picture(raw: Any, orientation: int, side: int) -> Image.Image:
    preview = _preview(raw)
    if preview and max(preview.size) >= min(side, _SMALLEST_PREVIEW) * 0.8:
        return stills.picture(preview, orientation, side)
    return _develop(raw, orientation, side)


def _develop(raw: Any, orientation: int, side: int) -> Image.Image:
    import rawpy

    halved = side <= max(max(raw.sizes.width, raw.sizes.height) / 2, THUMBNAIL_SIDE)
    try:
        return Image.fromarray(raw.postprocess(half_size=halved, use_camera_wb=True))
    except rawpy.LibRawError as error:
        if preview := _preview(raw):
            return upright(preview, orientation)
        raise UnreadableFile("the RAW file has no preview, and its data cannot be decoded") from error


def _blocks(path: Path, raw: Any) -> dict[str, Callable[[], Metadata]]:
    def in_preview() -> Metadata:
        preview = _preview(raw)
        return exif.read_exif(preview.getexif()) if preview else Metadata()

    def in_tiff(read: Callable[[Image.Exif], Metadata]) -> Metadata:
        with _tiff_tags(path) as tags:
            return read(tags)

    with path.open("rb") as file:
        head = file.read(12)
    if head[4:] == b"ftypcrx ":
        return {"EXIF": lambda: _read_cr3(iso_boxes.description(path))}
    if head[:2] not in (b"II", b"MM") or head[6:10] == b"HEAP":
        return {"EXIF": in_preview}
    found: dict[str, Callable[[], Metadata]] = {
        "XMP": partial(in_tiff, lambda tags: xmp.read_embedded(tags.get(Base.XMLPacket, b""))),
        "EXIF": partial(in_tiff, exif.read_exif),
    }
    # Panasonic keeps the position in the preview's EXIF.
    return found | {"preview's EXIF": in_preview} if head[2:3] == b"U" else found


def _list_tiff_tags(path: Path) -> list[Tag]:
    with _tiff_tags(path) as tags:
        return list(listing.of_exif(tags))


def _list_preview_tags(raw: Any) -> list[Tag]:
    preview = _preview(raw)
    return [tag._replace(group="Preview") for tag in listing.of_exif(preview.getexif())] if preview else []


class _PlainTiff(io.BufferedReader):
    """Olympus and Panasonic change TIFF's magic number, so this puts it back as the header is read."""

    def read(self, size: int | None = -1, /) -> bytes:
        is_header, data = self.tell() == 0, super().read(size)
        if is_header:
            return data[:2] + (b"*\0" if data[:2] == b"II" else b"\0*") + data[4:]
        return data


@contextmanager
def _tiff_tags(path: Path) -> Iterator[Image.Exif]:
    with _PlainTiff(io.FileIO(path)) as file:
        tags = Image.Exif()
        tags.load_from_fp(file)
        yield tags


def _read_cr3(header: bytes) -> Metadata:
    """Read a CR3 file's EXIF. Canon keeps each EXIF directory as a small TIFF in a box of its own."""
    directories = {number: Image.Exif() for number in (b"1", b"2", b"4")}
    for match in re.finditer(rb"(....)CMT([124])(?=II\*\0)", header, re.DOTALL):
        directories[match[2]].load(header[match.end() : match.start() + int.from_bytes(match[1])])
    return exif.read_tags({**directories[b"1"], **directories[b"2"]}, directories[b"4"])
