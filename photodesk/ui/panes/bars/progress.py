"""This widget shows the progress of a queue of jobs, with the link that stops them."""

import time
from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from photodesk.library.operations import Progress
from photodesk.model.i18n import counted, tr
from photodesk.ui.session.jobs import Jobs
from photodesk.ui.style.widgets import button, label, row, with_properties

_SETTLED_SECONDS = 10
_LONGEST_GAP_SECONDS = 60  # After a longer silence the computer has slept, or this is another job.


class Pace:
    """This estimates how long a stage will still take, from its speed so far."""

    def __init__(self) -> None:
        self._first = self._last = Progress("", 0, 0)
        self._started = self._heard = 0.0

    def time_left(self, progress: Progress, now: float) -> str:
        """Return nothing until the speed is known, and nothing in the last minute."""
        is_same = progress.stage == self._last.stage and progress.done >= self._last.done
        if not is_same or now - self._heard > _LONGEST_GAP_SECONDS:
            self._first, self._started = progress, now
        self._last, self._heard = progress, now
        done, seconds = progress.done - self._first.done, now - self._started
        if not done or seconds < _SETTLED_SECONDS:
            return ""
        minutes = round((progress.total - progress.done) * seconds / done / 60)
        if minutes < 1:
            return ""
        return tr(
            "about {} left",
            counted(minutes, "minute") if minutes < 100 else counted(round(minutes / 60), "hour"),
        )


class JobProgress(QWidget):
    def __init__(self, jobs: Jobs, verb: str, stop: Callable[[], object]) -> None:
        super().__init__()
        self._jobs, self._stage, self._pace = jobs, label(style="caption"), Pace()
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
            if left := self._pace.time_left(progress, time.monotonic()):
                amount = f"{amount}, {left}"
            self._stage.setText(f"{progress.stage}: {amount}" if progress.done else progress.stage)
            self._bar.setRange(0, progress.total)
            self._bar.setValue(progress.done)
