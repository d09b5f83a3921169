"""Who is confirmed where: the counts behind every estimator, kept current name by name."""

import numpy as np

from photodesk.engine.names.peoplerank import PeopleRank
from photodesk.engine.names.tally import Tally, pack, unpack
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Ints


class NameIndex:
    """Photos are rows of `photos`, and people are small whole numbers. Only confirmed names enter."""

    def __init__(self, photos: Photos, event: Ints, place: Ints) -> None:
        self.photos, self.event, self.place = photos, event, place
        events, places = int(event.max(initial=-1)) + 1, int(place.max(initial=-1)) + 1
        self.by_photo, self.by_event, self.by_place = (
            PeopleRank(len(photos)),
            PeopleRank(events),
            Tally(places),
        )
        self.names_in_photo = np.zeros(len(photos), np.int64)
        self.named_in_event, self.named_in_place = np.zeros(events, np.int64), np.zeros(places, np.int64)
        self.photos_of_person: Ints = np.zeros(0, np.int64)
        self.named_photos = 0

    @property
    def everyone(self) -> int:
        """The length of an array that has a score for each person."""
        return len(self.photos_of_person)

    def people_in(self, row: int) -> Ints:
        return self.by_photo.tally.of(row)[0]

    def replace(self, rows: Ints, name_rows: Ints, name_people: Ints) -> None:
        """Make these names the only ones in these photos."""
        rows = np.unique(rows)
        old, new = pack(*self.by_photo.tally.entries(rows)), np.unique(pack(name_rows, name_people))
        added, removed = (
            np.setdiff1d(new, old, assume_unique=True),
            np.setdiff1d(old, new, assume_unique=True),
        )
        changed, people = unpack(np.concatenate([added, removed]))
        steps = np.repeat([1, -1], [len(added), len(removed)])

        self.by_photo.add(changed, people, steps)
        self.by_event.add(self.event[changed], people, steps)
        self.by_place.add(self.place[changed], people, steps)
        newcomers = max(int(people.max(initial=-1)) + 1 - self.everyone, 0)
        self.photos_of_person = np.pad(self.photos_of_person, (0, newcomers))
        np.add.at(self.photos_of_person, people, steps)

        was_named = self.names_in_photo[rows] > 0
        np.add.at(self.names_in_photo, changed, steps)
        became_named = (self.names_in_photo[rows] > 0).astype(int) - was_named
        self.named_photos += int(became_named.sum())
        for named, group in (
            (self.named_in_event, self.event[rows]),
            (self.named_in_place, self.place[rows]),
        ):
            np.add.at(named, group[group >= 0], became_named[group >= 0])
