"""The commands, with a module for each family."""

from photodesk.cli.commands import analysis, evaluate, files, names, summaries, upkeep

COMMANDS = (
    files.COMMANDS
    | names.COMMANDS
    | analysis.COMMANDS
    | summaries.COMMANDS
    | evaluate.COMMANDS
    | upkeep.COMMANDS
)
