"""This bar floats over a slideshow. It pauses the show, sets its pace and plays the user's music."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QFile, QIODevice, Qt
from PySide6.QtWidgets import QFrame

from photodesk.library.exporting import MUSIC_UNDER_A_CLIP
from photodesk.model.i18n import tr
from photodesk.presenting.shots import SLIDE_SECONDS
from photodesk.ui.panes.music import MusicChoice
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import IconButton, label, row, slider, with_properties

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QMediaPlayer

_QUICKEST, _SLOWEST = 2, 12
_MUSIC_WIDTH = 260


class SlideshowBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="tools", visible=False)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.is_playing = False
        self._player: QMediaPlayer | None = None
        self._file = QFile(self)
        request = session.action_requested.emit
        self.play = IconButton("pause", tr("Play or pause (Space)"), lambda: request("slideshow"))
        self.leave = IconButton("close", tr("End the slideshow (Esc)"), lambda: request("back"))
        self.counter, self._pace_text = label(style="caption"), label(style="caption")
        self.pace, self.music = slider(tr("Seconds for each photo"), _QUICKEST, _SLOWEST), MusicChoice()
        self.pace.setFixedWidth(100)
        self.music.setFixedWidth(_MUSIC_WIDTH)
        self.pace.valueChanged.connect(lambda seconds: self._pace_text.setText(tr("{} s each", seconds)))
        self.pace.setValue(round(SLIDE_SECONDS))
        self.music.changed.connect(self._load_music)
        parts = self.play, self.counter, self.pace, self._pace_text, label(tr("Music"), "caption"), self.music
        self.setLayout(row(*parts, self.leave, margin=(theme.S, theme.XS), gap=theme.M))

    def set_playing(self, is_playing: bool) -> None:
        self.is_playing = is_playing
        self.play.show_icon("pause" if is_playing else "play")
        if self._player and is_playing:
            self._player.play()
        elif self._player:
            self._player.pause()

    def lower_music(self, is_lowered: bool) -> None:
        if self._player:
            self._player.audioOutput().setVolume(MUSIC_UNDER_A_CLIP if is_lowered else 1)

    def _load_music(self) -> None:
        # QtMultimedia needs system libraries that a Linux may lack, so it loads only to play something.
        from photodesk.ui.panes.viewer.video_player import music_player

        if not self._player:
            self._player = music_player(self)
            self._player.errorOccurred.connect(self.music.show_unplayable)
        self._player.setSource("")
        self._file.close()
        if self.music.path:
            self._file.setFileName(self.music.path)
            self._file.open(QIODevice.OpenModeFlag.ReadOnly)
            self._player.setSourceDevice(self._file)
            self.set_playing(self.is_playing)
