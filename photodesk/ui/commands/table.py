"""Every action, once. Menus, keys, the command palette, the key sheet and the manual come from here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from photodesk.library import naming, rating
from photodesk.library.outline import TO_NAME
from photodesk.library.syncing import Mode
from photodesk.model.text import counted
from photodesk.ui import outside
from photodesk.ui.look import theme

if TYPE_CHECKING:
    from photodesk.ui.window import MainWindow


Run = Callable[["MainWindow"], object]


class Scope(Enum):
    """Where an action's keys work."""

    WINDOW = auto()  # everywhere, though a text field keeps the keys that it types with
    STAGE = auto()  # in the grid, the viewer and the empty view
    PHOTOS = auto()  # as STAGE, and only with a photo
    POPUP = auto()
    EMPTY_POPUP = auto()  # in the popup, while its field is empty


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    keys: tuple[str, ...]
    scope: Scope
    run: Run
    family: tuple[str, str] | None = (
        None  # the keys and title of the one line that a key sheet gives it and its kin
    )
    listed: bool = True  # in menus and the palette
    is_on: Callable[["MainWindow"], bool] | None = None  # for a setting


def _action(name: str, title: str, keys: str, scope: Scope, run: Run) -> Action:
    return Action(
        name, title, tuple(keys.split()), scope, run, listed=scope not in (Scope.POPUP, Scope.EMPTY_POPUP)
    )


def _switch(
    name: str, title: str, is_on: Callable[["MainWindow"], bool], turn: Callable[["MainWindow", bool], object]
) -> Action:
    return Action(name, title, (), Scope.WINDOW, lambda window: turn(window, not is_on(window)), is_on=is_on)


def _moves() -> Iterator[Action]:
    def by(step: int, window: "MainWindow", extend: bool) -> None:
        window.session.move(window.session.selection.cursor + step, extend)

    moves: dict[str, Callable[[MainWindow, bool], object]] = {
        "Left": partial(by, -1),
        "Right": partial(by, 1),
        "Up": lambda window, extend: window.stage.pane.move_lines(-1, extend),
        "Down": lambda window, extend: window.stage.pane.move_lines(1, extend),
        "PgUp": lambda window, extend: window.stage.pane.move_pages(-1, extend),
        "PgDown": lambda window, extend: window.stage.pane.move_pages(1, extend),
        "Home": lambda window, extend: window.session.move(0, extend),
        "End": lambda window, extend: window.session.move(len(window.session.view), extend),
    }

    def action(key: str, extend: bool, family: tuple[str, str]) -> Action:
        keys = f"Shift+{key}" if extend else key
        return Action(keys, family[1], (keys,), Scope.PHOTOS, lambda w: moves[key](w, extend), family, False)

    yield from (action(key, False, ("Arrows Home End PgUp PgDn", "Move")) for key in moves)
    yield from (action(key, True, ("Shift+Arrows", "Select while moving")) for key in moves)


def _rating(stars: int) -> Action:
    title, family = counted(stars, "star") if stars else "No stars", ("0–5", "Rate")
    return Action(
        f"rate-{stars}",
        title,
        (str(stars),),
        Scope.PHOTOS,
        lambda w: w.session.edit(rating.rate, stars),
        family,
    )


def _pick(number: int) -> Action:
    family = ("1–9", "Confirm that name, or take it off")
    return Action(
        f"pick-{number}",
        family[1],
        (str(number),),
        Scope.EMPTY_POPUP,
        lambda w: w.popup.pick(number),
        family,
        False,
    )


def _reject(number: int) -> Action:
    family = ("Alt+1–9", "That person is not here")
    return Action(
        f"not-{number}",
        family[1],
        (f"Alt+{number}",),
        Scope.POPUP,
        lambda w: w.popup.reject(number),
        family,
        False,
    )


def _select_event(window: "MainWindow") -> None:
    view = window.session.view
    window.session.choose(view.span(view.section_of(window.session.selection.cursor)))


_WINDOW, _STAGE, _PHOTOS, _POPUP, _EMPTY = Scope
POPUP_SECTION = "In the name popup"

