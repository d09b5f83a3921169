"""A page's context menu holds the commands for one of its cards."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget


def show_context_menu(
    page: QWidget, point: QPoint, items: Sequence[tuple[str, Callable[[], object]]]
) -> None:
    """Show a menu at a point of the screen. Each item is a text, which may hold a name, and its command."""
    if not items:
        return
    menu = QMenu(page)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, run in items:
        menu.addAction(text.replace("&", "&&"), run)
    menu.popup(point)
