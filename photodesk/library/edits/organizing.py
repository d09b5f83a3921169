"""These edits change albums, keywords, captions, rotation, hiding, removal and saved searches."""

import numpy as np

from photodesk.catalog import journal
from photodesk.catalog import photos as stored
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys, title
from photodesk.library.edits.references import follow_rename
from photodesk.library.queries.search import matching
from photodesk.library.queries.terms import names_matching
from photodesk.model.arrays import Ints, PhotoIds
from photodesk.model.change import AlbumOrKeyword, Change, Row, RowChange, Table, Verdict
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.query import parse
from photodesk.model.text import fold

MAX_CAPTION_LENGTH = 10_000


def members(state: OpenLibrary, kind: AlbumOrKeyword) -> dict[str, Ints]:
    return state.index.labels.albums if kind == AlbumOrKeyword.ALBUM else state.index.labels.keywords


def set_membership(
    state: OpenLibrary, photos: PhotoIds, kind: AlbumOrKeyword, names: list[str], present: bool
) -> Change | None:
    names = list(filter(None, map(title, names)))
    changes = [
        row
        for name in names
        for row in _membership_changes(state, state.index.with_twins(photos), kind, name, present)
    ]
    which = ", ".join(names)
    amount = how_many(changes)
    if kind == AlbumOrKeyword.ALBUM and present:
        label = tr("Add {0} to {1}", amount, which)
    elif kind == AlbumOrKeyword.ALBUM:
        label = tr("Take {0} out of {1}", amount, which)
    elif present:
        label = tr("Give {0} the keyword {1}", amount, which)
    else:
        label = tr("Take the keyword {0} off {1}", which, amount)
    return state.edit(label, changes)


def rename_album_or_keyword(state: OpenLibrary, kind: AlbumOrKeyword, old: str, text: str) -> Change | None:
    """Rename an album or keyword. Another's name merges the two, and an empty name deletes it."""
    # This includes removed photos, or the old name would come back with them.
    everything = stored.members(state.db, kind)
    old = old if old in everything else next((name for name in everything if fold(name) == fold(old)), old)
    if old not in everything:
        raise PhotodeskError(tr("There is no {0} called {1}.", kind, old))
    if (new := title(text)) == old:
        return None
    wanted = {
        (photo, kind.value, name): _verdict(name == new)
        for photo in everything[old].tolist()
        for name in (old, new)
        if name
    }
    changes = state.changes(Table.LABEL_EDITS, wanted)
    queries = follow_rename(state, [kind], old, new, lambda value: old in names_matching(value, everything))
    recipes = journal.rows_of(state.db, Table.SUMMARIES, [old]) if kind == AlbumOrKeyword.ALBUM else {}
    for recipe in recipes.values():
        moved: journal.Wanted = {(old,): None} | ({(new,): recipe} if new else {})
        changes += state.changes(Table.SUMMARIES, moved)
        queries = [row for row in queries if row.table != Table.SUMMARIES or row.key not in moved]
    changes += queries
    return state.edit(
        tr("Rename {0} to {1}", old, new) if new else tr("Delete the {0} {1}", kind, old), changes
    )


def set_caption(state: OpenLibrary, photos: PhotoIds, text: str) -> Change | None:
    text = text.strip().encode(errors="replace").decode()
    if len(text) > MAX_CAPTION_LENGTH:
        raise PhotodeskError(tr("A caption can have at most {:,} characters.", MAX_CAPTION_LENGTH))
    changes = state.changes(Table.CAPTIONS, dict.fromkeys(keys(state, photos), (text,)))
    label = tr("Caption {}") if text else tr("Clear the caption of {}")
    return state.edit(label.format(how_many(changes)), changes)


def rotate(state: OpenLibrary, photos: PhotoIds, quarters: int) -> Change | None:
    details = stored.details(state.db, (photo for (photo,) in keys(state, photos)))
    changes = state.changes(
        Table.ROTATION, {(photo,): ((d.rotation + quarters) % 4,) for photo, d in details.items()}
    )
    return state.edit(tr("Rotate {}", how_many(changes)), changes)


def toggle_removed(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Remove photos from the library, or put them back. No file is touched, and the names are kept."""
    back = state.index.columns.removed[state.index.rows(photos)].all()
    changes = state.changes(Table.REMOVED, dict.fromkeys(keys(state, photos), None if back else ()))
    return state.edit(
        tr("Put {} back", how_many(changes)) if back else tr("Remove {} from the library", how_many(changes)),
        changes,
    )


def toggle_hidden(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Hide or unhide photos. A hidden one keeps all its facts, but only is:hidden finds it."""
    show = state.index.columns.hidden[state.index.rows(photos)].all()
    changes = state.changes(Table.HIDDEN_PHOTOS, dict.fromkeys(keys(state, photos), (0 if show else 1,)))
    return state.edit(
        tr("Unhide {}", how_many(changes)) if show else tr("Hide {}", how_many(changes)), changes
    )


def take_out_of_album(state: OpenLibrary, photos: PhotoIds, name: str) -> Change | None:
    """Take photos out of an album. The name is from a query, so it may be partial or in another case."""
    inside = state.index.mask(photos)
    albums = [
        album
        for album in names_matching(name, state.index.labels.albums)
        if inside[state.index.labels.albums[album]].any()
    ]
    return set_membership(state, photos, AlbumOrKeyword.ALBUM, albums, present=False)


def save_search(state: OpenLibrary, text: str, query: str | None) -> Change | None:
    """Save a search under this name or, with no query, forget it."""
    if query is not None:
        matching(state, parse(query))  # A query that cannot run is refused now.
    name = title(text)
    changes = state.changes(Table.SEARCHES, {(name,): None if query is None else (query.strip(),)})
    return state.edit(tr("{0} the search {1}", tr("Forget") if query is None else tr("Save"), name), changes)


def _verdict(present: bool) -> Row:
    return ((Verdict.CONFIRMED if present else Verdict.REMOVED).value,)


def _membership_changes(
    state: OpenLibrary, rows: Ints, kind: AlbumOrKeyword, name: str, present: bool
) -> list[RowChange]:
    rows = rows[np.isin(rows, members(state, kind).get(name, [])) != present]
    wanted = {(photo, kind.value, name): _verdict(present) for photo in state.index.photos.ids[rows].tolist()}
    return state.changes(Table.LABEL_EDITS, wanted)
