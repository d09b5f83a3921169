"""Each family of commands has a module. Only the one that is run is loaded."""

import importlib
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from photodesk.cli.commands.common import Command

FAMILIES = {
    "files": ("import", "rescan", "sync"),
    "export": ("export",),
    "names": ("list", "tag", "untag", "undo", "redo", "suggest"),
    "analysis": ("analyze",),
    "summaries": ("summarize", "social"),
    "evaluate": ("evaluate",),
    "maintenance": ("check", "backup", "restore", "install"),
}
COMMANDS = {name: family for family, names in FAMILIES.items() for name in names}


def command(name: str) -> "Command":
    return cast("Command", importlib.import_module(f"{__name__}.{COMMANDS[name]}").COMMANDS[name])
