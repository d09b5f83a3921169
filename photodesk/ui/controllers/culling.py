"""These commands open the compare page, and merge duplicates."""

from photodesk.library import browsing, editing
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.central_view import CentralView
from photodesk.ui.session import positions
from photodesk.ui.session.session import Session


class Culling:
    def __init__(self, session: Session, central_view: CentralView) -> None:
        self._session, self._central_view = session, central_view

    def compare(self) -> None:
        """Compare the selection, or one photo with the shots like it, or else with its neighbour."""
        session, selection = self._session, self._session.selection

        def show(photos: list[int]) -> None:
            if len(photos) < 2:
                first = max(min(selection.cursor, len(selection.view) - 2), 0)
                photos = positions.photos_at(selection.view, range(first, first + 2)).tolist()
            self._open([photos], selection.current)

        if selection.count > 1:
            show(selection.ids.tolist())
        else:
            session.before_next_key(session.bridge.read(browsing.rivals_of, selection.current or 0)).then(
                show
            )

    def go_through_runs(self) -> None:
        """Go through the similar shots of the selection or, with one photo selected, of the view."""
        session, view = self._session, self._session.view

        def show(runs: list[list[int]]) -> None:
            if runs:
                self._open(runs, None)
            else:
                session.status_message.emit(tr("There are no similar shots left to choose between here."))

        photos = session.selection.with_stacks if session.selection.count > 1 else view.with_stacks(view.ids)
        session.before_next_key(session.bridge.read(browsing.undecided_runs, photos)).then(show)

    def go_through_library(self) -> None:
        self._session.show_from_start("")
        self._session.when_settled(self.go_through_runs)

    def merge_copies(self) -> None:
        self._session.edit(editing.merge_copies)
        self._session.search(self._session.shown_query)

    def merge_all_copies(self) -> None:
        self._session.bridge.write(editing.merge_copies, self._session.view.ids)
        self._session.search(self._session.shown_query)

    def _open(self, sets: list[list[int]], photo: int | None) -> None:
        self._central_view.open_tool("compare")
        self._central_view.compare.begin(sets, photo)


ACTIONS = ActionSet(Culling)
ACTIONS.add("compare", tr("Compare side by side"), "W", Scope.PHOTOS, Culling.compare)
ACTIONS.add("similar", tr("Go through the similar shots"), "Shift+W", Scope.PHOTOS, Culling.go_through_runs)
ACTIONS.add(
    "all-similar",
    tr("Go through all similar shots"),
    "",
    Scope.WINDOW,
    Culling.go_through_library,
    listed=False,
)
ACTIONS.add(
    "merge-copies",
    tr("Merge the duplicates into the best copy"),
    "Shift+G",
    Scope.PHOTOS,
    Culling.merge_copies,
)
ACTIONS.add(
    "merge-all-copies", tr("Merge all duplicates on show"), "", Scope.PHOTOS, Culling.merge_all_copies
)
