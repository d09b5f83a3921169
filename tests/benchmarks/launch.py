"""Start photodesk, print the time at which the first screen is full of pictures, and leave."""

import os
import sys
import time


def screen_is_full(grid):
    session, top = grid._session, grid.verticalScrollBar().value()
    tiles = grid.arrangement.tiles_between(top, top + grid.viewport().height())
    found = [session.records.get(int(grid.arrangement.view.ids[tile.at])) for tile in tiles]
    return len(found) > 8 and all(record and session.thumbnails.get(record) for record in found)


def after_each_paint(watch):
    """Hook into the grid without loading the window's code any earlier than the program does."""
    from photodesk.library import opening

    def open_and_hook(folder, open_if_large=opening.open_if_large):
        opened = open_if_large(folder)
        from photodesk.ui.panes.grid.widget import Grid

        Grid.paintEvent = lambda grid, event, paint=Grid.paintEvent: paint(grid, event) or watch(grid)
        return opened

    opening.open_if_large = open_and_hook


def leave_if_full(grid):
    if screen_is_full(grid):
        print(time.time(), flush=True)
        os._exit(0)


if __name__ == "__main__":
    from photodesk.__main__ import main

    after_each_paint(leave_if_full)
    sys.argv[1:] = ["--library", sys.argv[1]]
    main()
