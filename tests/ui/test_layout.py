from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from photodesk.library.queries.views import View
from photodesk.ui.panes.grid.layout import GAP, Layout

events = st.lists(st.lists(st.floats(0.1, 12), min_size=1, max_size=25), max_size=8)


def view_of(sections):
    aspects = [aspect for section in sections for aspect in section]
    starts = np.cumsum([0, *map(len, sections)])[:-1]
    return View(np.arange(len(aspects)), np.array(aspects), sections=starts)


@given(events, st.integers(260, 2500), st.integers(50, 400))
def test_every_photo_has_its_own_place_inside_the_width(sections, width, height):
    layout = Layout(view_of(sections), width, height, 50)
    tiles = layout.tiles_between(0, layout.height)
    assert [tile.at for tile in tiles] == list(range(len(layout.view)))
    assert all(
        layout.tile(tile.at) == tile and 0 <= tile.x < tile.x + tile.width <= width + 1 for tile in tiles
    )
    assert all(b.x >= a.x + a.width if a.y == b.y else b.y >= a.y + a.height for a, b in pairwise(tiles))
    assert len(layout.headings_between(0, layout.height)) == len(sections)


def test_lines_fill_the_width_and_small_events_share_one():
    layout = Layout(view_of([[1.5, 0.7, 1.3] * 5, [1.5], [1.5]]), 1000, 180, 50)
    first = layout.line(0)
    assert first[-1].x + first[-1].width == 1000
    assert first[1].x - first[0].width == GAP
    assert layout.tile(15).y == layout.tile(16).y > layout.tile(14).y
