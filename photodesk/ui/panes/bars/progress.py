"""This widget shows the progress of a queue of jobs, with the link that stops them."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from photodesk.model.i18n import tr
from photodesk.ui.session.jobs import Jobs
from photodesk.ui.style.widgets import button, label, row, with_properties


class JobProgress(QWidget):
    def __init__(self, jobs: Jobs, verb: str, stop: Callable[[], object]) -> None:
        super().__init__()
        self._jobs, self._stage = jobs, label(style="caption")
        self._bar = with_properties(
            QProgressBar(), textVisible=False, maximumWidth=140, accessibleName=tr("Progress")
        )
        self.stop = button(verb, stop, "link")
        self.setLayout(row(self._stage, self._bar, self.stop))
        jobs.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        self.setVisible(self._jobs.progress is not None)
        if progress := self._jobs.progress:
            amount = (
                tr("{0:,} of {1:,}", progress.done, progress.total)
                if progress.total
                else f"{progress.done:,}"
            )
            self._stage.setText(f"{progress.stage}: {amount}" if progress.done else progress.stage)
            self._bar.setRange(0, progress.total)
            self._bar.setValue(progress.done)
