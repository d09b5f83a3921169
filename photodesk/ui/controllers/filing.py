"""These commands make, rename, move and delete albums, their folders, and keywords."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from photodesk.library import editing
from photodesk.library.editing import plain_question
from photodesk.library.operations import OpenLibrary
from photodesk.model.change import AlbumOrKeyword
from photodesk.model.i18n import tr
from photodesk.model.query import term_text, value_of
from photodesk.model.text import fold, tidy
from photodesk.model.tree import TOP
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.session.session import Session
from photodesk.ui.style.menus import Entry, Item, show_menu

ALBUM, KEYWORD = AlbumOrKeyword.ALBUM, AlbumOrKeyword.KEYWORD


class Filing:
    def __init__(self, session: Session, editor: Editor, window: QWidget) -> None:
        self._session, self._editor, self._window = session, editor, window

    def new_album(self, folder: str = TOP) -> None:
        self._ask_name(tr("New album"), partial(editing.new_album, folder=folder))

    def new_folder(self, parent: str = TOP) -> None:
        self._ask_name(tr("New folder of albums"), partial(editing.new_album_folder, parent=parent))

    def rename(self, kind: AlbumOrKeyword, old: str) -> None:
        def rename(state: OpenLibrary, text: str) -> None:
            editing.rename_album_or_keyword(state, kind, old, text)
            self._session.bridge.post(partial(self._follow, kind, old, tidy(text)))

        self._ask_name(tr("Rename {}", old), rename, old, when_empty=tr("Delete it; the photos stay"))

    def delete(self, kind: AlbumOrKeyword, name: str) -> None:
        write = self._session.bridge.write(editing.rename_album_or_keyword, kind, name, "")
        write.then(lambda change: self._follow(kind, name, ""))

    def move(self, kind: AlbumOrKeyword, name: str) -> None:
        if kind == ALBUM:
            self._editor.ask(
                partial(editing.album_folder_question, name), tr("Move {} into", name), tr("A folder")
            )
        else:
            question = partial(editing.parent_keyword_question, name)
            self._editor.ask(question, tr("Move {} under", name), tr("Another keyword"))

    def with_shown(
        self, kind: AlbumOrKeyword, command: Callable[["Filing", AlbumOrKeyword, str], None]
    ) -> None:
        """Run the command on the album or keyword that is on show."""
        name = self._session.view.album if kind == ALBUM else value_of(self._session.query, kind)
        if name:
            command(self, kind, name)
        else:
            self._session.status_message.emit(tr("Choose the {} in the sidebar first.", kind))

    def shift(self, by: int) -> None:
        """Move the selected photos one place earlier or later in their album."""
        session, span = self._session, self._session.selection.span
        if session.view.album is None:
            session.status_message.emit(tr("Photos can be put in order only in an album."))
        else:
            session.place_in_album(max(span.start - 1, 0) if by < 0 else span.stop + 1)

    def items(self, kind: AlbumOrKeyword, name: str) -> list[Entry]:
        """Return the menu items of an album or a keyword."""
        move = tr("Move into a folder…") if kind == ALBUM else tr("Move under another keyword…")
        delete = tr("Delete the album") if kind == ALBUM else tr("Delete the keyword")
        return [
            Item(tr("Rename…"), partial(self.rename, kind, name)),
            Item(move, partial(self.move, kind, name)),
            Item(delete, partial(self.delete, kind, name)),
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
        show = Item(tr("Open"), partial(self._session.search, term_text(ALBUM, album)))
        show_menu(self._window, point, [show, None, *self.items(ALBUM, album)])

    def _ask_name(self, title: str, edit: Callable[..., object], old: str = "", when_empty: str = "") -> None:
        question = plain_question(lambda state, photos, text: edit(state, text=text), when_empty)
        self._editor.ask(question, title, tr("Its name"), old)

    def _follow(self, kind: AlbumOrKeyword, old: str, new: str) -> None:
        """Keep the album or keyword on show under its new name."""
        session, page = self._session, self._session.page
        if fold(value_of(session.query, kind) or "") == fold(old) or (kind, session.view.album) == (
            ALBUM,
            old,
        ):
            session.narrow(kind, new or None)
            session.open_page(page)


ACTIONS = ActionSet(Filing)
ACTIONS.add("new-album", tr("New album…"), "Ctrl+N", Scope.WINDOW, Filing.new_album)
ACTIONS.add("new-album-folder", tr("New folder of albums…"), "Ctrl+Shift+N", Scope.WINDOW, Filing.new_folder)
for _name, _title, _kind, _command in (
    ("rename-album", tr("Rename or delete the album…"), ALBUM, Filing.rename),
    ("move-album", tr("Move the album into a folder…"), ALBUM, Filing.move),
    ("rename-keyword", tr("Rename or delete the keyword…"), KEYWORD, Filing.rename),
    ("move-keyword", tr("Move the keyword under another…"), KEYWORD, Filing.move),
):
    ACTIONS.add(_name, _title, "", Scope.WINDOW, partial(Filing.with_shown, kind=_kind, command=_command))
ACTIONS.add(
    "earlier", tr("Move earlier in the album"), "Ctrl+Left", Scope.PHOTOS, lambda filing: filing.shift(-1)
)
ACTIONS.add(
    "later", tr("Move later in the album"), "Ctrl+Right", Scope.PHOTOS, lambda filing: filing.shift(1)
)
