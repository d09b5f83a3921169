"""This dialog lists every tag of a photo's file and its sidecars."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from photodesk.model.i18n import tr
from photodesk.model.photo import Tag
from photodesk.model.text import fold
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import button, column, row, text_table, with_properties


class MetadataList(QDialog):
    def __init__(self, name: str, tags: list[Tag], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("All metadata of {}", name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lines = ["\t".join(tag) for tag in tags]
        self.table = text_table([tr("Where"), tr("Tag"), tr("Value")], [list(tag) for tag in tags])
        self.table.setColumnWidth(1, min(self.table.columnWidth(1), 300))
        self.field = with_properties(
            QLineEdit(), placeholderText=tr("Find a tag"), accessibleName=tr("Find a tag")
        )
        self.field.textChanged.connect(self._filter)
        copy = button(
            tr("Copy the list"), lambda: QGuiApplication.clipboard().setText("\n".join(self._lines))
        )
        copy.setAutoDefault(False)
        buttons = row(None, copy, button(tr("Close"), self.close, "primary"))
        self.setLayout(column(self.field, self.table, buttons, margin=(theme.M, theme.M)))
        self.resize(760, 560)

    def _filter(self, text: str) -> None:
        for at, line in enumerate(self._lines):
            if item := self.table.topLevelItem(at):
                item.setHidden(fold(text.strip()) not in fold(line))
