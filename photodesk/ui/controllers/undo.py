"""The undo router sends Undo and Redo to the open summary or, failing that, to the library's journal."""

from functools import partial

from photodesk.library.browsing import View
from photodesk.library.operations import OpenLibrary
from photodesk.model.arrays import Ints
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.actions.dispatch import Dispatcher
from photodesk.ui.controllers.summarizer import Summarizer
from photodesk.ui.session import positions
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.session.view_loader import ViewSpec, build_view


class UndoRouter:
    def __init__(self, session: Session, summarizer: Summarizer, dispatcher: Dispatcher) -> None:
        self._session, self._summarizer, self._dispatcher = session, summarizer, dispatcher
        self._labels = LatestRead()
        session.library_changed.connect(self._read_labels)

    def step(self, back: bool) -> None:
        """Undo or redo one step, and select the photos that it changes."""
        if self._summarizer.step(back):
            return
        session = self._session
        spec = session.views.shown_spec()
        request = session.bridge.write(_step_and_build_view, back, spec)
        session.before_next_key(request).then(partial(self._show, back, spec.query))

    def _show(self, back: bool, query: str, answer: tuple[View, Ints] | None) -> None:
        session = self._session
        if answer is None:
            session.status_message.emit(
                tr("There is nothing to undo.") if back else tr("There is nothing to redo.")
            )
        elif session.views.has_loaded and query == session.shown_query == session.query and not session.page:
            view, changed = answer
            session.views.adopt(view)
            session.choose(changed)

    def _read_labels(self) -> None:
        self._labels.replace(self._session.bridge.read(OpenLibrary.next_steps)).then(self._show_labels)

    def _show_labels(self, labels: tuple[str | None, str | None]) -> None:
        undo, redo = labels
        self._dispatcher.set_detail("undo", undo)
        self._dispatcher.set_detail("redo", redo)


def _step_and_build_view(state: OpenLibrary, back: bool, spec: ViewSpec) -> tuple[View, Ints] | None:
    """Return the view after the step, with the positions of the changed photos in it."""
    change = state.undo() if back else state.redo()
    if not change:
        return None
    view = build_view(state, spec)
    return view, positions.find_all(view, change.photos)


ACTIONS = ActionSet(UndoRouter)
ACTIONS.add("undo", tr("Undo"), "Ctrl+Z", Scope.WINDOW, lambda router: router.step(back=True))
ACTIONS.add("redo", tr("Redo"), "Ctrl+Shift+Z Ctrl+Y", Scope.WINDOW, lambda router: router.step(back=False))
