"""These controls float over the viewer's picture: the arrows at its sides, and the bar of a video."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame

from photodesk.model.capture import duration_text
from photodesk.model.i18n import tr
from photodesk.ui.panes.viewer.playback import Playback
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import IconButton, fill_rounded, label, row, slider, square, with_properties

_ARROW = 40


class Arrow(QAbstractButton):
    def __init__(self, icon: str, name: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        with_properties(self, accessibleName=name, focusPolicy=Qt.FocusPolicy.NoFocus)
        self._icon = icon
        self.setFixedSize(_ARROW, _ARROW)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: on_click())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fill_rounded(painter, QRectF(self.rect()), QColor(0, 0, 0, 130), _ARROW / 2)
            icons.draw(painter, self._icon, square(QRectF(self.rect()).center(), 22), "white")


class VideoBar(QFrame):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        with_properties(self, objectName="tools")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._playback = playback
        self.play = IconButton("play", tr("Play or pause (P)"), playback.toggle)
        self.mute = IconButton("sound", tr("Sound off, or on (Shift+A)"), playback.toggle_mute)
        self.position, self.volume = slider(tr("Position"), 0, 1), slider(tr("Volume"), 0, 100)
        self.time = label(style="caption")
        self.volume.setFixedWidth(70)
        self.position.valueChanged.connect(playback.seek)
        self.volume.valueChanged.connect(lambda percent: playback.set_sound(percent / 100, is_muted=False))
        layout = row(self.play, self.position, self.time, self.mute, self.volume, margin=(theme.S, theme.XS))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        playback.changed.connect(self._refresh)

    def _refresh(self) -> None:
        playback = self._playback
        self.play.show_icon("pause" if playback.is_playing else "play")
        self.mute.show_icon("muted" if playback.is_muted else "sound")
        elapsed = duration_text(playback.position_ms / 1000) if playback.position_ms >= 500 else "0:00"
        self.time.setText(f"{elapsed} / {duration_text(playback.duration_ms / 1000)}")
        for control, most, value in (
            (self.position, playback.duration_ms, playback.position_ms),
            (self.volume, 100, round(100 * playback.volume)),
        ):
            if not control.isSliderDown():
                control.blockSignals(True)
                control.setMaximum(most)
                control.setValue(value)
                control.blockSignals(False)
