"""This module turns the library's own names into a collection, so that the experiments can run on it."""

import numpy as np

from photodesk.engine.names.collection import Collection, truth_table
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.i18n import tr


def collection(state: OpenLibrary) -> Collection:
    """Return the photos of all events that have names in them."""
    index = state.index
    events = index.events.of_row
    rows = index.photos.where(
        np.isin(events, events[index.names.names_in_photo > 0]) & ~index.columns.removed
    )
    event = events[rows]
    place = index.places.leaf[rows]
    album = index.labels.album_or_folder[rows]
    camera = index.columns.camera[rows]
    truth = truth_table(len(rows), *index.names.by_photo.people.listed(rows))
    return Collection(tr("your library"), index.photos.only(rows), event, place, album, camera, truth)
