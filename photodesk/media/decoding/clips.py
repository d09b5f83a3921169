"""This module reads the material of a movie: a short clip of a video, and music."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from photodesk.media.decoding import video
from photodesk.media.decoding.formats import sniff
from photodesk.media.decoding.transforms import transformed
from photodesk.model.errors import UnreadableFile
from photodesk.model.transform import Transform

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

FRAMES_A_SECOND = 30
SAMPLES_A_SECOND = 48_000
LONGEST_MUSIC_SECONDS = 20 * 60
_FRAME_QUALITY = 80  # The movie's own encoder loses more than this does, and a higher one is slow to decode.
_LONGEST_KEY_INTERVAL = 10
# A playlist is left out, since it could lead to other files or to the network.
_MUSIC_FORMATS = "mp3,mov,aac,flac,ogg,wav,aiff,asf,matroska"

Sound = NDArray[np.int16]  # Each row is a sample, with a column for the left and one for the right.


class Clip(NamedTuple):
    frames: list[bytes]  # These are upright JPEGs, at the movie's rate.
    sound: Sound


def read_clip(path: Path, side: int, transform: Transform, seconds: float) -> Clip:
    """Read these seconds from a video. They start a third of the way in, past the fumbling at its start."""
    with video.open_container(path, sniff(path)[1]) as container:
        stream, length = container.streams.video[0], (container.duration or 0) / 1e6
        if stream.duration and stream.time_base:  # The sound may go on for longer than the picture.
            length = float(stream.duration * stream.time_base)
        start = (container.start_time or 0) / 1e6 + max(length - seconds, 0) / 3
        frames = list(_frames(container, start, round(seconds * FRAMES_A_SECOND), side, transform))
        if not frames:
            raise UnreadableFile("the video has no frames")
        return Clip(frames, _sound_from(container, start, seconds))


def read_music(path: Path, seconds: float) -> Sound:
    import av

    options = {"format_whitelist": _MUSIC_FORMATS}
    with path.open("rb") as file, suppress(av.FFmpegError):
        with av.open(file, "r", container_options=options, metadata_errors="replace") as container:
            frames = container.decode(audio=0) if container.streams.audio else iter(())
            sound = _resampled(frames, min(seconds, LONGEST_MUSIC_SECONDS))
        if len(sound):
            return sound
    raise UnreadableFile("it is no music of a kind that can be read, such as MP3, M4A, FLAC, Ogg or WAV")


def _frames(
    container: "InputContainer", start: float, count: int, side: int, transform: Transform
) -> Iterator[bytes]:
    """Yield a frame for each of the movie's, so that the video's own are dropped or repeated as needed."""
    container.streams.video[0].thread_type = "AUTO"
    _seek(container, start)
    made = 0
    for frame in container.decode(video=0):
        due = made + 1 if frame.time is None else round((frame.time - start) * FRAMES_A_SECOND) + 1
        if due > made:
            picture = transformed(video.upright_picture(container, frame, side), transform)
            picture.save(jpeg := io.BytesIO(), "JPEG", quality=_FRAME_QUALITY)
            yield from [jpeg.getvalue()] * (min(due, count) - made)
            made = due
        if made >= count:
            return


def _sound_from(container: "InputContainer", start: float, seconds: float) -> Sound:
    if not (streams := [stream for stream in container.streams.audio if stream.codec_context]):
        return _resampled((), seconds)
    _seek(container, start)
    frames = container.decode(streams[0])
    return _resampled((frame for frame in frames if (frame.time or 0) >= start), seconds)


def _seek(container: "InputContainer", seconds: float) -> None:
    # An MPEG stream has no index, so decoding begins only at the key frame after the place that is sought.
    lead = _LONGEST_KEY_INTERVAL if container.format.name.startswith("mpeg") else 0
    container.seek(round(max(seconds - lead, 0) * 1e6))


def _resampled(frames: Iterable["AudioFrame"], seconds: float) -> Sound:
    import av

    resampler, wanted = (
        av.AudioResampler("s16", "stereo", SAMPLES_A_SECOND),
        round(seconds * SAMPLES_A_SECOND),
    )
    parts, count = [np.empty((0, 2), np.int16)], 0
    with suppress(av.FFmpegError):  # The sound before any damage will do.
        for frame in frames:
            for part in resampler.resample(frame):
                parts.append(part.to_ndarray().reshape(-1, 2).astype(np.int16))
                count += part.samples
            if count >= wanted:
                break
    return np.concatenate(parts)[:wanted]
