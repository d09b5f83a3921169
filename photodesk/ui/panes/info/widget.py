"""The info pane shows everything about the photo under the cursor."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QLayout, QScrollArea, QSizePolicy, QWidget

from photodesk.library import tagging
from photodesk.library.browsing import Record
from photodesk.model.capture import day_text, offset_text
from photodesk.model.i18n import counted, tr
from photodesk.model.keywords import path_text
from photodesk.model.photo import Tag
from photodesk.model.text import shown
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.info.histogram import Histogram
from photodesk.ui.panes.info.metadata import MetadataList
from photodesk.ui.panes.rating_row import RatingRow
from photodesk.ui.session.images import unreadable_text
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, IconButton, button, column, label, row, with_properties

_Parts = Iterator[QWidget | QLayout]
LONGEST_CAPTION = 2000
_LONGEST_TITLE = 200


class Info(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="info", accessibleName=tr("Info"), widgetResizable=True)
        self._session = session
        self._shown: tuple[Record | None, int] | None = None
        self.setMinimumWidth(220)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        session.selection_changed.connect(self._refresh)
        session.records.arrived.connect(self._refresh)

    def show_metadata(self) -> None:
        def read(record: Record) -> None:
            def show(tags: list[Tag]) -> None:
                MetadataList(record.name, tags, self.window()).show()

            def explain(cause: str) -> None:
                session.status_message.emit(unreadable_text(cause))

            session.bridge.run_aside(session.library.pictures.tags, record.files).then(show, explain)

        session = self._session
        session.with_current(read)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if (
            not self.isVisible()
            or (state := (self._session.current, self._session.selection.count)) == self._shown
        ):
            return
        record, selected = self._shown = state
        page = QWidget()
        parts = (
            self._parts(record, selected) if record else [label("" if selected else tr("No photo"), "muted")]
        )
        page.setLayout(column(*parts, None, margin=(theme.L, theme.L), gap=theme.XS))
        if old := self.takeWidget():
            old.deleteLater()  # One of its buttons may be the caller.
        self.setWidget(page)

    def _parts(self, record: Record, selected: int) -> _Parts:
        yield ElidedLabel(record.name or tr("No file"), "title")
        if selected > 1:
            yield _text(tr("One of {}. Edits apply to all.", counted(selected, "selected photo")), "caption")
        if record.hidden:
            yield _text(tr("Hidden. H shows it in the library again."), "caption")
        if record.title and record.title != record.caption:
            yield _text(record.title[:_LONGEST_TITLE], "title")
        if record.caption:
            yield _text(record.caption[:LONGEST_CAPTION])
        yield self._link(tr("Edit the caption") if record.caption else tr("Add a caption"), "caption")
        yield self._stars(record)
        yield from self._people(record)
        yield self._section(tr("Time"), "date")
        yield from _time(record)
        yield from self._place(record)
        for title, invitation, action, names in (
            (tr("Albums"), tr("Add to an album"), "album", record.albums),
            (
                tr("Keywords"),
                tr("Add a keyword"),
                "keyword",
                list(map(path_text, record.keyword_paths)),
            ),
        ):
            if names:
                yield self._section(title, action)
                yield _text(", ".join(names))
            else:
                yield from self._empty_section(title, invitation, action)
        yield label(tr("Camera"), "section")
        yield Histogram(self._session)
        yield from _camera(record)
        yield from _files(record)
        if not record.missing:
            yield self._link(tr("All metadata"), "metadata")

    def _link(self, text: str, action: str) -> QLayout:
        return row(button(text, partial(self._session.action_requested.emit, action), "link"), None)

    def _empty_section(self, title: str, invitation: str, action: str) -> _Parts:
        yield label(title, "section")
        yield self._link(invitation, action)

    def _section(self, title: str, action: str) -> QLayout:
        edit = IconButton(
            "edit",
            tr("Change the {}", title.lower()),
            partial(self._session.action_requested.emit, action),
            size=22,
        )
        made = row(label(title, "section"), None, edit)
        made.setAlignment(edit, Qt.AlignmentFlag.AlignBottom)
        return made

    def _place(self, record: Record) -> _Parts:
        if record.position:
            yield self._section(tr("Place"), "position")
            yield _text(record.place or tr("Far from any town"))
            yield _text(f"{record.position.lat:.5f}, {record.position.lon:.5f}", "caption")
        else:
            yield from self._empty_section(tr("Place"), tr("Add a place"), "position")
        if record.position_doubtful:
            yield _text(tr("Doubtful: the file does not say north or south, east or west."), "caption")
        if record.proposed:
            yield _text(tr("A photo taken minutes apart has a position."), "caption")
            yield self._link(tr("Use it"), "accept-position")

    def _stars(self, record: Record) -> QLayout:
        rating = RatingRow(self._session, lambda: self._session.selection.ids)
        rating.show_record(record)
        return row(rating, None)

    def _people(self, record: Record) -> _Parts:
        yield label(tr("People"), "section")
        for named in record.people:
            remove = partial(self._session.edit, tagging.remove_name, named.person)
            line = row(ElidedLabel(named.name), IconButton("close", tr("Remove this name"), remove, size=22))
            line.setStretch(0, 1)
            yield line
        if record.done:
            yield label(
                tr("Everyone here is named.") if record.people else tr("Nobody to name here."), "caption"
            )
        yield self._link(tr("Add a name  (N)"), "name")


def _text(text: str, style: str = "") -> QLabel:
    made = label(text, style, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    policy = made.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    made.setSizePolicy(policy)
    return made


def _time(record: Record) -> _Parts:
    if not (taken := record.taken or record.recorded):
        yield label(tr("Undated"), "muted")
        return
    zone = "" if taken.offset is None else f" (UTC{offset_text(taken.offset)})"
    origin = tr("{0}from {1}", tr("guessed ") if taken.source.is_guess else "", taken.origin)
    if taken.span:
        yield _text(str(taken))
        yield _text(origin[0].upper() + origin[1:], "caption")
    else:
        yield _text(f"{taken.wall:%A} {day_text(taken.wall)}")
        yield _text(f"{taken.wall:%H:%M:%S}{' UTC' if taken.utc else zone}, {origin}", "caption")


def _camera(record: Record) -> _Parts:
    if record.camera:
        yield _text(record.camera)
    if record.lens:
        yield _text(record.lens)
    if record.exposure:
        yield _text(str(record.exposure), "caption")


def _files(record: Record) -> _Parts:
    yield label(tr("File"), "section")
    if record.missing:
        yield _text(tr("Missing: moved, deleted, or on a drive that is unplugged."), "error")
    units = QLocale.DataSizeFormat.DataSizeSIFormat
    sizes = [QLocale().formattedDataSize(file.size, 1, units) for file in record.files[:1]]
    yield _text("  ·  ".join([f"{record.width:,} × {record.height:,}", *sizes]))
    if record.transform.changes_pixels:
        yield _text(tr("Adjusted here, from {0:,} × {1:,}", *record.original_size), "caption")
    for file in record.files:
        yield _text(shown(file.path), "caption")


ACTIONS = ActionSet(Info)
ACTIONS.add("metadata", tr("All metadata"), "Shift+I", Scope.PHOTOS, Info.show_metadata)
