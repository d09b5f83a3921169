"""These helpers show a menu whose items are plain texts with commands."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget


class Item(NamedTuple):
    text: str  # It may hold a name that the user typed.
    run: Callable[[], object]
    is_ticked: bool | None = None  # Only one of a set of choices has this.


def new_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def show_menu(parent: QWidget, point: QPoint, items: Sequence[Item | None]) -> None:
    """Show a menu at a point of the screen. None stands for a separator."""
    if not any(items):
        return
    menu = new_menu(parent)
    for item in items:
        if item is None:
            menu.addSeparator()
            continue
        action = menu.addAction(item.text.replace("&", "&&"), item.run)
        action.setCheckable(item.is_ticked is not None)
        action.setChecked(bool(item.is_ticked))
    menu.popup(point)


def below(widget: QWidget) -> QPoint:
    """Return the point of the screen at which a menu hangs from this widget."""
    return widget.mapToGlobal(QPoint(0, widget.height() + 2))
