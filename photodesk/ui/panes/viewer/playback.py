"""The playback runs whatever moves in the viewer: a video, a Live Photo's clip or an animation."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage, QMovie

from photodesk.library.browsing import Motion, Record, source_of
from photodesk.model.i18n import tr
from photodesk.model.photo import Kind
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.platform import settings
from photodesk.ui.session.requests import Request
from photodesk.ui.session.session import Session

if TYPE_CHECKING:
    from photodesk.ui.panes.viewer.video_player import VideoPlayer

SEEK_STEP_MS = 5000


class Playback(QObject):
    frame_arrived = Signal()
    changed = Signal()
    ended = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.record: Record | None = None
        self.error = ""
        self.has_ended = False
        self.volume, self.is_muted = settings.get("volume", 1.0), settings.get("muted", False)
        self._video: VideoPlayer | None = None
        self._animation: QMovie | None = None
        self._opening: Request[Path | bytes] | None = None
        self._is_open = False
        session.bridge.closing.connect(partial(self.follow, None))

    @property
    def is_video(self) -> bool:
        return self.record is not None and self.record.kind == Kind.VIDEO

    @property
    def is_playing(self) -> bool:
        if self._animation:
            return self._animation.state() == QMovie.MovieState.Running
        return self._opening is not None or bool(self._video and self._is_open and self._video.is_playing)

    @property
    def position_ms(self) -> int:
        return self._video.player.position() if self._video and self._is_open else 0

    @property
    def duration_ms(self) -> int:
        known = self._video.player.duration() if self._video and self._is_open else 0
        return known or round(1000 * ((self.record and self.record.duration) or 0))

    def frame(self) -> QImage | None:
        """Return the picture to show in place of the still, before the user's transform."""
        if self._animation:
            image = self._animation.currentImage()
        elif self._video and self._is_open:
            image = self._video.image()
        else:
            return None
        return None if image.isNull() else image

    def follow(self, record: Record | None, plays_live: bool = False) -> None:
        """Take this as the photo on show. A video or an animation starts by itself."""
        is_same = (
            record and self.record and (record.id, record.motion) == (self.record.id, self.record.motion)
        )
        self.record = record
        if is_same:
            return
        self._close()
        self.error, self.has_ended = "", False
        if record and record.motion and (self.is_video or record.motion.is_animation or plays_live):
            self.toggle()
        self.changed.emit()

    def toggle(self) -> None:
        if not (self.record and (motion := self.record.motion)):
            return
        self.has_ended = False
        if self._opening:
            self._close()
        elif self._animation:
            self._animation.setPaused(self.is_playing)
        elif not (self._video and self._is_open):
            self.error = ""
            self._opening = self._session.bridge.run_aside(_source, motion)
            self._opening.then(
                partial(self._open, self._opening, motion), partial(self._on_missing, self._opening)
            )
        else:
            self._video.set_playing(not self.is_playing)
        self.changed.emit()

    def seek(self, milliseconds: int) -> None:
        if self._video and self._is_open:
            if not self.is_playing:
                self._video.set_playing(False)  # A player that has stopped at the end would show no frame.
            self._video.player.setPosition(min(max(milliseconds, 0), self.duration_ms))

    def skip(self, steps: int) -> None:
        self.seek(self.position_ms + steps * min(SEEK_STEP_MS, self.duration_ms // 5))

    def set_sound(self, volume: float, is_muted: bool) -> None:
        self.volume, self.is_muted = volume, is_muted
        settings.put("volume", volume)
        settings.put("muted", is_muted)
        self._apply_sound()
        self.changed.emit()

    def toggle_mute(self) -> None:
        self.set_sound(self.volume, not self.is_muted)

    def _apply_sound(self) -> None:
        if self._video:
            self._video.sound.setVolume(self.volume**2)  # The ear hears the square as an even scale.
            self._video.sound.setMuted(self.is_muted)

    def _open(self, request: Request[Path | bytes], motion: Motion, source: Path | bytes) -> None:
        if request is not self._opening:
            return
        self._opening = None
        if motion.is_animation:
            self._animation = QMovie(str(source), parent=self)
            self._animation.frameChanged.connect(self.frame_arrived)
            self._animation.start()
            if self._animation.currentImage().isNull():
                self._fail(tr("It is damaged, or in a format that cannot be decoded here."))
        elif video := self._video_player():
            self._is_open = True
            video.open(source)
        self.changed.emit()

    def _video_player(self) -> "VideoPlayer | None":
        if not self._video:
            try:
                from photodesk.ui.panes.viewer.video_player import VideoPlayer
            except ImportError as error:
                self._fail(tr("This computer lacks a library for video ({}).", error))
                return None
            self._video = VideoPlayer(self)
            self._video.frame_arrived.connect(self.frame_arrived)
            self._video.changed.connect(self.changed)
            self._video.ended.connect(self._on_end)
            self._video.failed.connect(self._fail)
            self._apply_sound()
        return self._video

    def _on_end(self) -> None:
        self.has_ended = True
        if not self.is_video:
            self._close()  # A Live Photo comes to rest on its still.
        self.changed.emit()
        self.ended.emit()

    def _on_missing(self, request: Request[Path | bytes], cause: str) -> None:
        if request is self._opening:
            self._fail(f"{cause[0].upper()}{cause[1:]}.")

    def _fail(self, cause: str) -> None:
        self._close()
        self.error = tr("This clip cannot be played. {}", cause)
        self.changed.emit()

    def _close(self) -> None:
        self._opening = None
        if self._animation:
            self._animation.stop()
            self._animation.deleteLater()
            self._animation = None
        if self._video and self._is_open:
            self._is_open = False
            self._video.close()


def _source(motion: Motion) -> Path | bytes:
    """Return the file that is still this photo's or, for a motion photo, the clip inside it."""
    path = source_of(motion.files)
    return path.read_bytes()[motion.offset :] if motion.offset else path


ACTIONS = ActionSet(Playback)
ACTIONS.add_family(
    "seek",
    tr("Go back or forward in a video"),
    "Alt+Left Alt+Right",
    Scope.VIEWER,
    {"Alt+Left": lambda playback: playback.skip(-1), "Alt+Right": lambda playback: playback.skip(1)},
)
ACTIONS.add("mute", tr("Sound off, or on"), "Shift+A", Scope.VIEWER, Playback.toggle_mute)
