"""This module divides photos among pages, and arranges each page in rows or in columns.

An arrangement keeps the photos in reading order and in their own shapes, and may then stretch to fill the
page if every photo can spare the crop. Dynamic programming chooses the breaks between the pages.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from photodesk.model.arrays import Floats, Ints

MOST_ON_A_PAGE = 6
# A page costs this times the square of its empty share, beside the misfit of each photo's size.
_EMPTINESS = 9
LEAST_SCALE = 0.6  # A page of small pictures shrinks no further than this, since it would look empty.


class Wishes(NamedTuple):
    """Each array has an entry for each photo."""

    aspect: Floats
    narrowest: Floats  # The photo can be cropped to any shape between these two.
    widest: Floats
    area: Floats  # The photo deserves this share of a page.
    greatest_height: Floats  # Any higher, and it would print blurred.
    room: Floats  # A page that starts with this photo has this height.
    caption: Floats  # The photo needs this much room below it.
    chapter: Ints


class Arranged(NamedTuple):
    first: int
    cells: Floats  # Each row is a photo's left, top, width and height.


def paginate(wishes: Wishes, width: float, gap: float) -> list[Arranged]:
    count = len(wishes.aspect)
    options = {
        size: _best_pages(wishes, size, width, gap) for size in range(1, min(MOST_ON_A_PAGE, count) + 1)
    }
    total, last_size = np.append(0, np.full(count, np.inf)), np.zeros(count + 1, int)
    for end in range(1, count + 1):
        for size, (costs, _) in options.items():
            if size <= end and (cost := total[end - size] + costs[end - size]) < total[end]:
                total[end], last_size[end] = cost, size
    pages, end = [], count
    while end:
        size = int(last_size[end])
        end -= size
        pages.append(Arranged(end, options[size][1][end]))
    return pages[::-1]


def _best_pages(wishes: Wishes, size: int, width: float, gap: float) -> tuple[Floats, Floats]:
    """Return the cost and the cells of the best page of this many photos, for each photo to start on."""
    runs = Wishes._make(np.lib.stride_tricks.sliding_window_view(each, size) for each in wishes)
    caption = runs.caption.max(axis=1)
    height = runs.room[:, 0] - caption
    page = np.column_stack([np.full(len(height), width), height])
    gaps = np.column_stack([np.full(len(height), gap), gap + caption])

    choices = np.stack(list(_arrangements(runs, page, gaps)))
    areas = choices[..., 2] * choices[..., 3] / (width * runs.room[:, :1])
    misfit = (np.log(areas.clip(1e-6) / runs.area) ** 2).sum(axis=2)
    costs = misfit + _EMPTINESS * (1 - areas.sum(axis=2)) ** 2
    best, each = costs.argmin(axis=0), np.arange(len(height))
    in_one_chapter = runs.chapter[:, 0] == runs.chapter[:, -1]
    return np.where(in_one_chapter, costs[best, each], np.inf), choices[best, each]


def _arrangements(runs: Wishes, page: Floats, gaps: Floats) -> Iterator[Floats]:
    """Yield the cells of every way to put the photos in rows or in columns, centred on the page."""
    size = runs.aspect.shape[1]
    for breaks in (some for count in range(size) for some in combinations(range(1, size), count)):
        lines = [slice(*ends) for ends in pairwise((0, *breaks, size))]
        rows = _in_rows(runs.aspect, lines, page, gaps)
        columns = _in_rows(1 / runs.aspect, lines, page[:, ::-1], gaps[:, ::-1])[..., [1, 0, 3, 2]]
        for cells in (rows, columns):
            cells = _sharp(_stretched(cells, runs, page), runs)
            cells[..., :2] += (page - _extent(cells))[:, None] / 2
            yield cells


def _in_rows(aspect: Floats, rows: list[slice], page: Floats, gaps: Floats) -> Floats:
    """Return the cells of rows that are equally wide, and together as large as fits the page."""
    across, down = gaps.T
    sums = [aspect[:, row].sum(axis=1) for row in rows]
    spaces = [across * (row.stop - row.start - 1) for row in rows]
    # A row's height is (width - spaces) / sum, so the width at which the rows fill the height is linear.
    spare = page[:, 1] - down * (len(rows) - 1) + sum(map(np.divide, spaces, sums))
    width = np.minimum(spare / sum(map(np.reciprocal, sums)), page[:, 0])
    cells, top = np.empty((*aspect.shape, 4)), np.zeros(len(aspect))
    for row, total, space in zip(rows, sums, spaces, strict=True):
        height = ((width - space) / total).clip(1e-3)
        widths = aspect[:, row] * height[:, None]
        lefts = np.cumsum(widths + across[:, None], axis=1) - widths - across[:, None]
        cells[:, row] = np.stack(np.broadcast_arrays(lefts, top[:, None], widths, height[:, None]), axis=-1)
        top = top + height + down
    return cells


def _stretched(cells: Floats, runs: Wishes, page: Floats) -> Floats:
    """Stretch each page's cells to fill it, if all of its photos can be cropped to their new shapes."""
    filled = cells * np.tile(page / _extent(cells), 2)[:, None]
    shapes = filled[..., 2] / filled[..., 3]
    possible = ((runs.narrowest <= shapes) & (shapes <= runs.widest)).all(axis=1)
    return np.where(np.reshape(possible, (-1, 1, 1)), filled, cells)


def _sharp(cells: Floats, runs: Wishes) -> Floats:
    """Shrink each page's cells until none of its photos is enlarged too far."""
    heights = np.maximum(cells[..., 3], cells[..., 2] / runs.aspect)
    scale = (runs.greatest_height / heights).min(axis=1).clip(LEAST_SCALE, 1)
    if cells.shape[1] > 1:
        scale[runs.caption.any(axis=1)] = 1  # The gaps would shrink too, and the captions need them.
    return np.asarray(cells * scale[:, None, None])


def _extent(cells: Floats) -> Floats:
    return np.asarray((cells[..., :2] + cells[..., 2:]).max(axis=1))
