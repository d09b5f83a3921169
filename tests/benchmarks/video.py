"""Play a 1080p clip in the real window, and count the frames that reach the screen.

Run it on a display, such as with: xvfb-run -s '-screen 0 1920x1080x24' python -m tests.benchmarks.video
"""

import tempfile
import time
from pathlib import Path

import av
import numpy as np
from PySide6.QtCore import QTimer

from photodesk.library.opening import Library
from photodesk.ui.app import start_application
from photodesk.ui.window import MainWindow
from tests.benchmarks.timing import line, seconds, spread
from tests.files import picture
from tests.libraries import add

SECONDS = 10


def write_clip(path, codec, rate):
    """Write a slow pan over a grainy picture, at the 17 Mbit/s of a phone."""
    scene = np.asarray(picture("scene", (2600, 1080)), np.int16)
    scene = (scene + np.random.default_rng(0).integers(-12, 12, scene.shape)).clip(0, 255).astype(np.uint8)
    with av.open(path, "w") as clip:
        options = {"preset": "veryfast", "x265-params": "log-level=none"}
        stream = clip.add_stream(
            codec, rate=rate, width=1920, height=1080, bit_rate=17_000_000, options=options
        )
        for number in range(SECONDS * rate):
            clip.mux(
                stream.encode(
                    av.VideoFrame.from_ndarray(np.ascontiguousarray(scene[:, number : number + 1920]))
                )
            )
        clip.mux(stream.encode())


def decode(path):
    with av.open(path) as clip:
        for _ in clip.decode(video=0):
            pass


def play(app, window, path, full_screen):
    """Return the time at which each frame was first painted."""
    playback, painted = window.central_view.viewer.playback, {}
    frame = type(playback).frame

    def counting():
        if (image := frame(playback)) is not None:
            painted.setdefault(image.cacheKey(), time.perf_counter())
        return image

    playback.frame = counting
    window.session.search(f'path:"{path}"')
    QTimer.singleShot(1500, lambda: window.dispatcher.run("full-screen" if full_screen else "open"))
    playback.ended.connect(lambda: QTimer.singleShot(100, app.exit))
    app.exec()
    playback.ended.disconnect()
    window.central_view.toggle_viewer()
    return list(painted.values())


def main():
    app = start_application()
    with tempfile.TemporaryDirectory() as scratch:
        window = MainWindow(Library(Path(scratch, "library")))
        window.showMaximized()
        for codec, rate in (("libx264", 30), ("libx265", 30), ("libx264", 60)):
            write_clip(path := Path(scratch, f"{codec}-{rate}.mp4"), codec, rate)
            add(window.session.library, path)
            floor = seconds(decode, path)
            for full_screen in (False, True):
                times = play(app, window, path, full_screen)
                line(
                    f"{codec} at {rate} a second, {'full screen' if full_screen else 'in the window'}",
                    f"{len(times)} of {SECONDS * rate} frames; between them {spread(np.diff(times), 99)};"
                    f" decoding alone takes {floor:.1f} s of one core",
                )
        window.close()


if __name__ == "__main__":
    main()
