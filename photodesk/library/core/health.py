"""This module checks that a library is sound."""

from dataclasses import dataclass

from photodesk.catalog import database
from photodesk.catalog import photos as stored
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary


@dataclass(frozen=True)
class Health:
    photos: int
    thumbnails: int
    people: int
    names: int
    faults: list[str]


def check_health(library: Library) -> Health:
    return library.call(_check, library.pictures.cache.digests())


def _check(state: OpenLibrary, thumbnails: set[bytes]) -> Health:
    if faults := database.faults(state.db):
        return Health(0, 0, 0, 0, faults)
    digests, index = stored.digests(state.db), state.index
    names = int(index.names.photos_of_person.sum())
    return Health(len(digests), len(thumbnails & digests.keys()), len(index.people.in_photos()), names, [])
