"""Turning recorded times into one order of time, and keeping that order as photos come and change."""

from dataclasses import fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from photodesk.engine.ordering import reordered
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Arrays, Floats, Ids, Ints, Mask, differs, distinct, grown, nearest
from photodesk.model.caching import clear_cached
from photodesk.model.capture import DAY, MINUTE

OFFSET_REACH = 2 * DAY  # A photo shows a neighbour's offset only if the two are at most this far apart.


class Recorded(NamedTuple):
    """What the files, or the user's corrections, say about some photos. Unknown values are NaN."""

    ids: Ids
    taken: Floats  # This is wall time, or UTC where `utc` says so.
    offset: Floats
    lat: Floats
    lon: Floats
    span: Floats
    utc: Mask
    folder: Ints  # This is -1 for a photo whose day is known.
    sort_key: NDArray[np.object_]  # These bytes put files in order. They are empty where that is not needed.


class Moves(NamedTuple):
    """The rows that an update has changed. New rows count as both retimed and relocated."""

    retimed: Ints  # Another folder or file name counts too, where that stands in for a time.
    old_instants: Floats  # These follow the retimed rows.
    relocated: Ints


class _KnownOffsets:
    """The photos that have a recorded offset, sorted by one clock."""

    def __init__(self) -> None:
        self.rows: Ints = np.empty(0, np.int64)
        self.times: Floats = np.empty(0)

    def update(self, rows: Ints, clock: Floats, offset: Floats) -> None:
        entering = rows[~np.isnan(offset[rows] + clock[rows])]
        self.rows = reordered(self.rows, rows, entering, [clock])
        self.times = clock[self.rows]

    def beside(self, changed: Floats, times: Floats) -> Ints:
        """Return the positions of the times that no known offset separates from a changed time."""
        if not len(changed := np.sort(changed[~np.isnan(changed)])):
            return np.empty(0, np.int64)
        if not len(self.times):
            return np.arange(len(times))
        before, after = (
            np.searchsorted(self.times, changed) - 1,
            np.searchsorted(self.times, changed, "right"),
        )
        low = np.where(before >= 0, self.times[before], -np.inf)
        high = np.where(after < len(self.times), self.times.take(after, mode="clip"), np.inf)
        near = np.flatnonzero((times >= low[0]) & (times <= high[-1]))
        return np.asarray(near[times[near] <= high[np.searchsorted(low, times[near], "right") - 1]])

    def nearest_offsets(self, times: Floats, offset: Floats) -> tuple[Floats, Floats]:
        """Return the recorded offset that is nearest to each time, and how many seconds away it is."""
        if not len(self.rows):
            return np.full(len(times), np.nan), np.zeros(len(times))
        closest = nearest(self.times, times)
        return offset[self.rows[closest]], abs(self.times[closest] - times)


class _FileOrder:
    """The photos that have a sort key, sorted by it."""

    def __init__(self, saved: Arrays | None) -> None:
        self.keys: NDArray[np.object_] = np.empty(0, object)
        self._rows: Ints = np.empty(0, np.int64)
        if saved:
            self.keys, self._rows = np.full(len(saved["ids"]), b"", object), saved["filed rows"]
            self.keys[self._rows] = np.array(saved["sort keys"].tobytes().split(b"\0")[:-1], object)

    def arrays(self) -> Arrays:
        joined = b"\0".join([*self.keys[self._rows], b""])
        return {"filed rows": self._rows, "sort keys": np.frombuffer(joined, np.uint8)}

    def update(self, rows: Ints, keys: NDArray[np.object_], positions: Ints) -> None:
        """Give these rows new keys, and write each photo's position into `positions`.

        The other photos may get new positions, but they keep their order among themselves.
        """
        if len(rows):
            self.keys[rows], positions[rows] = keys, -1
            self._rows = reordered(self._rows, rows, rows[keys.astype(bool)], [self.keys])
            positions[self._rows] = np.arange(len(self._rows))


