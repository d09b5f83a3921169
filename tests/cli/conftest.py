import json

import pytest

from photodesk.cli.main import run


class Command:
    def __init__(self, library, capsys):
        self.library, self._capsys = library, capsys
        self.launches = []

    def __call__(self, *arguments):
        """Run the command, return its exit code, and keep the output in `out` and `err`."""
        try:
            code = run(["--library", str(self.library), *map(str, arguments)], self._launch)
        except SystemExit as stop:
            code = stop.code
        self.out, self.err = self._capsys.readouterr()
        return code

    def json(self, *arguments):
        assert self(*arguments, "--json") == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    def _launch(self, launch):
        self.launches.append(launch)
        return 0


@pytest.fixture
def photodesk(tmp_path, capsys):
    return Command(tmp_path / "library", capsys)
