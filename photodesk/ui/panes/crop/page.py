"""The crop page has the canvas and its tools. Each gesture is an edit at once, and Cancel is one more."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from photodesk.library import editing
from photodesk.library.browsing import Record, records
from photodesk.model.i18n import tr
from photodesk.model.transform import MOST_TILT, UNTOUCHED, WHOLE, Transform
from photodesk.ui.actions.action import ActionSet, Scope, arrow_keys
from photodesk.ui.panes.crop.canvas import Canvas
from photodesk.ui.panes.crop.geometry import Grip, shaped
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import RIGHT, IconButton, button, choice, column, label, row, slider

KEY_STEP = 0.01
_TICKS = 10  # The slider has this many steps to a degree.
_FREE, _ORIGINAL = tr("Any shape"), tr("Original shape")
_RATIOS = {tr("Square"): 1, "4 : 3": 4 / 3, "3 : 2": 3 / 2, "5 : 4": 5 / 4, "7 : 5": 7 / 5, "16 : 9": 16 / 9}


class CropPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._reads = session, LatestRead()
        self._photo = 0
        self._on_entry: Transform | None = None
        self._has_changes = False
        self._untilted_crop = WHOLE  # A tilt shrinks this crop, which comes back as the tilt is taken back.
        self.canvas = Canvas(session)
        self.shape = choice(tr("Shape"), _FREE, _ORIGINAL, *_RATIOS)
        self.shape.setProperty("kind", "narrow")
        self.shape.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tilt, self.degrees = (
            slider(tr("Straighten"), -MOST_TILT * _TICKS, MOST_TILT * _TICKS),
            label(style="caption"),
        )
        self.tilt.setToolTip(tr("Straighten (, and .)"))
        self.degrees.setFixedWidth(self.fontMetrics().horizontalAdvance("−45.0°"))
        self.degrees.setAlignment(RIGHT)
        self.repair = IconButton(
            "repair", tr("Repair faded colours (Shift+E)"), partial(self.edit, editing.toggle_repaired)
        )
        tools = row(
            IconButton("rotate", tr("Rotate right (R)"), partial(self.edit, editing.rotate, 1)),
            IconButton("flip", tr("Flip (Shift+F)"), partial(self.edit, editing.flip)),
            self.repair,
            self.shape,
            IconButton("sort", tr("Upright, or on its side (X)"), self.turn_shape),
            self.tilt,
            self.degrees,
            button(tr("Reset"), partial(self.edit, editing.crop, UNTOUCHED), "tool"),
            button(tr("Cancel"), partial(session.action_requested.emit, "back"), "tool"),
            button(tr("Done"), partial(session.action_requested.emit, "crop-done"), "primary"),
            margin=(theme.L, theme.S),
        )
        tools.setStretchFactor(self.tilt, 1)
        layout = column(self.canvas, tools, gap=0)
        layout.setStretchFactor(self.canvas, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.canvas)
        self.canvas.released.connect(self._on_dragged)
        self.shape.activated.connect(self._on_shape)
        self.tilt.valueChanged.connect(self._on_tilt)
        self.tilt.sliderReleased.connect(self.store)
        session.edited.connect(lambda edit: self._reload(is_stale=edit.direction != "do"))

    def edit(self, operation: Callable[..., object], *arguments: object) -> None:
        self.store()
        self._session.bridge.write(operation, [self._photo], *arguments)
        self._reload(is_stale=True)

    def store(self) -> None:
        self.canvas.shows_fine_grid = False
        self.canvas.update()
        if self._has_changes:
            self._has_changes = False
            self._session.bridge.write(editing.crop, [self._photo], self.canvas.draft)

    def nudge(self, grip: Grip, across: int, down: int) -> None:
        """Move the crop or its corner by a key. The edit is stored when the key comes up."""
        if self.canvas.keeps_shape and any(grip):
            across = down = across + down
        self.canvas.adjust(self.canvas.draft, grip, across * KEY_STEP, down * KEY_STEP)
        self._untilted_crop, self._has_changes = self.canvas.draft.crop, True

    def straighten(self, degrees: float) -> None:
        self._show_tilt(min(max(self.canvas.draft.angle + degrees, -MOST_TILT), MOST_TILT))

    def next_shape(self) -> None:
        self.shape.setCurrentIndex((self.shape.currentIndex() + 1) % self.shape.count())
        self._on_shape()

    def turn_shape(self) -> None:
        if record := self.canvas.record:
            width, height = self.canvas.draft.size(record.original_size)
            self._take_ratio(record, height / width)

    def cancel(self) -> None:
        """Give the photo back the transform that it had when this page was opened."""
        self._has_changes = False
        if self._on_entry is not None:
            self._session.bridge.write(editing.restore_transform, [self._photo], self._on_entry)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._photo = self._session.selection.current or 0
            self._on_entry = None
            self.canvas.clear()
            self.shape.setCurrentIndex(0)
            self._reload(is_stale=True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.store()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.store()

    def _reload(self, is_stale: bool) -> None:
        """Keys wait for the record, so that none is applied to a crop that is about to be replaced."""
        if self.isVisible():
            self.canvas.is_current &= not is_stale
            read = self._reads.replace(self._session.bridge.read(records, [self._photo]))
            self._session.before_next_key(read).then(self._show)

    def _show(self, found: list[Record]) -> None:
        self.canvas.is_current = True
        if not found or self.canvas.is_held or self._has_changes:
            return
        record = found[0]
        if self._on_entry is None:
            self._on_entry = record.transform
        if self.canvas.record is None or record.transform.text() != self.canvas.draft.text():
            self._untilted_crop = record.transform.crop
        self.canvas.record = record
        self._show_draft(record.transform)

    def _show_draft(self, draft: Transform) -> None:
        self.canvas.draft = draft
        self.tilt.blockSignals(True)
        self.tilt.setValue(round(draft.angle * _TICKS))
        self.tilt.blockSignals(False)
        self.degrees.setText(f"{draft.angle:z.1f}°".replace("-", "−"))
        self.repair.light(draft.repaired)
        self.canvas.update()

    def _on_dragged(self) -> None:
        self._untilted_crop, self._has_changes = self.canvas.draft.crop, True
        self.store()

    def _on_tilt(self, ticks: int) -> None:
        self._show_tilt(ticks / _TICKS)
        if not self.tilt.isSliderDown():
            self.store()

    def _show_tilt(self, degrees: float) -> None:
        if (record := self.canvas.record) and self.canvas.is_current:
            self.canvas.shows_fine_grid = self._has_changes = True
            tilted = self.canvas.draft._replace(angle=degrees, crop=self._untilted_crop)
            self._show_draft(tilted.without_gaps(record.original_size))

    def _on_shape(self) -> None:
        record, name = self.canvas.record, self.shape.currentText()
        self.canvas.keeps_shape = name != _FREE
        if record and name != _FREE:
            width, height = self.canvas.draft.size(record.original_size)
            ratio = _RATIOS.get(name, max(record.original_size) / min(record.original_size))
            self._take_ratio(record, ratio if width >= height else 1 / ratio)

    def _take_ratio(self, record: Record, ratio: float) -> None:
        """Give the crop this ratio of width to height, in pixels."""
        width, height = self.canvas.draft.frame(record.original_size)
        self._untilted_crop = shaped(self._untilted_crop, ratio * height / width)
        self._show_tilt(self.canvas.draft.angle)
        self.store()


ACTIONS = ActionSet(CropPage)
ACTIONS.add_family(
    "crop-move",
    tr("Move the crop"),
    "Arrows",
    Scope.CROP,
    arrow_keys(lambda page, x, y: page.nudge(Grip(0, 0), x, y)),
)
ACTIONS.add_family(
    "crop-resize",
    tr("Move its lower right corner"),
    "Shift+Arrows",
    Scope.CROP,
    arrow_keys(lambda page, x, y: page.nudge(Grip(1, 1), x, y), "Shift+"),
)
ACTIONS.add_family(
    "straighten",
    tr("Straighten"),
    ", .",
    Scope.CROP,
    {",": lambda page: page.straighten(-0.25), ".": lambda page: page.straighten(0.25)},
)
ACTIONS.add("crop-shape", tr("The next shape"), "A", Scope.CROP, CropPage.next_shape)
ACTIONS.add("crop-turn-shape", tr("Upright, or on its side"), "X", Scope.CROP, CropPage.turn_shape)
ACTIONS.add("crop-rotate", tr("Rotate right"), "R", Scope.CROP, lambda page: page.edit(editing.rotate, 1))
ACTIONS.add("crop-flip", tr("Flip"), "Shift+F", Scope.CROP, lambda page: page.edit(editing.flip))
ACTIONS.add(
    "crop-repair",
    tr("Repair faded colours"),
    "Shift+E",
    Scope.CROP,
    lambda page: page.edit(editing.toggle_repaired),
)
ACTIONS.add(
    "crop-reset", tr("No crop or tilt"), "0", Scope.CROP, lambda page: page.edit(editing.crop, UNTOUCHED)
)
