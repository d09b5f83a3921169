"""The commands, with a module for each family."""

from photodesk.cli.commands import evaluate, files, names, upkeep

COMMANDS = files.COMMANDS | names.COMMANDS | evaluate.COMMANDS | upkeep.COMMANDS
