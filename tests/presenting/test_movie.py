from functools import partial

import av
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QSize

from photodesk.library.core.jobs import Job
from photodesk.library.exporting import Wording, publish_as
from photodesk.presenting import movie
from tests.files import write_clip, write_music, write_photo
from tests.libraries import add, found


@pytest.fixture(autouse=True)
def small_screen(monkeypatch):
    monkeypatch.setattr(movie, "SCREEN", QSize(160, 90))


def make_movie(library, path, title="", music=None, job=None):
    write = partial(movie.write_movie, music)
    return publish_as(library, found(library), path, Wording(title), write, job or Job())


def frames_of(path):
    with av.open(path) as file:
        return np.array([frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)], int)


def strength(path, start, pitch):
    """Return how loud this pitch is in the tenth of a second from this time."""
    with av.open(path) as file:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    return abs(np.fft.rfft(samples[round(start * 48_000) :][:4800])[pitch // 10]) / 2400


def plain(folder, minute, colour):
    image = Image.new("RGB", (320, 180), colour)
    return write_photo(folder / f"{minute}.jpg", f"2024:05:12 10:0{minute}:00", image=image)


def test_a_movie_has_a_title_true_colours_cross_fades_and_an_end(library, folder, tmp_path):
    add(library, plain(folder, 0, (200, 40, 40)), plain(folder, 1, (40, 40, 200)))
    make_movie(library, path := tmp_path / "a.mp4", "Holiday")
    frames = frames_of(path)
    assert len(frames) == 30 * (3 + 4 + 4 + 1.5)
    assert frames[0, 5, 5, 0] < 120 and frames[0, 55:72, :, 1].max() > 150
    colours = frames[[150, 222, 280, -1], 20, 80]
    assert abs(colours - [(200, 40, 40), (120, 40, 120), (40, 40, 200), (0, 0, 0)]).max() <= 6
    with av.open(path) as file:
        assert [stream.codec_context.name for stream in file.streams] == ["h264", "aac"]


def test_a_clip_plays_upright_with_its_sound_over_the_music_which_loops_and_fades(library, folder, tmp_path):
    add(library, plain(folder, 0, "grey"), write_clip(folder / "b.mp4", 9, rotation=180, loudness=0.5))
    make_movie(library, path := tmp_path / "a.mp4", music=write_music(tmp_path / "tune.flac"))
    early, late = frames_of(path)[[150, 270], 30]
    assert early[110, 0] > 200 and 40 < early[50, 1] < 80 < 150 < late[50, 1]
    assert strength(path, 2.5, 200) > 3 * strength(path, 6.5, 200) > 0.1
    assert strength(path, 6.5, 1000) > 0.2 > 20 * strength(path, 2.5, 1000)
    assert strength(path, 10.55, 200) < 0.05


@pytest.mark.parametrize(
    "content", [b"", b"not music", b"#EXTM3U\ntune.flac\n", b"ffconcat version 1.0\nfile tune.flac"]
)
def test_what_is_no_music_is_refused_by_name(library, folder, tmp_path, content):
    add(library, plain(folder, 0, "grey"))
    write_music(tmp_path / "tune.flac")
    (tmp_path / "song.mp3").write_bytes(content)
    report = make_movie(library, tmp_path / "a.mp4", music=tmp_path / "song.mp3")
    assert "song.mp3 cannot be used" in report.failure and not (tmp_path / "a.mp4").exists()


def test_a_cancelled_movie_leaves_nothing(library, folder, tmp_path):
    add(library, plain(folder, 0, "red"), plain(folder, 1, "blue"))
    job = Job(lambda progress: progress.done and job.cancel())
    assert make_movie(library, tmp_path / "out" / "a.mp4", job=job).cancelled
    assert not list((tmp_path / "out").iterdir())
