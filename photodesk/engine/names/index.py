"""This index counts who is confirmed in which photos, for the estimators. Each edit updates it in place."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from photodesk.engine.names.peoplerank import PeopleRank
from photodesk.engine.names.sparse_counts import SparseCounts, pack, steps_between
from photodesk.engine.ordering import Numbering
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Floats, Ints, Mask, distinct, grown, mask_of, toggled
from photodesk.model.caching import clear_cached, is_cached
from photodesk.model.capture import DAY, HOUR

Groups = Callable[[Ints], Ints]  # This function gives each row's group as a small number, or -1 for none.
# These groupings follow from a photo's own time and position.
BY_TIME_AND_POSITION = ("week part", "day of year", "spot")
_SPOTS_A_DEGREE = 100


class Grouping:
    """A grouping, such as by event, holds each group's people and its number of named photos."""

    def __init__(self, of_row: Ints, counts: SparseCounts | PeopleRank) -> None:
        self.of_row, self._counts = of_row, counts
        self.people = counts if isinstance(counts, SparseCounts) else counts.people
        # The last entry is for group -1, and stays 0.
        self.named: Ints = np.zeros(of_row.max(initial=-1) + 2, np.int64)

    def count(self, name_rows: Ints, people: Ints, steps: Ints, rows: Ints, became_named: Ints) -> None:
        """Add these steps to the counts of names, and of photos that become named (1) or unnamed (-1)."""
        self._counts.add(self.of_row[name_rows], people, steps)
        self._count_named(self.of_row[rows], became_named)

    def move(self, rows: Ints, groups: Ints, names: SparseCounts) -> None:
        """Put these rows into other groups, along with the people that `names` has for them."""
        old, (at, people) = self.of_row[rows], names.listed(rows)
        self.of_row[rows] = groups
        self.named = grown(self.named, int(groups.max(initial=-1)) + 2, 0)
        if len(at):
            named = distinct(at)
            steps = np.repeat([-1, 1], len(at))
            self._counts.add(np.append(old[at], groups[at]), np.tile(people, 2), steps)
            self._count_named(np.append(old[named], groups[named]), np.repeat([-1, 1], len(named)))

    def _count_named(self, groups: Ints, steps: Ints) -> None:
        np.add.at(self.named, groups, steps)
        self.named[-1] = 0


def person_keys(people: Ints, timed: Mask | bool) -> Ints:
    """Return the groups of `NameIndex.by_person` that hold these people's photos with or without a time.

    The two are kept apart because a scan from "1987" is sorted into New Year's Day, but is no neighbour of
    that day's photos.
    """
    return np.asarray(2 * people + np.where(timed, 0, 1))


