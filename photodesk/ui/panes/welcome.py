"""An empty view says what to do next."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QStandardPaths, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from photodesk.library.browsing import TO_NAME
from photodesk.library.importing import catalog_title, usual_catalogs
from photodesk.model.i18n import tr
from photodesk.model.query import as_description, parts
from photodesk.model.text import shown
from photodesk.ui.session.session import Session
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import (
    CENTRE,
    button,
    column,
    fill_rounded,
    label,
    row,
    square,
    with_properties,
)

_MOST_CATALOGS = 4


def pictures_folder() -> Path | None:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation))
    return folder if folder.is_absolute() and folder.is_dir() and folder != Path.home() else None


class Welcome(QFrame):
    catalog_chosen = Signal(list)  # It carries the one path to add.

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="welcome", focusPolicy=Qt.FocusPolicy.StrongFocus)
        self._session = session
        self.headline, self._advice = label(style="headline"), label(style="muted")
        self._emblem, self._first_steps = _Emblem(), QWidget()
        offers = [(tr("Choose a folder…"), "add-folder"), (tr("Try the demo"), "demo")]
        if pictures_folder():
            offers.insert(0, (tr("Add my Pictures folder"), "add-pictures"))
        buttons = (
            button(text, partial(session.action_requested.emit, action), "" if at else "primary")
            for at, (text, action) in enumerate(offers)
        )
        self._catalogs, self._has_looked = column(), False
        self._first_steps.setLayout(column(row(None, *buttons, None), self._catalogs, gap=theme.L))
        self._show_all = button(tr("Show all photos"), partial(session.search, ""))
        self._by_description = button(
            tr("Search the pictures for this"), partial(session.action_requested.emit, "looks"), "primary"
        )
        for text in (self.headline, self._advice):
            text.setAlignment(CENTRE)
        parts = (row(None, self._emblem, None), self.headline, self._advice, self._first_steps)
        self.setLayout(
            column(None, *parts, row(None, self._by_description, self._show_all, None), None, gap=theme.L)
        )
        session.view_changed.connect(self._refresh)
        session.jobs.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        has_photos, busy = session.view.library_size > 0, session.jobs.progress is not None
        if not session.views.has_loaded:
            icon, headline, advice = "", "", ""
        elif session.shows_summary:
            icon, headline, advice = (
                "summary",
                tr("Every photo is left out"),
                tr("Undo brings the last one back."),
            )
        elif has_photos and session.view.album is not None and len(parts(session.shown_query)) == 1:
            icon, headline = "albums", session.view.album
            advice = tr("This album is empty. Drag photos onto its name in the sidebar, or press A on them.")
        elif has_photos and session.query.strip() == TO_NAME:
            icon, headline, advice = (
                "check",
                tr("Nothing is left to name"),
                tr("New photos without names will show here."),
            )
        elif has_photos:
            icon, headline, advice = (
                "search",
                tr("No photos match"),
                tr("Take a word or a filter out of the search, or choose from the sidebar."),
            )
        elif busy:
            icon, headline, advice = (
                "photos",
                tr("Adding photos"),
                tr("They will show here as they are read."),
            )
        else:
            icon, headline = "photos", tr("Drop photos, folders or a catalog here")
            advice = tr("They stay where they are, are never changed, and never leave this computer.")
        self._emblem.icon = icon
        self.headline.setText(headline)
        self._advice.setText(advice)
        self._first_steps.setVisible(session.views.has_loaded and not has_photos and not busy)
        if not (self._first_steps.isHidden() or self._has_looked):
            self._has_looked = True
            session.bridge.run_aside(usual_catalogs).then(self._offer_catalogs)
        self._show_all.setVisible(has_photos)
        self._by_description.setVisible(has_photos and as_description(session.query) != session.query)
        self.update()

    def _offer_catalogs(self, catalogs: list[Path]) -> None:
        for path in catalogs[:_MOST_CATALOGS]:
            text = tr("Switch from {0}: {1}", catalog_title(path), shown(path.name))
            self._catalogs.addLayout(
                row(None, button(text, partial(self.catalog_chosen.emit, [path]), "link"), None)
            )


class _Emblem(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.icon = ""
        self.setFixedSize(96, 96)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.icon:
            with QPainter(self) as painter:
                fill_rounded(painter, QRectF(self.rect()), theme.colours().tint, 26)
                icons.draw(
                    painter, self.icon, square(QRectF(self.rect()).center(), 52), theme.colours().accent
                )
