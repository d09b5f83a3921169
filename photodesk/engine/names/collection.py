"""A collection is a set of photos whose people are all known, for training and for experiments."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from photodesk.engine.grouping.events import find_events
from photodesk.engine.grouping.places import PlaceTree
from photodesk.engine.names.index import NameIndex
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Ints, Mask
from photodesk.model.towns import Towns


@dataclass(frozen=True)
class Collection:
    """A collection holds photos, their groupings and their true names.

    Each array follows the rows of `photos`.
    """

    name: str
    photos: Photos
    event: Ints
    place: Ints
    album: Ints
    camera: Ints
    truth: Mask  # It has a row for each photo and a column for each person, most photographed first.

    @classmethod
    def grouped(
        cls, name: str, photos: Photos, towns: Callable[[], Towns], album: Ints, names: tuple[Ints, Ints]
    ) -> "Collection":
        places = PlaceTree(photos, towns)
        no_camera = np.full(len(photos), -1)
        return cls(
            name,
            photos,
            find_events(photos, places),
            places.leaf,
            album,
            no_camera,
            truth_table(len(photos), *names),
        )

    def with_people(self, count: int) -> "Collection":
        return replace(self, truth=self.truth[:, :count])

    def index(self, known: Mask) -> NameIndex:
        index = NameIndex(
            self.photos,
            self.event.take,
            place=self.place.take,
            album=self.album.take,
            camera=self.camera.take,
        )
        index.replace(np.arange(len(known)), *np.nonzero(known))
        index.photos_of_person = known.sum(axis=0)
        return index

    def revealed(self, share: float, random: np.random.Generator) -> Mask:
        """Return the names that a casual annotator starts with: this share of all, drawn at random."""
        names = random.permutation(np.flatnonzero(self.truth))
        known = np.zeros(self.truth.shape, bool)
        known.flat[names[: max(round(share * len(names)), 1)]] = True
        return known


def truth_table(photos: int, rows: Ints, people: Ints, most: int = 100) -> Mask:
    """Return a table of who is in each photo, for the `most` people who are photographed most."""
    _, person, counts = np.unique(people, return_inverse=True, return_counts=True)
    column = np.argsort(-counts, kind="stable").argsort()[person]
    table = np.zeros((photos, min(len(counts), most)), bool)
    table[rows[column < most], column[column < most]] = True
    return table
