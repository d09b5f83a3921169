"""The central view shows the grid, the viewer, a page or the empty view, with the name popup over it."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from photodesk.library.browsing import Record
from photodesk.model.i18n import tr
from photodesk.model.photo import Kind
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.board.widget import Board
from photodesk.ui.panes.compare.page import ComparePage
from photodesk.ui.panes.crop.page import CropPage
from photodesk.ui.panes.grid.widget import MONTHS_HEIGHT, USUAL_HEIGHT, YEARS_HEIGHT, Grid
from photodesk.ui.panes.pages.albums import AlbumsPage
from photodesk.ui.panes.pages.groups import OPENED_GROUP, GroupsPage
from photodesk.ui.panes.pages.overview import OverviewPage
from photodesk.ui.panes.pages.people import PeoplePage
from photodesk.ui.panes.popup.placement import beside
from photodesk.ui.panes.popup.widget import NamePopup
from photodesk.ui.panes.summary.alternatives import AlternativesPage
from photodesk.ui.panes.viewer.widget import Viewer
from photodesk.ui.panes.welcome import Welcome
from photodesk.ui.session.session import Session
from photodesk.ui.style.widgets import with_properties


class CentralView(QStackedWidget):
    room_wanted = Signal(QSize)  # The photo and the popup need this size together.
    room_released = Signal()
    wanted = Signal()  # It is about to take the focus, so it must be in sight.

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="central")
        self._session = session
        # This is connected first, so that the grid has its width when it lays out.
        session.view_changed.connect(self._on_view)
        self.welcome, self.grid, self.viewer = self.panes = Welcome(session), Grid(session), Viewer(session)
        self.board, self.people = Board(session), PeoplePage(session)
        self.groups = GroupsPage(session, self.board)  # It is not in `pages`, where letters are commands.
        self.overview, self.alternatives = OverviewPage(session), AlternativesPage(session)
        self.albums, self.cropper = AlbumsPage(session), CropPage(session)
        self.pages: dict[str, QWidget] = {
            "albums": self.albums,
            "people": self.people,
            "overview": self.overview,
            "alternatives": self.alternatives,
        }
        self.compare = ComparePage(session)
        # These pages work on photos, with keys of their own.
        self.tools: dict[str, QWidget] = {"crop": self.cropper, "compare": self.compare}
        for pane in (*self.panes, self.board, self.groups, *self.pages.values(), *self.tools.values()):
            self.addWidget(pane)
        self.popup = NamePopup(session, self)
        self._returns_to_viewer = False
        self._naming = False
        self._docked = False  # A docked popup has the right edge to itself.
        self._release_timer = QTimer(self, singleShot=True, interval=50)
        self._release_timer.timeout.connect(self._release_room_after_click)
        self.popup.closed.connect(self._on_popup_closed)
        self.grid.moved.connect(self._place_popup)
        session.selection_changed.connect(self._keep_photo_in_sight)
        session.page_changed.connect(self._on_page)

    @property
    def viewing(self) -> bool:
        return self.currentWidget() is self.viewer

    @property
    def shows_tool(self) -> bool:
        return self.currentWidget() in self.tools.values()

    @property
    def pane(self) -> Grid | Viewer:
        return self.viewer if self.viewing else self.grid

    def take_focus(self) -> None:
        self.wanted.emit()
        (self.currentWidget() or self).setFocus()

    def toggle_viewer(self) -> None:
        if not self.viewing:
            self._session.move(self._session.selection.cursor)
        self._switch(self.grid if self.viewing else self.viewer)
        self.take_focus()
        self.grid.reveal()

    def play(self) -> None:
        """Play or pause what moves in the cursor's photo, in the viewer."""

        def play(record: Record) -> None:
            if not record.motion:
                self._session.status_message.emit(tr("This photo does not move."))
            elif self.viewing:
                self.viewer.playback.toggle()
            else:
                self.toggle_viewer()
                self.viewer.playback.follow(record)
                if not self.viewer.playback.is_playing:
                    self.viewer.playback.toggle()

        self._session.with_current(play)

    def open_cropper(self) -> None:
        def open_page(record: Record) -> None:
            if record.kind == Kind.VIDEO:
                self._session.status_message.emit(tr("A video can only be rotated."))
            else:
                self.open_tool("crop")

        self._session.with_current(open_page)

    def open_tool(self, page: str) -> None:
        """Open a page that works on the photos on show. `close_tool` leads back to this pane."""
        was_viewing = self.viewing
        self._session.hold_view(self)
        self._session.open_page(page)
        self._returns_to_viewer = was_viewing

    def close_tool(self) -> None:
        session, was_comparing = self._session, self.currentWidget() is self.compare
        if self._returns_to_viewer:
            session.hold_view(self.viewer)  # Otherwise the photo could leave the view in between.
        session.open_page("")
        if self._returns_to_viewer:
            self.toggle_viewer()
        if was_comparing:
            # The next key must meet the photo that was kept, and none of those that were rejected.
            session.reload_at(self.compare.photo)

    def zoom_grid(self, row_height: int) -> None:
        self.grid.set_row_height(row_height)
        if self.viewing:
            self.toggle_viewer()

    def go_back(self) -> None:
        """Go one step back, out of the page, the zoom, the viewer, the selection or the search."""
        if self.currentWidget() is self.groups and self.groups.cards.held is not None:
            self.groups.cards.hold(None)
        elif self._session.page == OPENED_GROUP:
            self._session.open_page("groups")
        elif self.shows_tool:
            if self.currentWidget() is self.cropper:
                self.cropper.cancel()
            self.close_tool()
        elif self._session.page:
            self._session.open_page("")
        elif self._session.face:
            self._session.choose_face(None)
        elif self.viewing and self.viewer.magnification > 1:
            self.viewer.zoom(-100)
        elif self.viewing:
            self.toggle_viewer()
        elif self._session.shows_summary and self._session.views.arrangement.opened:
            self._session.rearrange(self._session.views.arrangement._replace(opened=frozenset()))
        elif self._session.selection.count > 1:
            self._session.move(self._session.selection.cursor)
        else:
            self._session.search(self._session.query if self._session.shows_summary else "")

    def tab(self, by: int) -> None:
        """Step between the faces in the viewer, and otherwise between the popup's names."""
        if self.viewing and not self.popup.field.text():
            self.viewer.faces.step(by)
        else:
            self.popup.highlight(by)

    def accept_names(self) -> None:
        """Accept the popup's ticked names, then go to the next face or, after the last, the next photo."""
        self.popup.accept()
        if self.popup.names_one_face:
            self.viewer.faces.step(1, after_last=self.popup.advance)
        else:
            self.popup.advance()

    def name_people(self) -> None:
        self._naming = True
        self._release_timer.stop()
        self.popup.open()
        self._ask_for_room()
        _lay_out_now()
        self._keep_photo_in_sight()

    def stop_naming(self) -> None:
        """Close the popup, and bring back at once the panes that gave way to it."""
        self.popup.dismiss()
        self._release_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._ask_for_room()
        self._keep_photo_in_sight()

    def _switch(self, pane: QWidget) -> None:
        focused = self.window().focusWidget()
        had_focus = focused is None or self.isAncestorOf(focused)
        if pane is not self.currentWidget():
            self.popup.dismiss()
            self._session.one_at_a_time = pane is self.viewer
            self.setCurrentWidget(pane)
            if had_focus:
                self.take_focus()

    def _on_view(self, other_query: bool) -> None:
        if other_query:
            self.popup.dismiss()
        if self._session.page == "groups":
            self._switch(self.groups)
        elif self._session.page:
            self._switch((self.pages | self.tools).get(self._session.page, self.board))
        elif not len(self._session.view):
            self._switch(self.welcome)
        elif other_query or not self.viewing:
            self._switch(self.grid)

    def _on_page(self) -> None:
        self.stop_naming()  # A page hides the timeline, which must not come back after that.
        self._on_view(other_query=True)
        if not self.shows_tool:
            self._session.release_view(self)
        if self._session.page:
            self.take_focus()

    def _ask_for_room(self) -> None:
        if self._naming:
            photo, popup = self.pane.wanted_size(), self.popup.largest
            self.room_wanted.emit(QSize(photo.width() + popup.width(), max(photo.height(), popup.height())))

    def _keep_photo_in_sight(self) -> None:
        if self._naming:
            self.grid.reveal(room_below=self.popup.largest.height())
            self._place_popup()

    def _place_popup(self) -> None:
        if not self._naming or not len(self._session.view):
            return
        size = self.popup.largest
        spot = None if self._docked or self.viewing else beside(self.pane.photo_area(), size, self.rect())
        if spot is None and not self._docked:
            self._docked = True
            self._set_inset(size.width())
            self.grid.reveal()  # In the narrower grid, the photo may have grown past the edge.
        self.popup.move(QPoint(self.width() - size.width(), 0) if spot is None else spot)

    def _set_inset(self, pixels: int) -> None:
        self.grid.set_inset(pixels)
        self.viewer.set_inset(pixels)

    def _on_popup_closed(self) -> None:
        self._naming = False
        self._release_room_after_click()
        if self.window().focusWidget() in (self.popup.field, None):
            self.take_focus()

    def _release_room_after_click(self) -> None:
        """A click closes the popup before it arrives, so nothing may move until the button is up."""
        if QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._release_room()
        else:
            self._release_timer.start()

    def _release_room(self) -> None:
        self._release_timer.stop()
        self._docked = False
        self._set_inset(0)
        self.room_released.emit()
        _lay_out_now()


