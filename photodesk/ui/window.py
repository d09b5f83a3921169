"""The main window only assembles the panes and the controllers. None of them knows it by its class."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from photodesk.library.opening import Library
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import Scope
from photodesk.ui.actions.dispatch import Dispatcher
from photodesk.ui.actions.key_filters import PopupKeys, SlideshowKeys, SummaryKeys
from photodesk.ui.controllers.adding import ImportController, dropped_paths
from photodesk.ui.controllers.analysis import AnalysisController
from photodesk.ui.controllers.application import ApplicationCommands
from photodesk.ui.controllers.backups import BackupController
from photodesk.ui.controllers.context_menus import ContextMenus
from photodesk.ui.controllers.culling import Culling
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.controllers.exporting import Exporter
from photodesk.ui.controllers.file_actions import FileActions
from photodesk.ui.controllers.filing import Filing
from photodesk.ui.controllers.layout import PaneLayout
from photodesk.ui.controllers.maintenance import MaintenanceController
from photodesk.ui.controllers.memories import Memories
from photodesk.ui.controllers.navigation import Navigation
from photodesk.ui.controllers.person_editor import PersonEditor
from photodesk.ui.controllers.photo_edits import PhotoEdits
from photodesk.ui.controllers.presenter import Presenter
from photodesk.ui.controllers.printing import Printing
from photodesk.ui.controllers.sharing import Sharing
from photodesk.ui.controllers.summarizer import Summarizer
from photodesk.ui.controllers.undo import UndoRouter
from photodesk.ui.menus import TABLE
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.panes.bars.status import StatusBar
from photodesk.ui.panes.bars.toolbar import Toolbar
from photodesk.ui.panes.central_view import CentralView
from photodesk.ui.panes.header.widget import Header
from photodesk.ui.panes.info.widget import Info
from photodesk.ui.panes.map.widget import Map
from photodesk.ui.panes.sidebar.widget import Sidebar
from photodesk.ui.panes.timeline.widget import Timeline
from photodesk.ui.platform import crash_handler
from photodesk.ui.platform.external_apps import SELECTION
from photodesk.ui.session.session import Session
from photodesk.ui.style.widgets import column, with_properties


class MainWindow(QMainWindow):
    """The window owns its library, and closes it when it closes itself."""

    closing = Signal()
    closed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        with_properties(self, windowTitle="photodesk", acceptDrops=True)
        self.session = Session(library, self)
        self.dispatcher = Dispatcher(TABLE, self.session, self)
        self._make_panes()
        self._make_controllers()
        self._bind_actions()
        self._connect_panes()
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - QSize(8, 32)))
        self.central_view.take_focus()

    def show_crash(self, log: str) -> None:
        copy = tr("Copy the log"), lambda: QGuiApplication.clipboard().setText(log)
        self.banners.post("error", crash_handler.MESSAGE, copy)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()) and not event.mimeData().hasFormat(SELECTION):
            self.session.library.decoders.prepare()
            _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        paths = dropped_paths(event.mimeData())
        tracks = [path for path in paths if path.suffix.lower() == ".gpx"]
        self.imports.add([path for path in paths if path not in tracks])
        self.editor.load_tracks(tracks)
        self.central_view.take_focus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and not self.exporter.may_close():
            event.ignore()
            return
        self.central_view.stop_naming()
        self.presenter.leave()  # Otherwise the full screen would be saved as the window's layout.
        self.closing.emit()
        self.session.close()
        self.maintenance.close()
        self.session.library.close()
        self.closed.emit()

    def _make_panes(self) -> None:
        session = self.session
        self.central_view = CentralView(session)
        self.popup = self.central_view.popup
        self.banners = Banners()
        self.sidebar = Sidebar(session)
        self.info = Info(session)
        self.toolbar = Toolbar(session, self.central_view.grid)
        self.status = StatusBar(session)
        self.map = Map(session)
        self.timeline = Timeline(session)
        self.header = Header(session)

    def _make_controllers(self) -> None:
        session, banners, central_view = self.session, self.banners, self.central_view
        self.imports = ImportController(session, banners, self)
        self.backups = BackupController(session, banners)
        self.maintenance = MaintenanceController(session, banners, self.backups)
        self.analysis = AnalysisController(session, banners, central_view.board, self)
        self.application = ApplicationCommands(session, self.dispatcher, self.imports, self)
        self.editor = Editor(session, self)
        self.filing = Filing(session, self.editor, self)
        self.person_editor = PersonEditor(session, self.editor, central_view.board)
        self.summarizer = Summarizer(session, self.editor, central_view.alternatives)
        self.undo = UndoRouter(session, self.summarizer, self.dispatcher)
        self.file_actions = FileActions(session, banners)
        self.exporter = Exporter(session, banners, self.summarizer)
        self.pane_layout = self._lay_out()
        around_photo: list[QWidget] = [
            self.menuBar(),
            self.toolbar,
            self.sidebar,
            banners,
            self.pane_layout.side,
            self.timeline,
            self.status,
        ]
        self.presenter = Presenter(session, central_view, self.summarizer, self, around_photo)

    def _lay_out(self) -> PaneLayout:
        panes = PaneLayout(
            self.central_view,
            self.sidebar,
            self.banners,
            headers=[self.header, self.summarizer.bar],
            side_panes={"map": self.map, "info": self.info},
            timeline=self.timeline,
        )
        whole = QWidget()
        whole_column = column(self.toolbar, panes.body, self.status, gap=0)
        whole_column.setStretchFactor(panes.body, 1)
        whole.setLayout(whole_column)
        self.setCentralWidget(whole)
        return panes

    def _bind_actions(self) -> None:
        session, central_view = self.session, self.central_view
        owners = (
            self.analysis,
            self.application,
            self.backups,
            self.editor,
            self.exporter,
            self.file_actions,
            self.filing,
            self.imports,
            self.maintenance,
            self.info,
            self.map,
            self.pane_layout,
            self.person_editor,
            self.popup,
            self.presenter,
            self.summarizer,
            self.timeline,
            self.toolbar.filters,
            self.toolbar.search,
            self.undo,
            central_view,
            central_view.board,
            central_view.groups,
            central_view.compare,
            central_view.cropper,
            central_view.viewer,
            central_view.viewer.faces,
            central_view.viewer.playback,
            Navigation(session, central_view),
            Culling(session, central_view),
            Memories(session, central_view.overview, self.summarizer, self.editor),
            PhotoEdits(session),
            Printing(session, self),
            Sharing(session, self),
        )
        pages = [page.focusProxy() or page for page in central_view.pages.values()]
        tools = [tool.focusProxy() or tool for tool in central_view.tools.values()]
        scopes: dict[Scope, Sequence[QWidget]] = {
            Scope.WINDOW: [self],
            Scope.BROWSING: [*central_view.panes, *pages, self.map, self.timeline],
            Scope.CENTRAL_VIEW: [
                *central_view.panes,
                *pages,
                *tools,
                central_view.board,
                central_view.groups,
            ],
            Scope.PHOTOS: central_view.panes,
            Scope.BOARD: [central_view.board],
            Scope.GROUPS: [central_view.groups],
            Scope.VIEWER: [central_view.viewer],
            Scope.CROP: [central_view.cropper.canvas],
            Scope.COMPARE: [central_view.compare],
            Scope.MAP: [self.map],
            Scope.TIMELINE: [self.timeline],
        }
        self.dispatcher.bind(owners, scopes)
        photo_panes = central_view.grid, central_view.viewer
        PopupKeys(self.dispatcher, session, self.popup.field)
        SummaryKeys(self.dispatcher, session, photo_panes)
        SlideshowKeys(self.dispatcher, session, central_view.viewer, lambda: self.presenter.shows_slides)
        self.context_menus = ContextMenus(
            session, self.dispatcher, central_view, self.filing, self.file_actions, self.maintenance
        )
        self.sidebar.menu_wanted.connect(self.context_menus.show_for_node)

    def _fit_toolbar(self) -> None:
        view = self.central_view
        self.toolbar.back.setVisible(view.viewing)
        self.toolbar.size_slider.setVisible(view.currentWidget() is view.grid)

    def _connect_panes(self) -> None:
        self._fit_toolbar()
        for leaving in (self.session.page_changed, self.map.marker_chosen):
            leaving.connect(partial(self.pane_layout.fill_with_map, False))
        self.central_view.currentChanged.connect(self._fit_toolbar)
        self.central_view.currentChanged.connect(self.header.reload)
        self.central_view.currentChanged.connect(self.summarizer.place_bar)
        self.summarizer.bar.size_entered.connect(self.central_view.take_focus)
        self.central_view.welcome.catalog_chosen.connect(self.imports.add)
        self.central_view.albums.menu_wanted.connect(self.filing.show_album_menu)
        self.session.bridge.failed.connect(partial(self.banners.post, "error"))
        restore = tr("Restore a backup…"), partial(self.application.show_backups, damaged=True)
        self.session.damaged.connect(
            lambda: self.banners.post("damage", tr("The library is damaged."), restore)
        )


def _accept_as_copy(event: QDropEvent) -> None:
    """A drop is always a copy, because after a move a file manager would delete the originals."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
