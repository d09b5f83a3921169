"""The presenter runs the full screen and the slideshow."""

import numpy as np
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from photodesk.library import exporting
from photodesk.library.operations import OpenLibrary
from photodesk.model.arrays import Ids, Ints
from photodesk.model.i18n import tr
from photodesk.presenting.shots import TITLE_SECONDS, Title
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.summarizer import Summarizer
from photodesk.ui.panes.central_view import CentralView
from photodesk.ui.session import positions
from photodesk.ui.session.session import Session


class Presenter(QObject):
    def __init__(
        self,
        session: Session,
        central_view: CentralView,
        summarizer: Summarizer,
        window: QWidget,
        chrome: list[QWidget],
    ) -> None:
        super().__init__(window)
        self._session, self._central_view, self._window, self._chrome = session, central_view, window, chrome
        self._summarizer, self._viewer = summarizer, central_view.viewer
        self._hidden: list[QWidget] = []
        self._state = window.windowState()
        self._slides: list[int] = []
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._on_timeout)
        central_view.viewer.playback.ended.connect(self._on_clip_end)
        self._viewer.slideshow_bar.pace.valueChanged.connect(self._on_pace)
        session.selection_changed.connect(self._on_move)
        central_view.currentChanged.connect(self._on_pane)

    @property
    def active(self) -> bool:
        return self._viewer.bare

    @property
    def shows_slides(self) -> bool:
        return self._viewer.stage.is_open

    def toggle(self) -> None:
        if self.active:
            self.leave()
        else:
            self._enter()

    def play(self) -> None:
        """Play the selection or, with one photo selected, the whole view. A second call pauses."""
        if self.shows_slides:
            self._run(not self.timer.isActive())
            return
        session, selection = self._session, self._session.selection
        self._slides = selection.ids.tolist() if selection.count > 1 else []
        photos = selection.ids if self._slides else session.view.ids
        session.move(selection.span.start)
        if self._slides or not selection.cursor:
            read = session.bridge.read(_title, photos, session.shown_query, self._summarizer.title)
            session.before_next_key(read).then(self._begin)
        else:
            self._begin(None)  # A show that starts in the middle has no title.

    def _begin(self, title: Title | None) -> None:
        self._viewer.stage.open(title)
        if not self.active:
            self._enter()
        self._run(True)
        if title:
            self._wait(self._viewer.stage.slide_seconds + TITLE_SECONDS)

    def _run(self, is_running: bool) -> None:
        playback = self._viewer.playback
        if playback.is_video and playback.is_playing != is_running and not playback.has_ended:
            playback.toggle()
        self._viewer.run_slideshow(is_running)
        if is_running:
            self.timer.start()
        else:
            self.timer.stop()
        self._on_move()

    def _enter(self) -> None:
        self._central_view.stop_naming()
        if not self._central_view.viewing:
            self._central_view.toggle_viewer()
        self._hidden = [widget for widget in self._chrome if not widget.isHidden()]
        self._state = self._window.windowState()
        self._viewer.set_bare(True)
        for widget in self._hidden:
            widget.hide()
        self._window.showFullScreen()

    def leave(self) -> None:
        if not self.active:
            return
        self.timer.stop()
        self._viewer.set_bare(False)
        self._viewer.stage.close()
        self._viewer.run_slideshow(False)
        self._slides = []
        for widget in self._hidden:
            widget.show()
        self._window.setWindowState(self._state)

    def _on_timeout(self) -> None:
        playback = self._viewer.playback
        if not playback.is_video or playback.has_ended or playback.error:  # A video plays to its end.
            self._advance()

    def _on_clip_end(self) -> None:
        if self.timer.isActive() and self._viewer.playback.is_video:
            self._advance()

    def _advance(self) -> None:
        slides, cursor = self._positions(), self._session.selection.cursor
        # The slideshow waits while a menu, a dialog or a question is open, which is about this photo.
        if not (len(slides) and self._is_watched()) or QApplication.activePopupWidget():
            return
        self._session.move(int(slides[np.searchsorted(slides, cursor, "right") % len(slides)]))
        if self._viewer.playback.has_ended:  # It is the only slide.
            self._viewer.playback.toggle()

    def _is_watched(self) -> bool:
        """On a second screen the show goes on while another program has the keyboard."""
        return self._window.focusWidget() is self._viewer and not QApplication.activeModalWidget()

    def _on_move(self) -> None:
        if self.shows_slides:
            slides, bar = self._positions(), self._viewer.slideshow_bar
            number = np.searchsorted(slides, self._session.selection.cursor, "right")
            bar.counter.setText(tr("{0:,} of {1:,}", number, len(slides)))
            bar.lower_music(self._viewer.playback.is_video)
        if self.timer.isActive():
            self._wait(self._viewer.stage.slide_seconds)

    def _on_pace(self, seconds: int) -> None:
        self._viewer.stage.slide_seconds = seconds
        self._on_move()

    def _wait(self, seconds: float) -> None:
        self.timer.start(round(1000 * seconds))

    def _positions(self) -> Ints:
        view = self._session.view
        return positions.find_all(view, self._slides) if self._slides else np.arange(len(view))

    def _on_pane(self) -> None:
        if not self._central_view.viewing:
            self.leave()


def _title(state: OpenLibrary, photos: Ids, query: str, given: str) -> Title | None:
    words = given or exporting.suggested_title(state, photos, query)
    return Title(words, exporting.known_days(state, photos)) if words else None


ACTIONS = ActionSet(Presenter)
ACTIONS.add("full-screen", tr("Full screen"), "F F11", Scope.PHOTOS, Presenter.toggle)
ACTIONS.add("slideshow", tr("Play or pause a slideshow"), "Shift+P", Scope.PHOTOS, Presenter.play)
ACTIONS.add("pause-slideshow", tr("Play or pause"), "Space", Scope.SLIDESHOW, Presenter.play)
