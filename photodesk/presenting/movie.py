"""A movie plays a story's shots one after another, with cross-fades, clips of its videos and music."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage

from photodesk.library.exporting import (
    FRAMES_A_SECOND,
    Clip,
    MovieFile,
    Publication,
    Slide,
    Story,
    open_movie,
    read_clip,
    read_music,
)
from photodesk.model.i18n import tr
from photodesk.model.photo import Kind
from photodesk.presenting.images import from_jpeg, render
from photodesk.presenting.shots import (
    FADE_SECONDS,
    SLIDE_SECONDS,
    Shot,
    Title,
    cross_fade,
    shot_of,
    side_needed,
)

SCREEN = QSize(1920, 1080)
CLIP_SECONDS = 6.0
_SHORTEST_SHOT = 1.5  # A shorter clip rests on its last frame.
_ENDING_SECONDS = 1.5
_BLACK = QColor("black")


class _Playing(NamedTuple):
    shot: Shot
    picture_at: Callable[[float], QImage]


def _shot(story: Story, slide: Slide, before: Slide | None) -> Shot:
    seconds = SLIDE_SECONDS
    if slide.record.kind == Kind.VIDEO:
        seconds = max(min(slide.record.duration or 0, CLIP_SECONDS) - FADE_SECONDS, _SHORTEST_SHOT)
    return shot_of(slide, before, Title(story.title, story.dates) if story.title else None, seconds)


def shots(story: Story) -> list[Shot]:
    slides = story.slides
    return [_shot(story, slide, before) for slide, before in zip(slides, [None, *slides], strict=False)]


def write_movie(music: Path | None, publication: Publication) -> None:
    """Write the movie. Any thread may call this."""
    library, story = publication.library, publication.story()
    slides, planned = story.slides, shots(story)

    def read(at: int) -> QImage | Clip:
        record, side = slides[at].record, side_needed(slides[at], SCREEN)
        if record.kind == Kind.VIDEO:
            return read_clip(library, record, side, planned[at].seconds + FADE_SECONDS)
        return render(library, record, side)

    seconds = sum(shot.seconds for shot in planned) + _ENDING_SECONDS
    tune = read_music(library, music, seconds) if music else None
    with open_movie(publication.draft, (SCREEN.width(), SCREEN.height()), tune) as file:
        projector, playing = _Projector(file, publication.job.check), None
        for at, found in publication.read_each(tr("Making the movie"), read, slides):
            # The plan is made again, since the slide before may have been unreadable.
            shot = _shot(story, slides[at], playing.shot.slide if playing else None)
            if isinstance(found, Clip):
                file.soundtrack.play(found.sound)
            playing, leaving = _Playing(shot, _pictures(found)), playing
            projector.show(playing, leaving)
        if playing:
            projector.end(playing)


def _pictures(found: QImage | Clip) -> Callable[[float], QImage]:
    if isinstance(found, QImage):
        return lambda seconds: found
    frames: Sequence[bytes] = found.frames
    return lambda seconds: from_jpeg(frames[min(round(seconds * FRAMES_A_SECOND), len(frames) - 1)])


class _Projector:
    """This paints the frames of shots into a movie's file."""

    def __init__(self, file: MovieFile, check_cancelled: Callable[[], None]) -> None:
        self._file, self._check_cancelled = file, check_cancelled
        self._canvas, self._leaving = (QImage(SCREEN, QImage.Format.Format_RGB32) for _ in range(2))

    def show(self, playing: _Playing, leaving: _Playing | None) -> None:
        for elapsed in _frame_times(playing.shot.seconds):
            playing.shot.paint(self._canvas, playing.picture_at(elapsed), elapsed)
            if leaving and elapsed < FADE_SECONDS:
                cross_fade(self._canvas, self._overtime(leaving, elapsed), elapsed)
            self._put()

    def end(self, last: _Playing) -> None:
        self._file.soundtrack.fade_out(_ENDING_SECONDS)
        for elapsed in _frame_times(_ENDING_SECONDS):
            self._canvas.fill(_BLACK)
            cross_fade(self._canvas, self._overtime(last, elapsed), elapsed)
            self._put()

    def _overtime(self, leaving: _Playing, elapsed: float) -> QImage:
        """Paint a shot that goes on moving while it fades."""
        elapsed += leaving.shot.seconds
        leaving.shot.paint(self._leaving, leaving.picture_at(elapsed), elapsed)
        return self._leaving

    def _put(self) -> None:
        self._check_cancelled()
        self._file.add_frame(self._canvas.constBits())


def _frame_times(seconds: float) -> list[float]:
    return [frame / FRAMES_A_SECOND for frame in range(round(seconds * FRAMES_A_SECOND))]
