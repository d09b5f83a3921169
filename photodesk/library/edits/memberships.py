"""These edits put photos into albums and give them keywords, and rename or delete either."""

from collections.abc import Iterable

import numpy as np

from photodesk.catalog import journal
from photodesk.catalog import photos as stored
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import albums, keywords
from photodesk.library.edits.common import how_many, title
from photodesk.library.edits.references import follow_rename
from photodesk.library.queries.terms import albums_called, names_matching
from photodesk.model.arrays import Ints, PhotoIds
from photodesk.model.change import AlbumOrKeyword, Change, Row, RowChange, Table, Verdict
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.text import fold


def members(state: OpenLibrary, kind: AlbumOrKeyword) -> dict[str, Ints]:
    """Return the rows of each album or keyword, including those that have no photo of their own."""
    labels = state.index.labels
    names, rows = labels.album_names, labels.albums
    if kind == AlbumOrKeyword.KEYWORD:
        names, rows = labels.keyword_names, labels.keywords
    return {name: rows.get(name, np.empty(0, int)) for name in names}


def set_membership(
    state: OpenLibrary, photos: PhotoIds, kind: AlbumOrKeyword, names: list[str], present: bool
) -> Change | None:
    """Add photos to albums or keywords, or take them out. A new keyword may be a path, 'Animals > Dogs'."""
    names = list(filter(None, map(title, names)))
    arranging: list[RowChange] = []
    if kind == AlbumOrKeyword.KEYWORD and present:
        names, arranging = keywords.from_typed(state, names)
    rows = state.index.with_twins(photos)
    changes = [row for name in names for row in _membership_changes(state, rows, kind, name, present)]
    which = ", ".join(names)
    amount = how_many(state, changes)
    if kind == AlbumOrKeyword.ALBUM and present:
        label = tr("Added {0} to {1}", amount, which)
    elif kind == AlbumOrKeyword.ALBUM:
        label = tr("Took {0} out of {1}", amount, which)
        arranging = [row for name in names if changes for row in albums.after_leaving(state, name, rows)]
    elif present:
        label = tr("Gave {0} the keyword {1}", amount, which)
    else:
        label = tr("Took the keyword {0} off {1}", which, amount)
    return state.edit(label, changes + arranging)


def take_out_of_album(state: OpenLibrary, photos: PhotoIds, name: str) -> Change | None:
    """Take photos out of an album. The name is from a query, so it may be partial or in another case."""
    inside, rows = state.index.mask(photos), members(state, AlbumOrKeyword.ALBUM)
    holding = [album for album in albums_called(state, name) if inside[rows[album]].any()]
    return set_membership(state, photos, AlbumOrKeyword.ALBUM, holding, present=False)


def rename_album_or_keyword(state: OpenLibrary, kind: AlbumOrKeyword, old: str, text: str) -> Change | None:
    """Rename an album or keyword. Another's name merges the two, and an empty name deletes it."""
    # This includes removed photos, or the old name would come back with them.
    photos_of = stored.members(state.db, kind)
    known = {*photos_of, *members(state, kind)}
    old = _as_stored(old, known)
    if old not in known:
        raise PhotodeskError(tr("There is no {0} called {1}.", kind, old))
    if (new := title(text)) == old:
        return None
    photos = photos_of[old].tolist() if old in photos_of else []
    wanted = {
        (photo, kind.value, name): _verdict(name == new) for photo in photos for name in (old, new) if name
    }
    changes = state.changes(Table.LABEL_EDITS, wanted)
    queries = follow_rename(state, [kind], old, new, lambda value: old in names_matching(value, known))
    if kind == AlbumOrKeyword.KEYWORD:
        changes += keywords.after_renaming(state, old, new)
    else:
        changes += albums.after_renaming(state, old, new, photos)
        for recipe in journal.rows_of(state.db, Table.SUMMARIES, [old]).values():
            moved: journal.Wanted = {(old,): None} | ({(new,): recipe} if new else {})
            changes += state.changes(Table.SUMMARIES, moved)
            queries = [row for row in queries if row.table != Table.SUMMARIES or row.key not in moved]
    label = tr("Renamed {0} to {1}", old, new) if new else tr("Deleted the {0} {1}", kind, old)
    return state.edit(label, changes + queries)


def _as_stored(typed: str, known: Iterable[str]) -> str:
    return min((name for name in known if fold(name) == fold(typed)), key=typed.__ne__, default=typed)


def _verdict(present: bool) -> Row:
    return ((Verdict.CONFIRMED if present else Verdict.REMOVED).value,)


def _membership_changes(
    state: OpenLibrary, rows: Ints, kind: AlbumOrKeyword, name: str, present: bool
) -> list[RowChange]:
    rows = rows[np.isin(rows, members(state, kind).get(name, [])) != present]
    wanted = {(photo, kind.value, name): _verdict(present) for photo in state.index.photos.ids[rows].tolist()}
    return state.changes(Table.LABEL_EDITS, wanted)
