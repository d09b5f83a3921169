"""Everything that is derived from the database and kept in memory."""

from functools import cached_property

import numpy as np

from photodesk.catalog import files, people
from photodesk.catalog import photos as stored
from photodesk.catalog.database import Database, transaction
from photodesk.engine.events import find_events
from photodesk.engine.index import NameIndex
from photodesk.engine.photos import Photos
from photodesk.engine.places import PlaceTree
from photodesk.media.towns import load_towns
from photodesk.model.arrays import Ints, Mask
from photodesk.model.change import Label
from photodesk.model.photo import Kind


class Memory:
    """Its arrays follow the rows of `photos`."""

    def __init__(self, db: Database) -> None:
        with transaction(db, write=False):
            c = stored.columns(db)
            self.photos = Photos.in_order(c.ids, c.taken, c.offset, c.lat, c.lon, c.span, c.is_utc > 0)
            order = self.photos.rows(c.ids).argsort()
            self.aspect = c.aspect[order].astype(np.float32)
            self._kind = c.kind[order].astype(np.int8)
            self.guessed, self.archived = c.is_guess[order] > 0, c.archived[order] > 0
            self.missing = self.mask(files.missing_photos(db))
            self.places = PlaceTree(self.photos, load_towns)
            self.event = find_events(self.photos, self.places.cluster)
            self.index = NameIndex(self.photos, self.event, self.places.leaf)
            self.rating = np.zeros(len(self.photos), np.int8)
            self.done = np.zeros(len(self.photos), bool)
            self.folders = {folder: self.rows(ids) for folder, ids in stored.folders(db).items()}
            self.albums = {name: self.rows(ids) for name, ids in stored.labelled(db, Label.ALBUM).items()}
            self.names: dict[int, str] = {}
            self.follow(db, None)

    def of_kind(self, kind: Kind) -> Mask:
        return np.asarray(self._kind == list(Kind).index(kind))

    def mask(self, photos: Ints | list[int]) -> Mask:
        found = np.zeros(len(self.photos), bool)
        found[self.rows(photos)] = True
        return found

    def follow(self, db: Database, photos: list[int] | None) -> None:
        """Take in the user's facts for these photos, or for all."""
        name_photos, name_people = people.confirmed(db, photos)
        rows = np.arange(len(self.photos)) if photos is None else self.rows(photos)
        name_rows = self.photos.rows(name_photos)
        self.index.replace(rows, name_rows[name_rows >= 0], name_people[name_rows >= 0])
        marks = stored.marks(db, photos)
        at = self.photos.rows(marks.ids)
        self.rating[at[at >= 0]], self.done[at[at >= 0]] = marks.rating[at >= 0], marks.done[at >= 0]
        self.names = people.all_people(db)

    def rows(self, photos: Ints | list[int]) -> Ints:
        """The rows of those of these photos that are here."""
        rows = self.photos.rows(photos)
        return rows[rows >= 0]

    def people(self) -> dict[int, str]:
        """Everyone who is in some photo."""
        return {person: self.names[person] for person in np.flatnonzero(self.index.photos_of_person).tolist()}

    @cached_property
    def event_ids(self) -> Ints:
        """An event is known outside by its lowest photo id, which later imports rarely change."""
        ids = np.full(self.event.max(initial=-1) + 1, np.iinfo(np.int64).max)
        np.minimum.at(ids, self.event[self.event >= 0], self.photos.ids[self.event >= 0])
        return ids