class Timeline:
    """A timeline owns a `Photos`, and is the only thing that changes it.

    A photo without a recorded offset borrows that of the photo nearest in time. Changing one photo can
    therefore move its neighbours too. Photos with the same time, or with none, are in file order.
    """

    def __init__(self, saved: Arrays | None = None) -> None:
        # The key says whether they are sorted by UTC or by wall time. Each is made on first use.
        self._known_offsets: dict[bool, _KnownOffsets] = {}
        self._files = _FileOrder(saved)
        if saved:
            self.photos = Photos(*(saved[column.name] for column in fields(Photos)))
            self.photos.order = saved["order"]
            self._taken, self._offset, self._utc = saved["taken"], saved["own offset"], saved["own utc"]
        else:
            none, no_numbers = np.empty(0), np.empty(0, np.int32)
            self.photos = Photos(
                np.empty(0, np.uint32),
                none,
                none,
                none,
                none,
                none,
                none,
                np.empty(0, bool),
                no_numbers,
                no_numbers,
            )
            self._taken, self._offset, self._utc = np.empty(0), np.empty(0), np.empty(0, bool)

    def arrays(self) -> Arrays:
        """Return what the constructor needs to make this timeline again."""
        own = {"taken": self._taken, "own offset": self._offset, "own utc": self._utc}
        columns = {column.name: getattr(self.photos, column.name) for column in fields(Photos)}
        return columns | own | self._files.arrays() | {"order": self.photos.order}

    def prepare(self) -> None:
        """Build now what the first change would otherwise wait for."""
        self._known_offsets_by(utc=False)
        if self._utc.any():
            self._known_offsets_by(utc=True)

    def update(self, rows: Ints, recorded: Recorded) -> Moves:
        """Take in what is recorded for these rows. Rows past the last one are new, and must follow on."""
        photos, order, is_new = self.photos, self.photos.order, rows >= len(self.photos)
        if is_new.any():
            self._extend(recorded.ids[is_new])
        moved = is_new | differs(photos.lat[rows], recorded.lat) | differs(photos.lon[rows], recorded.lon)
        relocated = rows[moved]
        photos.lat[relocated], photos.lon[relocated] = recorded.lat[moved], recorded.lon[moved]
        if len(relocated):
            clear_cached(photos, Photos.located, Photos.track)

        redated = is_new | differs(self._taken[rows], recorded.taken) | (photos.span[rows] != recorded.span)
        redated |= differs(self._offset[rows], recorded.offset) | (self._utc[rows] != recorded.utc)
        renamed = self._files.keys[rows] != recorded.sort_key
        redated |= renamed | (photos.folder[rows] != recorded.folder)
        if not redated.any():
            return Moves(rows[:0], np.empty(0), relocated)
        own = rows[redated]
        photos.folder[own] = recorded.folder[redated]
        self._files.update(rows[renamed], recorded.sort_key[renamed], photos.file_order)
        affected = self._record(own, Recorded(*(column[redated] for column in recorded)))
        old_wall, old_instant = photos.wall[affected], photos.instant[affected]
        self._resolve(affected)
        changed = differs(photos.wall[affected], old_wall) | differs(photos.instant[affected], old_instant)
        changed |= np.isin(affected, own)
        retimed = affected[changed]
        photos.order = reordered(order, retimed, retimed, [photos.instant, photos.span, photos.file_order])
        clear_cached(photos, Photos.rank, Photos.instant_by_rank, Photos.timed, Photos.track)
        return Moves(retimed, old_instant[changed], relocated)

    def _extend(self, ids: Ids) -> None:
        photos, size = self.photos, len(self.photos) + len(ids)
        photos.ids = np.append(photos.ids, ids)
        for name in ("wall", "offset", "instant", "lat", "lon"):
            setattr(photos, name, grown(getattr(photos, name), size, np.nan))
        photos.span, photos.utc = grown(photos.span, size, 0), grown(photos.utc, size, False)
        photos.folder, photos.file_order = grown(photos.folder, size, -1), grown(photos.file_order, size, -1)
        self._files.keys = np.append(self._files.keys, np.full(len(ids), b"", object))
        clear_cached(photos, Photos.row_by_id)
        self._taken, self._offset = grown(self._taken, size, np.nan), grown(self._offset, size, np.nan)
        self._utc = grown(self._utc, size, False)

    def _record(self, rows: Ints, recorded: Recorded) -> Ints:
        """Store the recorded times. Return these rows, and those whose borrowed offset may have changed."""
        taken, offset = (
            np.append(self._taken[rows], recorded.taken),
            np.append(self._offset[rows], recorded.offset),
        )
        self._taken[rows], self._offset[rows] = recorded.taken, recorded.offset
        self.photos.span[rows], self._utc[rows] = recorded.span, recorded.utc
        had_offset = ~np.isnan(taken + offset)
        if not had_offset.any():
            return rows
        for utc, known in self._known_offsets.items():
            known.update(rows, _clock(self._taken, self._offset, utc), self._offset)
        affected = [rows]
        for utc in (False, True):
            borrows = np.isnan(self._offset) & (self._utc == utc)
            if borrows.any():
                near = self._known_offsets_by(utc).beside(
                    _clock(taken[had_offset], offset[had_offset], utc), self._taken
                )
                affected.append(near[borrows[near]])
        return distinct(np.concatenate(affected))

    def _resolve(self, rows: Ints) -> None:
        """Work out the offset, the wall time and the instant of these rows."""
        photos, taken, utc, span = self.photos, self._taken[rows], self._utc[rows], self.photos.span[rows]
        minutes, apart = self._offset[rows], np.zeros(len(rows))
        borrows = np.isnan(minutes) & ~np.isnan(taken)
        for by_utc in (False, True):
            if (some := borrows & (utc == by_utc)).any():
                minutes[some], apart[some] = self._known_offsets_by(by_utc).nearest_offsets(
                    taken[some], self._offset
                )
        # Even a far neighbour's offset keeps a camera without one in step with the rest of the library.
        in_utc = np.where(utc, taken, taken - np.nan_to_num(minutes) * MINUTE)
        photos.instant[rows] = in_utc + np.minimum(span, DAY) / 2
        offset = np.where((apart <= OFFSET_REACH) & (span <= DAY), minutes, np.nan)
        photos.wall[rows] = np.where(utc, taken + np.nan_to_num(offset) * MINUTE, taken)
        photos.offset[rows], photos.utc[rows] = offset, utc & np.isnan(offset)

    def _known_offsets_by(self, utc: bool) -> _KnownOffsets:
        if utc not in self._known_offsets:
            self._known_offsets[utc] = _KnownOffsets()
            everyone = np.arange(len(self._taken))
            self._known_offsets[utc].update(everyone, _clock(self._taken, self._offset, utc), self._offset)
        return self._known_offsets[utc]


def _clock(taken: Floats, offset: Floats, utc: bool) -> Floats:
    return np.asarray(taken - offset * MINUTE) if utc else taken


def photos_in_order(
    ids: Ids, taken: Floats, offset: Floats, lat: Floats, lon: Floats, folder: Ints | int = -1
) -> Photos:
    """Return photos that will not change, with their rows in order of time. `taken` is wall time.

    Undated photos are grouped by `folder`, and keep the order in which they are given.
    """
    timeline, count = Timeline(), len(ids)
    folders = np.where(np.isnan(taken), folder, -1)
    keys = np.array([b"%010d" % each if each >= 0 else b"" for each in folders.tolist()], object)
    recorded = Recorded(ids, taken, offset, lat, lon, np.zeros(count), np.zeros(count, bool), folders, keys)
    timeline.update(np.arange(count), recorded)
    return timeline.photos.only(timeline.photos.order)
