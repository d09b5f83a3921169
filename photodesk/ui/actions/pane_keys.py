"""The keys that work in one pane only."""

from functools import partial
from typing import TYPE_CHECKING

from photodesk.library.summarizing import Summary
from photodesk.library.tagging import FaceGroups
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import Action, Scope, act, family

if TYPE_CHECKING:
    from photodesk.ui.window import MainWindow


def _pick(number: int, window: "MainWindow") -> None:
    window.popup.pick(number)


def _reject(number: int, window: "MainWindow") -> None:
    window.popup.reject(number)


def _name_group(number: int, window: "MainWindow") -> None:
    window.central_view.board.confirm(number)


_MAP, _TIMELINE, _POPUP, _EMPTY = Scope.MAP, Scope.TIMELINE, Scope.POPUP, Scope.EMPTY_POPUP
_BOARD = Scope.BOARD
POPUP_SECTION, SUMMARY_SECTION = tr("In the name popup"), tr("In a summary")

# fmt: off
PANE_KEYS: dict[str, list[Action | None]] = {
    tr("On the map"): [
        *family("Arrows", tr("Move the map"), _MAP, {
            "Left": lambda w: w.map.pan(-1, 0), "Right": lambda w: w.map.pan(1, 0),
            "Up": lambda w: w.map.pan(0, -1), "Down": lambda w: w.map.pan(0, 1)}),
        act("map-in", tr("Zoom in"), "+ =", _MAP, lambda w: w.map.zoom(1)),
        act("map-out", tr("Zoom out"), "-", _MAP, lambda w: w.map.zoom(-1)),
        act("map-fit", tr("Show all"), "0", _MAP, lambda w: w.map.fit()),
        act("map-filter", tr("Only the photos in sight"), "Return Enter", _MAP,
            lambda w: w.map.filter_to_view()),
        act("map-clear", tr("Photos from anywhere"), "Backspace", _MAP,
            lambda w: w.session.narrow("area", None)),
        act("map-place", tr("Put the selection at the cross"), "L", _MAP, lambda w: w.map.place_selection()),
        act("map-leave", tr("Back to the photos"), "Esc", _MAP, lambda w: w.central_view.take_focus()),
    ],
    tr("On the timeline"): [
        *family("Left Right Home End", tr("Jump"), _TIMELINE, {
            "Left": lambda w: w.timeline.step(-1, False), "Right": lambda w: w.timeline.step(1, False),
            "Home": lambda w: w.timeline.go_to_end(False), "End": lambda w: w.timeline.go_to_end(True)}),
        *family("Shift+Arrows", tr("Mark a range"), _TIMELINE, {
            "Shift+Left": lambda w: w.timeline.step(-1, True),
            "Shift+Right": lambda w: w.timeline.step(1, True)}),
        act("time-in", tr("Zoom in"), "+ = Up", _TIMELINE, lambda w: w.timeline.zoom(1)),
        act("time-out", tr("Zoom out"), "- Down", _TIMELINE, lambda w: w.timeline.zoom(-1)),
        act("time-fit", tr("Show all"), "0", _TIMELINE, lambda w: w.timeline.fit()),
        act("time-filter", tr("Only the marked range"), "Return Enter", _TIMELINE,
            lambda w: w.timeline.filter()),
        act("time-undated", tr("Only undated photos"), "U", _TIMELINE, lambda w: w.timeline.show_undated()),
        act("time-clear", tr("Photos from any time"), "Backspace", _TIMELINE,
            lambda w: w.session.narrow("date", None)),
        act("time-leave", tr("Back to the photos"), "Esc", _TIMELINE, lambda w: w.central_view.take_focus()),
    ],
    POPUP_SECTION: [
        *family("1–9", tr("Confirm that name, or take it off"), _EMPTY,
                {str(n): partial(_pick, n) for n in range(1, 10)}),
        act("take", tr("Take the highlighted name"), "Return Enter", _POPUP, lambda w: w.popup.enter()),
        act("add-person", tr("Add a new person as typed"), "Shift+Return Shift+Enter", _POPUP,
            lambda w: w.popup.add_as_typed()),
        act("accept", tr("Accept ticked names, mark done, go on"), "Space Shift+Space", _EMPTY,
            lambda w: w.popup.accept(partial(w.central_view.viewer.faces.step, 1, around=False))),
        act("repeat", tr("Same people as the photo before, go on"), ".", _EMPTY, lambda w: w.popup.repeat()),
        *family("Alt+1–9", tr("That person is not here"), _POPUP,
                {f"Alt+{n}": partial(_reject, n) for n in range(1, 10)}),
        act("previous", tr("Previous photo"), "Left", _EMPTY, lambda w: w.popup.step(forward=False)),
        act("next", tr("Next photo"), "Right", _EMPTY, lambda w: w.popup.step(forward=True)),
        act("higher", tr("The name above"), "Up", _POPUP, lambda w: w.popup.highlight(-1)),
        act("lower", tr("The name below"), "Down", _POPUP, lambda w: w.popup.highlight(1)),
        *family("Tab Shift+Tab", tr("In the viewer, another face"), _POPUP,
                {"Tab": lambda w: w.central_view.tab(1), "Shift+Backtab": lambda w: w.central_view.tab(-1)}),
        act("close-popup", tr("Close"), "Esc", _POPUP, lambda w: w.popup.dismiss()),
    ],
    tr("In a review"): [
        *family("Arrows", tr("Move"), _BOARD, {
            "Left": lambda w: w.central_view.board.step(-1, 0),
            "Right": lambda w: w.central_view.board.step(1, 0),
            "Up": lambda w: w.central_view.board.step(0, -1),
            "Down": lambda w: w.central_view.board.step(0, 1),
        }),
        act("drop", tr("Cross out, or take that back"), "X Space", _BOARD,
            lambda w: w.central_view.board.drop()),
        act("drop-rest", tr("Cross out from here on"), "Shift+X", _BOARD,
            lambda w: w.central_view.board.drop_rest()),
        act("confirm", tr("Confirm the rest"), "Return Enter", _BOARD,
            lambda w: w.central_view.board.confirm()),
        *family("1–9", tr("Confirm with that name"), _BOARD,
                {str(n): partial(_name_group, n) for n in range(1, 10)}),
        act("name-group", tr("Type the name"), "N T", _BOARD,
            lambda w: w.central_view.board.ask_for_name()),
        act("skip", tr("Skip"), "Tab", _BOARD,
            lambda w: w.central_view.board.skip()),
        act("split-group", tr("Split the group"), "S", _BOARD,
            lambda w: w.central_view.board.with_group(FaceGroups.split)),
        act("ignore", tr("Ignore a stranger"), "I", _BOARD,
            lambda w: w.central_view.board.with_group(FaceGroups.ignore)),
    ],
    SUMMARY_SECTION: [
        act("pin", tr("Pin, or unpin"), "P", Scope.SUMMARY, lambda w: w.summarizer.change(Summary.pin)),
        act("leave-out", tr("Leave out"), "Del", Scope.SUMMARY,
            lambda w: w.summarizer.change(Summary.remove)),
        act("swap", tr("Swap for a similar shot"), "W", Scope.SUMMARY,
            lambda w: w.summarizer.change(Summary.swap)),
        act("fewer", tr("One fewer"), ",", Scope.SUMMARY, lambda w: w.summarizer.resize(-1)),
        act("more", tr("One more"), ".", Scope.SUMMARY, lambda w: w.summarizer.resize(1)),
    ],
    tr("In the viewer"): [
        *family("Tab Shift+Tab", tr("Another face"), Scope.VIEWER, {
            "Tab": lambda w: w.central_view.viewer.faces.step(1),
            "Shift+Tab": lambda w: w.central_view.viewer.faces.step(-1),
        }),
        act("remove-box", tr("Remove the box"), "Backspace", Scope.VIEWER,
            lambda w: w.central_view.viewer.faces.remove()),
        act("boxes", tr("Show or hide the boxes"), "B", Scope.VIEWER,
            lambda w: w.central_view.viewer.faces.toggle()),
    ],
}
# fmt: on
