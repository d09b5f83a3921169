"""Checking that a library is sound."""

from dataclasses import dataclass

from photodesk.catalog import database
from photodesk.catalog import photos as stored
from photodesk.library.core import Library
from photodesk.library.state import State


@dataclass(frozen=True)
class Health:
    photos: int
    thumbnails: int
    people: int
    names: int
    faults: list[str]


def check(library: Library) -> Health:
    return library.call(_check, library.pictures.cache.digests())


def _check(state: State, thumbnails: set[bytes]) -> Health:
    if faults := database.faults(state.db):
        return Health(0, 0, 0, 0, faults)
    digests, memory = stored.digests(state.db), state.memory
    names = int(memory.index.photos_of_person.sum())
    return Health(len(digests), len(thumbnails & digests.keys()), len(memory.people()), names, [])
