"""The command palette: any action by a few of its letters."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from photodesk.model.text import fold
from photodesk.ui.commands.table import Action, key_names
from photodesk.ui.look import theme
from photodesk.ui.look.widgets import RIGHT, column, with_properties

WIDTH = 520
ROWS = 12


class Palette(QFrame):
    def __init__(self, actions: list[Action], run: Callable[[str], object], parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        with_properties(self, objectName="card")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions, self._run = actions, run
        self.matches: list[Action] = []
        self.field = with_properties(
            QLineEdit(), placeholderText="Type a command", accessibleName="Command", kind="bare"
        )
        self._list = with_properties(
            QTreeWidget(), objectName="list", rootIsDecorated=False, columnCount=2, headerHidden=True
        )
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.setLayout(column(self.field, self._list, margin=(theme.S, theme.S)))
        self.field.textChanged.connect(self._filter)
        self._list.itemClicked.connect(self._choose)
        self._filter("")
        self.move(
            parent.mapToGlobal(parent.rect().center()).x() - WIDTH // 2,
            parent.mapToGlobal(parent.rect().topLeft()).y() + 90,
        )
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.matches:
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self._highlight((self._list.currentIndex().row() + step) % len(self.matches))
        else:
            super().keyPressEvent(event)

    def _filter(self, text: str) -> None:
        wanted = fold(text).split()
        found = [action for action in self._actions if all(word in fold(action.title) for word in wanted)]
        self.matches = sorted(found, key=lambda action: not fold(action.title).startswith(" ".join(wanted)))
        self._list.clear()
        for action in self.matches:
            item = QTreeWidgetItem(self._list, [action.title, "  ".join(key_names(action))])
            item.setTextAlignment(1, RIGHT)
            item.setForeground(1, self.palette().placeholderText())
        self._highlight(0)
        self._list.setFixedHeight(max(self._list.sizeHintForRow(0), 0) * min(len(self.matches), ROWS))
        self.setFixedSize(WIDTH, self.field.sizeHint().height() + self._list.height() + 3 * theme.S + 2)

    def _highlight(self, row: int) -> None:
        self._list.setCurrentIndex(self._list.model().index(row, 0))

    def _choose(self) -> None:
        if self.matches:
            name = self.matches[self._list.currentIndex().row()].name
            self.close()
            self._run(name)
