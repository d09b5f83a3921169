"""The sidebar is a tree of people, events, places and more. Choosing a row sets the query."""

from PySide6.QtCore import (
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import (
    QApplication,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from photodesk.library.browsing import ROOT, Key, Node, sidebar_tree
from photodesk.model.i18n import tr
from photodesk.ui.panes.sidebar import drops
from photodesk.ui.platform.external_apps import SELECTION
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import RIGHT, draw_text, fill_rounded, square, with_properties

_Index = QModelIndex | QPersistentModelIndex
_INDENT = 14
_ICONS = {"all": "photos"}
_SPRING_MS = 600  # A closed row opens when a drag has rested on it for this long.


class Row(QTreeWidgetItem):
    node: Node


class Sidebar(QTreeWidget):
    menu_wanted = Signal(object, QPoint)  # It carries the row's node.

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="sidebar", accessibleName=tr("Sidebar"))
        self._session, self._requests = session, LatestRead()
        self._opened: set[Key] = {("people",), ("albums",)}
        self._covers = Covers(session, self.viewport())
        self.rows: dict[Key, Row] = {}
        self.dragged: Node | None = None
        self._pressed: QPoint | None = None
        self._under_drag: QTreeWidgetItem | None = None
        self._drop: drops.Drop | None = None
        self._spring = QTimer(self, singleShot=True, interval=_SPRING_MS)
        self._spring.timeout.connect(self._open_under_drag)
        self.setAcceptDrops(True)
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setMinimumWidth(160)
        self.setItemDelegate(_RowHeight(self))
        self.itemExpanded.connect(self._on_expanded)
        self.itemCollapsed.connect(lambda row: self._opened.discard(row.node.key))
        session.library_changed.connect(self._refresh)
        session.query_changed.connect(self.viewport().update)
        session.page_changed.connect(self.viewport().update)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = None
        if not isinstance(row := self.itemAt(event.position().toPoint()), Row):
            return
        self.setCurrentItem(row)
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position().toPoint()
        elif row.node.query is not None:  # The row's menu acts on its photos, so they must be on show.
            self._choose(row)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start, row = self._pressed, self.currentItem()
        if start is None or not (isinstance(row, Row) and drops.can_be_dragged(row.node)):
            return
        if (event.position().toPoint() - start).manhattanLength() > QApplication.startDragDistance():
            self._pressed, self.dragged = None, row.node
            drag, data = QDrag(self), QMimeData()
            data.setData(drops.ROW, b"")
            drag.setMimeData(data)
            drag.setPixmap(self.viewport().grab(self.visualItemRect(row)))
            drag.setHotSpot(QPoint(-12, -12))
            drag.exec(Qt.DropAction.CopyAction)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, self._pressed = self._pressed, None
        if point is not None and isinstance(row := self.itemAt(point), Row):
            on_arrow = point.x() < self._text_left(row.node) and len(row.node.key) > 1
            on_arrow |= bool(row.node.action) and point.x() > self.viewport().width() - 40
            if row.node.has_children and on_arrow:
                row.setExpanded(not row.isExpanded())
            else:
                self._choose(row)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row, point = self.itemAt(event.pos()), event.globalPos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard and isinstance(row := self.currentItem(), Row):
            point = self.viewport().mapToGlobal(self.visualItemRect(row).center())
            if row.node.query is not None:
                self._choose(row)
        if isinstance(row, Row):
            self.menu_wanted.emit(row.node, point)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(map(event.mimeData().hasFormat, (SELECTION, drops.ROW))))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        point = event.position().toPoint()
        if not (self.viewport().rect().adjusted(0, theme.XL, 0, -theme.XL)).contains(point):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + (theme.M if point.y() > theme.XL else -theme.M))
        if (row := self.itemAt(point)) is not self._under_drag:
            self._under_drag = row
            self._spring.start()
        self._drop = self._drop_on(row, event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self._drop is not None)
        self.viewport().update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._end_drag()

    def dropEvent(self, event: QDropEvent) -> None:
        self._under_drag = self.itemAt(event.position().toPoint())
        if drop := self._drop_on(self._under_drag, event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            drop()
            self._open_under_drag()
        self._end_drag()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row = self.itemAt(event.position().toPoint())
        # A row that leads nowhere has just been opened or closed by the first click.
        if isinstance(row, Row) and (row.node.action or row.node.query is not None):
            row.setExpanded(not row.isExpanded())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentItem()
        if isinstance(row, Row) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(row)
        elif event.key() == Qt.Key.Key_Escape:
            self._session.action_requested.emit("photos")
        else:
            super().keyPressEvent(event)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, colours = self.itemFromIndex(index), theme.colours()
        assert isinstance(row, Row)
        node, bounds = row.node, self.visualRect(index)
        area = QRectF(QRect(0, bounds.y(), self.viewport().width(), bounds.height())).adjusted(
            theme.S, 1, -theme.S, -1
        )
        page, top_level = self._session.page, len(node.key) == 1
        chosen = node.action == page if page else node.query == self._session.query.strip()
        is_drop_target = self._drop is not None and row is self._under_drag
        if is_drop_target or (self.hasFocus() and row is self.currentItem()):
            fill_rounded(painter, area, colours.accent, 6)
            fill_rounded(painter, area.adjusted(1, 1, -1, -1), colours.tint if chosen else colours.panel, 5)
        elif chosen:
            fill_rounded(painter, area, colours.tint, 6)
        left, middle = self._text_left(node), area.center().y()
        text = QRectF(left, area.top(), area.right() - left - theme.S, area.height())
        if top_level:
            icon = _ICONS.get(node.key[0], node.key[0])
            icons.draw(painter, icon, square(QPointF(left - 17, middle), 18), colours.accent)
        if node.cover:
            self._covers.draw(painter, square(QPointF(left + 8, middle), 22), node.cover, 4)
        elif node.icon:
            icons.draw(painter, node.icon, square(QPointF(left + 8, middle), 17), colours.muted)
        if node.cover or node.icon:
            text.setLeft(left + 25)
        if node.has_children:
            at = QPointF(text.right() - 5 if top_level else left - 10, middle)
            icons.draw(
                painter, "expanded" if row.isExpanded() else "collapsed", square(at, 14), colours.muted
            )
        if node.photos is not None:
            width = draw_text(painter, text, f"{node.photos:,}", theme.font(0.9), colours.muted, RIGHT)
            text.setRight(text.right() - width - theme.S)
        weight = QFont.Weight.Medium if top_level else QFont.Weight.Normal
        draw_text(painter, text, node.title, theme.font(1, weight), colours.text)

    def _text_left(self, node: Node) -> int:
        return (32 if node.cover or node.icon else 42) + _INDENT * max(len(node.key) - 2, 0)

    def _choose(self, row: Row) -> None:
        if row.node.action:
            self._session.action_requested.emit(row.node.action)
        elif row.node.query is None:
            row.setExpanded(not row.isExpanded())
        else:
            if self._session.selection.count > 1:  # A selection that came along would be edited unawares.
                self._session.move(self._session.selection.cursor)
            self._session.search(row.node.query)
            self._session.action_requested.emit("photos")

    def _drop_on(self, row: QTreeWidgetItem | None, data: QMimeData) -> drops.Drop | None:
        if not isinstance(row, Row):
            return None
        if data.hasFormat(SELECTION):
            return drops.drop_of_photos(self._session, row.node)
        return self.dragged and drops.drop_of_row(self._session, self.dragged, row.node)

    def _open_under_drag(self) -> None:
        if isinstance(row := self._under_drag, Row) and row.node.key[0] in ("albums", "keywords", "people"):
            self._on_expanded(row)

    def _end_drag(self) -> None:
        self._under_drag = self._drop = None
        self._spring.stop()
        self.viewport().update()

    def _on_expanded(self, row: Row) -> None:
        if row.node.key not in self._opened:
            self._opened.add(row.node.key)
            self._refresh()

    def _refresh(self) -> None:
        opened = list(self._opened)
        self._requests.replace(self._session.bridge.read_in_background(sidebar_tree, opened)).then(self._show)

    def _show(self, branches: dict[Key, list[Node]]) -> None:
        """Rows that are still there stay the same items, so the scroll position and the focus do too."""
        for key in sorted(branches, key=len):
            if parent := self.invisibleRootItem() if key == ROOT else self.rows.get(key):
                self._fill(parent, branches[key])
        self.viewport().update()

    def _fill(self, parent: QTreeWidgetItem, nodes: list[Node]) -> None:
        wanted = {node.key for node in nodes}
        for at in reversed(range(parent.childCount())):
            if isinstance(row := parent.child(at), Row) and row.node.key not in wanted:
                parent.removeChild(row)
                size = len(row.node.key)
                self.rows = {key: kept for key, kept in self.rows.items() if key[:size] != row.node.key}
        for at, node in enumerate(nodes):
            row = self.rows.setdefault(node.key, Row())
            row.node = node
            if parent.child(at) is not row:
                parent.removeChild(row)
                parent.insertChild(at, row)
            row.setText(0, node.title)  # Screen readers and type-to-find need the text.
            policy = row.ChildIndicatorPolicy
            row.setChildIndicatorPolicy(
                policy.ShowIndicator if node.has_children else policy.DontShowIndicator
            )
            row.setExpanded(node.key in self._opened)


class _RowHeight(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + theme.M + 2)
