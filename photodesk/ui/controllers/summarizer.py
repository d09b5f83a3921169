"""The summarizer starts a summary, and carries out what the user does to it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from photodesk.library import summarizing
from photodesk.library.operations import Job, OpenLibrary
from photodesk.library.summarizing import Shape, Summary, SummaryOptions, begin_summary
from photodesk.model.arrays import Ids, Ints, PhotoIds
from photodesk.model.capture import wall_time
from photodesk.model.i18n import tr
from photodesk.model.query import value_of, with_term
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.panes.summary.alternatives import AlternativesPage
from photodesk.ui.panes.summary.bar import SummaryBar
from photodesk.ui.session import positions
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session

MOST_ON_SLIDER = 300


class Summarizer(QObject):
    def __init__(self, session: Session, editor: Editor, alternatives: AlternativesPage) -> None:
        super().__init__(session)
        self._session, self._editor, self._alternatives = session, editor, alternatives
        self.bar = SummaryBar(session)
        self._coverage = LatestRead()
        self._summary: Summary | None = None
        self._last: Summary | None = None  # Its shape comes back when the same photos are summarized again.
        self.title = ""  # A memory gives its summary this.
        self.summarized: Ids = np.empty(0, np.uint32)  # These are all that were in view, videos too.
        self._undos: list[Shape] = []  # These go back only as far as the last edit to the library.
        self._redos: list[Shape] = []
        self._source = ""  # Later photos must match this query to join an album saved from the summary.
        self.bar.options_changed.connect(self._on_options)
        alternatives.chosen.connect(self._adopt)
        session.edited.connect(self._forget_steps)
        session.view_changed.connect(self._on_view)
        session.summary_toggled.connect(self.place_bar)

    def toggle(self) -> None:
        """Summarize the selection or, with one photo selected, the whole view. A second call stops."""
        if self._session.shows_summary:
            self._session.search(self._session.shown_query)
        else:
            self._begin("", None)

    def tell(self, title: str, then: str | None) -> None:
        """Summarize the view as a story with this title, and then run an action."""
        self._session.move(0)
        self._begin(title, then)

    def pin(self) -> None:
        self._change(Summary.pin)

    def leave_out(self) -> None:
        """Leave out the selected picks. The cursor keeps its position."""
        cursor = self._session.selection.cursor
        if self._change(Summary.remove):
            self._session.when_settled(partial(self._session.move, cursor))

    def swap(self) -> None:
        """Swap the selected picks for similar shots, and move the cursor to the first new one."""
        session = self._session
        cursor, before = session.selection.cursor, set(session.view.ids.tolist())

        def follow() -> None:
            new = (at for at, photo in enumerate(session.view.ids.tolist()) if photo not in before)
            session.move(next(new, cursor))

        if self._change(Summary.swap):
            session.when_settled(follow)

    def step(self, back: bool) -> bool:
        """Undo or redo a change to the summary. Return False if there is none."""
        source, target = (self._undos, self._redos) if back else (self._redos, self._undos)
        if not (self._summary and source):
            return False
        session, shape = self._session, source.pop()
        session.before_next_key(session.bridge.write(_exchange_shape, self._summary, shape)).then(
            target.append
        )
        self.bar.start(shape.options, self.bar.size_slider.maximum())
        session.views.reload()
        return True

    def resize(self, step: int) -> None:
        self.bar.size_slider.setValue(self.bar.size_slider.value() + step)

    def compare(self) -> None:
        if summary := self._active():
            self._alternatives.show_alternatives([])
            self._session.open_page("alternatives")
            self._session.bridge.read(summary.alternatives).then(self._alternatives.show_alternatives)

    def save(self) -> None:
        if summary := self._active():
            question = partial(summarizing.save_question, summary, self._source)
            self._editor.ask(question, tr("Save the summary as an album"), tr("Its name"))

    def with_picks(self, action: str) -> None:
        """Select the picks, and run an action on them."""
        if self._active():
            cursor = self._session.selection.cursor
            self._session.choose(self._picks())
            self._session.action_requested.emit(action)
            if not self._session.one_at_a_time:
                self._session.move(cursor)

    def to_export(self) -> Ids:
        """Return the selection or, from a summary in which only one photo is selected, all the picks."""
        session = self._session
        if session.shows_summary and session.selection.count == 1 and not session.one_at_a_time:
            return positions.photos_at(session.view, self._picks())
        return session.selection.ids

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

    def forget_taste(self) -> None:
        self._last = None  # Otherwise its shape would come back, and teach the same again.
        self._session.bridge.write(summarizing.forget_taste)
        self._session.status_message.emit(tr("Summaries have forgotten your pins, swaps and removals."))

    def place_bar(self) -> None:
        session = self._session
        self.bar.setVisible(session.shows_summary and not (session.page or session.one_at_a_time))
        if not session.shows_summary:
            self._summary, self.title, self.summarized = None, "", self.summarized[:0]

    def _begin(self, title: str, then: str | None) -> None:
        session, query, last = self._session, self._session.shown_query, self._last
        several = session.selection.count > 1
        photos = session.selection.with_stacks if several else session.view.with_stacks(session.view.ids)
        self._source = query
        if several and (times := positions.time_span(session.view, session.selection.positions)):
            period = "..".join(f"{wall_time(time):%Y-%m-%d}" for time in times)
            self._source = with_term(query, "date", period)

        def make(job: Job) -> Summary:
            size = summarizing.memory_size(len(photos)) if title else None
            made = begin_summary(session.library, photos, size, job)
            if last and np.array_equal(last.ids, made.ids):
                session.library.call(lambda state: made.take_shape(state, last.shape()))
            return made

        def show(made: Summary) -> None:
            if session.shown_query == query and not session.page:
                self._summary = self._last = made
                self.title, self.summarized = title, photos
                self._forget_steps()
                self.bar.start(made.options, min(len(made.ids), MOST_ON_SLIDER))
                session.show_summary(partial(summarizing.summary_view, made, several))
                if then:
                    session.when_settled(partial(session.action_requested.emit, then))

        session.jobs.start(make, show, quiet=True)

    def _picks(self) -> Ints:
        return positions.find_all(self._session.view, self._session.view.notes)

    def _active(self) -> Summary | None:
        if not self._summary:
            self._session.status_message.emit(tr("Make a summary first, with U."))
        return self._summary

    def _change(self, operation: Callable[[Summary, OpenLibrary, PhotoIds], None]) -> bool:
        """Apply the operation to the selected photos. Return False if no summary is open."""
        if not (summary := self._active()):
            return False
        self._remember(summary)
        self._session.edit(partial(operation, summary))
        self._session.views.reload()
        return True

    def _adopt(self, photos: list[int]) -> None:
        if summary := self._summary:
            self._remember(summary)
            self._session.bridge.write(summary.adopt, photos)
            self._session.open_page("")
            self._session.views.reload()

    def _remember(self, summary: Summary) -> None:
        read = self._session.bridge.read(lambda state: summary.shape())
        self._session.before_next_key(read).then(self._undos.append)
        self._redos.clear()

    def _forget_steps(self) -> None:
        self._undos, self._redos = [], []

    def _on_options(self, options: SummaryOptions) -> None:
        if self._summary:
            self._summary.options = options
            self._session.views.reload()

    def _on_view(self) -> None:
        if self._summary:
            read = self._session.bridge.read_in_background(self._summary.coverage)
            self._coverage.replace(read).then(self.bar.show_coverage)


def _exchange_shape(state: OpenLibrary, summary: Summary, shape: Shape) -> Shape:
    """Give the summary this shape, and return the one that it had."""
    before = summary.shape()
    summary.take_shape(state, shape)
    return before


ACTIONS = ActionSet(Summarizer)
ACTIONS.add("summarize", tr("Summarize, or stop"), "U", Scope.PHOTOS, Summarizer.toggle)
ACTIONS.add("alternatives", tr("Compare alternatives"), "Shift+U", Scope.PHOTOS, Summarizer.compare)
ACTIONS.add("save-summary", tr("Save the summary as an album…"), "", Scope.PHOTOS, Summarizer.save)
ACTIONS.add(
    "play-summary",
    tr("Play the summary"),
    "",
    Scope.PHOTOS,
    lambda summarizer: summarizer.with_picks("slideshow"),
)
ACTIONS.add(
    "export-summary",
    tr("Export the summary…"),
    "",
    Scope.PHOTOS,
    lambda summarizer: summarizer.with_picks("export"),
)
ACTIONS.add("grow-album", tr("Add the best new photos to the album"), "", Scope.WINDOW, Summarizer.grow_album)
ACTIONS.add("forget-taste", tr("Forget my pins and removals"), "", Scope.WINDOW, Summarizer.forget_taste)
ACTIONS.add("pin", tr("Pin, or unpin"), "P", Scope.SUMMARY, Summarizer.pin)
ACTIONS.add("leave-out", tr("Leave out"), "Del", Scope.SUMMARY, Summarizer.leave_out)
ACTIONS.add("swap", tr("Swap for a similar shot"), "W", Scope.SUMMARY, Summarizer.swap)
ACTIONS.add("fewer", tr("One fewer"), ",", Scope.SUMMARY, lambda summarizer: summarizer.resize(-1))
ACTIONS.add("more", tr("One more"), ".", Scope.SUMMARY, lambda summarizer: summarizer.resize(1))
