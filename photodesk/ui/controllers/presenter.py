"""The presenter runs the full screen and the slideshow."""

import numpy as np
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.central_view import CentralView
from photodesk.ui.session import positions
from photodesk.ui.session.session import Session

SLIDE_MS = 4000


class Presenter(QObject):
    def __init__(
        self, session: Session, central_view: CentralView, window: QWidget, chrome: list[QWidget]
    ) -> None:
        super().__init__(window)
        self._session, self._central_view, self._window, self._chrome = session, central_view, window, chrome
        self._hidden: list[QWidget] = []
        self._state = window.windowState()
        self._slides: list[int] = []
        self.timer = QTimer(self, interval=SLIDE_MS)
        self.timer.timeout.connect(self._on_timeout)
        central_view.viewer.playback.ended.connect(self._on_clip_end)
        session.selection_changed.connect(self._on_move)
        central_view.currentChanged.connect(self._on_pane)

    @property
    def active(self) -> bool:
        return self._central_view.viewer.bare

    def toggle(self) -> None:
        if self.active:
            self.leave()
        else:
            self._enter()

    def play(self) -> None:
        """Play the selection or, with one photo selected, the whole view. A second call pauses."""
        if self.timer.isActive():
            self.timer.stop()
            return
        selection = self._session.selection
        if not self.active:
            self._slides = selection.ids.tolist() if selection.count > 1 else []
            self._session.move(selection.span.start)
            self._central_view.viewer.plays_live = True
            self._enter()
        self.timer.start()

    def _enter(self) -> None:
        self._central_view.stop_naming()
        if not self._central_view.viewing:
            self._central_view.toggle_viewer()
        self._hidden = [widget for widget in self._chrome if not widget.isHidden()]
        self._state = self._window.windowState()
        self._central_view.viewer.set_bare(True)
        for widget in self._hidden:
            widget.hide()
        self._window.showFullScreen()

    def leave(self) -> None:
        if not self.active:
            return
        self.timer.stop()
        self._central_view.viewer.set_bare(False)
        self._central_view.viewer.plays_live, self._slides = False, []
        for widget in self._hidden:
            widget.show()
        self._window.setWindowState(self._state)

    def _on_timeout(self) -> None:
        playback = self._central_view.viewer.playback
        if not playback.is_video or playback.has_ended or playback.error:  # A video plays to its end.
            self._advance()

    def _on_clip_end(self) -> None:
        if self.timer.isActive() and self._central_view.viewer.playback.is_video:
            self._advance()

    def _advance(self) -> None:
        view, cursor = self._session.view, self._session.selection.cursor
        slides = positions.find_all(view, self._slides) if self._slides else np.arange(len(view))
        # The slideshow waits while a menu, a dialog or a question is open, which is about this photo.
        if not (len(slides) and self._is_watched()) or QApplication.activePopupWidget():
            return
        self._session.move(int(slides[np.searchsorted(slides, cursor, "right") % len(slides)]))
        if self._central_view.viewer.playback.has_ended:  # It is the only slide.
            self._central_view.viewer.playback.toggle()

    def _is_watched(self) -> bool:
        """On a second screen the show goes on while another program has the keyboard."""
        return (
            self._window.focusWidget() is self._central_view.viewer and not QApplication.activeModalWidget()
        )

    def _on_move(self) -> None:
        if self.timer.isActive():
            self.timer.start()

    def _on_pane(self) -> None:
        if not self._central_view.viewing:
            self.leave()


ACTIONS = ActionSet(Presenter)
ACTIONS.add("full-screen", tr("Full screen"), "F F11", Scope.PHOTOS, Presenter.toggle)
ACTIONS.add("slideshow", tr("Play or pause a slideshow"), "Shift+P", Scope.PHOTOS, Presenter.play)
