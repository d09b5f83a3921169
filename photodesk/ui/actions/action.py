"""An action is a command with a name, a title and keys. Each is declared beside the class that does it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

Owner = TypeVar("Owner")


class Scope(Enum):
    """A scope tells where the keyboard focus must be for an action's keys to work."""

    WINDOW = auto()  # The keys work everywhere, though a text field keeps those that it types with.
    BROWSING = auto()  # They work on the photos, the pages, the map and the timeline.
    CENTRAL_VIEW = auto()  # They work on the photos, on the pages and in a review.
    PHOTOS = auto()  # They work in the grid and the viewer, and only with a photo.
    MAP = auto()
    TIMELINE = auto()
    BOARD = auto()
    GROUPS = auto()  # They work on the page of unnamed groups.
    VIEWER = auto()
    CROP = auto()
    COMPARE = auto()
    SUMMARY = auto()  # They replace the usual keys of the grid and the viewer while a summary shows.
    SLIDESHOW = auto()  # They replace the usual keys of the viewer during a slideshow.
    POPUP = auto()
    EMPTY_POPUP = auto()  # They work in the name popup while its field is empty.


MENU_SCOPES = (Scope.WINDOW, Scope.BROWSING, Scope.CENTRAL_VIEW, Scope.PHOTOS)


class KeyLine(NamedTuple):
    """This is one line of the key sheet. Its keys are separated by spaces."""

    keys: str
    title: str


@dataclass(frozen=True)
class Action(Generic[Owner]):
    name: str
    title: str
    keys: tuple[str, ...]
    scope: Scope
    owner: type[Owner]  # The window has one object of this class, which `run` receives.
    run: Callable[[Owner], object]
    listed: bool  # A listed action shows in the menus and the palette.
    shared_line: KeyLine | None = None  # Related actions share one line of the key sheet.
    is_on: Callable[[Owner], bool] | None = None  # Only a setting has this.
    menu_title: Callable[[Owner], str] | None = None  # It is asked as a menu opens, and "" hides the item.


class ActionSet(Generic[Owner]):
    """This collects the actions of one class, under the names by which `ui/menus.py` places them."""

    def __init__(self, owner: type[Owner]) -> None:
        self._owner = owner
        self.entries: dict[str, list[Action[Owner]]] = {}

    def add(
        self,
        name: str,
        title: str,
        keys: str,
        scope: Scope,
        run: Callable[[Owner], object],
        *,
        listed: bool = True,
        shared_line: KeyLine | None = None,
        menu_title: Callable[[Owner], str] | None = None,
    ) -> None:
        """Add one action. Its keys are separated by spaces."""
        listed = listed and scope in MENU_SCOPES
        action = Action(
            name, title, tuple(keys.split()), scope, self._owner, run, listed, shared_line, None, menu_title
        )
        self._enter(name, [action])

    def add_switch(
        self, name: str, title: str, is_on: Callable[[Owner], bool], turn: Callable[[Owner, bool], object]
    ) -> None:
        """Add a setting, which shows with a tick in its menu."""

        def flip(owner: Owner) -> None:
            turn(owner, not is_on(owner))

        self._enter(
            name, [Action(name, title, (), Scope.WINDOW, self._owner, flip, listed=True, is_on=is_on)]
        )

    def add_family(
        self, name: str, title: str, keys: str, scope: Scope, runs: Mapping[str, Callable[[Owner], object]]
    ) -> None:
        """Add one unlisted action for each key of `runs`. The key sheet sums them up as `keys`."""
        line = KeyLine(keys, title)
        family = [
            Action(f"{name} {key}", title, (key,), scope, self._owner, run, listed=False, shared_line=line)
            for key, run in runs.items()
        ]
        self._enter(name, family)

    def _enter(self, name: str, actions: list[Action[Owner]]) -> None:
        if name in self.entries:
            raise ValueError(f"The action {name} is declared twice.")
        self.entries[name] = actions


def arrow_keys(
    move: Callable[[Owner, int, int], object], modifier: str = ""
) -> dict[str, Callable[[Owner], object]]:
    """Return the `runs` of a family in which each arrow calls `move` with its step to the right and down."""
    return {
        f"{modifier}Left": lambda owner: move(owner, -1, 0),
        f"{modifier}Right": lambda owner: move(owner, 1, 0),
        f"{modifier}Up": lambda owner: move(owner, 0, -1),
        f"{modifier}Down": lambda owner: move(owner, 0, 1),
    }
