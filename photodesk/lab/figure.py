"""The result of one experiment, which is both a table and a plot."""

from typing import NamedTuple


class Figure(NamedTuple):
    key: str
    title: str
    source: str  # what it was measured on
    columns: list[str]
    rows: dict[str, list[float]]
    paper: str = ""  # what the paper states
    lines: bool = False  # its columns are steps along one axis

    def cells(self) -> list[list[str]]:
        return [["", *self.columns], *([name, *(f"{v:.3f}" for v in row)] for name, row in self.rows.items())]
