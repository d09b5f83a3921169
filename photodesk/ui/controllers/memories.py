"""These commands play a memory, and keep people and periods out of memories."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint

from photodesk.library import editing
from photodesk.library.browsing import Card
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.editor import Editor
from photodesk.ui.controllers.summarizer import Summarizer
from photodesk.ui.panes.pages.overview import OverviewPage
from photodesk.ui.session.session import Session
from photodesk.ui.style.menus import Entry, Item, show_menu


class Memories:
    def __init__(self, session: Session, page: OverviewPage, summarizer: Summarizer, editor: Editor) -> None:
        self._session, self._page, self._summarizer, self._editor = session, page, summarizer, editor
        page.memory_chosen.connect(partial(self._open, "play-summary"))
        page.menu_wanted.connect(self._show_menu)

    def ask_what_to_keep_out(self) -> None:
        hint = tr("A name, or a period such as May 2019")
        self._editor.ask(editing.keep_out_question, tr("Keep out of memories"), hint)

    def _open(self, then: str | None, card: Card) -> None:
        """Show the memory's summary, and then run an action on it."""
        self._session.search(card.query)
        self._session.when_settled(partial(self._summarizer.tell, card.title, then))

    def _show_menu(self, card: Card, point: QPoint) -> None:
        def keep_out(name: str, edit: Callable[..., object], what: int | str) -> Item:
            return Item(tr("Keep {} out of memories", name), partial(self._session.bridge.write, edit, what))

        entries: list[Entry] = [
            Item(tr("Play"), partial(self._open, "play-summary", card)),
            Item(tr("Show the best photos"), partial(self._open, None, card)),
            Item(tr("Make a book…"), partial(self._open, "make-book", card)),
            Item(tr("Make a movie…"), partial(self._open, "make-movie", card)),
            None,
        ]
        entries += [keep_out(name, editing.keep_person_out, person) for person, name in card.people]
        if card.period:
            entries.append(keep_out(tr("these days"), editing.keep_period_out, card.period))
        entries.append(Item(tr("Keep out of memories…"), self.ask_what_to_keep_out))
        show_menu(self._page, point, entries)


ACTIONS = ActionSet(Memories)
ACTIONS.add("keep-out", tr("Keep out of memories…"), "", Scope.WINDOW, Memories.ask_what_to_keep_out)
