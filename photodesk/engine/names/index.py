"""Who is confirmed where: the counts behind every estimator, kept current name by name."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from photodesk.engine.names.peoplerank import PeopleRank
from photodesk.engine.names.sparse_counts import SparseCounts, pack, unpack
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Ints, Mask, distinct
from photodesk.model.capture import DAY, HOUR

_SPOTS_A_DEGREE = 100


class Grouping:
    """One way to group photos, with each group's people and its number of named photos. -1 is no group."""

    def __init__(self, of_row: Ints, counts: SparseCounts | PeopleRank | None = None) -> None:
        self.of_row, self._counts = of_row, counts or SparseCounts()
        self.tally = self._counts if isinstance(self._counts, SparseCounts) else self._counts.tally
        self.named = np.zeros(of_row.max(initial=-1) + 2, np.int64)  # the last is for -1, and stays 0

    def add(self, name_rows: Ints, people: Ints, steps: Ints, rows: Ints, became_named: Ints) -> None:
        self._counts.add(self.of_row[name_rows], people, steps)
        np.add.at(self.named, self.of_row[rows], became_named)
        self.named[-1] = 0


def _week_part(photos: Photos) -> Ints:
    """Workday or weekend, by thirds of the day."""
    wall = np.where(photos.timed, photos.wall, 0)
    weekend = (wall // DAY + 3) % 7 >= 5
    return np.where(photos.timed, 3 * weekend + np.digitize(wall % DAY / HOUR, [12, 18]), -1)


def day_of_year(photos: Photos) -> Ints:
    dated = ~np.isnan(photos.wall) & (photos.span <= DAY)
    days = (np.where(dated, photos.wall, 0) // DAY).astype("datetime64[D]")
    months = days.astype("datetime64[M]")
    return np.where(dated, months.astype(int) % 12 * 31 + (days - months).astype(int), -1)


def _spot(photos: Photos) -> Ints:
    """Squares of about a kilometre."""
    cell = np.floor(photos.lat * _SPOTS_A_DEGREE) * 1e5 + np.floor(photos.lon * _SPOTS_A_DEGREE)
    return np.where(photos.located, np.unique(np.nan_to_num(cell), return_inverse=True)[1], -1)


class NameIndex:
    """Photos are rows of `photos`, and people are small whole numbers. Only the user's facts enter."""

    def __init__(self, photos: Photos, event: Ints, place: Ints, **groups: Callable[[], Ints]) -> None:
        """`groups` gives each photo's "album" and "camera", when they are first needed."""
        self.photos, self.event, self.place = photos, event, place
        self.by_photo, self._by_event = PeopleRank(len(photos)), PeopleRank(int(event.max(initial=-1)) + 1)
        self.rejections = SparseCounts()  # by person, then row
        self.names_in_photo = np.zeros(len(photos), np.int64)
        self.done: Mask = np.zeros(len(photos), bool)
        self.photos_of_person: Ints = np.zeros(0, np.int64)
        self.born: dict[int, float] = {}  # infinite for one who is never to be suggested
        self._groupings: dict[str, Grouping] = {}
        self._sources: dict[str, Callable[[], Ints]] = groups | {
            "event": lambda: event,
            "place": lambda: place,
            "week part": lambda: _week_part(photos),
            "day of year": lambda: day_of_year(photos),
            "spot": lambda: _spot(photos),
        }

    @property
    def everyone(self) -> int:
        """The length of an array that has a score for each person."""
        return len(self.photos_of_person)

    @property
    def by_event(self) -> PeopleRank:
        self.grouping("event")
        return self._by_event

    @property
    def named_photos(self) -> int:
        return len(self.named_rows)

    @cached_property
    def named_rows(self) -> Ints:
        return np.flatnonzero(self.names_in_photo)

    @cached_property
    def timed_rows(self) -> Ints:
        """Of the named ones."""
        return self.named_rows[self.photos.timed[self.named_rows]]

    @cached_property
    def done_rows(self) -> Ints:
        return np.flatnonzero(self.done)

    @cached_property
    def empty_rows(self) -> Ints:
        """Marked done with nobody in them."""
        return np.asarray(self.done_rows[self.names_in_photo[self.done_rows] == 0])

    @cached_property
    def event_bounds(self) -> tuple[Ints, Ints]:
        """Each event's first row and the one after its last, then an empty range for -1."""
        first, end = np.zeros((2, self.event.max(initial=-1) + 2), int)
        rows = np.flatnonzero(self.event >= 0)
        first[self.event[rows[::-1]]], end[self.event[rows]] = rows[::-1], rows + 1
        return first, end

    @cached_property
    def by_person(self) -> SparseCounts:
        """Each person's rows that have a time of day."""
        tally, (rows, people) = SparseCounts(), self.by_photo.tally.entries()
        tally.add(np.where(self.photos.timed[rows], people, -1), rows, np.ones(len(rows), int))
        return tally

    def grouping(self, name: str) -> Grouping:
        if name not in self._groupings:
            of_row = self._sources.get(name, lambda: np.full(len(self.photos), -1))()
            made = Grouping(of_row, self._by_event if name == "event" else None)
            rows, people = self.by_photo.tally.entries()
            made.add(rows, people, np.ones(len(rows), int), self.named_rows, np.ones(self.named_photos, int))
            self._groupings[name] = made
        return self._groupings[name]

    def preparations(self) -> list[Callable[[], object]]:
        """What is otherwise built on first use, in short steps."""
        graphs = [lambda: self.by_person, lambda: self.by_photo.graph, lambda: self.by_event.graph]
        return [*(partial(self.grouping, name) for name in self._sources), *graphs]

    def regroup(self, name: str) -> None:
        self._groupings.pop(name, None)

    def people_in(self, row: int) -> Ints:
        return self.by_photo.tally.of(row)[0]

    def unborn(self, people: Ints, rows: Ints) -> Mask:
        """Whether each photo is from before that person's birth. The two broadcast."""
        times = np.full(self.everyone + 1, -np.inf)  # the last is for anyone unknown here
        for person, time in self.born.items():
            times[:-1][person : person + 1] = time
        return np.asarray(self.photos.wall[rows] + self.photos.span[rows] < times.take(people, mode="clip"))

    def mark_done(self, rows: Ints, done: Mask) -> None:
        self.done[rows] = done
        self._forget("done_rows", "empty_rows")

    def reject(self, rows: Ints, rejected_rows: Ints, people: Ints) -> None:
        """Make these the only rejections in these photos."""
        old_people, old_rows = self.rejections.entries()
        gone = np.isin(old_rows, rows)
        steps = np.repeat([-1, 1], [gone.sum(), len(people)])
        self.rejections.add(
            np.append(old_people[gone], people), np.append(old_rows[gone], rejected_rows), steps
        )

    def replace(self, rows: Ints, name_rows: Ints, name_people: Ints) -> None:
        """Make these names the only ones in these photos."""
        rows = distinct(rows)
        old, new = pack(*self.by_photo.tally.entries(rows)), distinct(pack(name_rows, name_people))
        added, removed = (
            np.setdiff1d(new, old, assume_unique=True),
            np.setdiff1d(old, new, assume_unique=True),
        )
        changed, people = unpack(np.concatenate([added, removed]))
        steps = np.repeat([1, -1], [len(added), len(removed)])

        self.by_photo.add(changed, people, steps)
        if "by_person" in vars(self):
            self.by_person.add(np.where(self.photos.timed[changed], people, -1), changed, steps)
        newcomers = max(int(people.max(initial=-1)) + 1 - self.everyone, 0)
        self.photos_of_person = np.pad(self.photos_of_person, (0, newcomers))
        np.add.at(self.photos_of_person, people, steps)

        was_named = self.names_in_photo[rows] > 0
        np.add.at(self.names_in_photo, changed, steps)
        became_named = (self.names_in_photo[rows] > 0).astype(int) - was_named
        for grouping in self._groupings.values():
            grouping.add(changed, people, steps, rows, became_named)
        if became_named.any():
            self._forget("named_rows", "timed_rows", "empty_rows")

    def _forget(self, *properties: str) -> None:
        for name in properties:
            vars(self).pop(name, None)