# By menu. None is a separator.
# fmt: off
SECTIONS: dict[str, list[Action | None]] = {
    "File": [
        _action("add-folder", "Add a folder…", "Ctrl+O", _WINDOW, lambda w: w.adding.choose_folder()),
        _action("add-files", "Add files…", "Ctrl+Shift+O", _WINDOW, lambda w: w.adding.choose_files()),
        _action("add-pictures", "Add the Pictures folder", "", _WINDOW, lambda w: w.adding.add_pictures()),
        _action("card", "Copy from a card…", "", _WINDOW, lambda w: w.adding.copy_from_card()),
        _action("rescan", "Look for changes on disk", "F5", _WINDOW, lambda w: w.upkeep.rescan()),
        _action("cancel", "Cancel the running job", "Ctrl+.", _WINDOW, lambda w: w.session.jobs.cancel()),
        None,
        _action("export", "Export copies…", "Ctrl+E", _PHOTOS, lambda w: w.show_export()),
        _action("sync", "Write sidecars now", "Ctrl+S", _WINDOW, lambda w: w.upkeep.sync()),
        _switch("auto-sync", "Keep sidecars up to date", lambda w: w.upkeep.status.mode == Mode.CONTINUOUS,
                lambda w, on: w.upkeep.set_continuous(on)),
        _switch("base-names", "Name new sidecars photo.xmp, not photo.jpg.xmp",
                lambda w: w.upkeep.status.base_names, lambda w, on: w.upkeep.set_base_names(on)),
        None,
        _action("backup", "Back up the library", "", _WINDOW, lambda w: w.back_up()),
        _action("restore", "Restore a backup…", "", _WINDOW, lambda w: w.show_backups()),
        _action("demo", "Open the demo", "", _WINDOW, lambda w: w.demo_wanted.emit()),
        None,
        _action("quit", "Quit", "Ctrl+Q", _WINDOW, lambda w: w.quit_wanted.emit()),
    ],
    "Edit": [
        _action("undo", "Undo", "Ctrl+Z", _WINDOW, lambda w: w.session.step(back=True)),
        _action("redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", _WINDOW, lambda w: w.session.step(back=False)),
        None,
        _action("select-all", "Select all", "Ctrl+A", _PHOTOS,
                lambda w: w.session.choose(range(len(w.session.view)))),
        _action("select-event", "Select the event", "E", _PHOTOS, _select_event),
        *_moves(),
    ],
    "Photo": [
        _action("name", "Name people", "N T", _PHOTOS, lambda w: w.stage.name_people()),
        _action("done", "Mark as fully named", "", _PHOTOS, lambda w: w.session.edit(naming.finish)),
        _action("not-done", "Mark as not fully named", "", _PHOTOS, lambda w: w.session.edit(naming.reopen)),
        None,
        *map(_rating, range(6)),
        _action("reject", "Reject, or take that back", "X", _PHOTOS,
                lambda w: w.session.edit(rating.toggle_rejected)),
        None,
        _action("play", "Play the video", "P", _PHOTOS, lambda w: outside.play(w.session)),
    ],
    "View": [
        _action("open", "Open or close the viewer", "Return Enter Space", _PHOTOS,
                lambda w: w.stage.toggle_viewer()),
        _action("back", "Go back", "Esc", _STAGE, lambda w: w.stage.go_back()),
        _action("larger", "Zoom in", "+ =", _PHOTOS, lambda w: w.stage.pane.zoom(1)),
        _action("smaller", "Zoom out", "-", _PHOTOS, lambda w: w.stage.pane.zoom(-1)),
        None,
        _action("search", "Search", "Ctrl+F /", _WINDOW, lambda w: w.toolbar.search.begin()),
        _action("all", "All photos", "Ctrl+1", _WINDOW, lambda w: w.session.search("")),
        _action("to-name", "Photos to name", "Ctrl+2", _WINDOW, lambda w: w.session.search(TO_NAME)),
        _action("sidebar", "Go to the sidebar", "S", _STAGE, lambda w: w.sidebar.setFocus()),
        Action("photos", "Go to the photos", (), _WINDOW, lambda w: w.stage.take_focus(), listed=False),
        None,
        _action("info", "Show or hide info", "I", _STAGE, lambda w: w.info.setVisible(w.info.isHidden())),
        _action("theme", "Switch light and dark", "", _WINDOW, lambda w: theme.switch()),
    ],
    "Help": [
        _action("palette", "All commands", "Ctrl+K", _WINDOW, lambda w: w.show_palette()),
        _action("keys", "All keys", "? F1", _WINDOW, lambda w: w.show_keys()),
    ],
    POPUP_SECTION: [
        *map(_pick, range(1, 10)),
        _action("take", "Take the highlighted name", "Return Enter", _POPUP, lambda w: w.popup.enter()),
        _action("add-person", "Add a new person as typed", "Shift+Return Shift+Enter", _POPUP,
                lambda w: w.popup.add_as_typed()),
        _action("accept", "Accept ticked names, mark done, go on", "Space Shift+Space", _EMPTY,
                lambda w: w.popup.accept()),
        _action("repeat", "Same people as the photo before, go on", ".", _EMPTY, lambda w: w.popup.repeat()),
        *map(_reject, range(1, 10)),
        _action("previous", "Previous photo", "Left", _EMPTY, lambda w: w.popup.step(forward=False)),
        _action("next", "Next photo", "Right", _EMPTY, lambda w: w.popup.step(forward=True)),
        _action("higher", "The name above", "Up Shift+Backtab", _POPUP, lambda w: w.popup.highlight(-1)),
        _action("lower", "The name below", "Down Tab", _POPUP, lambda w: w.popup.highlight(1)),
        _action("close-popup", "Close", "Esc", _POPUP, lambda w: w.popup.dismiss()),
    ],
}
# fmt: on
ACTIONS = {action.name: action for section in SECTIONS.values() for action in section if action}

_KEY_NAMES = {
    "Return": "Enter",
    "Shift+Return": "Shift+Enter",
    "Shift+Backtab": "Shift+Tab",
    "Shift+Space": "Space",
    "=": "+",
}


def key_names(action: Action) -> list[str]:
    return list(dict.fromkeys(_KEY_NAMES.get(key, key) for key in action.keys))


def key_lines(section: str) -> list[tuple[list[str], str]]:
    """The keys and the title of each line that a key sheet gives this section."""
    lines = {
        action.family[1] if action.family else action.title: action.family[0].split()
        if action.family
        else key_names(action)
        for action in SECTIONS[section]
        if action and action.keys
    }
    return [(keys, title) for title, keys in lines.items()]
