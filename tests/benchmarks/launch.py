"""Start photodesk, print the time at which the first screen is full of pictures, and leave."""

import os
import sys
import time


def screen_is_full(grid):
    session, top = grid._session, grid.verticalScrollBar().value()
    tiles = grid.arrangement.tiles_between(top, top + grid.viewport().height())
    found = [session.records.get(int(grid.arrangement.view.ids[tile.at])) for tile in tiles]
    return len(found) > 8 and all(record and session.thumbnails.get(record) for record in found)


if __name__ == "__main__":
    from photodesk.__main__ import main
    from photodesk.ui.panes.grid.widget import Grid

    def paint(grid, event, paint=Grid.paintEvent):
        paint(grid, event)
        if screen_is_full(grid):
            print(time.time(), flush=True)
            os._exit(0)

    Grid.paintEvent, sys.argv[1:] = paint, ["--library", sys.argv[1]]
    main()