def _lay_out_now() -> None:
    """Resize the panes now, which Qt would put off until after the keys that were typed ahead."""
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


ACTIONS = ActionSet(CentralView)
ACTIONS.add("name", tr("Name people"), "N T", Scope.PHOTOS, CentralView.name_people)
ACTIONS.add(
    "open", tr("Open or close the viewer"), "Return Enter Space", Scope.PHOTOS, CentralView.toggle_viewer
)
ACTIONS.add("play", tr("Play or pause"), "P", Scope.PHOTOS, CentralView.play)
ACTIONS.add("crop", tr("Crop and straighten"), "Q", Scope.PHOTOS, CentralView.open_cropper)
ACTIONS.add("crop-done", tr("Done"), "Return Enter Q", Scope.CROP, CentralView.close_tool)
ACTIONS.add("back", tr("Go back"), "Esc", Scope.CENTRAL_VIEW, CentralView.go_back)
ACTIONS.add("larger", tr("Zoom in"), "+ =", Scope.PHOTOS, lambda view: view.pane.zoom(1))
ACTIONS.add("smaller", tr("Zoom out"), "-", Scope.PHOTOS, lambda view: view.pane.zoom(-1))
for _name, _title, _height in (
    ("years", tr("Years"), YEARS_HEIGHT),
    ("months", tr("Months"), MONTHS_HEIGHT),
    ("events", tr("Events"), USUAL_HEIGHT),
):
    ACTIONS.add(
        f"zoom-to-{_name}", _title, "", Scope.PHOTOS, partial(CentralView.zoom_grid, row_height=_height)
    )
ACTIONS.add("photos", tr("Go to the photos"), "", Scope.WINDOW, CentralView.take_focus, listed=False)
ACTIONS.add("map-leave", tr("Back to the photos"), "Esc", Scope.MAP, CentralView.take_focus)
ACTIONS.add("time-leave", tr("Back to the photos"), "Esc", Scope.TIMELINE, CentralView.take_focus)
ACTIONS.add(
    "accept",
    tr("Accept ticked names, mark done, go on"),
    "Space Shift+Space",
    Scope.EMPTY_POPUP,
    CentralView.accept_names,
)
ACTIONS.add_family(
    "popup-face",
    tr("In the viewer, another face"),
    "Tab Shift+Tab",
    Scope.POPUP,
    {"Tab": lambda view: view.tab(1), "Shift+Backtab": lambda view: view.tab(-1)},
)
