"""The window comes back as it was left."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QWidget

from photodesk.library import opening
from photodesk.ui.platform import settings

if TYPE_CHECKING:
    from photodesk.ui.window import MainWindow


def _panes(window: "MainWindow") -> dict[str, QWidget]:
    return {"map": window.map, "info": window.info, "timeline": window.timeline}


def restore_layout(window: "MainWindow") -> None:
    window.restoreGeometry(settings.get("geometry", QByteArray()))
    window.central_view.grid.set_level(settings.get("size", window.central_view.grid.level))
    for name, pane in _panes(window).items():
        if settings.get(name, not pane.isHidden()) == pane.isHidden():
            window.toggle(pane)
    for at, splitter in enumerate(window.splitters):
        splitter.restoreState(settings.get(f"splitter{at}", QByteArray()))


def restore_place(window: "MainWindow") -> None:
    """Unless the user has been quicker."""

    def go(place: tuple[str, int]) -> None:
        if place[1] and not (session.query or session.selection.touched or session.page):
            session.resume(*place)

    session = window.session
    session.bridge.run(lambda state: opening.preference(state, "place", ("", 0)), go)


def save(window: "MainWindow") -> None:
    if window.presenter.active:
        window.presenter.toggle()
    settings.put("geometry", window.saveGeometry())
    settings.put("size", window.central_view.grid.level)
    for name, pane in _panes(window).items():
        settings.put(name, not pane.isHidden())
    for at, splitter in enumerate(window.splitters):
        settings.put(f"splitter{at}", splitter.saveState())
    if (session := window.session).loaded:
        session.library.submit(
            opening.set_preference, "place", (session.shown_query, session.selection.current or 0)
        )
