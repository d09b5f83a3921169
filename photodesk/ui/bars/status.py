"""The strip along the bottom: counts, what just happened, and progress."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from photodesk.library.notices import Edited
from photodesk.model.text import counted
from photodesk.ui.look import theme
from photodesk.ui.look.widgets import RIGHT, Line, button, label, row, with_properties
from photodesk.ui.session.session import Session

NOTICE_MS = 10_000
_PREFIX = {"do": "", "undo": "Undone: ", "redo": "Redone: "}


class StatusBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="status")
        self._session = session
        self.count, self.notice = label(style="caption"), Line(style="caption", align=RIGHT)
        self.step = button("Undo", lambda: session.asked.emit(self.step.text().lower()), "link")
        self._stage, self._bar = (
            label(style="caption"),
            with_properties(QProgressBar(), textVisible=False, maximumWidth=160),
        )
        self.cancel = button("Cancel", session.jobs.cancel, "link")
        self._progress = QWidget()
        self._progress.setLayout(row(self._stage, self._bar, self.cancel))
        layout = row(self.count, self.notice, self.step, self._progress, margin=(theme.L, 0))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedHeight(self.fontMetrics().height() + theme.L)
        self._expiry = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._expiry.timeout.connect(lambda: self._say(""))
        session.said.connect(self._say)
        session.edited.connect(self._on_edit)
        session.view_changed.connect(self._recount)
        session.selection_changed.connect(self._recount)
        session.jobs.changed.connect(self._on_progress)
        self._say("")
        self._on_progress()

    def _say(self, text: str) -> None:
        self.notice.setText(text)
        self.step.hide()
        if text:
            self._expiry.start()

    def _on_edit(self, edit: Edited) -> None:
        self._say(_PREFIX[edit.direction] + edit.label)
        self.step.setText("Redo" if edit.direction == "undo" else "Undo")
        self.step.show()

    def _recount(self) -> None:
        view, selected = self._session.view, self._session.selection.count
        parts = [
            (f"{view.matches:,} of " if view.matches != view.library_size else "")
            + counted(view.library_size, "photo")
        ]
        parts.append(f"{selected:,} selected" if selected > 1 else "N names people, ? shows all keys")
        self.count.setText("  ·  ".join(parts) if view.library_size else "")

    def _on_progress(self) -> None:
        self._progress.setVisible(self._session.jobs.progress is not None)
        if progress := self._session.jobs.progress:
            amount = f"{progress.done:,} of {progress.total:,}" if progress.total else f"{progress.done:,}"
            self._stage.setText(f"{progress.stage}: {amount}" if progress.done else progress.stage)
            self._bar.setRange(0, progress.total)
            self._bar.setValue(progress.done)
