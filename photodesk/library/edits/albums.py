"""These edits make, fill and rename albums, file them in folders, and set their order and their covers."""

from collections.abc import Collection

import numpy as np

from photodesk.catalog import journal
from photodesk.catalog import photos as stored
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, title, verdict
from photodesk.library.edits.references import follow_rename
from photodesk.library.index.labels import AlbumFacts
from photodesk.library.queries import ordering
from photodesk.library.queries.typed_names import albums_called, names_matching
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import AlbumOrKeyword, Change, Row, RowChange, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr
from photodesk.model.order import Order
from photodesk.model.query import Term
from photodesk.model.text import fold
from photodesk.model.tree import TOP

_ALBUM = AlbumOrKeyword.ALBUM.value


def new_album(state: OpenLibrary, text: str, folder: str = TOP) -> Change | None:
    name = _unused(text, state.index.labels.album_names)
    return state.edit(tr("Made the album {}", name), _with_facts(state, name, AlbumFacts(folder)))


def set_in_album(state: OpenLibrary, photos: PhotoIds, album: str, present: bool) -> Change | None:
    """Add photos to an album, which may be new, or take them out. An album outlives its last photo."""
    index, album = state.index, title(album)
    rows = index.with_twins(photos)
    ids = index.photos.ids[rows[np.isin(rows, index.labels.album_rows(album)) != present]].tolist()
    changes = state.changes(Table.LABEL_EDITS, {(photo, _ALBUM, album): verdict(present) for photo in ids})
    if present or not changes:
        return state.edit(tr("Added {0} to {1}", how_many(state, changes), album), changes)
    kept = _with_facts(state, album, index.labels.facts_of(album))
    places = state.changes(Table.ALBUM_ORDER, {(photo, album): None for photo in ids})
    return state.edit(tr("Took {0} out of {1}", how_many(state, changes), album), changes + kept + places)


def take_out_of_album(state: OpenLibrary, photos: PhotoIds, name: str) -> Change | None:
    """Take photos out of the album of a query, whose name may be partial or in another case."""
    inside, labels = state.index.mask(photos), state.index.labels
    holding = [album for album in albums_called(state, name) if inside[labels.album_rows(album)].any()]
    if len(holding) > 1:
        raise PhotodeskError(
            tr("These photos are in several albums called {}. Open one of them first.", name)
        )
    return set_in_album(state, photos, holding[0], present=False) if holding else None


def rename_album(state: OpenLibrary, old: str, text: str) -> Change | None:
    """Rename an album. Another's name merges the two, and an empty name deletes it."""
    # This includes removed photos, or the old name would come back with them.
    members = stored.members(state.db, AlbumOrKeyword.ALBUM)
    if old not in (known := {*members, *state.index.labels.album_names}):
        raise PhotodeskError(tr("There is no album called {}.", old))
    if (new := title(text)) == old:
        return None
    photos = members[old].tolist() if old in members else []
    wanted = {(photo, _ALBUM, name): verdict(name == new) for photo in photos for name in (old, new) if name}
    changes = state.changes(Table.LABEL_EDITS, wanted) + _carried_over(state, old, new, photos)
    queries = follow_rename(state, [_ALBUM], old, new, lambda value: old in names_matching(value, known))
    for recipe in journal.rows_of(state.db, Table.SUMMARIES, [old]).values():
        moved: journal.Wanted = {(old,): None} | ({(new,): recipe} if new else {})
        changes += state.changes(Table.SUMMARIES, moved)
        queries = [row for row in queries if row.table != Table.SUMMARIES or row.key not in moved]
    return state.edit(
        tr("Renamed {0} to {1}", old, new) if new else tr("Deleted the album {}", old), changes + queries
    )


def move_album(state: OpenLibrary, album: str, folder: str) -> Change | None:
    """File an album in a folder, which is made if it is new."""
    facts = state.index.labels.facts_of(album)._replace(folder=(folder := title(folder)))
    return state.edit(_moved(album, folder), _with_facts(state, album, facts) + _making(state, folder))


def choose_album_cover(state: OpenLibrary, photos: PhotoIds, album: str) -> Change | None:
    facts = state.index.labels.facts_of(album)._replace(cover=int(photos[0]))
    return state.edit(tr("Chose the cover of {}", album), _with_facts(state, album, facts))


