"""The action table puts the actions of all owners in the order of the menus and the key sheet."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from photodesk.ui.actions.action import Action, ActionSet

SEPARATOR = "|"
_KEY_NAMES = {
    "Return": "Enter",
    "Shift+Return": "Shift+Enter",
    "Shift+Backtab": "Shift+Tab",
    "Shift+Space": "Space",
    "=": "+",
}


class ActionTable:
    def __init__(
        self,
        action_sets: Iterable[ActionSet[Any]],
        menus: Mapping[str, Sequence[str]],
        pane_keys: Mapping[str, Sequence[str]],
    ) -> None:
        """`menus` and `pane_keys` list the names under each heading. Every action needs exactly one place."""
        declared = [entry for action_set in action_sets for entry in action_set.entries.items()]
        layout = {**menus, **pane_keys}
        placed = [name for names in layout.values() for name in names if name != SEPARATOR]
        declarations, places = Counter(name for name, _ in declared), Counter(placed)
        if wrong := [name for name in declarations | places if (declarations[name], places[name]) != (1, 1)]:
            raise ValueError(f"These actions must be declared once and placed once: {', '.join(wrong)}")

        entries: dict[str, Sequence[Action[Any] | None]] = {SEPARATOR: [None], **dict(declared)}
        self.menu_titles = list(menus)
        # In a section, None stands for a separator.
        self.sections = {
            title: [action for name in names for action in entries[name]] for title, names in layout.items()
        }
        self.actions = {
            action.name: action for section in self.sections.values() for action in section if action
        }

    def key_lines(self, section: str) -> list[tuple[list[str], str]]:
        """Return the keys and the title of each line that the key sheet gives this section."""
        lines: dict[str, list[str]] = {}
        for action in self.sections[section]:
            if action and action.shared_line:
                lines[action.shared_line.title] = action.shared_line.keys.split()
            elif action and action.keys:
                lines[action.title] = key_names(action)
        return [(keys, title) for title, keys in lines.items()]


def key_names(action: Action[Any]) -> list[str]:
    """Return the keys as users know them, without those that are only another spelling."""
    return list(dict.fromkeys(_KEY_NAMES.get(key, key) for key in action.keys))
