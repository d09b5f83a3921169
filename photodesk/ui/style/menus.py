"""These helpers show a menu whose items are plain texts with commands."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget


class Item(NamedTuple):
    text: str  # It may hold a name that the user typed.
    run: Callable[[], object]
    is_ticked: bool | None = None  # Only one of a set of choices has this.


class Submenu(NamedTuple):
    text: str
    items: Sequence[Item]


Entry = Item | Submenu | None  # None stands for a separator.


def show_menu(parent: QWidget, point: QPoint, entries: Sequence[Entry]) -> None:
    """Show a menu at a point of the screen, unless it would be empty."""
    if any(entries):
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        _fill(menu, entries)
        menu.popup(point)


def _fill(menu: QMenu, entries: Sequence[Entry]) -> None:
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, Submenu):
            _fill(menu.addMenu(entry.text), entry.items)
        else:
            action = menu.addAction(entry.text.replace("&", "&&"), entry.run)
            action.setCheckable(entry.is_ticked is not None)
            action.setChecked(bool(entry.is_ticked))


def below(widget: QWidget) -> QPoint:
    """Return the point of the screen at which a menu hangs from this widget."""
    return widget.mapToGlobal(QPoint(0, widget.height() + 2))
