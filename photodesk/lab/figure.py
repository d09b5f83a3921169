"""A figure is the result of one experiment. It is shown both as a table and as a plot."""

from typing import NamedTuple


class Figure(NamedTuple):
    key: str
    title: str
    source: str  # This names the data that it was measured on.
    columns: list[str]
    rows: dict[str, list[float]]
    paper: str = ""  # This is what the paper states.
    lines: bool = False  # The columns are steps along one axis, so the plot has lines instead of bars.

    def cells(self) -> list[list[str]]:
        return [["", *self.columns], *([name, *(f"{v:.3f}" for v in row)] for name, row in self.rows.items())]
