"""This module describes the albums, for their page and for the sidebar."""

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.cards import NO_COVER, Card, Shelves
from photodesk.library.queries.covers import cover_of
from photodesk.library.queries.headings import when
from photodesk.model.arrays import Ints
from photodesk.model.i18n import counted, tr
from photodesk.model.query import term_text
from photodesk.model.text import fold
from photodesk.model.tree import TOP


def album_shelves(state: OpenLibrary) -> Shelves:
    """Return a shelf for the albums at the top, and one for each folder that holds any."""
    labels = state.index.labels
    paths = sorted(map(labels.album_tree.path, labels.album_folders), key=lambda path: list(map(fold, path)))
    shelves = {"": [_card(state, name) for name in albums_in(state, TOP)]}
    for path in paths:
        shelves["  ›  ".join(path)] = [_card(state, name) for name in albums_in(state, path[-1])]
    return {title: cards for title, cards in shelves.items() if cards}


def shown_albums(state: OpenLibrary) -> list[str]:
    """Return every album but those whose photos are all hidden, since even a name can tell."""
    labels, listed = state.index.labels, state.index.columns.listed
    return [
        name for name in labels.album_names if name not in labels.albums or listed[labels.albums[name]].any()
    ]


def albums_in(state: OpenLibrary, folder: str) -> list[str]:
    labels = state.index.labels
    return sorted((name for name in shown_albums(state) if labels.facts_of(name).folder == folder), key=fold)


def album_rows(state: OpenLibrary, album: str) -> Ints:
    index = state.index
    return index.only_listed(index.labels.album_rows(album))


def album_cover(state: OpenLibrary, album: str, rows: Ints) -> int:
    """Return the chosen cover while it is among the album's rows, or else the best of those."""
    chosen = state.index.labels.facts_of(album).cover
    if chosen is not None and chosen in state.index.photos.ids[rows]:
        return chosen
    return cover_of(state, rows) if len(rows) else NO_COVER


def _card(state: OpenLibrary, album: str) -> Card:
    rows = album_rows(state, album)
    detail = "  ·  ".join(filter(None, [counted(len(rows), "photo"), when(state.index, rows)[0]]))
    return Card(
        album,
        detail if len(rows) else tr("Empty"),
        term_text("album", album),
        album_cover(state, album, rows),
    )
