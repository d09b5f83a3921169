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
from photodesk.ui.analysis_controller import Analyst
from photodesk.ui.bars.banners import Banners
from photodesk.ui.bars.status import StatusBar
from photodesk.ui.bars.toolbar import Toolbar
from photodesk.ui.central_view import Stage
from photodesk.ui.commands.dispatch import Commands
from photodesk.ui.commands.key_sheet import KeySheet
from photodesk.ui.commands.palette import Palette
from photodesk.ui.commands.table import ACTIONS
from photodesk.ui.desktop import crash_handler
from photodesk.ui.desktop.external_apps import SELECTION
from photodesk.ui.desktop.preferences import Preferences
from photodesk.ui.editing.editor import Editor
from photodesk.ui.editing.person_editor import PersonEditor
from photodesk.ui.header.widget import Header
from photodesk.ui.info.widget import Info
from photodesk.ui.map.widget import Map
from photodesk.ui.popup.widget import NamePopup
from photodesk.ui.presenting import Presenter
from photodesk.ui.session.session import Session
from photodesk.ui.sidebar.widget import Sidebar
from photodesk.ui.style.widgets import column, with_properties
from photodesk.ui.summary.summarizer import Summarizer
from photodesk.ui.timeline.widget import Timeline
from photodesk.ui.transfer.adding import Adding, dropped_paths
from photodesk.ui.transfer.backing_up import BackingUp
from photodesk.ui.transfer.exporting import ExportSheet
from photodesk.ui.transfer.maintenance import Upkeep
from photodesk.ui.transfer.restoring import RestoreSheet


class MainWindow(QMainWindow):
    """It owns its library, and closes it with itself."""

    demo_wanted: Signal = Signal()
    quit_wanted: Signal = Signal()
    restore_wanted = Signal(object)  # with the backup's path, or None for an empty library
    library_wanted: Signal = Signal()
    closing, closed = Signal(), Signal()
    # What the table of actions reaches for.
    session: Session
    stage: Stage
    popup: NamePopup
    sidebar: Sidebar
    info: Info
    toolbar: Toolbar
    adding: Adding
    upkeep: Upkeep
    backing_up: BackingUp
    banners: Banners
    editor: Editor
    splitters: tuple[QSplitter, ...]
    summarizer: Summarizer
    analyst: Analyst
    person: PersonEditor
    map: Map
    timeline: Timeline
    presenter: Presenter

    def __init__(self, library: Library) -> None:
        super().__init__()
        with_properties(self, windowTitle="photodesk", acceptDrops=True)
        self.session = session = Session(library, self)
        self.stage, self.banners = Stage(session), Banners()
        self.popup = self.stage.popup
        self.sidebar, self.info = Sidebar(session), Info(session)
        self.toolbar, self.status = Toolbar(session, self.stage.grid), StatusBar(session)
        self.adding = Adding(session, self.banners, self)
        self.backing_up = BackingUp(session, self.banners)
        self.upkeep, self.analyst = (
            Upkeep(session, self.banners, self.backing_up),
            Analyst(session, self.banners, self),
        )
        self.map, self.timeline, self._aside = (
            Map(session),
            Timeline(session),
            QSplitter(Qt.Orientation.Vertical),
        )
        self.editor, self.header = Editor(session, self), Header(session)
        self.summarizer = Summarizer(session, self.editor, self.stage.alternatives)
        self.person = PersonEditor(session, self.editor, self.stage.board)
        chrome = [
            self.menuBar(),
            self.toolbar,
            self.sidebar,
            self.banners,
            self._aside,
            self.timeline,
            self.status,
        ]
        self.presenter = Presenter(session, self.stage, self, chrome)
        self.commands = Commands(self)
        self._assemble()
        self.stage.currentChanged.connect(lambda: self.toolbar.set_viewing(self.stage.viewing))
        self.stage.currentChanged.connect(self.header.reload)
        self.stage.currentChanged.connect(self.summarizer.place_bar)
        session.page_changed.connect(lambda: self._below.setVisible(not session.page))
        self.toolbar.set_viewing(False)
        session.bridge.failed.connect(partial(self.banners.post, "error"))
        offer = tr("Restore a backup…"), partial(self.show_backups, damaged=True)
        session.damaged.connect(lambda: self.banners.post("damage", tr("The library is damaged."), offer))

        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - QSize(8, 32)))
        self.stage.take_focus()

    def toggle(self, pane: QWidget) -> None:
        if pane.hasFocus():
            self.stage.take_focus()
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
        if not self.analyst.is_on(FACES):
            self.analyst.offer(FACES)
        self.stage.board.begin(review, page, of_faces=isinstance(review, FaceGroups))

    def search_scenes(self, query: str) -> None:
        self.session.search(query) if self.analyst.is_on(SCENES) else self.analyst.offer(SCENES)

    def show_preferences(self) -> None:
        Preferences(self, ACTIONS).show()

    def show_mishap(self, log: str) -> None:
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
        self.adding.add([path for path in paths if path not in tracks])
        self.editor.load_tracks(tracks)
        self.stage.take_focus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit()
        self.session.close()
        self.upkeep.close()
        self.session.library.close()
        self.closed.emit()

    def _assemble(self) -> None:
        middle, whole = QWidget(), QWidget()
        middle.setLayout(stacked := column(self.banners, self.header, self.summarizer.bar, self.stage, gap=0))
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
