"""The status bar shows the counts, what just happened, and the progress of jobs."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from photodesk.library.opening import Edited
from photodesk.model.i18n import counted, tr
from photodesk.ui.panes.bars.progress import JobProgress
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import RIGHT, ElidedLabel, button, label, row, with_properties

NOTICE_MS = 10_000
_PREFIX = {"do": "", "undo": tr("Undone: "), "redo": tr("Redone: ")}


class StatusBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="status")
        self._session = session
        self.count, self.notice = label(style="caption"), ElidedLabel(style="caption", align=RIGHT)
        self.step = button(tr("Undo"), lambda: session.action_requested.emit(self._next_step), "link")
        self._next_step = "undo"
        self.job = JobProgress(session.jobs, tr("Cancel"), session.jobs.cancel)
        analysis = JobProgress(session.analysis, tr("Pause"), partial(session.action_requested.emit, "pause"))
        layout = row(self.count, self.notice, self.step, analysis, self.job, margin=(theme.L, 0))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedHeight(self.fontMetrics().height() + theme.L)
        self._expiry = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._expiry.timeout.connect(lambda: self._say(""))
        session.status_message.connect(self._say)
        session.edited.connect(self._on_edit)
        session.view_changed.connect(self._recount)
        session.selection_changed.connect(self._recount)
        self._say("")

    def _say(self, text: str) -> None:
        self.notice.setText(text)
        self.step.hide()
        if text:
            self._expiry.start()

    def _on_edit(self, edit: Edited) -> None:
        self._say(_PREFIX[edit.direction] + edit.label)
        self._next_step = "redo" if edit.direction == "undo" else "undo"
        self.step.setText(tr("Redo") if edit.direction == "undo" else tr("Undo"))
        self.step.show()

    def _recount(self) -> None:
        view, selected = self._session.view, self._session.selection.count
        parts = [
            (tr("{:,} of ", view.matches) if view.matches != view.library_size else "")
            + counted(view.library_size, "photo")
        ]
        parts.append(
            tr("{:,} selected", selected) if selected > 1 else tr("N names people, ? shows all keys")
        )
        self.count.setText("  ·  ".join(parts) if view.library_size else "")
