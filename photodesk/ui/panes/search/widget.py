"""The query of the search box is its chips, and whatever is being typed after them."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit

from photodesk.library import browsing
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.query import MAX_LENGTH, joined, parse, parts
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.search.chip import Chip
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import icons, theme
from photodesk.ui.style.menus import Item, below, show_menu
from photodesk.ui.style.rows import ENTER, Rows
from photodesk.ui.style.widgets import column, restyle, row, square, with_properties

PAUSE_MS = 200
PATIENCE_MS = 2000  # A query that is still being typed is called malformed only after this long.
MOST_CHIPS = 8
# The groups are the text before the term being typed, the term's field, and its value so far.
_TYPING = re.compile(r'((?:"[^"]*"|[^"])*?(?:^|[\s(])-?)(?:([A-Za-z]+):)?(?:"([^"]*)|([^\s()"]*))', re.DOTALL)


class SearchBox(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="search")
        self._session = session
        self.chips: list[Chip] = []
        self.field = with_properties(
            QLineEdit(), accessibleName=tr("Search"), maxLength=MAX_LENGTH, kind="inner"
        )
        self.field.setAcceptDrops(False)  # Files that are dropped here are meant for the window.
        self.field.setMinimumWidth(40)
        self.field.installEventFilter(self)
        self.setFocusProxy(self.field)
        self._row = row(self.field, gap=theme.XS)
        self._row.setContentsMargins(30, 2, theme.XS, 2)
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self.rows, self._list = Rows(), with_properties(QFrame(self), objectName="card", visible=False)
        self._list.setLayout(column(self.rows, margin=(theme.XS, theme.XS)))
        self._completions: list[str] = []
        self._tried: str | None = None  # While this reading of the words is tried, the words stay typed.
        self._completing, self._describing = LatestRead(), LatestRead()
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._search)
        self.field.textEdited.connect(self._on_text)
        self.rows.clicked.connect(self._enter)
        session.query_changed.connect(self._on_query)
        session.query_failed.connect(lambda: restyle(self, "error"))
        session.library_changed.connect(self._describe_chips)
        self._set_chips([])

    def text(self) -> str:
        return joined([*(chip.piece for chip in self.chips), self.field.text()])

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            restyle(self, "focused" if event.type() == QEvent.Type.FocusIn else "")
            self._close_list()
        return event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._take_key(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            icons.draw(painter, "search", square(QPointF(17, self.height() / 2), 16), theme.colours().muted)

    def _take_key(self, event: QKeyEvent) -> bool:
        key = event.key()
        needs_list = key in (Qt.Key.Key_Tab, Qt.Key.Key_Up, Qt.Key.Key_Down)
        if needs_list and self._session.type_ahead.postpone(event, self._completing.is_answered):
            return True
        if key == Qt.Key.Key_Escape:
            self._reset([] if not self.field.text() else [chip.piece for chip in self.chips])
            self._session.action_requested.emit("photos")
        elif key == Qt.Key.Key_Backspace and not self.field.text() and self.chips:
            self._replace(self.chips[-1], "")
        elif key == Qt.Key.Key_Left and not self.field.text() and self.chips:
            self.chips[-1].setFocus()
        elif key == Qt.Key.Key_Tab and self._completions:
            self._complete(max(self.rows.highlight, 0))
        elif key in ENTER or (key == Qt.Key.Key_Down and not self._completions):
            self._enter()
        else:
            return self.rows.take_key(event)
        return True

    def _enter(self) -> None:
        if self._completions and self.rows.highlight >= 0:
            self._complete(self.rows.highlight)
            if self.field.text().endswith(":"):
                return
        session = self._session
        self._pause.stop()
        read = session.bridge.read(browsing.read_pieces, self.text())
        session.before_next_key(read).then(self._try, lambda message: self._search())

    def _try(self, pieces: list[str]) -> None:
        self._tried = joined(pieces)
        self._session.search(self._tried)
        self._tried = None
        self._session.when_settled(partial(self._leave_if_valid, pieces))

    def _leave_if_valid(self, pieces: list[str]) -> None:
        # A malformed query stays in the field, so that it can be mended.
        if self._session.shown_query == self._session.query:
            self._reset(pieces)
            self._session.action_requested.emit("photos")

    def _complete(self, choice: int) -> None:
        self.field.setText(self._completions[choice])
        self._on_text(self.field.text())

    def _on_text(self, text: str) -> None:
        def show(found: list[browsing.Completion]) -> None:
            self._completions = [lead + each.text + (" " if each.field else "") for each in found]
            self.rows.show_rows([(each.title, each.field) for each in found])
            self._list.setParent(self.window())
            self._list.move(self.mapTo(self.window(), QPoint(0, self.height() + 2)))
            self._list.setFixedSize(min(self.width(), 460), self.rows.height() + 2 * theme.XS + 2)
            self._list.setVisible(bool(found))
            self._list.raise_()

        try:
            parse(self.text())
            self._pause.start(PAUSE_MS)
        except PhotodeskError:
            self._pause.start(PATIENCE_MS)
        self._close_list()
        if len(text) < 500 and (typing := _TYPING.fullmatch(text)) and any(typing.groups()[1:]):
            lead, field, typed = typing[1], (typing[2] or "").lower(), typing[3] or typing[4] or ""
            self._completing.replace(self._session.bridge.read(browsing.complete, field, typed)).then(show)

    def _close_list(self) -> None:
        self._completing.cancel()
        self._completions, self.rows.highlight = [], -1
        self._list.hide()

    def _search(self) -> None:
        self._pause.stop()
        self._session.search(self.text())

    def _reset(self, pieces: list[str]) -> None:
        self.field.clear()
        self._close_list()
        self._set_chips(pieces)
        if self.text() != self._session.query or self._pause.isActive():
            self._search()

    def _replace(self, chip: Chip, piece: str) -> None:
        """Put another piece in a chip's place, or with an empty one remove it."""
        if chip.hasFocus():
            self.field.setFocus()
        pieces = (piece if other is chip else other.piece for other in self.chips)
        self._set_chips(list(filter(None, pieces)))
        self._search()

    def _edit(self, chip: Chip) -> None:
        self.field.setText(joined([chip.piece, self.field.text()]))
        self._replace(chip, "")
        self.field.setFocus()

    def _step_from(self, chip: Chip, by: int) -> None:
        stops = [*self.chips, self.field]
        stops[max(self.chips.index(chip) + by, 0)].setFocus()

    def _offer_changes(self, chip: Chip) -> None:
        def show(readings: list[browsing.Alternative]) -> None:
            if chip in self.chips and not QApplication.activePopupWidget():
                others = [Item(each.title, partial(self._replace, chip, each.piece)) for each in readings]
                edit = Item(tr("Edit as text"), partial(self._edit, chip))
                remove = Item(tr("Remove from the search"), partial(self._replace, chip, ""))
                show_menu(self, below(chip), [*others, None, edit, remove])

        read = self._session.bridge.read(browsing.other_readings, chip.piece)
        self._session.before_next_key(read).then(show, lambda message: show([]))

    def _set_chips(self, pieces: list[str]) -> None:
        for chip in self.chips:
            self._row.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        self.chips = [Chip(piece) for piece in (pieces if len(pieces) <= MOST_CHIPS else [joined(pieces)])]
        for at, chip in enumerate(self.chips):
            chip.removed.connect(partial(self._replace, chip, ""))
            chip.opened.connect(partial(self._offer_changes, chip))
            chip.stepped.connect(partial(self._step_from, chip))
            self._row.insertWidget(at, chip)
        self.field.setPlaceholderText("" if pieces else tr("Search, such as Ada in Lisbon last summer"))
        self._describe_chips()

    def _describe_chips(self) -> None:
        def show(words: list[tuple[str, str]]) -> None:
            for chip, each in zip(self.chips, words, strict=True):
                chip.set_words(*each)

        pieces = [chip.piece for chip in self.chips]
        read = self._session.bridge.read(lambda state: [browsing.describe(state, piece) for piece in pieces])
        self._describing.replace(read).then(show)

    def _on_query(self) -> None:
        restyle(self, "focused" if self.field.hasFocus() else "")
        if self._session.query not in (self.text(), self._tried):
            self._pause.stop()
            self.field.clear()
            self._set_chips(parts(self._session.query))


ACTIONS = ActionSet(SearchBox)
ACTIONS.add("search", tr("Search"), "Ctrl+F /", Scope.WINDOW, SearchBox.begin)
