"""The summary bar holds the sliders, says what the summary covers, and offers what to do with it."""

import html
import math
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame, QSlider, QSpinBox

from photodesk.library.summarizing import Covered, SummaryOptions, Weights
from photodesk.model.i18n import tr
from photodesk.model.text import listed
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, IconButton, button, column, row, with_properties

MIDDLE = 4  # Each step of a slider to either side of the middle is worth the same factor.
_STEP = 1.7
MOST_NAMED = 12
_WEIGHTS = (tr("Better shots"), tr("More variety"), tr("Everyone and everywhere"))
_BUTTONS = {
    "pin": tr("Pin"),
    "swap": tr("Swap"),
    "leave-out": tr("Leave out"),
    "alternatives": tr("Alternatives"),
    "save-summary": tr("Save as album"),
    "play-summary": tr("Play"),
    "export-summary": tr("Export"),
}


class SummaryBar(QFrame):
    options_changed = Signal(object)
    size_entered = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="header", visible=False)
        self.covered = ElidedLabel(style="muted")
        self.size_field = with_properties(
            QSpinBox(),
            accessibleName=tr("Number of photos"),
            keyboardTracking=False,
            buttonSymbols=QSpinBox.ButtonSymbols.NoButtons,
            alignment=Qt.AlignmentFlag.AlignCenter,
        )
        self.size_slider, *self.weights = sliders = [
            with_properties(
                QSlider(Qt.Orientation.Horizontal),
                accessibleName=name,
                maximum=2 * MIDDLE,
                pageStep=1,
                focusPolicy=Qt.FocusPolicy.TabFocus,
            )
            for name in (tr("Number of photos"), *_WEIGHTS)
        ]
        titles = (ElidedLabel(name, "caption") for name in (tr("Photos"), *_WEIGHTS))
        close = IconButton("close", tr("Close the summary (Esc)"), lambda: session.search(session.query), 24)
        top = row(
            self.size_field,
            *(column(title, slider, gap=0) for title, slider in zip(titles, sliders, strict=True)),
            close,
            gap=theme.XL,
        )
        buttons = (
            button(text, partial(session.action_requested.emit, action), "link")
            for action, text in _BUTTONS.items()
        )
        self.setLayout(
            column(top, bottom := row(self.covered, *buttons, gap=theme.L), margin=(theme.L, theme.S))
        )
        bottom.setStretch(0, 1)
        self.size_field.valueChanged.connect(self.size_slider.setValue)
        self.size_field.lineEdit().returnPressed.connect(self.size_entered)
        self.size_slider.valueChanged.connect(self.size_field.setValue)
        for at, slider in enumerate(sliders, 1):
            top.setStretch(at, 5 if slider is sliders[-1] else 3)  # The last one has the longest title.
            slider.valueChanged.connect(self._on_slide)

    def start(self, options: SummaryOptions, most: int) -> None:
        with QSignalBlocker(self):
            self.size_slider.setRange(1, most)
            self.size_field.setRange(1, most)
            self.size_slider.setValue(options.size)
            for slider, weight in zip(self.weights, options.weights, strict=True):
                slider.setValue(MIDDLE + round(math.log(weight, _STEP)) if weight else 0)

    def show_coverage(self, found: list[Covered]) -> None:
        def some(names: list[str]) -> str:
            text = ", ".join(names[:MOST_NAMED])
            if len(names) > MOST_NAMED:
                text += tr(" and {:,} more", len(names) - MOST_NAMED)
            return text

        parts = [tr("{0:,} of {1:,} {2}", len(c.shown), len(c.shown) + len(c.lacking), c.what) for c in found]
        lacking = next((tr("  ·  left out: {}", some(c.lacking)) for c in found if c.lacking), "")
        self.covered.setText(tr("Covers {0}{1}", listed(parts), lacking) if parts else "")
        lines = (
            f"{c.what.title()}: {some(c.shown)}"
            + (tr(". Left out: {}", some(c.lacking)) if c.lacking else "")
            for c in found
        )
        self.covered.setToolTip("".join(f"<p>{html.escape(line)}</p>" for line in lines))

    def _on_slide(self) -> None:
        weights = (_STEP ** (slider.value() - MIDDLE) if slider.value() else 0.0 for slider in self.weights)
        self.options_changed.emit(SummaryOptions(self.size_slider.value(), Weights(*weights)))
