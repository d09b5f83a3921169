"""Write docs/reference.md from the tables of actions and commands. A test fails when it is out of date."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from photodesk.cli import commands
from photodesk.cli.commands import COMMANDS
from photodesk.ui.menus import TABLE

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"


def lines() -> Iterator[str]:
    yield "<!-- Made by packaging/write_reference.py. -->\n# Keys and commands\n\n## Keys\n"
    yield "On macOS, Ctrl is Command. Ctrl+K also finds the actions that have no key."
    for section in TABLE.sections:
        if found := TABLE.key_lines(section):
            yield f"\n| {section} | What it does |\n|---|---|"
            yield from (f"| {' '.join(f'`{key}`' for key in keys)} | {title} |" for keys, title in found)
    yield "\n## Commands\n"
    yield "Each takes `--library DIR` and `--json`; see [the command line](command-line.md).\n"
    yield "| Command | What it does |\n|---|---|"
    for name, command in ((name, commands.command(name)) for name in COMMANDS):
        parser = ArgumentParser(prog=name, add_help=False)
        command.declare(parser)
        usage = " ".join(parser.format_usage().split()[1:]).replace("|", "\\|")
        yield f"| `{usage}` | {command.summary} |"


def text() -> str:
    return "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
