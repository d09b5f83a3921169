"""This module gives the built-in network for suggestions, and refits it to the library's own names."""

import json
from functools import cache
from typing import Any

import numpy as np

from photodesk.catalog import settings
from photodesk.engine.names.collection import Collection, truth_table
from photodesk.engine.names.learned import Learned, Network
from photodesk.engine.names.refitting import refit
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.i18n import tr
from photodesk.model.resources import resource

SETTING = "refit"
FEWEST_NAMES = 200
GROWTH = 1.25  # A refit is due when the number of names has grown or shrunk by this factor.
MOST_PHOTOS = 20_000


@cache
def built_in() -> Network:
    values = json.loads(resource("names.json").read_bytes())
    return Network(**{name: np.array(value, np.float32) for name, value in values.items()})


def context(state: OpenLibrary) -> Learned:
    """Return the method that ranks names by context alone, with this library's correction."""
    stored = state.refit or settings.get(state.db, SETTING, {})
    return Learned(
        built_in().corrected(stored.get("correction", [])), stored.get("in_weighteds_order", False)
    )


def collection(state: OpenLibrary, most: int | None = None) -> Collection:
    """Return the photos of all events that have names in them, or only the `most` latest of those."""
    index = state.index
    events = index.events.of_row
    rows = index.photos.where(
        np.isin(events, events[index.names.names_in_photo > 0]) & ~index.columns.removed
    )
    if most is not None:
        rows = rows[-most:]
    event = events[rows]
    place = index.places.leaf[rows]
    album = index.labels.album_or_folder[rows]
    camera = index.columns.camera[rows]
    truth = truth_table(len(rows), *index.names.by_photo.people.listed(rows))
    return Collection(tr("your library"), index.photos.only(rows), event, place, album, camera, truth)


def refit_if_due(library: Library, keep: bool = True) -> None:
    """Refit the network in another process, and wait for it. Without `keep` the library is not written."""
    if due := library.background(_due).result():
        names, photos = due
        found = library.decoders.run(refit, photos, built_in())._asdict() | {"names": names}
        library.background(_adopt, found, keep).result()


def _due(state: OpenLibrary) -> tuple[int, Collection] | None:
    """Return the number of names and the photos to learn from, or None if no refit is due."""
    names = int(state.index.names.photos_of_person.sum())
    before = (state.refit or settings.get(state.db, SETTING, {})).get("names", 0)
    if (
        names < FEWEST_NAMES
        or before / GROWTH < names < before * GROWTH
        or len(state.index.people.in_photos()) < 3
    ):
        return None
    return names, collection(state, MOST_PHOTOS)


def _adopt(state: OpenLibrary, found: dict[str, Any], keep: bool) -> None:
    state.refit = found
    state.index.answers.clear()
    if keep:
        settings.put(state.db, SETTING, found)
