"""Banners are messages above the photos. They stay until dismissed, and never take the keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from photodesk.model.i18n import tr
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import IconButton, button, column, label, row, with_properties


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._column = column(gap=1)
        self.setLayout(self._column)
        self.texts: dict[str, str] = {}
        self._frames: dict[str, QFrame] = {}

    def post(
        self,
        topic: str,
        text: str,
        *offers: tuple[str, Callable[[], object]],
        closed: Callable[[], object] | None = None,
    ) -> None:
        """Show a banner, replacing any on the same topic. `closed` is called if the user dismisses it."""
        self.dismiss(topic)
        frame = with_properties(QFrame(), objectName="banner")
        buttons = (button(title, act, "link") for title, act in offers)
        close = IconButton("close", tr("Dismiss"), partial(self.dismiss, topic), size=24)
        if closed:
            close.clicked.connect(lambda: closed())
        layout = row(label(text, wrap=True), *buttons, close, margin=(theme.L, 6))
        layout.setStretch(0, 1)
        frame.setLayout(layout)
        self._column.addWidget(frame)
        self.texts[topic], self._frames[topic] = text, frame

    def dismiss(self, topic: str) -> None:
        if frame := self._frames.pop(topic, None):
            del self.texts[topic]
            frame.hide()
            frame.deleteLater()
