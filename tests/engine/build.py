import numpy as np

from photodesk.engine.names.index import NameIndex
from photodesk.engine.timeline import photos_in_order


def photos_at(seconds, positions=None, offsets=None):
    """Return photos at these times, with ids that count from 1. None stands for an unknown value."""
    lat, lon = (
        np.array([p or (None, None) for p in positions or [None] * len(seconds)], float).reshape(-1, 2).T
    )
    offset = np.array(offsets or [None] * len(seconds), float)
    return photos_in_order(np.arange(len(seconds)) + 1, np.array(seconds, float), offset, lat, lon)


def index_of(people, events=None, places=None, seconds=None, positions=None):
    """Return a name index in which `people` lists who is in each photo.

    By default each photo is an event of its own, and the photos are a day apart.
    """
    rows = np.arange(len(people))
    index = NameIndex(
        photos_at(seconds or list(rows * 86400), positions),
        np.array(events or rows).take,
        place=np.array(places or [-1] * len(people)).take,
    )
    pairs = np.array([(row, person) for row, some in enumerate(people) for person in some], int).reshape(
        -1, 2
    )
    index.replace(rows, *pairs.T)
    return index