def day_of_year(photos: Photos) -> Ints:
    dated = ~np.isnan(photos.wall) & (photos.span <= DAY)
    days = (np.where(dated, photos.wall, 0) // DAY).astype("datetime64[D]")
    months = days.astype("datetime64[M]")
    return np.where(dated, months.astype(int) % 12 * 31 + (days - months).astype(int), -1)


def _week_part(photos: Photos) -> Ints:
    """Group photos into workdays and weekends, and each of those into morning, afternoon and evening."""
    wall = np.where(photos.timed, photos.wall, 0)
    is_weekend = (wall // DAY + 3) % 7 >= 5
    return np.where(photos.timed, np.where(is_weekend, 3, 0) + np.digitize(wall % DAY / HOUR, [12, 18]), -1)


def _spot(photos: Photos, squares: Numbering) -> Ints:
    """Group photos into squares of about a kilometre."""
    square = np.floor(photos.lat * _SPOTS_A_DEGREE) * 1e5 + np.floor(photos.lon * _SPOTS_A_DEGREE)
    return np.where(photos.located, squares.numbers(np.nan_to_num(square).astype(np.int64)), -1)


class NameIndex:
    """Photos are rows of `photos`, and people are small whole numbers. Only the user's facts enter.

    Whatever asks about the photos before or after another works on ranks, which are positions in
    `photos.order`. Tables are built on first use, and from then on follow each change.
    """

    def __init__(self, photos: Photos, event: Groups, **groups: Groups) -> None:
        """`groups` may give each photo's "place", "album" and "camera"."""
        self.photos, self._order = photos, photos.order
        self.event = event(np.arange(len(photos)))
        self.by_photo, self._by_event = PeopleRank(), PeopleRank()
        self.rejections = SparseCounts()  # These are sorted by person, and then by row.
        self.names_in_photo: Ints = np.zeros(len(photos), np.int32)
        self.done: Mask = np.zeros(len(photos), bool)
        self.photos_of_person: Ints = np.zeros(0, np.int64)
        # The time of birth is infinite for someone who is never to be suggested.
        self.born: dict[int, float] = {}
        self._groupings: dict[str, Grouping] = {}
        squares = Numbering()
        self._sources: dict[str, Groups] = groups | {
            "event": event,
            "week part": lambda rows: _week_part(photos.only(rows)),
            "day of year": lambda rows: day_of_year(photos.only(rows)),
            "spot": lambda rows: _spot(photos.only(rows), squares),
        }

    @property
    def person_count(self) -> int:
        """This is the length of an array that has a score for each person."""
        return len(self.photos_of_person)

    @property
    def by_event(self) -> PeopleRank:
        self.grouping("event")
        return self._by_event

    @property
    def named_photos(self) -> int:
        return len(self.named_ranks)

    @cached_property
    def named_ranks(self) -> Ints:
        return np.flatnonzero((self.names_in_photo > 0)[self.photos.order])

    @cached_property
    def timed_ranks(self) -> Ints:
        """These are the ranks of the named photos that have a time of day."""
        return np.flatnonzero(((self.names_in_photo > 0) & self.photos.timed)[self.photos.order])

    @cached_property
    def untimed_ranks(self) -> Ints:
        """These are the ranks of the other named photos, such as scans, which are in file order."""
        return np.flatnonzero(((self.names_in_photo > 0) & ~self.photos.timed)[self.photos.order])

    @cached_property
    def done_ranks(self) -> Ints:
        return np.sort(self.photos.rank[self.done])

    @cached_property
    def empty_ranks(self) -> Ints:
        """These are the ranks of the photos that are marked done with nobody in them."""
        return np.sort(self.photos.rank[self.done & (self.names_in_photo == 0)])

    @cached_property
    def rejected_ranks(self) -> SparseCounts:
        """These are the ranks of the photos in which each person is rejected."""
        people, rows = self.rejections.entries()
        return SparseCounts.of_pairs(people, self.photos.rank[rows])

    @cached_property
    def by_person(self) -> SparseCounts:
        """These are the ranks of each person's photos, in the groups that `person_keys` gives."""
        return SparseCounts.of_pairs(*self._ranked(*self.by_photo.people.entries()))

    @cached_property
    def event_by_rank(self) -> Ints:
        return self.event[self.photos.order]

    @cached_property
    def _event_ends(self) -> Ints:
        """These are the rows of each event's first and last photos."""
        return self._find_ends(np.zeros((2, 0), np.int64), self.photos.order)

    def event_bounds(self, events: Ints) -> tuple[Ints, Ints]:
        """Return the rank of each event's first photo, and the one after its last. -1 gets an empty range."""
        first, last = self.photos.rank[self._event_ends[:, events]]
        return np.where(events >= 0, first, 0), np.where(events >= 0, last + 1, 0)

    def grouping(self, name: str) -> Grouping:
        if name not in self._groupings:
            everything = np.arange(len(self.photos))
            if name == "event":
                made = Grouping(self.event.copy(), self._by_event)
            elif name in self._sources:
                made = Grouping(self._sources[name](everything).astype(np.int32), SparseCounts())
            else:
                made = Grouping(np.full(len(everything), -1), SparseCounts())
            (rows, people), named = self.by_photo.people.entries(), np.flatnonzero(self.names_in_photo)
            made.count(rows, people, np.ones(len(rows), int), named, np.ones(len(named), int))
            self._groupings[name] = made
        return self._groupings[name]

    def preparations(self) -> list[Callable[[], object]]:
        """Return short steps that build what is otherwise built on first use."""
        tables = [lambda: self.by_person, lambda: self._event_ends]
        graphs = [lambda: self.by_photo.edges, lambda: self.by_event.edges]
        return [*(partial(self.grouping, name) for name in self._sources), *tables, *graphs]

    def people_in(self, row: int) -> Ints:
        return self.by_photo.people.of(row)[0]

    def with_any(self, people: Ints | list[int]) -> Mask:
        """Return which photos have at least one of these people."""
        people = np.asarray(people, int)
        if len(people) and not is_cached(self, NameIndex.by_person):  # That table takes longer to build.
            return mask_of(self.by_photo.people.groups_with(people), len(self.photos))
        keys = np.append(person_keys(people, True), person_keys(people, False))
        return mask_of(
            self.photos.order[self.by_person.listed(keys)[1]] if len(keys) else keys, len(self.photos)
        )

    def unborn(self, people: Ints, rows: Ints) -> Mask:
        """Return whether each photo is from before that person's birth. The two arguments broadcast."""
        # The last entry is for anyone whom the index does not know.
        times: Floats = np.full(self.person_count + 1, -np.inf)
        for person, time in self.born.items():
            if person < self.person_count:
                times[person] = time
        return np.asarray(self.photos.wall[rows] + self.photos.span[rows] < times.take(people, mode="clip"))

    def reorder(self, retimed: Ints) -> None:
        """Update the index after these rows have been added to `photos`, or have changed their time."""
        size = len(self.photos)
        self.names_in_photo, self.done = grown(self.names_in_photo, size, 0), grown(self.done, size, False)
        self.event = grown(self.event, size, -1)
        for grouping in self._groupings.values():
            grouping.of_row = grown(grouping.of_row, size, -1)
        if is_cached(self, NameIndex.by_person):
            staying = self.photos.rank.astype(np.int32)
            staying[retimed] = -1
            self.by_person.renumber(staying[self._order])
            people, ranks = self._ranked(*self.by_photo.people.entries(retimed))
            self.by_person.add(people, ranks, np.ones(len(ranks), int))
        self._order = self.photos.order
        clear_cached(self, NameIndex.named_ranks, NameIndex.timed_ranks, NameIndex.untimed_ranks)
        clear_cached(self, NameIndex.rejected_ranks)
        clear_cached(self, NameIndex.done_ranks, NameIndex.empty_ranks, NameIndex.event_by_rank)

    def regroup(self, name: str, rows: Ints) -> None:
        """Update a grouping in which these rows may have moved.

        For events, include the rows whose time has changed.
        """
        rows = distinct(rows)
        if name == "event" and len(rows):
            before, self.event[rows] = self.event[rows], self._sources[name](rows)
            clear_cached(self, NameIndex.event_by_rank)
            if is_cached(self, NameIndex._event_ends):
                members = np.flatnonzero(
                    np.isin(self.event, np.append(before, self.event[rows]), kind="table")
                )
                self._event_ends = self._find_ends(self._event_ends, self.photos.by_time(members))
        if len(rows) and (grouping := self._groupings.get(name)):
            groups = self._sources[name](rows)
            moved = groups != grouping.of_row[rows]
            grouping.move(rows[moved], groups[moved], self.by_photo.people)

    def mark_done(self, rows: Ints, done: Mask) -> None:
        if (self.done[rows] != done).any():
            self.done[rows] = done
            clear_cached(self, NameIndex.done_ranks, NameIndex.empty_ranks)

    def reject(self, rows: Ints, rejected_rows: Ints, people: Ints) -> None:
        """Make these the only rejections in these photos."""
        old_people, old_rows = self.rejections.entries()
        gone = mask_of(rows, len(self.photos))[old_rows]
        if len(steps := np.repeat([-1, 1], [gone.sum(), len(people)])):
            changed = np.append(old_rows[gone], rejected_rows)
            self.rejections.add(np.append(old_people[gone], people), changed, steps)
            clear_cached(self, NameIndex.rejected_ranks)

    def begin(self, rows: Ints, people: Ints) -> None:
        """Do as `replace` does for all photos, before any table is built."""
        self.by_photo.people = SparseCounts.of_pairs(rows, people)
        self.names_in_photo, self.photos_of_person = (
            np.bincount(rows, minlength=len(self.photos)).astype(np.int32),
            np.bincount(people),
        )

    def replace(self, rows: Ints, name_rows: Ints, name_people: Ints) -> None:
        """Make these names the only ones in these photos."""
        rows = distinct(rows)
        old, new = pack(*self.by_photo.people.entries(rows)), distinct(pack(name_rows, name_people))
        changed, people, steps = steps_between(old, new)
        if not len(steps):
            return

        self.by_photo.add(changed, people, steps)
        if is_cached(self, NameIndex.by_person):
            self.by_person.add(*self._ranked(changed, people), steps)
        self.photos_of_person = grown(self.photos_of_person, int(people.max()) + 1, 0)
        np.add.at(self.photos_of_person, people, steps)

        was_named = self.names_in_photo[rows] > 0
        np.add.at(self.names_in_photo, changed, steps)
        became_named = (self.names_in_photo[rows] > 0).astype(int) - was_named
        for grouping in self._groupings.values():
            grouping.count(changed, people, steps, rows, became_named)
        if became_named.any():
            self._toggle_ranks(rows[became_named != 0])
            clear_cached(self, NameIndex.empty_ranks)

    def _toggle_ranks(self, rows: Ints) -> None:
        """Update the lists of named photos for these rows, which have become named or unnamed."""
        ranks, timed = self.photos.rank[rows], self.photos.timed[rows]
        if is_cached(self, NameIndex.named_ranks):
            self.named_ranks = toggled(self.named_ranks, ranks)
        if is_cached(self, NameIndex.timed_ranks):
            self.timed_ranks = toggled(self.timed_ranks, ranks[timed])
        if is_cached(self, NameIndex.untimed_ranks):
            self.untimed_ranks = toggled(self.untimed_ranks, ranks[~timed])

    def _ranked(self, rows: Ints, people: Ints) -> tuple[Ints, Ints]:
        """Turn names into entries of `by_person`."""
        return person_keys(people, self.photos.timed[rows]), self.photos.rank[rows]

    def _find_ends(self, ends: Ints, rows: Ints) -> Ints:
        """Fill in the ends of the events of these rows, which are all of their rows in order of time."""
        events = self.event[rows]
        ends = grown(ends.T, int(events.max(initial=-1)) + 2, 0).T  # The last column is for event -1.
        ends[0, events[::-1]], ends[1, events] = rows[::-1], rows
        return ends
