"""The header shows a person, the progress of naming, an album's new photos or help with duplicates."""

from functools import partial

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from photodesk.library import browsing
from photodesk.library.browsing import TO_NAME, Grouping, NamingProgress, naming_progress
from photodesk.library.operations import OpenLibrary
from photodesk.library.summarizing import Newcomers, newcomers
from photodesk.library.tagging import doubtful_faces
from photodesk.model.i18n import counted, tr
from photodesk.model.query import value_of
from photodesk.ui.panes.header.person import PersonHeader, PersonPage
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, button, column, label, row, with_properties


class Header(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="header", visible=False)
        self._session, self._requests = session, LatestRead()
        self.person, self._naming_progress = PersonHeader(session), QWidget()
        self.progress, self._bar = (
            label(style="muted"),
            with_properties(QProgressBar(), textVisible=False, accessibleName=tr("Named")),
        )
        self._naming_progress.setLayout(row(self.progress, self._bar, gap=theme.L))
        self._grow = button("", partial(session.action_requested.emit, "grow-album"), "link")
        self._duplicates = QWidget()
        advice = ElidedLabel(
            tr("Merging gives the best copy the names, stars and albums of the others. No file is touched."),
            "muted",
        )
        merge = button(tr("Merge all"), partial(session.action_requested.emit, "merge-all-copies"), "tool")
        self._duplicates.setLayout(line := row(advice, merge))
        line.setStretch(0, 1)
        self.setLayout(
            column(
                self.person, self._naming_progress, self._grow, self._duplicates, margin=(theme.L, theme.M)
            )
        )
        session.view_changed.connect(self.reload)
        session.page_changed.connect(self.reload)
        session.views.released.connect(self.reload)

    def reload(self) -> None:
        def look_up(state: OpenLibrary) -> PersonPage | NamingProgress | Newcomers | None:
            if album := value_of(query, "album"):
                return newcomers(state, album)
            if query.strip() == TO_NAME:
                return naming_progress(state)
            if (person := browsing.person_in(state, query)) is None:
                return None
            return PersonPage(browsing.profile(state, person), *doubtful_faces(state, person))

        session, query = self._session, self._session.shown_query
        if session.page or session.one_at_a_time or session.shows_summary:
            self._requests.cancel()
            self.hide()
        elif not session.views.held or query.strip() == TO_NAME:
            # A profile is too slow to read again after each key of naming.
            self._requests.replace(session.bridge.read_in_background(look_up)).then(self._show)

    def _show(self, found: PersonPage | NamingProgress | Newcomers | None) -> None:
        if isinstance(found, PersonPage):
            self.person.show_person(found)
        elif isinstance(found, Newcomers):
            self._grow.setText(
                tr(
                    "Add the best {0:,} of {1} to this summary",
                    found.room,
                    counted(len(found.photos), "new photo"),
                )
            )
        elif found:
            self.progress.setText(
                tr(
                    "{0:,} of {1} fully named  ·  {2:,} of {3} begun",
                    found.settled,
                    counted(found.photos, "photo"),
                    found.touched,
                    counted(found.events, "event"),
                )
            )
            self._bar.setRange(0, max(found.photos, 1))
            self._bar.setValue(found.settled)
        self.person.setVisible(isinstance(found, PersonPage))
        self._naming_progress.setVisible(isinstance(found, NamingProgress))
        self._grow.setVisible(isinstance(found, Newcomers))
        view = self._session.view
        can_merge = view.grouping == Grouping.COPIES and len(view) > len(view.sections)
        self._duplicates.setVisible(can_merge)
        self.setVisible(found is not None or can_merge)
