"""These commands make, rename, move and delete albums, their folders, and keywords."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from photodesk.library import browsing, editing
from photodesk.library.editing import plain_question
from photodesk.library.operations import OpenLibrary
from photodesk.model.i18n import tr
from photodesk.model.keywords import KeywordPath
from photodesk.model.query import term_text, value_of
from photodesk.model.text import tidy
from photodesk.model.tree import TOP
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.session.session import Session
from photodesk.ui.style.menus import Entry, Item, show_menu

_DELETE = tr("Delete it; the photos stay")


class Filing:
    def __init__(self, session: Session, editor: Editor, window: QWidget) -> None:
        self._session, self._editor, self._window = session, editor, window

    def new_album(self, folder: str = TOP) -> None:
        self._ask_name(tr("New album"), partial(editing.new_album, folder=folder))

    def new_folder(self, parent: str = TOP) -> None:
        self._ask_name(tr("New folder of albums"), partial(editing.new_album_folder, parent=parent))

    def rename_album(self, album: str) -> None:
        self._ask_name(tr("Rename {}", album), partial(self._renaming_album, album), album, _DELETE)

    def rename_keyword(self, keyword: KeywordPath) -> None:
        self._ask_name(
            tr("Rename {}", keyword[-1]), partial(self._renaming_keyword, keyword), keyword[-1], _DELETE
        )

    def move_album(self, album: str) -> None:
        self._editor.ask(
            partial(editing.album_folder_question, album), tr("Move {} into", album), tr("A folder")
        )

    def move_keyword(self, keyword: KeywordPath) -> None:
        question = partial(editing.parent_keyword_question, keyword)
        self._editor.ask(question, tr("Move {} under", keyword[-1]), tr("Another keyword"))

    def with_shown_album(self, command: Callable[["Filing", str], None]) -> None:
        if (album := self._session.view.album) is None:
            self._session.status_message.emit(tr("Choose the album in the sidebar first."))
        else:
            command(self, album)

    def with_shown_keyword(self, command: Callable[["Filing", KeywordPath], None]) -> None:
        def run(found: list[KeywordPath]) -> None:
            if len(found) == 1:
                command(self, found[0])
            else:
                session.status_message.emit(tr("Choose the keyword in the sidebar first."))

        session = self._session
        read = session.bridge.read(browsing.keywords_called, value_of(session.query, "keyword") or "")
        session.before_next_key(read).then(run)

    def shift(self, by: int) -> None:
        """Move the selected photos one place earlier or later in their album."""
        session, span = self._session, self._session.selection.span
        if session.view.album is None:
            session.status_message.emit(tr("Photos can be put in order only in an album."))
        else:
            session.place_in_album(max(span.start - 1, 0) if by < 0 else span.stop + 1)

    def album_items(self, album: str) -> list[Entry]:
        return [
            Item(tr("Rename…"), partial(self.rename_album, album)),
            Item(tr("Move into a folder…"), partial(self.move_album, album)),
            Item(
                tr("Delete the album"),
                partial(self._session.bridge.write, partial(self._renaming_album, album), text=""),
            ),
        ]

    def keyword_items(self, keyword: KeywordPath) -> list[Entry]:
        delete = partial(self._renaming_keyword, keyword)
        return [
            Item(tr("Rename…"), partial(self.rename_keyword, keyword)),
            Item(tr("Move under another keyword…"), partial(self.move_keyword, keyword)),
            Item(tr("Delete the keyword"), partial(self._session.bridge.write, delete, text="")),
        ]

    def folder_items(self, folder: str) -> list[Entry]:
        """Return the menu items of a folder of albums, or of the top of their tree."""
        new: list[Entry] = [
            Item(tr("New album…"), partial(self.new_album, folder)),
            Item(tr("New folder…"), partial(self.new_folder, folder)),
        ]
        if folder == TOP:
            return new
        rename = partial(editing.rename_album_folder, old=folder)
        parents = partial(editing.parent_folder_question, folder)
        return [
            *new,
            None,
            Item(tr("Rename…"), partial(self._ask_name, tr("Rename {}", folder), rename, folder)),
            Item(
                tr("Move into a folder…"), partial(self._editor.ask, parents, tr("Move {} into", folder), "")
            ),
            Item(
                tr("Delete the folder, and keep its albums"),
                partial(self._session.bridge.write, rename, text=""),
            ),
        ]

    def show_album_menu(self, album: str, point: QPoint) -> None:
        show = Item(tr("Open"), partial(self._session.search, term_text("album", album)))
        show_menu(self._window, point, [show, None, *self.album_items(album)])

    def _ask_name(self, title: str, edit: Callable[..., object], old: str = "", when_empty: str = "") -> None:
        question = plain_question(lambda state, photos, text: edit(state, text=text), when_empty)
        self._editor.ask(question, title, tr("Its name"), old)

    def _renaming_album(self, album: str, state: OpenLibrary, text: str) -> None:
        """This runs on the library's thread."""
        is_shown = self._session.view.album == album
        editing.rename_album(state, album, text)
        if is_shown:
            self._session.bridge.post(partial(self._follow, "album", tidy(text)))

    def _renaming_keyword(self, keyword: KeywordPath, state: OpenLibrary, text: str) -> None:
        """This runs on the library's thread."""
        is_shown = keyword in browsing.keywords_called(state, value_of(self._session.query, "keyword") or "")
        editing.rename_keyword(state, keyword, text)
        if is_shown:
            self._session.bridge.post(partial(self._follow, "keyword", tidy(text)))

    def _follow(self, field: str, name: str) -> None:
        """Keep the album or keyword on show under its new name."""
        page = self._session.page
        self._session.narrow(field, name or None)
        self._session.open_page(page)


ACTIONS = ActionSet(Filing)
ACTIONS.add("new-album", tr("New album…"), "Ctrl+N", Scope.WINDOW, Filing.new_album)
ACTIONS.add("new-album-folder", tr("New folder of albums…"), "Ctrl+Shift+N", Scope.WINDOW, Filing.new_folder)
for _name, _title, _run in (
    (
        "rename-album",
        tr("Rename or delete the album…"),
        partial(Filing.with_shown_album, command=Filing.rename_album),
    ),
    (
        "move-album",
        tr("Move the album into a folder…"),
        partial(Filing.with_shown_album, command=Filing.move_album),
    ),
    (
        "rename-keyword",
        tr("Rename or delete the keyword…"),
        partial(Filing.with_shown_keyword, command=Filing.rename_keyword),
    ),
    (
        "move-keyword",
        tr("Move the keyword under another…"),
        partial(Filing.with_shown_keyword, command=Filing.move_keyword),
    ),
):
    ACTIONS.add(_name, _title, "", Scope.WINDOW, _run)
ACTIONS.add(
    "earlier", tr("Move earlier in the album"), "Ctrl+Left", Scope.PHOTOS, lambda filing: filing.shift(-1)
)
ACTIONS.add(
    "later", tr("Move later in the album"), "Ctrl+Right", Scope.PHOTOS, lambda filing: filing.shift(1)
)
