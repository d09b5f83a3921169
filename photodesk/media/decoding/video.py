"""This module reads a video's size, length and poster frame through FFmpeg."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageStat

from photodesk.media.decoding import hdr, iso_boxes
from photodesk.media.decoding.geometry import fit_within, upright, upright_size
from photodesk.media.decoding.media_file import MediaFile, check_size
from photodesk.media.metadata import listing, video_tags, xmp
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import ORIENTATION_BY_TURNS, Kind, Metadata, Tag

if TYPE_CHECKING:
    from av import VideoFrame
    from av.container import InputContainer

# The first frame is the poster unless its levels vary less than this, as at the start of a fade.
_BLANK_SPREAD = 12
POSTER_SECONDS = 1.0  # The poster is then taken this far in.
_STREAM_HEAD = 2**18


@contextmanager
def open_container(path: Path, demuxer: str) -> Iterator["InputContainer"]:
    import av

    options = {"export_xmp": "1", "export_all": "1"} if demuxer == "mov" else {}
    try:
        with (
            path.open("rb") as file,
            av.open(file, "r", demuxer, container_options=options, metadata_errors="replace") as container,
        ):
            if not container.streams.video:
                raise UnreadableFile("it holds no picture")
            yield container
    except av.FFmpegError as error:
        raise UnreadableFile(
            f"the video is damaged or cut short: {cause(Exception(error.strerror))}"
        ) from error


@contextmanager
def open_video(path: Path, demuxer: str) -> Iterator[MediaFile]:
    with open_container(path, demuxer) as container:
        if not container.streams.video[0].codec_context:
            raise UnreadableFile("the video is damaged, or in a codec that cannot be read")
        check_size((container.streams.video[0].width, container.streams.video[0].height))
        if (first := next(container.decode(video=0), None)) is None:
            raise UnreadableFile("the video has no frames")
        orientation, size = _orientation(first), _square_pixels(container, first)
        duration = container.duration / 1e6 if container.duration else None

        def picture(side: int) -> Image.Image:
            opening = upright_picture(container, first, side)
            if max(ImageStat.Stat(opening).stddev) >= _BLANK_SPREAD:
                return opening
            return upright_picture(container, _later_frame(container, duration or 0) or first, side)

        tags, head = dict(container.metadata), cache(partial(_head, path, demuxer))
        makers = [
            each.metadata.get(key, "") for each in container.streams for key in ("handler_name", "encoder")
        ]
        blocks: dict[str, Callable[[], Metadata]] = {
            "XMP": partial(xmp.read_embedded, tags.get("xmp", "").encode()),
            "description": lambda: video_tags.read_tags(
                tags, local_header=demuxer == "avi" or video_tags.has_local_header(makers, head())
            ),
            "camera's data": lambda: video_tags.read_maker_data(head()),
        }
        yield MediaFile(
            Kind.VIDEO,
            upright_size(size, orientation),
            orientation,
            picture,
            blocks,
            duration,
            listers=[partial(_list_tags, container)],
            has_mapped_colours=_colours(first).needs_mapping,
        )


def upright_picture(container: "InputContainer", frame: "VideoFrame", side: int) -> Image.Image:
    """Return a frame as it is meant to be seen, with at most this longer side."""
    width, height = fit_within(_square_pixels(container, frame), side)
    pixels = frame.to_ndarray(width=width, height=height, format="rgb24", interpolation="AREA")
    return upright(hdr.in_srgb(Image.fromarray(pixels), _colours(frame)), _orientation(frame))


def _colours(frame: "VideoFrame") -> hdr.Colours:
    return hdr.Colours(frame.color_primaries, frame.color_trc)


def _orientation(frame: "VideoFrame") -> int:
    return ORIENTATION_BY_TURNS[round(-frame.rotation / 90) % 4]


def _square_pixels(container: "InputContainer", frame: "VideoFrame") -> tuple[int, int]:
    return round(frame.width * (container.streams.video[0].sample_aspect_ratio or 1)), frame.height


def _list_tags(container: "InputContainer") -> Iterator[Tag]:
    yield from listing.of_directory("Video", container.metadata, {})
    for number, stream in enumerate(container.streams, 1):
        codec = stream.codec_context
        facts = {
            "codec": codec.codec.long_name if codec else "",
            "frames a second": f"{float(stream.average_rate):.4g}"
            if stream.type == "video" and stream.average_rate
            else "",
            "bits a second": f"{codec.bit_rate:,}" if codec and codec.bit_rate else "",
        }
        yield from listing.of_directory(f"Track {number} ({stream.type})", facts | stream.metadata, {})


def _later_frame(container: "InputContainer", duration: float) -> "VideoFrame | None":
    import av

    wanted, frame = (container.start_time or 0) / 1e6 + min(POSTER_SECONDS, duration / 3), None
    with suppress(av.FFmpegError):  # The frames before the damage will do.
        container.seek(round(wanted * 1e6))
        for _, frame in zip(range(10), container.decode(video=0), strict=False):
            if (frame.time or 0) >= wanted:
                break
    return frame


def _head(path: Path, demuxer: str) -> bytes:
    if demuxer == "mov":
        return iso_boxes.description(path)
    with path.open("rb") as file:
        return file.read(_STREAM_HEAD)
