"""The person editor changes the person whose page is open."""

from collections.abc import Callable
from functools import partial

from photodesk.library import browsing, editing
from photodesk.library.browsing import PersonDetails
from photodesk.library.opening import Edited
from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import LikelyPhotos, PersonFaces
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Table
from photodesk.model.i18n import tr
from photodesk.model.query import term_text
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.panes.board.widget import Board
from photodesk.ui.session.session import Session


class PersonEditor:
    def __init__(self, session: Session, editor: Editor, board: Board) -> None:
        self._session, self._editor, self._board = session, editor, board
        self._query_before_rename = self._query_after_rename = ""
        session.edited.connect(self._on_edit)

    def with_person(self, command: "PersonCommand") -> None:
        """Look up the person of the current query, and run the command on them."""

        def run(person: PersonDetails | None) -> None:
            if person:
                command(self, person)
            else:
                session.status_message.emit(tr("Choose a person first, in the sidebar or under People."))

        session = self._session
        session.before_next_key(session.bridge.read(browsing.person_details, session.query)).then(run)

    def rename(self, person: PersonDetails) -> None:
        question = partial(editing.new_name_question, person.id, self._follow)
        self._editor.ask(question, tr("Rename"), tr("The new name"), person.name)

    def merge(self, person: PersonDetails) -> None:
        question = partial(editing.merge_question, person.id, self._follow)
        self._editor.ask(question, tr("{} is the same person as", person.name), tr("A name"))

    def nicknames(self, person: PersonDetails) -> None:
        question = partial(editing.nicknames_question, person.id)
        old = ", ".join(person.facts.nicknames)
        self._editor.ask(question, tr("Nicknames of {}", person.name), tr("Mum, Granny"), old)

    def birth(self, person: PersonDetails) -> None:
        question = partial(editing.birth_question, person.id)
        title = tr("Birth date of {}", person.name)
        self._editor.ask(question, title, tr("12 May 2019, or 2019"), person.facts.born)

    def hide(self, person: PersonDetails) -> None:
        self._session.bridge.write(editing.toggle_person_hidden, person.id)

    def review(self, person: PersonDetails) -> None:
        self._board.begin(LikelyPhotos(person.id), "likely-photos")

    def show_faces(self, person: PersonDetails) -> None:
        self._board.begin(PersonFaces(person.id), "person-faces")

    def cover(self) -> None:
        """Make the cursor's photo the cover of the album or the person on show, or else of its event."""
        photo, query = self._session.selection.current, self._session.shown_query
        if (album := self._session.view.album) is not None:
            self._session.edit(editing.choose_album_cover, album)
            return

        def choose(state: OpenLibrary, photos: PhotoIds) -> object:
            if (person := browsing.person_in(state, query)) is None:
                return editing.choose_cover(state, photos)
            return editing.set_facts(state, person, tr("Chose the cover of {}"), cover=photo)

        self._session.edit(choose)

    def _follow(self, name: str) -> None:
        """Go to the person's page under the new name. The library's thread calls this."""

        def go() -> None:
            self._query_before_rename = self._session.query
            self._query_after_rename = term_text("person", name)
            self._session.search(self._query_after_rename)

        self._session.bridge.post(go)

    def _on_edit(self, edit: Edited) -> None:
        """The page follows a rename through undo and redo."""
        if edit.direction == "do" or edit.tables.isdisjoint({Table.ALIASES, Table.PERSON_NAMES}):
            return
        old, new = self._query_before_rename, self._query_after_rename
        if edit.direction == "undo":
            old, new = new, old
        if old and self._session.query == old:
            self._session.search(new)


PersonCommand = Callable[[PersonEditor, PersonDetails], None]


def _on_person(command: PersonCommand) -> Callable[[PersonEditor], None]:
    return lambda editor: editor.with_person(command)


ACTIONS = ActionSet(PersonEditor)
ACTIONS.add("cover", tr("Use as the cover"), "Shift+C", Scope.PHOTOS, PersonEditor.cover)
ACTIONS.add(
    "likely-photos",
    tr("Review photos that this person is probably in"),
    "V",
    Scope.BROWSING,
    _on_person(PersonEditor.review),
)
ACTIONS.add(
    "person-faces",
    tr("Check this person's faces"),
    "Shift+V",
    Scope.BROWSING,
    _on_person(PersonEditor.show_faces),
)
ACTIONS.add("rename-person", tr("Rename the person…"), "", Scope.WINDOW, _on_person(PersonEditor.rename))
ACTIONS.add("nicknames", tr("Nicknames…"), "", Scope.WINDOW, _on_person(PersonEditor.nicknames))
ACTIONS.add("birth", tr("Birth date…"), "", Scope.WINDOW, _on_person(PersonEditor.birth))
ACTIONS.add(
    "merge-person", tr("Merge with another person…"), "", Scope.WINDOW, _on_person(PersonEditor.merge)
)
ACTIONS.add(
    "hide-person", tr("Hide the person, or show them again"), "", Scope.WINDOW, _on_person(PersonEditor.hide)
)
