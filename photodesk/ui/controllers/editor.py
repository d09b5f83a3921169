"""The editor asks for the text or the file that an edit needs, and then makes the edit."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from photodesk.library import browsing, editing, summarizing
from photodesk.library.editing import Question, plain_question
from photodesk.library.operations import OpenLibrary
from photodesk.model.arrays import Ids
from photodesk.model.i18n import counted, tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.question import QuestionCard
from photodesk.ui.session.session import Session


class Editor:
    def __init__(self, session: Session, window: QWidget) -> None:
        self._session, self._window = session, window

    def ask(self, question: Question, title: str, hint: str, text: str = "", stacks: bool = False) -> None:
        """Open a card with a question about the selection."""
        QuestionCard(self._session, self._window, question, title, hint, text, self._photos(stacks)).show()

    def ask_about(
        self, question: Question, template: str, hint: str, text: str = "", stacks: bool = False
    ) -> None:
        """Ask a question whose title has braces for the number of photos."""
        self.ask(question, template.format(counted(len(self._photos(stacks)), "photo")), hint, text, stacks)

    def date(self) -> None:
        self.ask_about(
            editing.date_question,
            tr("Date of {}"),
            tr("12 May 2024 18:30, 1974, about 1980-85"),
            stacks=True,
        )

    def shift(self) -> None:
        self.ask_about(
            editing.shift_question, tr("Shift the time of {}"), tr("+1h, -2h 30m, 3 days"), stacks=True
        )

    def clock(self) -> None:
        self.ask(
            editing.clock_question,
            tr("Match one camera's clock to the other's"),
            tr("Which camera was wrong?"),
        )

    def position(self) -> None:
        self.ask_about(
            editing.position_question,
            tr("Position of {}"),
            tr("A town, or latitude and longitude"),
            stacks=True,
        )

    def place_name(self) -> None:
        self.ask_about(editing.place_name_question, tr("Name the place of {}"), tr("Home"))

    def albums(self) -> None:
        self.ask_about(editing.albums_question, tr("Albums of {}"), tr("Type to find or add albums"))

    def keywords(self) -> None:
        hint = tr("Type to find or add keywords, such as Animals > Dogs")
        self.ask_about(editing.keywords_question, tr("Keywords of {}"), hint)

    def title(self) -> None:
        question = plain_question(editing.set_title, tr("No title"))
        self._read_first(
            browsing.title_of, partial(self.ask_about, question, tr("Title of {}"), tr("Type a title"))
        )

    def caption(self) -> None:
        question = plain_question(editing.set_caption, tr("No caption"))
        self._read_first(
            browsing.caption_of, partial(self.ask_about, question, tr("Caption of {}"), tr("Type a caption"))
        )

    def rename_event(self) -> None:
        question = plain_question(editing.rename_event, tr("Name it after its place or day"))
        self._read_first(
            browsing.given_event_title,
            partial(self.ask, question, tr("Name the event"), tr("Ben's birthday")),
        )

    def event_type(self) -> None:
        def ask(name: str) -> None:
            title = tr("The type of the event {}", name)
            self.ask(editing.occasion_question, title, tr("Wedding, hike, concert"))

        self._read_first(browsing.shown_event_title, ask)

    def make_event(self) -> None:
        self.ask_about(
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

    def choose_tracks(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self._window, tr("Load GPX tracks"), str(Path.home()), "GPX (*.gpx *.GPX)"
        )
        self.load_tracks([Path(name) for name in names])

    def load_tracks(self, paths: list[Path]) -> None:
        session = self._session
        photos = session.selection.with_stacks if session.selection.count > 1 else None
        if paths:
            session.jobs.start(lambda job: editing.load_tracks(session.library, paths, photos))

    def owner(self) -> None:
        self.ask(summarizing.owner_question, tr("Who took this photo, and others like it?"), tr("A name"))

    def load_social(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, tr("Likes, comments and friends"), str(Path.home()), "CSV (*.csv *.CSV)"
        )
        if name:
            write = self._session.bridge.write(summarizing.load_sharing_table, Path(name))
            write.then(self._session.status_message.emit)

    def _photos(self, stacks: bool) -> Ids:
        return self._session.selection.with_stacks if stacks else self._session.selection.ids

    def _read_first(self, read: Callable[[OpenLibrary, int], str], ask: Callable[[str], object]) -> None:
        """Read a text about the cursor's photo. Keys typed meanwhile go to the card that `ask` opens."""
        session = self._session
        session.before_next_key(session.bridge.read(read, session.selection.current or 0)).then(ask)


ACTIONS = ActionSet(Editor)
ACTIONS.add("title", tr("Title…"), "", Scope.PHOTOS, Editor.title)
ACTIONS.add("caption", tr("Caption…"), "C", Scope.PHOTOS, Editor.caption)
ACTIONS.add(
    "keyword",
    tr("Keywords…"),
    "K",
    Scope.PHOTOS,
    Editor.keywords,
)
ACTIONS.add("album", tr("Albums…"), "A", Scope.PHOTOS, Editor.albums)
ACTIONS.add("date", tr("Set the date and time…"), "D", Scope.PHOTOS, Editor.date)
ACTIONS.add("shift", tr("Shift the time…"), "Shift+D", Scope.PHOTOS, Editor.shift)
ACTIONS.add("clock", tr("Match two cameras' clocks…"), "", Scope.PHOTOS, Editor.clock)
ACTIONS.add("position", tr("Set the position…"), "L", Scope.PHOTOS, Editor.position)
ACTIONS.add("track", tr("Load a GPX track…"), "", Scope.WINDOW, Editor.choose_tracks)
ACTIONS.add("name-place", tr("Name the place…"), "Shift+L", Scope.PHOTOS, Editor.place_name)
ACTIONS.add("rename-event", tr("Name the event…"), "F2", Scope.PHOTOS, Editor.rename_event)
ACTIONS.add("make-event", tr("Make an event of the selection…"), "Ctrl+G", Scope.PHOTOS, Editor.make_event)
ACTIONS.add("event-type", tr("Set the event's type…"), "", Scope.PHOTOS, Editor.event_type)
ACTIONS.add("save-search", tr("Save this search…"), "Ctrl+D", Scope.WINDOW, Editor.save_search)
ACTIONS.add("forget-search", tr("Forget a saved search…"), "", Scope.WINDOW, Editor.forget_search)
ACTIONS.add("owner", tr("Say who took the photos…"), "", Scope.PHOTOS, Editor.owner)
ACTIONS.add("social", tr("Load likes, comments and friends…"), "", Scope.WINDOW, Editor.load_social)
