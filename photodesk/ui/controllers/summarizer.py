"""Starting a summary, and carrying out what the user does to it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from photodesk.library import summarizing
from photodesk.library.operations import OpenLibrary, PhotoIds
from photodesk.library.summarizing import Shape, Summary, Wish, begin_summary
from photodesk.model.arrays import Ints
from photodesk.model.capture import wall_time
from photodesk.model.i18n import tr
from photodesk.model.query import value_of, with_term
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.panes.summary.alternatives import AlternativesPage
from photodesk.ui.panes.summary.bar import SummaryBar
from photodesk.ui.session.bridge import Latest
from photodesk.ui.session.session import Session

MOST_ON_SLIDER = 300


class Summarizer(QObject):
    def __init__(self, session: Session, editor: Editor, alternatives: AlternativesPage) -> None:
        super().__init__(session)
        self._session, self._editor, self._alternatives = session, editor, alternatives
        self.bar, self._requests = SummaryBar(session), Latest(session.bridge)
        self._summary: Summary | None = None
        self._last: Summary | None = None  # its shape comes back when the same photos are summarized again
        self._undos: list[Shape] = []  # since the last edit to the library
        self._redos: list[Shape] = []
        self._source = ""  # the query that later photos must match
        self.bar.wished.connect(self._on_wish)
        alternatives.chosen.connect(self._adopt)
        session.edited.connect(self._forget_steps)
        session.view_changed.connect(self._on_view)
        session.lens_changed.connect(self.place_bar)

    def toggle(self) -> None:
        """Of the selection or, with one photo selected, of the whole view."""

        def show(made: Summary) -> None:
            if session.shown_query == query and not session.page:
                if (last := self._last) and np.array_equal(last.ids, made.ids):
                    session.library.call(lambda state: made.take_shape(last.shape()))
                self._summary = self._last = made
                self._forget_steps()
                self.bar.start(made.wish, min(len(made.ids), MOST_ON_SLIDER))
                session.look_through(partial(summarizing.summary_view, made, several))

        session, query = self._session, self._session.shown_query
        if session.lens:
            session.search(query)
            return
        several, wall = session.selection.count > 1, session.view.wall[session.selection.mask]
        photos, self._source = (
            session.selection.with_stacks if several else session.view.with_stacks(session.view.ids),
            query,
        )
        if several and not np.isnan(wall).all():
            first, last = (f"{wall_time(float(edge(wall))):%Y-%m-%d}" for edge in (np.nanmin, np.nanmax))
            self._source = with_term(query, "date", f"{first}..{last}")
        session.jobs.start(partial(begin_summary, session.library, photos, None), show, quiet=True)

    def change(self, operation: Callable[[Summary, OpenLibrary, PhotoIds], None]) -> None:
        """The cursor stays where it is, which is where a swapped photo comes."""
        if summary := self._active():
            session, cursor, before = (
                self._session,
                self._session.selection.cursor,
                set(self._session.view.ids.tolist()),
            )
            self._remember(summary)
            session.edit(partial(operation, summary))
            session.reload()
            session.settle()
            new = [at for at, photo in enumerate(session.view.ids.tolist()) if photo not in before]
            if operation is not Summary.pin:
                session.move(new[0] if new and operation is Summary.swap else cursor)

    def step(self, back: bool) -> None:
        """Undo or redo a change to the summary or, with none left, an edit."""
        source, target = (self._undos, self._redos) if back else (self._redos, self._undos)
        if not ((summary := self._summary) and source):
            self._session.step(back)
            return
        target.append(self._session.library.call(lambda state: summary.shape()))
        shape = source.pop()
        self._session.library.call(lambda state: summary.take_shape(shape))
        self.bar.start(shape.wish, self.bar.size_slider.maximum())
        self._session.reload()

    def resize(self, step: int) -> None:
        self.bar.size_slider.setValue(self.bar.size_slider.value() + step)

    def compare(self) -> None:
        if summary := self._active():
            self._alternatives.show_alternatives([])
            self._session.open_page("alternatives")
            self._session.bridge.run(summary.alternatives, self._alternatives.show_alternatives)

    def save(self) -> None:
        if summary := self._active():
            self._editor.ask(
                partial(summarizing.save_question, summary, self._source),
                tr("Save the summary as an album"),
                tr("Its name"),
            )

    def with_picks(self, action: str) -> None:
        """Select the picks, and run an action on them."""
        if self._active():
            cursor = self._session.selection.cursor
            self._session.choose(self._picks())
            self._session.action_requested.emit(action)
            if not self._session.one_at_a_time:
                self._session.move(cursor)

    def to_export(self) -> Ints:
        """The selection or, from a summary in which only the cursor's photo is selected, the picks."""
        session = self._session
        if session.lens and session.selection.count == 1 and not session.one_at_a_time:
            return session.view.ids[self._picks()]
        return session.selection.ids

    def _picks(self) -> Ints:
        return np.flatnonzero(np.isin(self._session.view.ids, list(self._session.view.notes)))

    def grow_album(self) -> None:
        def done(grown: bool) -> None:
            if not grown:
                self._session.status_message.emit(tr("This album has no new photos to take in."))

        if album := value_of(self._session.query, "album"):
            self._session.jobs.start(
                partial(summarizing.take_in_newcomers, self._session.library, album), done
            )
        else:
            self._session.status_message.emit(tr("Open an album that was saved from a summary first."))

    def place_bar(self) -> None:
        session = self._session
        self.bar.setVisible(bool(session.lens) and not (session.page or session.one_at_a_time))
        self._summary = self._summary if session.lens else None

    def _active(self) -> Summary | None:
        if not self._summary:
            self._session.status_message.emit(tr("Make a summary first, with U."))
        return self._summary

    def _adopt(self, photos: list[int]) -> None:
        if summary := self._summary:
            self._remember(summary)
            self._session.bridge.run(partial(summary.adopt, photos=photos))
            self._session.open_page("")
            self._session.reload()

    def _remember(self, summary: Summary) -> None:
        self._undos.append(self._session.library.call(lambda state: summary.shape()))
        self._redos.clear()

    def _forget_steps(self) -> None:
        self._undos, self._redos = [], []

    def _on_wish(self, wish: Wish) -> None:
        if self._summary:
            self._summary.wish = wish
            self._session.reload()

    def _on_view(self) -> None:
        if self._summary:
            self._requests.ask(self._summary.coverage, self.bar.show_coverage, background=True)
