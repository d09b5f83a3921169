"""This module opens JPEG, PNG, WebP, GIF, BMP, TIFF, AVIF and HEIF files through Pillow."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from PIL import (
    Image,
    ImageFile,
    JpegImagePlugin,
    PngImagePlugin,
    TiffImagePlugin,
    UnidentifiedImageError,
)

from photodesk.media.decoding import camera_previews, hdr, iso_boxes, motion
from photodesk.media.decoding.geometry import fit_within, upright, upright_size
from photodesk.media.decoding.media_file import MediaFile, check_size
from photodesk.media.metadata import exif, iptc, listing, png_text, xmp
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import ORIENTATION_BY_TURNS, THUMBNAIL_SIDE, Kind, Metadata

PngImagePlugin.MAX_TEXT_CHUNK = 32 * 2**20  # Photoshop's XMP outgrows Pillow's limit of 1 MB.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")
_EXTENDED_XMP = b"http://ns.adobe.com/xmp/extension/\0"
# Pillow does not pass on these formats' primaries and transfer function, which lie near a file's start.
_CODE_POINTS = {
    "AVIF": re.compile(rb"colrnclx\0(.)\0(.)", re.DOTALL),
    "PNG": re.compile(rb"\0\0\0\x04cICP(.)(.)", re.DOTALL),
}
_HEAD = 2**16
_HEIF_THUMBNAIL_SHARE = 0.8  # An embedded thumbnail this near the wanted size decodes 50 times faster.


@contextmanager
def open_still(path: Path, unpacked: BinaryIO | None = None) -> Iterator[MediaFile]:
    with _open(unpacked or path, _FORMATS) as image:
        check_size(image.size)
        orientation = orientation_of(image)
        if isinstance(image, TiffImagePlugin.TiffImageFile):  # Pillow turns a TIFF upright by itself.
            size, to_apply = image.size, 1
        else:
            size, to_apply = upright_size(image.size, orientation), orientation

        def preview(side: int) -> Image.Image | None:
            found = camera_previews.trusted_preview(path, image, side)
            return found and upright(found, to_apply)

        media = media_file(path, image, size, orientation, partial(picture, image, to_apply))
        media.preview = preview
        yield media


@contextmanager
def open_heif(path: Path) -> Iterator[MediaFile]:
    """Open a HEIF file.

    The decoder applies the file's own rotation, so EXIF's counts only where there is none.
    """
    import pillow_heif

    pillow_heif.register_heif_opener(depth_images=False, aux_images=False)
    with _open(path, ("HEIF",)) as image:
        header, in_exif = iso_boxes.description(path), image.info.get("original_orientation") or 1
        rotation = re.search(rb"\0\0\0\x09irot([\0-\3])", header)
        orientation = to_apply = in_exif if in_exif in range(1, 9) else 1
        if b"\0\0\0\x09imir" in header:
            to_apply = 1
        elif rotation:
            orientation, to_apply = ORIENTATION_BY_TURNS[-rotation[1][0]], 1

        def decode(side: int) -> Image.Image:
            return picture(image, to_apply, side, _HEIF_THUMBNAIL_SHARE)

        yield media_file(path, image, upright_size(image.size, to_apply), orientation, decode)


def picture(image: Image.Image, orientation: int, side: int, share: float = 1) -> Image.Image:
    check_size(image.size)  # A RAW file's preview has a header of its own.
    # The decoder halves a side by rounding down, so a size that was rounded up would be decoded whole.
    width, height = fit_within(image.size, side * share)
    image.draft(None, (max(width - 1, 1), max(height - 1, 1)))
    if (
        isinstance(image, JpegImagePlugin.JpegImageFile)
        and side <= THUMBNAIL_SIDE
        and image.decoderconfig == (8, 0)
    ):
        # libjpeg's quick mode halves only the colour detail, as saving will anyway.
        image.decoderconfig = 8, 1
    image.load()
    return upright(image, orientation)


def blocks(image: Image.Image) -> dict[str, Callable[[], Metadata]]:
    found: dict[str, Callable[[], Metadata]] = {}
    for number, packet in enumerate(_packets(image)):
        found["extended XMP" if number else "XMP"] = partial(xmp.read_embedded, packet)
    has_xmp = bool(found)
    found["EXIF"] = lambda: exif.read_exif(image.getexif(), edited=has_xmp)
    found["IPTC"] = partial(iptc.read_iptc, image)
    if isinstance(image, PngImagePlugin.PngImageFile):
        found["text"] = partial(png_text.read_text, image)
    return found


def media_file(
    path: Path,
    image: Image.Image,
    size: tuple[int, int],
    orientation: int,
    decode: Callable[[int], Image.Image],
) -> MediaFile:
    colours = _colours(path, image)
    return MediaFile(
        Kind.PHOTO,
        size,
        orientation,
        lambda side: hdr.in_srgb(decode(side), colours),
        blocks(image),
        listers=[
            lambda: listing.of_exif(image.getexif()),
            lambda: (tag for packet in _packets(image) for tag in listing.of_xmp("XMP", packet)),
            lambda: listing.of_directory("IPTC", iptc.records_of(image), iptc.NAMES),
        ],
        has_mapped_colours=colours.needs_mapping,
        is_animated=lambda: image.format in ("GIF", "WEBP") and getattr(image, "is_animated", False),
        clip_offset=lambda: motion.clip_offset(path, b"".join(_packets(image))),
    )


def _colours(path: Path, image: Image.Image) -> hdr.Colours:
    """Return the code points of a picture's colours, unless it has an ICC profile that says the same."""
    colours = hdr.Colours()
    if nclx := image.info.get("nclx_profile"):
        colours = hdr.Colours(nclx["color_primaries"], nclx["transfer_characteristics"])
    elif image.format in _CODE_POINTS:
        with path.open("rb") as file:
            if match := _CODE_POINTS[image.format].search(file.read(_HEAD)):
                colours = hdr.Colours(*map(ord, match.groups()))
    if colours.is_hdr:
        image.info.pop("icc_profile", None)  # A profile cannot describe light that is brighter than white.
    return hdr.Colours() if image.info.get("icc_profile") else colours


def _open(path: Path | BinaryIO, formats: tuple[str, ...]) -> ImageFile.ImageFile:
    try:
        return Image.open(path, formats=formats)
    except UnidentifiedImageError:
        raise UnreadableFile("its picture is damaged, or of a kind that cannot be read") from None
    except OSError as error:
        raise UnreadableFile(cause(error) if error.errno else "the file is cut short or damaged") from error


def orientation_of(image: Image.Image) -> int:
    with suppress(Exception):  # Damaged EXIF is reported later, when its block is read.
        return exif.orientation(image.getexif())
    return 1


def _packets(image: Image.Image) -> list[bytes]:
    """Return the XMP packets.

    Extended XMP is spread over several JPEG segments, each with a digest, a length and an offset.
    """
    packet = image.info.get("xmp") or b""
    parts: dict[bytes, list[bytes]] = defaultdict(list)
    for _, segment in getattr(image, "applist", ()):
        if segment.startswith(_EXTENDED_XMP):
            body = segment.removeprefix(_EXTENDED_XMP)
            parts[body[:32]].append(body[36:])
    main = packet.encode() if isinstance(packet, str) else bytes(packet)
    extended = [b"".join(part[4:] for part in sorted(parts[key])) for key in parts if key in main]
    return [packet for packet in (main, *extended) if packet.strip(b"\0 \r\n")]
