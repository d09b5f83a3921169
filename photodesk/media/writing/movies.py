"""This module encodes frames and sound as H.264 and AAC in an MP4 file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from photodesk.media.decoding.clips import FRAMES_A_SECOND, SAMPLES_A_SECOND, Sound
from photodesk.media.writing.soundtrack import Soundtrack
from photodesk.model.transform import Size

if TYPE_CHECKING:
    from av.container import OutputContainer

_X264 = {"preset": "superfast", "crf": "21", "maxrate": "12M", "bufsize": "24M"}
# On slow moves over a still, these tools would nearly double the time for hardly any gain.
_X264["x264-params"] = "bframes=0:weightp=0:aq-mode=0:partitions=none"
_BT709 = 1  # Players assume these colours for HD, so the frames are converted to them and labelled so.


class MovieFile:
    def __init__(self, container: "OutputContainer", size: Size, music: Sound | None) -> None:
        from av.video.reformatter import VideoReformatter

        self._container, self._size, self._frames = container, size, 0
        self._video = container.add_stream("libx264", FRAMES_A_SECOND, options=_X264)
        self._video.width, self._video.height, self._video.pix_fmt = *size, "yuv420p"
        codec = self._video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.thread_type = "FRAME"  # The encoder then works on while the next frame is painted.
        self._audio = container.add_stream("aac", SAMPLES_A_SECOND, layout="stereo", bit_rate=192_000)
        self._converter, self.soundtrack = VideoReformatter(), Soundtrack(music)

    def add_frame(self, bgra: bytes | bytearray | memoryview) -> None:
        """Add a picture with four bytes a pixel, and the sound that goes with it."""
        import av

        pixels = np.frombuffer(bgra, np.uint8).reshape(*self._size[::-1], 4)
        frame = self._converter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels, "bgra"),
            format="yuv420p",
            interpolation="AREA",
            dst_colorspace=_BT709,
            dst_color_range="MPEG",
        )
        count = SAMPLES_A_SECOND // FRAMES_A_SECOND
        samples = np.ascontiguousarray(self.soundtrack.next_samples(count).T, np.float32)
        sound = av.AudioFrame.from_ndarray(samples, "fltp", "stereo")
        frame.pts, sound.pts, sound.sample_rate = self._frames, self._frames * count, SAMPLES_A_SECOND
        self._container.mux([*self._video.encode(frame), *self._audio.encode(sound)])
        self._frames += 1

    def finish(self) -> None:
        self._container.mux([*self._video.encode(), *self._audio.encode()])


@contextmanager
def open_movie(path: Path, size: Size, music: Sound | None) -> Iterator[MovieFile]:
    import av

    # With its index at the start, a movie plays while it is still being received.
    with av.open(f"file:{path}", "w", "mp4", options={"movflags": "+faststart"}) as container:
        movie = MovieFile(container, size, music)
        yield movie
        movie.finish()
