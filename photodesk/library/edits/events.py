"""These edits correct events and places. They are anchored to photos, so regrouping cannot lose them."""

import numpy as np

from photodesk.catalog import journal
from photodesk.engine.grouping.cells import positions_of, spots_at
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys, title
from photodesk.library.edits.references import follow_rename
from photodesk.library.queries.lookup import event_rows
from photodesk.model.arrays import Ints, PhotoIds
from photodesk.model.change import Change, Row, RowChange, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr


def rename_event(state: OpenLibrary, photos: PhotoIds, text: str) -> Change | None:
    """Give each event of these photos this title. An empty text brings back the automatic one."""
    index, name = state.index, title(text)
    events = np.unique(index.events.of_row[index.rows(photos)])
    if not len(events := events[events >= 0]):
        return make_event(state, photos, text)
    changes = _mark(state, [(index.events.rows(event), name) for event in events.tolist()])
    changes += _mentions(
        state, "event", {index.events.titles.get(event, "") for event in events.tolist()}, name
    )
    return state.edit(tr("Named the event {}", name) if name else tr("Took the event's name off"), changes)


def make_event(state: OpenLibrary, photos: PhotoIds, text: str) -> Change | None:
    """Make one event of these photos. The rest of their old events is marked too, or it would follow."""
    index = state.index
    rows = index.with_twins(photos)
    events = np.unique(index.events.of_row[rows][index.events.of_row[rows] >= 0]).tolist()
    rest = [
        (np.setdiff1d(index.events.rows(event), rows), index.events.titles.get(event, "")) for event in events
    ]
    return state.edit(
        tr("Made an event of {}", counted(len(rows), "photo")), _mark(state, [(rows, title(text)), *rest])
    )


def merge_events(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Merge the events of these photos or, if they are all in one, merge it with the event before."""
    index = state.index
    events = np.unique(index.events.of_row[index.rows(photos)]).tolist()
    if len(events) == 1 and events[0] > 0:
        previous = events[0] - 1
        events = [previous, *events]
        photos = [*photos, index.events.ids[previous]]
    if len(events) < 2:
        raise PhotodeskError(tr("Select photos from the events to merge."))
    name = next(filter(None, map(index.events.titles.get, events)), "")
    return state.edit(
        tr("Merged {:,} events", len(events)), _mark(state, [(event_rows(state, photos), name)])
    )


def split_event(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Start a new event at the earliest of these photos."""
    index = state.index
    first = index.with_twins(photos)[0]
    event = int(index.events.of_row[first])
    if event < 0 or first == index.events.rows(event)[0]:
        raise PhotodeskError(tr("Choose the photo at which the new event should start."))
    rows = index.events.rows(event)
    before = index.photos.rank[rows] < index.photos.rank[first]
    halves = [(rows[before], index.events.titles.get(event, "")), (rows[~before], "")]
    return state.edit(tr("Split the event"), _mark(state, halves))


def regroup(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    wanted = dict.fromkeys(keys(state, state.index.photos.ids[event_rows(state, photos)]))
    changes = state.changes(Table.EVENT_MARKS, wanted)
    return state.edit(tr("Grouped {} by time again", how_many(state, changes)), changes)


def choose_cover(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Make the first of these photos in each event its cover, and that of its place, trip and albums."""
    index = state.index
    rows = index.rows(photos)
    wanted: dict[Row, Row | None] = {(p,): None for p in index.photos.ids[event_rows(state, photos)].tolist()}
    firsts = rows[np.unique(index.events.of_row[rows], return_index=True)[1]]
    wanted |= {(photo,): () for photo in index.photos.ids[firsts].tolist()}
    return state.edit(tr("Chose the cover"), state.changes(Table.COVERS, wanted))


def name_place(state: OpenLibrary, photos: PhotoIds, text: str, whole: bool = False) -> Change | None:
    """Name the place of these photos.

    With `whole`, the rest of any place already named there is renamed too.
    """
    index, name = state.index, title(text)
    rows = index.with_twins(photos)
    if not len(rows := rows[index.photos.located[rows]]):
        raise PhotodeskError(tr("These photos have no position. Place them first."))
    spots = np.unique(spots_at(positions_of(index.photos, rows)), axis=0)
    wanted: dict[Row, Row | None] = dict.fromkeys(map(tuple, spots.tolist()), (name,) if name else None)
    queries = []
    if whole:
        old = {index.places.own_name(row) for row in rows.tolist()}
        named = journal.rows_of(state.db, Table.PLACE_NAMES)
        wanted |= {spot: (name,) if name else None for spot, (known,) in named.items() if known in old}
        queries = _mentions(state, "place", old, name)
    label = tr("Named the place {}", name) if name else tr("Took the place's name off")
    return state.edit(label, state.changes(Table.PLACE_NAMES, wanted) + queries)


def _mentions(state: OpenLibrary, field: str, old_names: set[str], new: str) -> list[RowChange]:
    """Rename a name in saved searches. If several names become one, the searches stay as they are."""
    if len(named := old_names - {""}) != 1:
        return []
    return follow_rename(state, [field], named.pop(), new, lambda value: True)


def _mark(state: OpenLibrary, events: list[tuple[Ints, str]]) -> list[RowChange]:
    """Return the changes that make each set of rows an event with that title."""
    ids = state.index.photos.ids
    first = state.index.events.unused_mark()
    wanted = {
        (photo,): (number, name)
        for number, (rows, name) in enumerate(events, first)
        for photo in ids[rows].tolist()
    }
    return state.changes(Table.EVENT_MARKS, wanted)
