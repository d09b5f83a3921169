"""The learned combination for this library: the built-in network, and its refit to the library's names."""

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
GROWTH = 1.25  # a refit is due when the names have grown or shrunk this much
MOST_PHOTOS = 20_000


@cache
def built_in() -> Network:
    values = json.loads(resource("names.json").read_bytes())
    return Network(**{name: np.array(value, np.float32) for name, value in values.items()})


def context(state: OpenLibrary) -> Learned:
    stored = state.refit or settings.get(state.db, SETTING, {})
    return Learned(
        built_in().corrected(stored.get("correction", [])), stored.get("in_weighteds_order", False)
    )


def collection(state: OpenLibrary, most: int | None = None) -> Collection:
    """The events that have names in them or, of too many photos, the latest."""
    index, name_index, events = state.index, state.index.names, state.index.events.of_row
    rows = index.photos.where(np.isin(events, events[name_index.names_in_photo > 0]) & ~index.columns.removed)
    if most is not None:
        rows = rows[-most:]
    groups = (
        each[rows]
        for each in (
            index.events.of_row,
            index.places.leaf,
            index.labels.album_or_folder,
            index.columns.camera,
        )
    )
    event, place, album, camera = groups
    truth = truth_table(len(rows), *name_index.by_photo.people.listed(rows))
    return Collection(tr("your library"), index.photos.only(rows), event, place, album, camera, truth)


def refit_if_due(library: Library, keep: bool = True) -> None:
    """Blocks, but the work is done in another process. Without `keep` the library is not written."""
    if due := library.background(_due).result():
        found = library.decoders.run(refit, due[1], built_in())._asdict() | {"names": due[0]}
        library.background(_adopt, found, keep).result()


def _due(state: OpenLibrary) -> tuple[int, Collection] | None:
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
