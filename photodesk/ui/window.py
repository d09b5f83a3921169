"""The main window, which only assembles the panes."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, Qt
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from photodesk.library import editing
from photodesk.library.analyzing import FACES, SCENES
from photodesk.library.opening import Library
from photodesk.library.tagging import FaceGroups, Review
from photodesk.model.i18n import tr
from photodesk.model.query import value_of
from photodesk.ui.actions.dispatch import Commands
from photodesk.ui.actions.key_sheet import KeySheet
from photodesk.ui.actions.palette import Palette
from photodesk.ui.controllers.adding import ImportController, dropped_paths
from photodesk.ui.controllers.analysis import AnalysisController
from photodesk.ui.controllers.backups import BackupController
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.controllers.exporting import ExportSheet
from photodesk.ui.controllers.maintenance import MaintenanceController
from photodesk.ui.controllers.person_editor import PersonEditor
from photodesk.ui.controllers.preferences import Preferences
from photodesk.ui.controllers.presenter import Presenter
from photodesk.ui.controllers.restoring import RestoreSheet
from photodesk.ui.controllers.summarizer import Summarizer
from photodesk.ui.menus import ACTIONS
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.panes.bars.status import StatusBar
from photodesk.ui.panes.bars.toolbar import Toolbar
from photodesk.ui.panes.central_view import CentralView
from photodesk.ui.panes.header.widget import Header
from photodesk.ui.panes.info import Info
from photodesk.ui.panes.map.widget import Map
from photodesk.ui.panes.popup.widget import NamePopup
from photodesk.ui.panes.sidebar import Sidebar
from photodesk.ui.panes.timeline.widget import Timeline
from photodesk.ui.platform import crash_handler
from photodesk.ui.platform.external_apps import SELECTION
from photodesk.ui.session.session import Session
from photodesk.ui.style.widgets import column, with_properties


class MainWindow(QMainWindow):
    """It owns its library, and closes it with itself."""

    demo_wanted: Signal = Signal()
    quit_wanted: Signal = Signal()
    restore_wanted = Signal(object)  # with the backup's path, or None for an empty library
    library_wanted: Signal = Signal()
    closing, closed = Signal(), Signal()
    # What the table of actions reaches for.
    session: Session
    central_view: CentralView
    popup: NamePopup
    sidebar: Sidebar
    info: Info
    toolbar: Toolbar
    imports: ImportController
    maintenance: MaintenanceController
    backups: BackupController
    banners: Banners
    editor: Editor
    splitters: tuple[QSplitter, ...]
    summarizer: Summarizer
    analysis: AnalysisController
    person: PersonEditor
    map: Map
    timeline: Timeline
    presenter: Presenter

    def __init__(self, library: Library) -> None:
        super().__init__()
        with_properties(self, windowTitle="photodesk", acceptDrops=True)
        self.session = session = Session(library, self)
        self.central_view, self.banners = CentralView(session), Banners()
        self.popup = self.central_view.popup
        self.sidebar, self.info = Sidebar(session), Info(session)
        self.toolbar, self.status = Toolbar(session, self.central_view.grid), StatusBar(session)
        self.imports = ImportController(session, self.banners, self)
        self.backups = BackupController(session, self.banners)
        self.maintenance, self.analysis = (
            MaintenanceController(session, self.banners, self.backups),
            AnalysisController(session, self.banners, self),
        )
        self.map, self.timeline, self._aside = (
            Map(session),
            Timeline(session),
            QSplitter(Qt.Orientation.Vertical),
        )
        self.editor, self.header = Editor(session, self), Header(session)
        self.summarizer = Summarizer(session, self.editor, self.central_view.alternatives)
        self.person = PersonEditor(session, self.editor, self.central_view.board)
        chrome = [
            self.menuBar(),
            self.toolbar,
            self.sidebar,
            self.banners,
            self._aside,
            self.timeline,
            self.status,
        ]
        self.presenter = Presenter(session, self.central_view, self, chrome)
        self.commands = Commands(self)
        self._assemble()
        self.central_view.currentChanged.connect(lambda: self.toolbar.set_viewing(self.central_view.viewing))
        self.central_view.currentChanged.connect(self.header.reload)
        self.central_view.currentChanged.connect(self.summarizer.place_bar)
        session.page_changed.connect(lambda: self._below.setVisible(not session.page))
        self.toolbar.set_viewing(False)
        session.bridge.failed.connect(partial(self.banners.post, "error"))
        offer = tr("Restore a backup…"), partial(self.show_backups, damaged=True)
        session.damaged.connect(lambda: self.banners.post("damage", tr("The library is damaged."), offer))

        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - QSize(8, 32)))
        self.central_view.take_focus()

    def toggle(self, pane: QWidget) -> None:
        if pane.hasFocus():
            self.central_view.take_focus()
        pane.setVisible(pane.isHidden())
        self._aside.setVisible(not (self.map.isHidden() and self.info.isHidden()))

    def go_to(self, pane: QWidget) -> None:
        if pane.isHidden():
            self.toggle(pane)
        pane.setFocus()

    def show_palette(self) -> None:
        actions = [action for action in ACTIONS.values() if action.listed and self.commands.available(action)]
        Palette(actions, self.commands.run, self).show()

    def show_faces(self, review: Review, page: str) -> None:
        if not self.analysis.is_on(FACES):
            self.analysis.offer(FACES)
        self.central_view.board.begin(review, page, of_faces=isinstance(review, FaceGroups))

    def search_scenes(self, query: str) -> None:
        self.session.search(query) if self.analysis.is_on(SCENES) else self.analysis.offer(SCENES)

    def show_preferences(self) -> None:
        Preferences(self, ACTIONS).show()

    def show_crash(self, log: str) -> None:
        self.banners.post(
            "error",
            crash_handler.MESSAGE,
            (tr("Copy the log"), lambda: QGuiApplication.clipboard().setText(log)),
        )

    def show_keys(self) -> None:
        KeySheet(self).show()

    def show_export(self) -> None:
        ExportSheet(self.summarizer.to_export().tolist(), self.session, self.banners, self).open()

    def show_backups(self, damaged: bool = False) -> None:
        RestoreSheet(self.session.library.folder, self.restore_wanted.emit, self, damaged).open()

    def removal_title(self) -> str:
        """What Del does here, if that is less than removing from the library."""
        if self.session.lens:
            return tr("Leave out of the summary")
        return tr("Remove from the album") if value_of(self.session.shown_query, "album") else ""

    def remove(self) -> None:
        """From what is on show: the summary, the album, or else the library."""
        session = self.session
        if session.lens:
            self.commands.run("leave-out")
        elif album := value_of(session.shown_query, "album"):
            session.edit(editing.take_out_of_album, album, stacks=True)
            session.search(session.shown_query)
        else:
            session.reshape(editing.toggle_removed)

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
        self.closing.emit()
        self.session.close()
        self.maintenance.close()
        self.session.library.close()
        self.closed.emit()

    def _assemble(self) -> None:
        middle, whole = QWidget(), QWidget()
        middle.setLayout(
            stacked := column(self.banners, self.header, self.summarizer.bar, self.central_view, gap=0)
        )
        stacked.setStretch(3, 1)
        panes = QSplitter(handleWidth=1, childrenCollapsible=False)
        for pane in (self.sidebar, middle, self._aside):
            panes.addWidget(pane)
        with_properties(self._aside, handleWidth=1, childrenCollapsible=False, visible=False)
        for pane in (self.map, self.info):
            self._aside.addWidget(pane)
            pane.hide()
        self._aside.setSizes([400, 400])
        self.splitters = panes, self._aside
        panes.setStretchFactor(1, 1)
        panes.setSizes([230, 850, 360])
        self._below = QWidget()
        self._below.setLayout(column(self.timeline))
        whole.setLayout(stacked := column(self.toolbar, panes, self._below, self.status, gap=0))
        stacked.setStretch(1, 1)
        self.setCentralWidget(whole)


def _accept_as_copy(event: QDropEvent) -> None:
    """After a move, a file manager would delete the originals."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
