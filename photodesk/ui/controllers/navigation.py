"""These commands move the cursor, select photos, open stacks, and go to a query or a page."""

from functools import partial

from photodesk.library.browsing import TO_NAME
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.central_view import CentralView
from photodesk.ui.session import positions
from photodesk.ui.session.session import Session

_MOVE_KEYS = ("Left", "Right", "Up", "Down", "PgUp", "PgDown", "Home", "End")


class Navigation:
    def __init__(self, session: Session, central_view: CentralView) -> None:
        self.session, self._central_view = session, central_view

    def move(self, key: str, extend: bool) -> None:
        session, pane = self.session, self._central_view.pane
        match key:
            case "Left":
                session.move(session.selection.cursor - 1, extend)
            case "Right":
                session.move(session.selection.cursor + 1, extend)
            case "Up":
                pane.move_lines(-1, extend)
            case "Down":
                pane.move_lines(1, extend)
            case "PgUp":
                pane.move_pages(-1, extend)
            case "PgDown":
                pane.move_pages(1, extend)
            case "Home":
                session.move(0, extend)
            case "End":
                session.move(len(session.view), extend)

    def open_page(self, page: str) -> None:
        """A page shows the whole library, so a search that stayed in the box would mislead."""
        if self.session.query:
            self.session.search("")
        self.session.open_page(page)

    def select_all(self) -> None:
        self.session.choose(range(len(self.session.view)))

    def select_event(self) -> None:
        view = self.session.view
        self.session.choose(positions.same_event(view, self.session.selection.cursor))

    def toggle_stack(self) -> None:
        """Open the selected stacks or, if all of them are open, close every stack."""
        session = self.session
        arrangement, photos = session.views.arrangement, session.selection.in_stacks
        if not photos:
            session.status_message.emit(tr("This photo is in no stack."))
        elif session.selection.has_closed_stack:
            session.rearrange(arrangement._replace(opened=arrangement.opened | photos))
        else:
            session.rearrange(arrangement._replace(opened=frozenset()))

    def show_stacked(self, stacked: bool) -> None:
        self.session.rearrange(self.session.views.arrangement._replace(stacked=stacked, opened=frozenset()))


ACTIONS = ActionSet(Navigation)
ACTIONS.add_family(
    "move",
    tr("Move"),
    "Arrows Home End PgUp PgDn",
    Scope.PHOTOS,
    {key: partial(Navigation.move, key=key, extend=False) for key in _MOVE_KEYS},
)
ACTIONS.add_family(
    "extend",
    tr("Select while moving"),
    "Shift+Arrows",
    Scope.PHOTOS,
    {f"Shift+{key}": partial(Navigation.move, key=key, extend=True) for key in _MOVE_KEYS},
)
ACTIONS.add("select-all", tr("Select all"), "Ctrl+A", Scope.PHOTOS, Navigation.select_all)
ACTIONS.add("select-event", tr("Select the event"), "E", Scope.PHOTOS, Navigation.select_event)
ACTIONS.add("stack", tr("Open or close the stack"), "G", Scope.PHOTOS, Navigation.toggle_stack)
ACTIONS.add_switch(
    "stacks",
    tr("Show stacks as one photo"),
    lambda nav: nav.session.views.arrangement.stacked,
    Navigation.show_stacked,
)
ACTIONS.add("all", tr("All photos"), "Ctrl+1", Scope.WINDOW, lambda nav: nav.session.search(""))
ACTIONS.add("to-name", tr("Photos to name"), "Ctrl+2", Scope.WINDOW, lambda nav: nav.session.search(TO_NAME))
ACTIONS.add("duplicates", tr("Duplicates"), "", Scope.WINDOW, lambda nav: nav.session.search("is:duplicate"))
ACTIONS.add("people", tr("All people"), "Ctrl+3", Scope.WINDOW, lambda nav: nav.open_page("people"))
ACTIONS.add("albums", tr("All albums"), "Ctrl+7", Scope.WINDOW, lambda nav: nav.open_page("albums"))
ACTIONS.add("groups", tr("All unnamed groups"), "Ctrl+6", Scope.WINDOW, lambda nav: nav.open_page("groups"))
ACTIONS.add(
    "overview", tr("Memories, years and trips"), "Ctrl+5", Scope.WINDOW, lambda nav: nav.open_page("overview")
)
