"""These edits change titles, captions, hiding, removal and saved searches."""

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys, title
from photodesk.library.queries.chips import read_pieces
from photodesk.library.queries.search import matching
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Change, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.query import joined, parse

MAX_CAPTION_LENGTH = 10_000


def set_caption(state: OpenLibrary, photos: PhotoIds, text: str) -> Change | None:
    text = text.strip().encode(errors="replace").decode()
    if len(text) > MAX_CAPTION_LENGTH:
        raise PhotodeskError(tr("A caption can have at most {:,} characters.", MAX_CAPTION_LENGTH))
    changes = state.changes(Table.CAPTIONS, dict.fromkeys(keys(state, photos), (text,)))
    label = tr("Captioned {}") if text else tr("Cleared the caption of {}")
    return state.edit(label.format(how_many(state, changes)), changes)


def set_title(state: OpenLibrary, photos: PhotoIds, text: str) -> Change | None:
    changes = state.changes(Table.TITLES, dict.fromkeys(keys(state, photos), (title(text),)))
    label = tr("Titled {}") if title(text) else tr("Cleared the title of {}")
    return state.edit(label.format(how_many(state, changes)), changes)


def toggle_removed(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Remove photos from the library, or put them back. No file is touched, and the names are kept."""
    back = state.index.columns.removed[state.index.rows(photos)].all()
    changes = state.changes(Table.REMOVED, dict.fromkeys(keys(state, photos), None if back else ()))
    return state.edit(
        tr("Put {} back", how_many(state, changes))
        if back
        else tr("Removed {} from the library", how_many(state, changes)),
        changes,
    )


def toggle_hidden(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Hide or unhide photos. A hidden one keeps all its facts, but only is:hidden finds it."""
    show = state.index.columns.hidden[state.index.rows(photos)].all()
    changes = state.changes(Table.HIDDEN_PHOTOS, dict.fromkeys(keys(state, photos), (0 if show else 1,)))
    return state.edit(
        tr("Unhid {}", how_many(state, changes)) if show else tr("Hid {}", how_many(state, changes)),
        changes,
    )


def save_search(state: OpenLibrary, text: str, query: str | None) -> Change | None:
    """Save a search under this name or, with no query, forget it."""
    if query is not None:
        matching(state, parse(query))  # A query that cannot run is refused now.
        query = joined(read_pieces(state, query))  # A rename can follow terms, but not plain words.
    name = title(text)
    changes = state.changes(Table.SEARCHES, {(name,): None if query is None else (query.strip(),)})
    label = tr("Forgot the search {}", name) if query is None else tr("Saved the search {}", name)
    return state.edit(label, changes)
