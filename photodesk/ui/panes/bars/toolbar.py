"""The toolbar holds the search box, the filters, the thumbnail size and the most used commands."""

import html
import re
from functools import partial

from PySide6.QtWidgets import QFrame

from photodesk.model.i18n import tr
from photodesk.ui.panes.bars.filters import Filters
from photodesk.ui.panes.grid.widget import ROW_HEIGHTS, Grid
from photodesk.ui.panes.search.widget import SearchBox
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, IconButton, button, row, slider, with_properties


class Toolbar(QFrame):
    def __init__(self, session: Session, grid: Grid) -> None:
        super().__init__()
        with_properties(self, objectName="toolbar")
        self.search, self.query_error = SearchBox(session), ElidedLabel(style="error")
        self.search.setMaximumWidth(900)
        self.filters = Filters(session)
        self.back = IconButton(
            "back", tr("Back to the grid (Esc)"), partial(session.action_requested.emit, "back")
        )
        self.size_slider = slider(tr("Thumbnail size"), 0, len(ROW_HEIGHTS) - 1)
        self.size_slider.setValue(grid.level)
        self.size_slider.setToolTip(tr("Thumbnail size, down to months and years (+ and -)"))
        self.size_slider.setFixedWidth(110)
        buttons = (
            IconButton(icon, name, partial(session.action_requested.emit, action))
            for icon, name, action in (
                ("to-name", tr("Name people (N)"), "name"),
                ("plus", tr("Add a folder (Ctrl+O)"), "add-folder"),
                ("map", tr("Map (M)"), "map"),
                ("info", tr("Info (I)"), "info"),
            )
        )
        summarize = with_properties(
            button(tr("Summarize"), partial(session.action_requested.emit, "summarize"), "tool"),
            toolTip=tr("The best photos of this view (U)"),
        )
        self._layout = layout = row(
            self.back,
            self.search,
            self.filters,
            self.query_error,
            None,
            summarize,
            self.size_slider,
            *buttons,
            margin=(theme.S, 6),
        )
        layout.setStretch(1, 100)
        self._show_query_error("")
        self.setLayout(layout)
        self.size_slider.valueChanged.connect(grid.set_level)
        grid.zoomed.connect(lambda: self.size_slider.setValue(grid.level))
        session.query_failed.connect(self._show_query_error)
        session.query_changed.connect(partial(self._show_query_error, ""))

    def _show_query_error(self, message: str) -> None:
        """The position of the error comes first, since the end of the line may be cut off."""
        self.query_error.setText(
            re.sub(r"(.*) \(character (\d+) of the query\)\.", r"At character \2: \1.", message)
        )
        self._layout.setStretchFactor(self.query_error, 80 if message else 0)
        self.query_error.setToolTip(f"<p>{html.escape(message)}</p>")
