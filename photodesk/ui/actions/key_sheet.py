"""The key sheet lists every key of the action table."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QWidget

from photodesk.model.i18n import tr
from photodesk.ui.actions.table import ActionTable
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import column, label, row, with_properties

COLUMNS = 3


class KeySheet(QDialog):
    def __init__(self, table: ActionTable, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("All keys"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        columns: list[list[QWidget | QLayout]] = [[] for _ in range(COLUMNS)]
        sections = {title: lines for title in table.sections if (lines := table.key_lines(title))}
        for title, lines in sorted(sections.items(), key=lambda section: -len(section[1])):
            min(columns, key=len).extend([label(title, "section"), *(_line(*line) for line in lines)])
        parts = (column(*cells, None, gap=3) for cells in columns)
        page = QWidget()
        area = with_properties(
            QScrollArea(), objectName="info", accessibleName=tr("All keys"), widgetResizable=True
        )
        page.setLayout(row(*parts, margin=(theme.XL, theme.L), gap=theme.XL))
        area.setWidget(page)
        self.setLayout(column(area))
        self.resize((page.sizeHint() + QSize(16, 4)).boundedTo(self.screen().availableSize() - QSize(24, 60)))


def _line(keys: list[str], title: str) -> QLayout:
    return row(label(title), None, *(label(_native(key), "key") for key in keys), gap=theme.XS)


def _native(key: str) -> str:
    """Write the keys as this system does. On a Mac, Ctrl is written as its Command key."""
    return (
        QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) if key.startswith("Ctrl") else key
    )
