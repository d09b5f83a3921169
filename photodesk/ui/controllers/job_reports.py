"""This module tells the user how a job went, and lists the files that could not be used."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from photodesk.library.operations import Report
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Problem
from photodesk.model.text import shown
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import button, column, row, text_table


def show_report(
    report: Report,
    topic: str,
    session: Session,
    banners: Banners,
    lasting: bool = False,
    links: Sequence[tuple[str, Callable[[], object]]] = (),
) -> None:
    """Show how a job went.

    Problems go into a banner. Success shows briefly in the status bar, or in a banner if it is `lasting`
    or has `links`.
    """
    problems, text = [problem for some in report.problems().values() for problem in some], report.summary()
    if report.warnings:
        text += tr(" {} could be used only in part.", counted(len(report.warnings), "file"))
    if report.failure:
        text += f" {report.failure}"
    if problems:
        banners.post(
            topic,
            text,
            *links,
            (tr("Show the files"), lambda: ProblemList(problems, banners.window()).show()),
        )
    elif report.failure or lasting or links:
        banners.post(topic, text, *links)
    else:
        session.status_message.emit(text)


class ProblemList(QDialog):
    def __init__(self, problems: list[Problem], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Files to look at"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rows = [[shown(path.name), cause, shown(path.parent)] for path, cause in problems]
        self.table = text_table([tr("File"), tr("What happened"), tr("Folder")], rows)
        text = "".join(f"{shown(path)}: {cause}\n" for path, cause in problems)
        copy = button(tr("Copy the list"), lambda: QGuiApplication.clipboard().setText(text))
        buttons = row(None, copy, button(tr("Close"), self.close, "primary"), margin=(theme.M, theme.M))
        self.setLayout(column(self.table, buttons, gap=0))
        self.resize(860, 420)