def place_in_album(state: OpenLibrary, photos: PhotoIds, album: str, before: int | None) -> Change | None:
    """Move photos to just before another, or to the end. The album then shows in the user's own order."""
    index, query = state.index, Term("album", album)
    rows = index.photos.by_time(index.labels.album_rows(album))
    rows = ordering.in_order(state, query, rows, ordering.view_order(state, query))
    is_moved = np.isin(rows, index.with_twins(photos))
    staying = index.photos.ids[rows[~is_moved]].tolist()
    at = staying.index(before) if before in staying else len(staying)
    arranged = staying[:at] + index.photos.ids[rows[is_moved]].tolist() + staying[at:]
    if arranged == index.photos.ids[rows].tolist():
        return None
    ordering.remember_order(state, query, Order.OWN)
    positions = {(photo, album): (position,) for position, photo in enumerate(arranged)}
    label = tr("Moved {0} within {1}", counted(len(photos), "photo"), album)
    return state.edit(label, state.changes(Table.ALBUM_ORDER, positions))


def new_album_folder(state: OpenLibrary, text: str, parent: str = TOP) -> Change | None:
    name = _unused(text, state.index.labels.album_folders)
    return state.edit(
        tr("Made the folder {}", name), state.changes(Table.ALBUM_FOLDERS, {(name,): (parent,)})
    )


def move_album_folder(state: OpenLibrary, folder: str, parent: str) -> Change | None:
    if folder in state.index.labels.album_tree.path(parent := title(parent)):
        raise PhotodeskError(tr("A folder cannot go inside itself."))
    changes = state.changes(Table.ALBUM_FOLDERS, {(folder,): (parent,)}) + _making(state, parent)
    return state.edit(_moved(folder, parent), changes)


def rename_album_folder(state: OpenLibrary, old: str, text: str) -> Change | None:
    """Rename a folder of albums. An empty name deletes it, and what it held moves up."""
    labels = state.index.labels
    if title(text) == old:
        return None
    new = _unused(text, set(labels.album_folders) - {old}) if title(text) else ""
    parent = labels.album_tree.parent(old)
    inside = labels.album_tree.children(old, labels.album_folders)
    folders: dict[Row, Row | None] = {(old,): None, **{(child,): (new or parent,) for child in inside}}
    if new:
        folders[new,] = (parent,)
    filed = {
        (album,): tuple(facts._replace(folder=new or parent))
        for album, facts in labels.album_facts.items()
        if facts.folder == old
    }
    label = tr("Renamed {0} to {1}", old, new) if new else tr("Deleted the folder {}", old)
    return state.edit(label, state.changes(Table.ALBUM_FOLDERS, folders) + state.changes(Table.ALBUMS, filed))


def _carried_over(state: OpenLibrary, old: str, new: str, photos: list[int]) -> list[RowChange]:
    """Return the changes that carry an album's folder, cover and order over to its new name."""
    labels = state.index.labels
    placed = journal.rows_of(state.db, Table.ALBUM_ORDER, photos)
    placed = {key: row for key, row in placed.items() if key[1] == old}
    places: dict[Row, Row | None] = dict.fromkeys(placed)
    facts: dict[Row, Row | None] = {(old,): None}
    # Where two albums merge, the one that stays keeps its own folder and order.
    if new and new not in labels.album_names:
        places |= {(photo, new): row for (photo, _), row in placed.items()}
        facts[new,] = tuple(labels.facts_of(old))
    return state.changes(Table.ALBUMS, facts) + state.changes(Table.ALBUM_ORDER, places)


def _with_facts(state: OpenLibrary, album: str, facts: AlbumFacts) -> list[RowChange]:
    return state.changes(Table.ALBUMS, {(album,): tuple(facts)})


def _making(state: OpenLibrary, folder: str) -> list[RowChange]:
    is_new = folder != TOP and folder not in state.index.labels.album_folders
    return state.changes(Table.ALBUM_FOLDERS, {(folder,): (TOP,)}) if is_new else []


def _moved(name: str, folder: str) -> str:
    return tr("Moved {0} into {1}", name, folder) if folder else tr("Moved {} out of its folder", name)


def _unused(text: str, taken: Collection[str]) -> str:
    if not (name := title(text)):
        raise PhotodeskError(tr("A name cannot be empty."))
    if fold(name) in map(fold, taken):
        raise PhotodeskError(tr("There is already one called {}.", name))
    return name
