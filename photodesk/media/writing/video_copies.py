"""A video's copy has its picture and sound, and no other track. They are converted only if they must be."""

from contextlib import suppress
from datetime import timedelta
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from photodesk.media.decoding import video
from photodesk.model.capture import offset_text
from photodesk.model.photo import ORIENTATION_BY_TURNS, Description

if TYPE_CHECKING:
    from av import AudioStream, Packet, VideoStream
    from av.container import InputContainer, OutputContainer

_APPLE_KEYS = {"movflags": "use_metadata_tags"}
_SUFFIXES = {"mov": ".mov", "mp4": ".mp4", "avi": ".avi", "matroska": ".mkv"}
_PLAYABLE_IN_MP4 = "h264", "hevc"
_X264 = {"preset": "veryfast", "crf": "18"}
_TICK = Fraction(1, 90_000)


class _Way(NamedTuple):
    muxer: str
    converts_sound: bool = False
    converts_picture: bool = False


class _Unsuitable(Exception):
    """The picture cannot be copied as it is."""


def write_video(
    source: Path, demuxer: str, description: Description, keeps_metadata: bool, draft: Path
) -> str:
    """Write the copy in the first way that works, and return the suffix that it needs."""
    import av

    own = "mp4" if demuxer == "mov" and source.suffix.lower() in (".mp4", ".m4v") else demuxer
    ways = (
        [_Way(own), _Way(own, converts_sound=True)]
        if own in _SUFFIXES
        else [_Way("mp4", converts_sound=True)]
    )
    for way in ways:
        # A muxer refuses some codecs only when it is asked to write them.
        with (
            video.open_container(source, demuxer) as container,
            suppress(_Unsuitable, ValueError, av.FFmpegError),
        ):
            _write(container, way, description, keeps_metadata, draft)
            return _SUFFIXES[way.muxer]
    with video.open_container(source, demuxer) as container:
        _write(container, _Way("mp4", True, True), description, keeps_metadata, draft)
    return ".mp4"


def _write(
    source: "InputContainer", way: _Way, description: Description, keeps_metadata: bool, draft: Path
) -> None:
    import av

    picture, sounds = source.streams.video[0], [each for each in source.streams.audio if each.codec_context]
    is_foreign = source.format.name in ("mpeg", "mpegts", "asf")
    if is_foreign and not way.converts_picture and picture.codec_context.name not in _PLAYABLE_IN_MP4:
        raise _Unsuitable
    if way.muxer == "matroska" and (picture.sample_aspect_ratio or 1) != 1:
        raise _Unsuitable  # The copy would lose the shape of its pixels.
    options = _APPLE_KEYS if way.muxer in ("mov", "mp4") else {}
    if is_foreign:  # An MPEG stream's clock does not start at zero.
        options = options | {"avoid_negative_ts": "make_zero"}
    with draft.open("wb") as file, av.open(file, "w", way.muxer, options=options) as copy:
        copy.metadata.update(_tags(description, way.muxer))
        converter = _PictureConverter(copy, picture) if way.converts_picture else None
        shown = converter.stream if converter else copy.add_stream_from_template(picture, opaque=True)
        if description.orientation in ORIENTATION_BY_TURNS:
            shown.set_display_rotation(-90 * ORIENTATION_BY_TURNS.index(description.orientation))
        heard = {each.index: _sound_stream(copy, each, way) for each in sounds}
        for stream in copy.streams:
            stream.metadata.clear()
        for packet in source.demux([picture, *sounds]):
            is_picture = packet.stream.index == picture.index
            if is_picture and converter:
                converter.convert(packet)
            elif not is_picture and way.converts_sound:
                _convert_sound(packet, heard[packet.stream.index], copy)
            elif packet.size:
                if is_picture and not keeps_metadata and _has_metadata(bytes(packet)[:1024]):
                    raise _Unsuitable
                packet.stream = shown if is_picture else heard[packet.stream.index]
                copy.mux(packet)


def _sound_stream(copy: "OutputContainer", sound: "AudioStream", way: _Way) -> "AudioStream":
    if way.converts_sound:
        return copy.add_stream("aac", 48_000, layout="stereo", bit_rate=192_000)
    return copy.add_stream_from_template(sound, opaque=True)


def _convert_sound(packet: "Packet[Any]", stream: "AudioStream", copy: "OutputContainer") -> None:
    import av

    with suppress(av.InvalidDataError):  # A stream that was cut begins and ends within a frame.
        for frame in packet.decode():
            copy.mux(stream.encode(frame))
    if not packet.size:  # An empty packet marks the end.
        copy.mux(stream.encode())


class _PictureConverter:
    """This encodes a picture anew as H.264, with whole frames in place of interlaced ones."""

    def __init__(self, copy: "OutputContainer", picture: "VideoStream") -> None:
        import av

        self._copy, self._graph, self._last_time = copy, av.filter.Graph(), -1
        picture.thread_type = "AUTO"
        self.stream = copy.add_stream("libx264", picture.guessed_rate or 25, options=_X264)
        self.stream.width = round(picture.width * (picture.sample_aspect_ratio or 1) / 2) * 2
        self.stream.height, self.stream.pix_fmt = picture.height // 2 * 2, "yuv420p"
        self.stream.codec_context.time_base, self.stream.codec_context.thread_type = _TICK, "FRAME"
        self._graph.link_nodes(
            self._graph.add_buffer(template=picture),
            self._graph.add("bwdif", "mode=send_frame:deint=interlaced"),
            # A frame's side data may hold what the camera put into the stream.
            self._graph.add("sidedata", "mode=delete"),
            self._graph.add("buffersink"),
        ).configure()

    def convert(self, packet: "Packet[Any]") -> None:
        import av

        with suppress(av.InvalidDataError):
            for frame in packet.decode():
                self._graph.push(frame)
                self._encode_ready()
        if not packet.size:
            self._graph.push(None)
            self._encode_ready()
            self._copy.mux(self.stream.encode())

    def _encode_ready(self) -> None:
        with suppress(BlockingIOError, EOFError):
            while True:
                frame = self._graph.vpull()
                # Old cameras repeat or leave out times, and the muxer needs them to rise.
                self._last_time = max(round((frame.time or 0) / _TICK), self._last_time + 1)
                frame.pts, frame.time_base = self._last_time, _TICK
                self._copy.mux(self.stream.encode(frame))


def _has_metadata(head: bytes) -> bool:
    """Return whether these bytes hold AVCHD or EXIF metadata.

    AVCHD's marker is matched with the end of its block's fixed id, which rules out a chance match.
    """
    return b"\x20\x0c\x9a\x66MDPM" in head or b"Exif\0\0" in head


def _tags(description: Description, muxer: str) -> dict[str, str]:
    tags = {}
    if (taken := description.taken) and not taken.is_guess:
        zone = "" if taken.offset is None else offset_text(taken.offset).replace(":", "")
        tags["creation_time"] = f"{taken.wall - timedelta(minutes=taken.offset or 0):%Y-%m-%dT%H:%M:%S}Z"
        if not taken.utc:
            key = "com.apple.quicktime.creationdate" if muxer in ("mov", "mp4") else "date"
            tags[key] = f"{taken.wall:%Y-%m-%dT%H:%M:%S}{zone}"
        elif muxer == "avi":  # It has no header for the time.
            tags["date"] = tags["creation_time"]
    if position := description.position:
        tags["location"] = tags["com.apple.quicktime.location.ISO6709"] = (
            f"{position.lat:+09.5f}{position.lon:+010.5f}/"
        )
    return tags
