"""The commands, with a module for each family."""

from photodesk.cli.commands import files, names, upkeep

COMMANDS = files.COMMANDS | names.COMMANDS | upkeep.COMMANDS
