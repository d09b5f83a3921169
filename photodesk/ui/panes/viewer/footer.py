"""The viewer's footer shows the photo's caption, names and facts, beside its stars and tools."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Record
from photodesk.model.i18n import tr
from photodesk.model.photo import Kind
from photodesk.model.text import listed, tidy
from photodesk.ui.panes.rating_row import RatingRow
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, IconButton, button, column, label, restyle, row

_LONGEST_CAPTION = 400


class Footer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        run = session.action_requested.emit
        self.title, self.facts, self.place = (
            ElidedLabel(style="strong"),
            ElidedLabel(style="caption"),
            label(style="caption"),
        )
        self.rating = RatingRow(session, lambda: session.selection.ids)
        self.zoom = button("", partial(run, "actual-size"), "link")
        self.zoom.setToolTip(tr("Fit, or 100% (Ctrl+0)"))
        self.zoom.setFixedWidth(self.fontMetrics().horizontalAdvance("0000%"))
        self.crop = IconButton("crop", tr("Crop and straighten (Q)"), partial(run, "crop"), 26)
        self.repair = IconButton("repair", tr("Repair faded colours (Shift+E)"), partial(run, "repair"), 26)
        self.live = IconButton("live", tr("Play (P)"), partial(run, "play"), 26)
        rotate = IconButton("rotate", tr("Rotate right (R)"), partial(run, "turn-right"), 26)
        tools = row(self.live, self.crop, self.repair, rotate, gap=0)
        # The stars stay under the pointer from photo to photo.
        for tool in (self.live, self.crop, self.repair):
            policy = tool.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            tool.setSizePolicy(policy)
        layout = row(
            column(self.title, self.facts, gap=0), self.rating, tools, self.zoom, self.place, gap=theme.M
        )
        layout.setContentsMargins(theme.L, theme.XS, theme.L, theme.XS)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_record(self, record: Record, scale: float, error: str) -> None:
        selection, names = self._session.selection, listed([named.name for named in record.people])
        caption = tidy((record.title or record.caption or "")[:_LONGEST_CAPTION])
        self.title.setText(caption or names or record.name)
        self.facts.setText(error or "  ·  ".join(_facts(record, names if caption else "")))
        restyle(self.facts, "error" if error else "caption")
        self.place.setText(tr("{0:,} of {1:,}", selection.cursor + 1, len(selection.view)))
        widest = tr("{0:,} of {0:,}", len(selection.view))
        self.place.setMinimumWidth(self.place.fontMetrics().horizontalAdvance(widest))
        self.zoom.setText(f"{scale:.0%}")
        self.rating.show_record(record)
        self.repair.light(record.transform.repaired)
        for tool in (self.crop, self.repair):
            tool.setVisible(record.kind != Kind.VIDEO)
        self.live.setVisible(record.kind != Kind.VIDEO and record.motion is not None)


def _facts(record: Record, names: str) -> Iterator[str]:
    if names:
        yield names
    if record.taken:
        yield tr("probably {}", record.taken) if record.taken.source.is_guess else str(record.taken)
    if record.place:
        yield record.place
