"""A sheet is a small dialog that the user asked for, with some fields, Cancel, and one main button."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from photodesk.model.i18n import tr
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import button, column, label, row


class Sheet(QDialog):
    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        verb: str,
        act: Callable[[], object],
        *parts: QWidget | QLayout,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.confirm, self.cancel = button(verb, self.accept, "primary"), button(tr("Cancel"), self.reject)
        self.confirm.setDefault(True)
        buttons = row(None, self.cancel, self.confirm)
        self.setLayout(
            column(label(title, "title"), *parts, buttons, margin=(theme.XL, theme.XL), gap=theme.M)
        )
        self.setMinimumWidth(460)
        self.accepted.connect(act)

    def fit_and_centre(self) -> None:
        """Follow a change of the fields that show, and stay over the middle of the window."""
        if layout := self.layout():
            layout.activate()
        area = QRect(QPoint(), self.sizeHint().expandedTo(self.minimumSize()))
        if parent := self.parentWidget():
            area.moveCenter(parent.window().geometry().center())
        self.setGeometry(area)
