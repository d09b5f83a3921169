"""Exported copies are built from the picture alone, so that no metadata gets through by oversight."""

import io
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageSequence, PngImagePlugin

from photodesk.media.decoding import pictures
from photodesk.media.decoding.formats import Family, sniff
from photodesk.media.decoding.geometry import fit_within
from photodesk.media.decoding.transforms import transformed
from photodesk.media.writing import files, jpeg, xmp
from photodesk.media.writing.exif import exif_block
from photodesk.media.writing.video_copies import write_video
from photodesk.model.photo import Description
from photodesk.model.transform import Size, Transform

JPEG_QUALITY = 92
# These keep their format, for the sake of transparency and animation.
_OWN_FORMAT = {"PNG": ".png", "GIF": ".gif", "WEBP": ".webp"}
_CLEAR_FRAME = 2  # With this GIF disposal method, no frame shows through the next one's transparent parts.


class CopyRequest(NamedTuple):
    source: Path
    target: Path  # The copy may get another suffix, and a number.
    description: Description  # This is of the picture as it is displayed.
    transform: Transform
    original_size: Size
    side: int | None
    with_metadata: bool


def write_copy(request: CopyRequest) -> Path:
    family, demuxer = sniff(request.source)
    if not request.with_metadata:
        description = request.description
        request = request._replace(
            description=Description(description.size, description.orientation, taken=description.taken)
        )
    request.target.parent.mkdir(parents=True, exist_ok=True)
    with files.draft_in(request.target.parent) as draft:
        if family == Family.VIDEO:
            suffix = write_video(request.source, demuxer, request.description, request.with_metadata, draft)
        else:
            suffix = _still(request, family, draft)
        same = request.target.suffix.lower().replace("jpeg", "jpg") == suffix
        made = files.publish(draft, request.target if same else request.target.with_suffix(suffix))
    if request.with_metadata and (family == Family.VIDEO or suffix == ".gif"):
        with Path(f"{made}.xmp").open("xb") as sidecar:
            sidecar.write(xmp.packet(request.description))
    return made


def _blocks(request: CopyRequest, orientation: int) -> tuple[bytes, bytes]:
    description = replace(request.description, orientation=orientation)
    needs_xmp = description.taken and (description.taken.span or description.taken.utc)
    packet = xmp.packet(description) if request.with_metadata or needs_xmp else b""
    return exif_block(orientation, None if needs_xmp else description.taken, description.position), packet


def _still(request: CopyRequest, family: Family | None, draft: Path) -> str:
    longest = max(request.description.size)
    is_whole = (request.side or longest) >= longest
    if family == Family.STILL:
        with Image.open(request.source) as image:
            if image.format in ("JPEG", "MPO") and is_whole and not request.transform.changes_pixels:
                blocks = _blocks(request, request.description.orientation)
                draft.write_bytes(jpeg.with_metadata(request.source.read_bytes(), *blocks))
                return ".jpg"
            is_animated = getattr(image, "is_animated", False)
            if image.format in _OWN_FORMAT and (
                is_animated
                or (is_whole and (request.description.orientation == 1 or request.transform.is_edited))
            ):
                _save_frames(request, image, draft)
                return _OWN_FORMAT[image.format]
    encoded = io.BytesIO()
    picture = pictures.render(
        request.source, request.side or longest, request.transform, request.original_size, develop=True
    )
    picture.save(encoded, "JPEG", quality=JPEG_QUALITY)
    request = request._replace(description=replace(request.description, size=picture.size))
    draft.write_bytes(jpeg.with_metadata(encoded.getvalue(), *_blocks(request, 1)))
    return ".jpg"


def _save_frames(request: CopyRequest, image: Image.Image, draft: Path) -> None:
    """Save the picture in its own format. An animation keeps its timing and its number of loops."""
    size = fit_within(request.description.size, request.side or max(request.description.size))
    exif, packet = _blocks(request._replace(description=replace(request.description, size=size)), 1)
    text = PngImagePlugin.PngInfo()
    if packet:
        text.add_itxt("XML:com.adobe.xmp", packet.decode())
    options = {"exif": exif, "xmp": packet, "pnginfo": text, "comment": b""}
    options |= {"icc_profile": image.info.get("icc_profile"), "quality": JPEG_QUALITY}
    if not getattr(image, "is_animated", False):
        still = _frame(request, image, size) if request.transform.is_edited else image
        still.save(draft, image.format, **options)
        return
    if "loop" in image.info:  # A GIF without a loop count plays once.
        options["loop"] = image.info["loop"]
    frames, durations = [], []
    for frame in ImageSequence.Iterator(image):
        frames.append(_frame(request, frame, size))
        durations.append(frame.info.get("duration", 0))
    if image.info.get("default_image"):  # An animated PNG may have a still that is no part of the animation.
        del frames[0], durations[0]
    if image.format == "GIF" and any(frame.getchannel("A").getextrema() != (255, 255) for frame in frames):
        options["disposal"] = _CLEAR_FRAME
    frames[0].save(
        draft, image.format, save_all=True, append_images=frames[1:], duration=durations, **options
    )


def _frame(request: CopyRequest, frame: Image.Image, size: Size) -> Image.Image:
    keeps_alpha = frame.has_transparency_data or getattr(frame, "is_animated", False)
    # The description's orientation holds the file's own as well as the user's.
    transform = request.transform._replace(orientation=request.description.orientation)
    whole = transformed(frame.convert("RGBA") if keeps_alpha else pictures.eight_bit(frame).copy(), transform)
    whole.info.clear()
    return whole.resize(size)
