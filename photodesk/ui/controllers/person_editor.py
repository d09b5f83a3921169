"""Edits to the person whose page is open."""

from functools import partial

from photodesk.library import browsing, editing
from photodesk.library.opening import Edited
from photodesk.library.operations import OpenLibrary, PhotoIds
from photodesk.library.tagging import LikelyPhotos
from photodesk.model.change import Table
from photodesk.model.i18n import tr
from photodesk.model.query import term_text
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.panes.board.widget import Board
from photodesk.ui.session.session import Session


class PersonEditor:
    def __init__(self, session: Session, editor: Editor, board: Board) -> None:
        self._session, self._editor, self._board = session, editor, board
        self._renamed = "", ""  # the queries before and after
        session.edited.connect(self._on_edit)

    def rename(self) -> None:
        if found := self._person():
            self._editor.ask(
                partial(editing.new_name_question, found[0], self._follow),
                tr("Rename"),
                tr("The new name"),
                found[1],
            )

    def merge(self) -> None:
        if found := self._person():
            self._editor.ask(
                partial(editing.merge_question, found[0], self._follow),
                tr("{} is the same person as", found[1]),
                tr("A name"),
            )

    def nicknames(self) -> None:
        if found := self._person():
            old = ", ".join(found[2].nicknames)
            self._editor.ask(
                partial(editing.nicknames_question, found[0]),
                tr("Nicknames of {}", found[1]),
                tr("Mum, Granny"),
                old,
            )

    def birth(self) -> None:
        if found := self._person():
            self._editor.ask(
                partial(editing.birth_question, found[0]),
                tr("Birth date of {}", found[1]),
                tr("12 May 2019, or 2019"),
                found[2].born,
            )

    def hide(self) -> None:
        if found := self._person():
            self._session.bridge.run(partial(editing.toggle_person_hidden, person=found[0]))

    def cover(self) -> None:
        """On a person's page it is theirs, and elsewhere the event's."""
        photo, query = self._session.selection.current, self._session.shown_query

        def choose(state: OpenLibrary, photos: PhotoIds) -> object:
            if (person := browsing.person_in(state, query)) is None:
                return editing.choose_cover(state, photos)
            return editing.set_facts(state, person, tr("Choose the cover of {}"), cover=photo)

        self._session.edit(choose)

    def review(self) -> None:
        if found := self._person():
            self._board.begin(LikelyPhotos(found[0]), "likely-photos")

    def _person(self) -> browsing.PersonDetails | None:
        if not (found := self._session.library.call(browsing.person_details, self._session.query)):
            self._session.status_message.emit(tr("Choose a person first, in the sidebar or under People."))
        return found

    def _follow(self, name: str) -> None:
        self._renamed = self._session.query, term_text("person", name)
        self._session.bridge.post(lambda: self._session.search(self._renamed[1]))

    def _on_edit(self, edit: Edited) -> None:
        """The page follows a rename through undo and redo."""
        before, after = self._renamed[:: -1 if edit.direction == "undo" else 1]
        is_renaming = not edit.tables.isdisjoint({Table.ALIASES, Table.PERSON_NAMES})
        if edit.direction != "do" and is_renaming and self._session.query == before != "":
            self._session.search(after)
