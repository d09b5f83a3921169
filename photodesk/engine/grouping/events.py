"""An event is a run of photos without a break, unless the user has grouped those photos otherwise."""

import numpy as np

from photodesk.engine.grouping import breaks
from photodesk.engine.grouping.places import PlaceTree
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.engine.ordering import Numbering
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Arrays, Floats, Ints, Mask, covered, distinct, grown, ranks_within, spans
from photodesk.model.capture import DAY, HOUR

# An event is identified by its first row, by its mark or by its folder. These keep the three apart.
_MARK_KEYS, _FOLDER_KEYS = 2**32, 2**62


class EventGrouping:
    """This gives each photo the label of its event, or -1 if it has neither a date nor a folder.

    A folder's undated photos are an event, and so are those of its photos that share a rough date, such as
    "1974". Photos with the same mark, which is the user's, are one event whatever their times. Labels are in
    no order, and an event that an update does not touch keeps its label.
    """

    def __init__(self, photos: Photos, places: PlaceTree, saved: Arrays | None = None) -> None:
        self._photos, self._places, self._numbering = photos, places, Numbering()
        self._periods = Numbering()
        self.marks: Ints = np.full(len(photos), -1, np.int32)  # A photo without a mark has -1.
        self.labels: Ints = np.full(len(photos), -1, np.int32)
        # These photos follow a break, so each starts a run.
        self._starts: Mask = saved["starts"] if saved else np.zeros(len(photos), bool)
        everything, (sequence, times) = np.arange(len(photos)), self._sequence()
        if not saved and len(sequence):
            self._find_starts(sequence, times, np.array([0]), np.array([len(sequence)]))
        self._label_runs(sequence, np.array([0]), np.array([len(sequence)]))
        self._label_others(everything)

    def arrays(self) -> Arrays:
        """Return what the constructor needs to make the automatic events again."""
        return {"starts": self._starts}

    def set_marks(self, rows: Ints, marks: Ints) -> Ints:
        """Store the marks of these rows, and return the rows whose mark is new. `update` must follow."""
        self.marks = grown(self.marks, len(self._photos), -1)
        changed: Ints = rows[self.marks[rows] != marks]
        self.marks[rows] = marks
        return changed

    def update(self, rows: Ints, old_instants: Floats) -> Ints:
        """Regroup around these rows, and around the instants that photos have left.

        Return the rows whose label has changed.
        """
        size = len(self._photos)
        self.marks, self._starts = grown(self.marks, size, -1), grown(self._starts, size, False)
        self.labels = grown(self.labels, size, -1)
        if not len(rows):
            return rows
        changed = [self._label_others(rows)]
        instants = np.append(old_instants, self._photos.instant[rows])
        instants = np.sort(instants[~np.isnan(instants)])
        sequence, times = self._sequence()
        if len(instants) and len(sequence):
            first, end = np.searchsorted(times, instants), np.searchsorted(times, instants, "right")
            changed.append(self._label_runs(sequence, *self._find_starts(sequence, times, first, end)))
        return np.concatenate(changed)

    def numbers(self) -> Ints:
        """Return each photo's event as a number from 0 in order of time, or -1."""
        first = np.full(len(self._numbering) + 1, len(self.labels))  # The last entry is for -1.
        np.minimum.at(first, self.labels, self._photos.rank)
        numbers = np.append(first[:-1].argsort().argsort(), -1).astype(np.int32)
        return np.asarray(numbers[self.labels])

    def _sequence(self) -> tuple[Ints, Floats]:
        """Return the rows that are dated to the day or better, in order of time, and their instants."""
        photos = self._photos
        dated = np.searchsorted(photos.instant_by_rank, np.inf)
        rows, times = photos.order[:dated], photos.instant_by_rank[:dated]
        if len(rough := np.flatnonzero(photos.span > DAY)):
            return np.delete(rows, photos.rank[rough]), np.delete(times, photos.rank[rough])
        return rows, times

    def _find_starts(self, sequence: Ints, times: Floats, first: Ints, end: Ints) -> tuple[Ints, Ints]:
        """Apply the rules again wherever these ranges of the sequence bear on them. Return those ranges."""
        nights = breaks.find_nights(times)
        affected = covered(*breaks.within_reach(times, nights, first, end))
        # The rules go wrong at the edges of what they see, so they see more than is kept of their answer.
        context = spans(*covered(*breaks.within_reach(times, nights, *affected)))[1]
        rows, kept = sequence[context], np.searchsorted(context, spans(*affected)[1])
        self._starts[rows[kept]] = breaks.find_breaks(self._photos, rows, *self._places.cluster_keys(rows))[
            kept
        ]
        return affected

    def _label_runs(self, sequence: Ints, first: Ints, end: Ints) -> Ints:
        """Label the runs that overlap these ranges of the sequence, and return the rows that changed."""
        edges = np.append(np.flatnonzero(self._starts[sequence]), len(sequence))
        touched = distinct(spans(np.searchsorted(edges, first, "right") - 1, np.searchsorted(edges, end))[1])
        run, positions = spans(edges[touched], edges[touched + 1])
        rows = sequence[positions]
        labels = self._numbering.numbers(sequence[edges[touched]])[run]
        marks = _spread_marks(self.marks[rows], run, self._photos.instant, rows)
        labels[marks >= 0] = self._mark_labels(marks[marks >= 0])
        return self._relabel(rows, labels)

    def _label_others(self, rows: Ints) -> Ints:
        """Label those of these rows that are undated or roughly dated, and return the ones that changed."""
        photos = self._photos
        rows = rows[np.isnan(photos.instant[rows]) | (photos.span[rows] > DAY)]
        labels, marks = np.full(len(rows), -1), self.marks[rows]
        grouped = (photos.span[rows] > DAY) | (photos.folder[rows] >= 0)
        some = rows[grouped]
        start, length = (np.nan_to_num(column[some]) // HOUR for column in (photos.wall, photos.span))
        period = self._periods.numbers(pack(start.astype(int), length.astype(int)))
        labels[grouped] = self._numbering.numbers(_FOLDER_KEYS + pack(period, photos.folder[some] + 1))
        labels[marks >= 0] = self._mark_labels(marks[marks >= 0])
        return self._relabel(rows, labels)

    def _mark_labels(self, marks: Ints) -> Ints:
        return self._numbering.numbers(_MARK_KEYS + marks.astype(np.int64))

    def _relabel(self, rows: Ints, labels: Ints) -> Ints:
        changed: Ints = rows[self.labels[rows] != labels]
        self.labels[rows] = labels
        return changed


def find_events(photos: Photos, places: PlaceTree) -> Ints:
    """Number the events of photos that will not change, from 0 in order of time. Those in none get -1."""
    return EventGrouping(photos, places).numbers()


def _spread_marks(marks: Ints, run: Ints, instant: Floats, rows: Ints) -> Ints:
    """Give a photo without a mark, such as a later import, that of the nearest marked one of its run."""
    if not len(marked := np.flatnonzero(marks >= 0)):
        return marks
    after = np.searchsorted(marked, np.arange(len(rows)))
    sides = marked[(after - 1).clip(0)], marked.take(after, mode="clip")
    before_apart, after_apart = (
        np.where(run[side] == run, abs(instant[rows[side]] - instant[rows]), np.inf) for side in sides
    )
    nearest = np.where(before_apart <= after_apart, marks[sides[0]], marks[sides[1]])
    return np.where((marks < 0) & np.isfinite(np.minimum(before_apart, after_apart)), nearest, marks)


def spread_in_events(values: Ints, event: Ints, share: float = 0) -> Ints:
    """Return each photo's own value or, for -1, its event's commonest, if this share of the event has it."""
    keys, votes = np.unique(pack(event + 1, values)[values >= 0], return_counts=True)
    (events, value), sizes = unpack(keys), np.bincount(event + 1)
    won = (ranks_within(events, votes.astype(float)) == 0) & (votes >= share * sizes[events]) & (events > 0)
    of_event = np.full(len(sizes), -1)
    of_event[events[won]] = value[won]
    return np.where(values >= 0, values, of_event[event + 1])
