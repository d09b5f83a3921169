"""What an action is, and how its keys are written."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from photodesk.ui.window import MainWindow


Run = Callable[["MainWindow"], object]


class Scope(Enum):
    """Where an action's keys work."""

    WINDOW = auto()  # everywhere, though a text field keeps the keys that it types with
    STAGE = auto()  # in the grid, the viewer and the empty view
    PHOTOS = auto()  # as STAGE, and only with a photo
    MAP = auto()
    TIMELINE = auto()
    BOARD = auto()
    VIEWER = auto()
    SUMMARY = auto()  # in the grid and the viewer while they show one, ahead of their usual keys
    POPUP = auto()
    EMPTY_POPUP = auto()  # in the popup, while its field is empty


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    keys: tuple[str, ...]
    scope: Scope
    run: Run
    family: tuple[str, str] | None = None  # the one line that a key sheet gives it and its kin
    listed: bool = True  # in menus and the palette
    is_on: Callable[["MainWindow"], bool] | None = None  # for a setting
    title_now: Callable[["MainWindow"], str] | None = None  # in an open menu; empty hides the item


def act(name: str, title: str, keys: str, scope: Scope, run: Run) -> Action:
    return Action(
        name,
        title,
        tuple(keys.split()),
        scope,
        run,
        listed=scope in (Scope.WINDOW, Scope.STAGE, Scope.PHOTOS),
    )


def switch(
    name: str, title: str, is_on: Callable[["MainWindow"], bool], turn: Callable[["MainWindow", bool], object]
) -> Action:
    return Action(name, title, (), Scope.WINDOW, lambda window: turn(window, not is_on(window)), is_on=is_on)


def family(keys: str, title: str, scope: Scope, runs: dict[str, Run]) -> list[Action]:
    """Actions that differ only by their key."""
    return [
        Action(f"{scope.name} {key}", title, (key,), scope, run, (keys, title), False)
        for key, run in runs.items()
    ]


_KEY_NAMES = {"Return": "Enter", "Shift+Return": "Shift+Enter", "Shift+Backtab": "Shift+Tab"}
_KEY_NAMES |= {"Shift+Space": "Space", "=": "+"}


def key_names(action: Action) -> list[str]:
    return list(dict.fromkeys(_KEY_NAMES.get(key, key) for key in action.keys))
