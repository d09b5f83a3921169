"""The video player decodes a clip with its sound, and hands the frames to whoever paints them.

QtMultimedia needs system libraries that a Linux may lack, so this module is imported only to play something.
"""

import sys
from functools import cache
from pathlib import Path

from PySide6.QtCore import (
    QBuffer,
    QCoreApplication,
    QFile,
    QIODevice,
    QLoggingCategory,
    QObject,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QImage, QOffscreenSurface, QOpenGLContext
from PySide6.QtMultimedia import QAudioOutput, QMediaPlayer, QVideoFrame, QVideoSink

from photodesk.model.i18n import tr
from photodesk.model.text import shown

_SETTLING_MS = 120  # The viewer lays itself out and loads its filmstrip in this time.
_GL_RENDERER = 0x1F01
_NO_DECODER = tr("Its picture is in a format that cannot be decoded here.")


class VideoPlayer(QObject):
    frame_arrived = Signal()
    changed = Signal()  # It has started, stopped or moved on, or its length is now known.
    ended = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        _prepare()
        self.player, self.sound, self._sink = QMediaPlayer(self), QAudioOutput(self), QVideoSink(self)
        self.player.setAudioOutput(self.sound)
        self.player.setVideoSink(self._sink)
        self._device: QIODevice | None = None
        self._is_starting = False
        self._frame, self._image = QVideoFrame(), QImage()
        self._sink.videoFrameChanged.connect(self._on_frame)
        for signal in (
            self.player.playbackStateChanged,
            self.player.positionChanged,
            self.player.durationChanged,
        ):
            signal.connect(self.changed)
        self.player.mediaStatusChanged.connect(self._on_status)
        self.player.errorOccurred.connect(self._on_error)

    @property
    def is_playing(self) -> bool:
        return self._is_starting or self.player.isPlaying()

    def set_playing(self, is_playing: bool) -> None:
        self._is_starting = False
        if is_playing:
            self.player.play()
        else:
            self.player.pause()

    def open(self, source: Path | bytes) -> None:
        """Play a clip. The player gets a device and no address, so that no file can lead it to another one.

        The clock starts only when the first frame is ready, or the frames after it would be skipped.
        """
        self.close()
        if isinstance(source, bytes):
            self._device = buffer = QBuffer(self)
            buffer.setData(source)
        else:
            self._device = QFile(source, self)
        if self._device.open(QIODevice.OpenModeFlag.ReadOnly):
            self.player.setSourceDevice(self._device)
            self._is_starting = True
            self.player.pause()
        else:
            self.failed.emit(shown(self._device.errorString()))

    def close(self) -> None:
        """Let go of the file, which the user may want to move or delete."""
        device, self._device, self._is_starting = self._device, None, False
        self.player.setSource("")
        self._frame, self._image = QVideoFrame(), QImage()
        if device:
            device.close()
            device.deleteLater()

    def image(self) -> QImage:
        """Return the latest frame, upright. It is converted only now, so a skipped frame costs nothing."""
        if self._frame.isValid():
            self._frame, self._image = QVideoFrame(), self._frame.toImage()
        return self._image

    def _on_frame(self, frame: QVideoFrame) -> None:
        if frame.isValid() and self._device:
            self._frame = QVideoFrame(frame)
            self.frame_arrived.emit()
            if self._is_starting:
                self.image()
                QTimer.singleShot(_SETTLING_MS, self, self._start)

    def _start(self) -> None:
        if self._is_starting:
            self.set_playing(True)

    def _on_status(self, status: QMediaPlayer.MediaStatus) -> None:
        if status == QMediaPlayer.MediaStatus.EndOfMedia:
            self.ended.emit()
        elif status == QMediaPlayer.MediaStatus.LoadedMedia and not self.player.hasVideo():
            self.failed.emit(_NO_DECODER)

    def _on_error(self, error: QMediaPlayer.Error, message: str) -> None:
        if self._device:
            self.failed.emit(
                tr("It is damaged, or in a format that cannot be decoded here ({}).", message.rstrip("."))
            )


def music_player(parent: QObject) -> QMediaPlayer:
    """Return a player of sound alone, which starts again at its end."""
    _prepare()
    player = QMediaPlayer(parent)
    player.setAudioOutput(QAudioOutput(player))
    player.setLoops(QMediaPlayer.Loops.Infinite.value)
    return player


@cache
def _prepare() -> None:
    # Qt would print each video's tags, which may hold its position.
    QLoggingCategory.setFilterRules("qt.multimedia*=false")
    # Qt converts frames with OpenGL. Where that is emulated, its own routine is five times as fast.
    if sys.platform == "linux" and _is_opengl_emulated():
        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_ForceRasterWidgets)


def _is_opengl_emulated() -> bool:
    surface, context = QOffscreenSurface(), QOpenGLContext()
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        return True
    renderer = str(context.functions().glGetString(_GL_RENDERER))
    context.doneCurrent()
    return "llvmpipe" in renderer or "softpipe" in renderer
