"""The layout places photos in justified lines under headings, with small events side by side."""

from typing import NamedTuple

import numpy as np

from photodesk.library.browsing import View
from photodesk.model.arrays import Floats, Ints, mask_of

GAP = 3
SECTION_GAP = 20
NARROWEST_SECTION = 250  # A section needs this much room for its heading.
ASPECTS = (0.45, 3.2)  # A thumbnail is cropped to stay between these aspect ratios.
_LAST_LINE_STRETCH = 1.2
_FEW = 40
_LINES_KEPT = 200


class Tile(NamedTuple):
    at: int  # This is the photo's position in the view.
    x: int
    y: int
    width: int
    height: int


class Layout:
    def __init__(self, view: View, width: int, row_height: int, heading_height: int) -> None:
        self.view, self.width = view, width
        self._lines: dict[int, list[Tile]] = {}
        self.row_height, self.heading_height = row_height, heading_height
        # These are the photos' left edges in one endless line, so one subtraction measures any run of them.
        self._edges = edges = np.zeros(len(view) + 1)
        np.multiply(view.aspect.clip(*ASPECTS), row_height, out=edges[1:], dtype=float)
        edges[1:] += GAP
        np.cumsum(edges, out=edges)
        self._starts, section_line, self._section_x = self._break_lines()
        bounds = np.append(self._starts, len(view))
        gaps = GAP * np.diff(bounds)
        filling = row_height * (width - gaps + GAP) / np.maximum(np.diff(edges[bounds]) - gaps, 1e-9)
        closes_section = mask_of(section_line - 1, len(self._starts))  # The first one marks the last line.
        shared = np.bincount(section_line, minlength=len(self._starts)) > 1
        ragged = shared | (closes_section & (filling > row_height * _LAST_LINE_STRETCH))
        self._heights = np.where(ragged, row_height, filling)
        above = np.full(len(self._starts), GAP)
        above[section_line] = heading_height
        self._bottoms = np.cumsum(above + self._heights.round().astype(int))
        self._tops = self._bottoms - self._heights.round().astype(int)
        self._section_y = self._tops[section_line] - heading_height
        self.height = int(self._bottoms[-1]) if len(view) else 0

    def _break_lines(self) -> tuple[Ints, Ints, list[int]]:
        """Return the position at which each line starts, and each section's line and left edge."""
        natural, bounds = self._edges, np.append(self.view.sections, len(self.view))
        section_x, x = [], self.width
        for needed in np.maximum(np.diff(natural[bounds]), NARROWEST_SECTION).round().astype(int).tolist():
            section_x.append(x := x if x + needed <= self.width else 0)
            x += needed + SECTION_GAP
        # A line ends at whichever photo brings it nearest to the full width.
        middles, leading = (natural[1:] + natural[:-1]) / 2, np.array(section_x) == 0
        usual = round(self.width * len(middles) / max(natural[-1], 1))
        first, end, starts = bounds[:-1][leading], bounds[1:][leading], [bounds[:0]]
        # Each pass breaks one line of every section, which is faster while there are many.
        while len(first) > _FEW:
            starts.append(first)
            first = np.maximum(_search_from(first + usual, middles, natural[first] + self.width), first + 1)
            first, end = first[first < end], end[first < end]
        for at, stop in zip(first.tolist(), end.tolist(), strict=True):
            following, lines, offset = np.searchsorted(middles, natural[at:stop] + self.width), [], at
            while at < stop:
                lines.append(at)
                at = max(following.item(at - offset), at + 1)
            starts.append(np.array(lines))
        ordered = np.sort(np.concatenate(starts))
        return ordered, np.searchsorted(ordered, bounds[:-1], "right") - 1, section_x

    def line_of(self, position: int) -> int:
        return int(np.searchsorted(self._starts, position, "right")) - 1

    def line_at(self, y: int) -> int:
        """Return the first line that reaches below this height, or else the last line."""
        return min(int(np.searchsorted(self._bottoms, y, "right")), len(self._starts) - 1)

    def line(self, line: int) -> list[Tile]:
        if line not in self._lines:
            if len(self._lines) > _LINES_KEPT:
                self._lines.clear()
            self._lines[line] = self._lay_out(line)
        return self._lines[line]

    def _lay_out(self, line: int) -> list[Tile]:
        first = int(self._starts[line])
        end = int(self._starts[line + 1]) if line + 1 < len(self._starts) else len(self.view)
        y, height, tiles = int(self._tops[line]), float(self._heights[line]), []
        for section in range(self.view.section_of(first), self.view.section_of(end - 1) + 1):
            span = self.view.span(section)
            start, stop = max(span.start, first), min(span.stop, end)
            widths = self._edges[start : stop + 1] - self._edges[start] - GAP * np.arange(stop + 1 - start)
            edges = (widths * height / self.row_height).round().astype(int).tolist()
            for n in range(stop - start):
                x = self._section_x[section] + edges[n] + GAP * n
                tiles.append(Tile(start + n, x, y, edges[n + 1] - edges[n], round(height)))
        return tiles

    def tile(self, position: int) -> Tile:
        line = self.line_of(position)
        return self.line(line)[position - int(self._starts[line])]

    def tiles_between(self, top: int, bottom: int) -> list[Tile]:
        lines = range(self.line_at(top), int(np.searchsorted(self._tops, bottom))) if len(self.view) else ()
        return [tile for line in lines for tile in self.line(line)]

    def headings_between(self, top: int, bottom: int) -> list[Tile]:
        """Return the headings between these heights, as tiles whose `at` is the number of their section."""
        first, end = np.searchsorted(self._section_y, [top - self.heading_height + 1, bottom]).tolist()
        found = []
        for section in range(first, end):
            x, y = self._section_x[section], int(self._section_y[section])
            beside = section + 1 < len(self._section_x) and self._section_x[section + 1] > 0
            right = self._section_x[section + 1] - SECTION_GAP if beside else self.width
            found.append(Tile(section, x, y, right - x, self.heading_height))
        return found

    def nearest(self, line: int, x: float) -> int:
        """Return the photo that lies closest to x in this line, or in the nearest line that exists."""
        tiles = self.line(max(min(line, len(self._starts) - 1), 0))
        return min(tiles, key=lambda tile: max(tile.x - x, x - tile.x - tile.width)).at


def _search_from(guesses: Ints, ordered: Floats, wanted: Floats) -> Ints:
    """Do what np.searchsorted does by stepping from good guesses, which in a long array is faster."""
    found = guesses.clip(max=len(ordered))
    early = late = np.arange(len(found))
    while len(
        early := early[
            (found[early] < len(ordered)) & (ordered.take(found[early], mode="clip") < wanted[early])
        ]
    ):
        found[early] += 1
    while len(late := late[(found[late] > 0) & (ordered[found[late] - 1] >= wanted[late])]):
        found[late] -= 1
    return found
