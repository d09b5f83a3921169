"""These functions do ahead of time what the first screen, key press or search would otherwise wait for."""

import itertools
from contextlib import suppress
from pathlib import Path

from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index import snapshot
from photodesk.library.queries.mentions import text_readers
from photodesk.library.queries.records import records
from photodesk.library.queries.views import view
from photodesk.media import disk
from photodesk.model.errors import PhotodeskError
from photodesk.model.query import parse


def open_if_large(folder: Path) -> Library | None:
    """Begin to load a large library, which a second core can do while the window's code loads.

    Return None too if the library does not open. The window then tries again, and says why.
    """
    if disk.exists(folder.expanduser() / snapshot.FILE):
        with suppress(PhotodeskError):
            library = Library(folder)
            library.background(_prepare_first_screen)
            return library
    return None


def _prepare_first_screen(state: OpenLibrary) -> None:
    records(state, view(state, parse("")).ids[:1])


def load_index(state: OpenLibrary) -> None:
    """Build the index now, so that the first real read need not wait for it."""
    _ = state.index


def warm_up(library: Library) -> None:
    """Build the index's caches, and wait. Each step is its own operation, so none delays the user long."""

    def step(state: OpenLibrary, number: int) -> bool:
        steps = [*state.index.preparations(), *text_readers(state)]
        if number < len(steps):
            steps[number]()
        return number < len(steps)

    for number in itertools.count():
        if not library.background(step, number).result():
            break
