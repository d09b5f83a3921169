"""The list of files that could not be used, each with its cause."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from photodesk.model.photo import Problem
from photodesk.model.text import shown
from photodesk.ui.look import theme
from photodesk.ui.look.widgets import button, column, row, with_properties

MOST_SHOWN = 5000  # Copy gives them all


class ProblemList(QDialog):
    def __init__(self, problems: list[Problem], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Files with problems")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.table = with_properties(
            QTreeWidget(), objectName="list", rootIsDecorated=False, uniformRowHeights=True
        )
        self.table.setHeaderLabels(["File", "Cause", "Folder"])
        for path, cause in problems[:MOST_SHOWN]:
            QTreeWidgetItem(self.table, [shown(path.name), cause, shown(path.parent)])
        for number in range(3):
            self.table.resizeColumnToContents(number)
        text = "".join(f"{shown(path)}: {cause}\n" for path, cause in problems)
        copy = button("Copy the list", lambda: QGuiApplication.clipboard().setText(text))
        buttons = row(None, copy, button("Close", self.close, "primary"), margin=(theme.M, theme.M))
        self.setLayout(column(self.table, buttons, gap=0))
        self.resize(860, 420)
