"""Asking for what an edit needs, then making it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from photodesk.library import browsing, editing, summarizing
from photodesk.library.editing import Question, plain_question
from photodesk.library.operations import OpenLibrary, PhotoIds
from photodesk.model.change import Label
from photodesk.model.i18n import counted, tr
from photodesk.model.query import value_of
from photodesk.model.text import tidy
from photodesk.ui.panes.question import QuestionCard
from photodesk.ui.session.session import Session


class Editor:
    def __init__(self, session: Session, window: QWidget) -> None:
        self._session, self._window = session, window

    def ask(self, question: Question, title: str, hint: str, text: str = "", stacks: bool = False) -> None:
        """A {} in the title becomes the count of photos."""
        photos = self._session.selection.with_stacks if stacks else self._session.selection.ids
        title = title.replace("{}", counted(len(photos), "photo"))
        QuestionCard(self._session, self._window, question, title, hint, text, photos).show()

    def date(self) -> None:
        self.ask(
            editing.date_question,
            tr("Date of {}"),
            tr("12 May 2024 18:30, 1974, about 1980-85"),
            stacks=True,
        )

    def shift(self) -> None:
        self.ask(editing.shift_question, tr("Shift the time of {}"), tr("+1h, -2h 30m, 3 days"), stacks=True)

    def clock(self) -> None:
        self.ask(
            editing.clock_question,
            tr("Match one camera's clock to the other's"),
            tr("Which camera was wrong?"),
        )

    def position(self) -> None:
        self.ask(
            editing.position_question,
            tr("Position of {}"),
            tr("A town, or latitude and longitude"),
            stacks=True,
        )

    def place_name(self) -> None:
        self.ask(editing.place_name_question, tr("Name the place of {}"), tr("Home"))

    def labels(self, kind: Label) -> None:
        if kind == Label.ALBUM:
            self.ask(
                partial(editing.label_question, kind), tr("Albums of {}"), tr("Type to find or add albums")
            )
        else:
            self.ask(
                partial(editing.label_question, kind),
                tr("Keywords of {}"),
                tr("Type to find or add keywords"),
            )

    def caption(self) -> None:
        old = self._now(browsing.caption_of)
        self.ask(
            plain_question(editing.set_caption, tr("No caption")),
            tr("Caption of {}"),
            tr("Type a caption"),
            old,
        )

    def rename_event(self) -> None:
        old = self._now(browsing.given_event_title)
        self.ask(
            plain_question(editing.rename_event, tr("Name it after its place or day")),
            tr("Name the event"),
            tr("Ben's birthday"),
            old,
        )

    def make_event(self) -> None:
        self.ask(
            plain_question(editing.make_event, tr("Without a name")),
            tr("Make an event of {}"),
            tr("Its name"),
            stacks=True,
        )

    def save_search(self) -> None:
        if query := self._session.query.strip():
            save = plain_question(lambda state, photos, text: editing.save_search(state, text, query), "")
            self.ask(save, tr("Save this search"), tr("Its name"))
        else:
            self._session.status_message.emit(tr("Search for something first."))

    def forget_search(self) -> None:
        self.ask(editing.searches_to_forget, tr("Forget a saved search"), tr("Its name"))

    def rename_label(self, kind: Label) -> None:
        def rename(state: OpenLibrary, photos: PhotoIds, text: str) -> None:
            editing.rename_label(state, kind, old, text)
            session.bridge.post(lambda: session.narrow(kind, tidy(text) or None))

        session = self._session
        if old := value_of(session.query, kind) or "":
            self.ask(
                plain_question(rename, tr("Delete the {}; the photos stay", kind)),
                tr("Rename the {}", kind),
                tr("Leave empty to delete it"),
                old,
            )
        else:
            session.status_message.emit(tr("Choose the {} in the sidebar first.", kind))

    def choose_tracks(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self._window, tr("Load GPX tracks"), str(Path.home()), "GPX (*.gpx *.GPX)"
        )
        self.load_tracks([Path(name) for name in names])

    def load_tracks(self, paths: list[Path]) -> None:
        session = self._session
        photos = session.selection.with_stacks if session.selection.count > 1 else None
        if paths:
            session.jobs.start(
                lambda job: editing.load_tracks(session.library, paths, photos), lambda change: None
            )

    def _now(self, read: Callable[[OpenLibrary, int], str]) -> str:
        """Waits, so that the card is open before the next key comes."""
        return self._session.library.call(read, self._session.selection.current or 0)

    def event_type(self) -> None:
        name = self._now(browsing.shown_event_title)
        self.ask(
            editing.occasion_question, tr("The type of the event {}", name), tr("Wedding, hike, concert")
        )

    def owner(self) -> None:
        self.ask(summarizing.owner_question, tr("Who took this photo, and others like it?"), tr("A name"))

    def load_social(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, tr("Likes, comments and friends"), str(Path.home()), "CSV (*.csv *.CSV)"
        )
        if name:
            self._session.bridge.run(
                partial(summarizing.load_sharing_table, path=Path(name)), self._session.status_message.emit
            )
