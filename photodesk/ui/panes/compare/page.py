"""The compare page shows up to four photos of a set side by side, and goes from one set to the next."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QHideEvent, QResizeEvent, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from photodesk.library import editing
from photodesk.library.browsing import Record, best_frame
from photodesk.library.opening import Edited
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import THUMBNAIL_SIDE, Box
from photodesk.ui.actions.action import ActionSet, Scope, arrow_keys
from photodesk.ui.panes.compare.panel import FACES_IN_COLUMN, FaceRoom, Panel
from photodesk.ui.panes.viewer.faces import region_lookup
from photodesk.ui.panes.viewer.filmstrip import Filmstrip
from photodesk.ui.panes.viewer.zoom import Zoom
from photodesk.ui.session.images import Images
from photodesk.ui.session.requests import Request
from photodesk.ui.session.session import PhotoEdit, Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, button, column, row, with_properties

MOST_AT_ONCE = 4
_NARROWEST_PANEL = 300  # A panel needs this width for its stars and its button.
_PANEL_CHROME = 64  # Its name and its stars take about this height.
_PAN_PIXELS = 80


class ComparePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, accessibleName=tr("Compare"), focusPolicy=Qt.FocusPolicy.StrongFocus)
        self._session, self.zoom = session, Zoom()
        self._images, self._regions = Images(session.bridge, megabytes=160), region_lookup(session)
        self.sets: list[list[int]] = [[]]
        self.set_number = self.current = 0  # These are positions among the sets, and within the set on show.
        self.suggested: int | None = None
        self._suggesting: Request[int | None] | None = None
        self._has_chosen = False  # The suggestion never takes the frame from a photo that the user chose.
        self.panels = [Panel(session, self.zoom, self._images.get) for _ in range(MOST_AT_ONCE)]
        self.title, self.strip, self._stage = ElidedLabel(style="title"), Filmstrip(session), QWidget()
        self.previous = button(tr("Previous set"), partial(self.step, -1), "tool")
        self.next = button(tr("Keep all, and go on"), partial(self.step, 1), "tool")
        done = button(tr("Done"), partial(session.action_requested.emit, "back"), "tool")
        top = row(self.title, self.previous, self.next, done, margin=(theme.L, theme.S))
        top.setStretch(0, 1)
        self._grid = QGridLayout(self._stage)
        self._grid.setContentsMargins(theme.S, 0, theme.S, theme.S)
        self._grid.setSpacing(0)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self._stage.setMinimumSize(1, 1)
        self._panels_shown = self._columns = 0
        layout = column(top, self._stage, self.strip, gap=0)
        layout.setStretchFactor(self._stage, 1)
        self.setLayout(layout)
        for at, panel in enumerate(self.panels):
            panel.setParent(self._stage)
            panel.chosen.connect(partial(self._choose_panel, at))
            panel.kept.connect(partial(self._keep_panel, at))
            panel.zoomed.connect(self._refresh)
        for deciding in (self.next, *(panel.keep for panel in self.panels)):
            deciding.installEventFilter(self)
        self.strip.chosen.connect(self.choose)
        for signal in (session.records.arrived, self._images.arrived, self._regions.arrived):
            signal.connect(self._refresh)
        session.edited.connect(self._on_edit)

    @property
    def photos(self) -> list[int]:
        return self.sets[self.set_number]

    @property
    def photo(self) -> int:
        return self.photos[self.current]

    @property
    def panel(self) -> Panel:
        """This is the panel of the current photo."""
        return self.panels[self.current - self._first]

    def begin(self, sets: list[list[int]], photo: int | None = None) -> None:
        self.sets = sets
        self._show_set(0)
        if photo in self.photos:
            self.choose(self.photos.index(photo))

    def choose(self, position: int) -> None:
        self._has_chosen = True
        self.current = min(max(position, 0), len(self.photos) - 1)
        self._refresh()

    def move_by(self, across: int, down: int) -> None:
        self.choose(self.current + across + down * self._columns)

    def step(self, by: int) -> None:
        if self.set_number + by < len(self.sets):
            self._show_set(max(self.set_number + by, 0))
        else:
            self._session.action_requested.emit("back")

    def keep(self) -> None:
        self._session.bridge.write(editing.keep_only, self.photo, self.photos)
        self.step(1)

    def edit(self, operation: PhotoEdit[[]]) -> None:
        self._session.bridge.write(operation, np.array([self.photo], np.uint32))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._images.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The second click of a double click must not decide the next set unseen."""
        return event.type() == QEvent.Type.MouseButtonDblClick

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    @property
    def _first(self) -> int:
        """A long set shows four at a time, and its last screen is filled up with photos from before."""
        return max(min(self.current - self.current % MOST_AT_ONCE, len(self.photos) - MOST_AT_ONCE), 0)

    def _show_set(self, number: int) -> None:
        session = self._session
        self.set_number, self.current, self.suggested, self._has_chosen = number, 0, None, False
        self.zoom.reset()
        self._refresh()
        if self._suggesting:
            self._suggesting.ignore_answer()
        self._suggesting = session.bridge.run_aside(best_frame, session.library, self.photos)
        session.before_next_key(self._suggesting).then(self._suggest)

    def _suggest(self, photo: int | None) -> None:
        self.suggested = photo
        if photo is not None and not self._has_chosen:
            self.current = self.photos.index(photo)
        self._refresh()

    def _choose_panel(self, at: int) -> None:
        self.choose(self._first + at)

    def _keep_panel(self, at: int) -> None:
        self._choose_panel(at)
        self.keep()

    def _on_edit(self, edit: Edited) -> None:
        """Undo goes back to the set that it changes."""
        if self.isVisible() and edit.direction == "undo" and set(self.photos).isdisjoint(edit.photos):
            changed = (at for at, photos in enumerate(self.sets) if not set(photos).isdisjoint(edit.photos))
            self._show_set(next(changed, self.set_number))

    def _faces_of(self, record: Record | None) -> list[Box]:
        regions = (record and self._regions.get(record.id)) or []
        return [
            box
            for region in regions
            if record and not region.ignored and (box := record.shown_box(region.box))
        ]

    def _refresh(self) -> None:
        if not (self.isVisible() and self.photos):
            return
        records = [self._session.records.get(photo) for photo in self.photos[self._first :][:MOST_AT_ONCE]]
        rows = self._arrange(records)
        faces = [self._faces_of(record) for record in records]
        room = self._face_room(rows, max(map(len, faces)))
        wanted = []
        for at, (panel, record) in enumerate(zip(self.panels, records, strict=False)):
            panel.show_photo(record, faces[at], room, self._first + at == self.current)
            panel.suggested.setVisible(bool(record and record.id == self.suggested))
            if record:
                # The thumbnail comes first, since it is there at once.
                wanted.append(
                    (record, panel.wanted_side(record) if self._images.get(record) else THUMBNAIL_SIDE)
                )
        self._images.want(wanted)
        amount, has_several = counted(len(self.photos), "photo"), len(self.sets) > 1
        self.title.setText(
            tr("Set {0:,} of {1:,}  ·  {2}", self.set_number + 1, len(self.sets), amount)
            if has_several
            else amount
        )
        self.previous.setVisible(self.set_number > 0)
        self.next.setVisible(has_several)
        self.strip.setVisible(len(self.photos) > MOST_AT_ONCE)
        self.strip.show_photos(self.photos, self.current)

    def _face_room(self, rows: int, most_faces: int) -> FaceRoom:
        """Panels in one row have height to spare for their faces, and panels in two rows have width."""
        if not most_faces:
            return FaceRoom()
        if rows == 1:
            fitting_all = (self.panels[0].width() - theme.L) // most_faces - theme.XS
            return FaceRoom(min(self._stage.height() // 4, max(fitting_all, 68), 200))
        side = (self._stage.height() // rows - _PANEL_CHROME) // FACES_IN_COLUMN - theme.XS
        return FaceRoom(max(side, 24), columns=min(math.ceil(most_faces / FACES_IN_COLUMN), 2))

    def _arrange(self, records: list[Record | None]) -> int:
        """Lay the panels out so that the pictures are largest, and return the number of rows."""
        count, room = len(records), self._stage.size()
        aspect = next((record.width / record.height for record in records if record), 1.5)

        def picture_width(columns: int) -> float:
            width, height = room.width() / columns, room.height() / math.ceil(count / columns) - _PANEL_CHROME
            return min(width, height * aspect) if width >= _NARROWEST_PANEL or columns == 1 else 0

        columns = max(range(1, count + 1), key=picture_width)
        if (self._panels_shown, self._columns) != (count, columns):
            self._panels_shown, self._columns = count, columns
            for at, panel in enumerate(self.panels):
                self._grid.removeWidget(panel)
                panel.setVisible(at < count)
                if at < count:
                    self._grid.addWidget(panel, at // columns, at % columns)
            for line in range(MOST_AT_ONCE):
                self._grid.setColumnStretch(line, 1 if line < columns else 0)
                self._grid.setRowStretch(line, 1 if line * columns < count else 0)
            self._grid.activate()
        return math.ceil(count / columns)


def _pan(page: ComparePage, across: int, down: int) -> None:
    page.panel.pan(QPointF(across, down) * -_PAN_PIXELS)


ACTIONS = ActionSet(ComparePage)
ACTIONS.add_family(
    "compare-move", tr("Another photo"), "Arrows", Scope.COMPARE, arrow_keys(ComparePage.move_by)
)
ACTIONS.add_family(
    "compare-pan", tr("Pan them all"), "Shift+Arrows", Scope.COMPARE, arrow_keys(_pan, "Shift+")
)
ACTIONS.add("compare-in", tr("Zoom in"), "+ =", Scope.COMPARE, lambda page: page.panel.magnify(1))
ACTIONS.add("compare-out", tr("Zoom out"), "-", Scope.COMPARE, lambda page: page.panel.magnify(-1))
ACTIONS.add(
    "compare-actual", tr("Fit, or 100%"), "Ctrl+0", Scope.COMPARE, lambda page: page.panel.toggle_zoom()
)
ACTIONS.add("keep", tr("Keep this one, reject the rest"), "Return Enter", Scope.COMPARE, ComparePage.keep)
ACTIONS.add("next-set", tr("Keep all, and go on"), "Space", Scope.COMPARE, lambda page: page.step(1))
ACTIONS.add("previous-set", tr("The set before"), "Backspace", Scope.COMPARE, lambda page: page.step(-1))
ACTIONS.add_family(
    "compare-rate",
    tr("Rate"),
    "0–5",
    Scope.COMPARE,
    {
        str(stars): partial(ComparePage.edit, operation=partial(editing.rate, stars=stars))
        for stars in range(6)
    },
)
ACTIONS.add(
    "compare-reject", tr("Reject"), "X", Scope.COMPARE, lambda page: page.edit(editing.toggle_rejected)
)
ACTIONS.add(
    "compare-favourite", tr("Favourite"), ".", Scope.COMPARE, lambda page: page.edit(editing.toggle_favourite)
)
