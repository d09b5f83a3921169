"""These edits apply to the selection at once, without a question."""

from functools import partial

from photodesk.library import editing, tagging
from photodesk.model.i18n import counted, tr
from photodesk.model.query import value_of
from photodesk.ui.actions.action import ActionSet, KeyLine, Scope
from photodesk.ui.session.session import PhotoEdit, Session

_REMOVE = tr("Remove from the library, or put back")


class PhotoEdits:
    def __init__(self, session: Session) -> None:
        self.session = session

    def rate(self, stars: int) -> None:
        self.session.edit(editing.rate, stars)

    def edit_and_reload(self, operation: PhotoEdit[[]]) -> None:
        """Run an edit that may move photos in the view, so that the next key meets the new view."""
        self.session.edit_stacks(operation)
        self.session.views.reload()

    def remove(self) -> None:
        """Remove the selection from what is on show: the summary, the album, or else the library."""
        session = self.session
        if session.shows_summary:
            session.action_requested.emit("leave-out")
        elif album := value_of(session.shown_query, "album"):
            session.edit_stacks(editing.take_out_of_album, album)
            session.search(session.shown_query)
        else:
            self.edit_and_reload(editing.toggle_removed)

    def removal_title(self) -> str:
        """Say what Del does here."""
        if self.session.shows_summary:
            return tr("Leave out of the summary")
        if value_of(self.session.shown_query, "album"):
            return tr("Remove from the album")
        return _REMOVE


ACTIONS = ActionSet(PhotoEdits)
for _stars in range(6):
    ACTIONS.add(
        f"rate-{_stars}",
        counted(_stars, "star") if _stars else tr("No stars"),
        str(_stars),
        Scope.PHOTOS,
        partial(PhotoEdits.rate, stars=_stars),
        shared_line=KeyLine("0–5", tr("Rate")),
    )
ACTIONS.add(
    "done", tr("Mark as fully named"), "", Scope.PHOTOS, lambda edits: edits.session.edit(tagging.finish)
)
ACTIONS.add(
    "strangers",
    tr("Ignore the unknown faces"),
    "Z",
    Scope.PHOTOS,
    lambda edits: edits.session.edit(tagging.ignore_strangers),
)
ACTIONS.add(
    "not-done",
    tr("Mark as not fully named"),
    "",
    Scope.PHOTOS,
    lambda edits: edits.session.edit(tagging.reopen),
)
ACTIONS.add(
    "reject",
    tr("Reject, or take that back"),
    "X",
    Scope.PHOTOS,
    lambda edits: edits.session.edit(editing.toggle_rejected),
)
ACTIONS.add(
    "favourite",
    tr("Favourite, or take that back"),
    ".",
    Scope.PHOTOS,
    lambda edits: edits.session.edit(editing.toggle_favourite),
)
ACTIONS.add(
    "turn-right", tr("Rotate right"), "R ]", Scope.PHOTOS, lambda edits: edits.session.edit(editing.rotate, 1)
)
ACTIONS.add(
    "turn-left",
    tr("Rotate left"),
    "Shift+R [",
    Scope.PHOTOS,
    lambda edits: edits.session.edit(editing.rotate, -1),
)
ACTIONS.add(
    "flip", tr("Flip left to right"), "Shift+F", Scope.PHOTOS, lambda edits: edits.session.edit(editing.flip)
)
ACTIONS.add(
    "repair",
    tr("Repair faded colours, or take that back"),
    "Shift+E",
    Scope.PHOTOS,
    lambda edits: edits.session.edit(editing.toggle_repaired),
)
ACTIONS.add(
    "revert",
    tr("Go back to the original picture"),
    "",
    Scope.PHOTOS,
    lambda edits: edits.session.edit(editing.revert),
)
ACTIONS.add(
    "accept-position",
    tr("Take the position of neighbouring photos"),
    "",
    Scope.PHOTOS,
    lambda edits: edits.session.edit_stacks(editing.accept_proposals),
)
ACTIONS.add(
    "hide",
    tr("Hide, or unhide"),
    "H",
    Scope.PHOTOS,
    lambda edits: edits.edit_and_reload(editing.toggle_hidden),
)
ACTIONS.add(
    "merge", tr("Merge events"), "J", Scope.PHOTOS, lambda edits: edits.edit_and_reload(editing.merge_events)
)
ACTIONS.add(
    "split",
    tr("Start a new event here"),
    "Shift+J",
    Scope.PHOTOS,
    lambda edits: edits.edit_and_reload(editing.split_event),
)
ACTIONS.add(
    "regroup",
    tr("Group by time again"),
    "",
    Scope.PHOTOS,
    lambda edits: edits.edit_and_reload(editing.regroup),
)
ACTIONS.add(
    "remove",
    tr("Remove from the album, the summary or else the library"),
    "Del",
    Scope.PHOTOS,
    PhotoEdits.remove,
    menu_title=PhotoEdits.removal_title,
)
ACTIONS.add(
    "remove-everywhere",
    _REMOVE,
    "Ctrl+Del",
    Scope.PHOTOS,
    lambda edits: edits.edit_and_reload(editing.toggle_removed),
    menu_title=lambda edits: "" if edits.removal_title() == _REMOVE else _REMOVE,
)
