"""The user's say in events and places. It is anchored to photos, so regrouping cannot lose it."""

import numpy as np

from photodesk.catalog import journal
from photodesk.engine.grouping.places import spots_of
from photodesk.library.edits.common import how_many, keys, title
from photodesk.library.edits.references import follow_rename
from photodesk.library.memory import PhotoIds
from photodesk.library.state import State
from photodesk.model.arrays import Ints
from photodesk.model.change import Change, Row, RowChange, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.words import counted, tr


def event_rows(state: State, photos: PhotoIds) -> Ints:
    """These photos with the rest of their events."""
    memory = state.memory
    events = memory.event[memory.rows(photos)]
    return np.flatnonzero(np.isin(memory.event, events[events >= 0]) | memory.mask(photos))


def rename_event(state: State, photos: PhotoIds, text: str) -> Change | None:
    """Each of their events gets this title, or with none its usual one."""
    memory, name = state.memory, title(text)
    events = np.unique(memory.event[memory.rows(photos)])
    if not len(events := events[events >= 0]):
        return make_event(state, photos, text)
    changes = _mark(state, [(memory.events[event], name) for event in events.tolist()])
    changes += _mentions(
        state, "event", {memory.event_titles.get(event, "") for event in events.tolist()}, name
    )
    return state.edit(tr("Name the event {}", name) if name else tr("Take the event's name off"), changes)


def make_event(state: State, photos: PhotoIds, text: str) -> Change | None:
    """What is left of their events is marked too, or it would follow them."""
    memory = state.memory
    rows = memory.with_twins(photos)
    events = np.unique(memory.event[rows][memory.event[rows] >= 0]).tolist()
    rest = [
        (np.setdiff1d(memory.events[event], rows), memory.event_titles.get(event, "")) for event in events
    ]
    return state.edit(
        tr("Make an event of {}", counted(len(rows), "photo")), _mark(state, [(rows, title(text)), *rest])
    )


def merge_events(state: State, photos: PhotoIds) -> Change | None:
    """Photos from one event merge it with the event before."""
    memory = state.memory
    events = np.unique(memory.event[memory.rows(photos)]).tolist()
    if len(events) == 1 and events[0] > 0:
        events, photos = [events[0] - 1, *events], [*photos, memory.event_ids[events[0] - 1]]
    if len(events) < 2:
        raise PhotodeskError(tr("Select photos from the events to merge."))
    name = next(filter(None, map(memory.event_titles.get, events)), "")
    return state.edit(tr("Merge {:,} events", len(events)), _mark(state, [(event_rows(state, photos), name)]))


def split_event(state: State, photos: PhotoIds) -> Change | None:
    """A new event starts at the first of these photos."""
    memory = state.memory
    first = memory.with_twins(photos)[0]
    if (event := int(memory.event[first])) < 0 or first == memory.events[event][0]:
        raise PhotodeskError(tr("Choose the photo at which the new event should start."))
    rows = memory.events[event]
    halves = [(rows[rows < first], memory.event_titles.get(event, "")), (rows[rows >= first], "")]
    return state.edit(tr("Split the event"), _mark(state, halves))


def regroup(state: State, photos: PhotoIds) -> Change | None:
    wanted = dict.fromkeys(keys(state, state.memory.photos.ids[event_rows(state, photos)]))
    changes = state.changes(Table.EVENT_MARKS, wanted)
    return state.edit(tr("Group {} by time again", how_many(changes)), changes)


def choose_cover(state: State, photos: PhotoIds) -> Change | None:
    """The first of these in each event. It also stands for its place, trip and albums."""
    memory = state.memory
    rows = memory.rows(photos)
    wanted: dict[Row, Row | None] = {
        (p,): None for p in memory.photos.ids[event_rows(state, photos)].tolist()
    }
    firsts = rows[np.unique(memory.event[rows], return_index=True)[1]]
    wanted |= {(photo,): () for photo in memory.photos.ids[firsts].tolist()}
    return state.edit(tr("Choose the cover"), state.changes(Table.COVERS, wanted))


def name_place(state: State, photos: PhotoIds, text: str, whole: bool = False) -> Change | None:
    """Name the spots of these photos. With `whole`, the rest of any place already named there goes along."""
    memory, name = state.memory, title(text)
    rows = memory.with_twins(photos)
    if not len(rows := rows[memory.photos.located[rows]]):
        raise PhotodeskError(tr("These photos have no position. Place them first."))
    spots = np.unique(spots_of(memory.photos, rows), axis=0)
    wanted: dict[Row, Row | None] = dict.fromkeys(map(tuple, spots.tolist()), (name,) if name else None)
    queries = []
    if whole:
        old = {memory.places.own_name(row) for row in rows.tolist()}
        named = journal.rows_of(state.db, Table.PLACE_NAMES)
        wanted |= {spot: (name,) if name else None for spot, (known,) in named.items() if known in old}
        queries = _mentions(state, "place", old, name)
    label = tr("Name the place {}", name) if name else tr("Take the place's name off")
    return state.edit(label, state.changes(Table.PLACE_NAMES, wanted) + queries)


def _mentions(state: State, field: str, old_names: set[str], new: str) -> list[RowChange]:
    """Where several names become one, the searches cannot tell which they meant, and stay."""
    if len(named := old_names - {""}) != 1:
        return []
    return follow_rename(state, [field], named.pop(), new, lambda value: True)


def _mark(state: State, events: list[tuple[Ints, str]]) -> list[RowChange]:
    ids = state.memory.photos.ids
    first = (
        max((number for number, *_ in journal.rows_of(state.db, Table.EVENT_MARKS).values()), default=0) + 1
    )
    wanted = {
        (photo,): (number, name)
        for number, (rows, name) in enumerate(events, first)
        for photo in ids[rows].tolist()
    }
    return state.changes(Table.EVENT_MARKS, wanted)
