"""This module makes a collection for the experiments from a simulated family or a table of real photos."""

from collections.abc import Callable

import numpy as np

from photodesk.demo.family import Family
from photodesk.engine.names.collection import Collection
from photodesk.engine.timeline import photos_in_order
from photodesk.lab.table_row import TableRow
from photodesk.model.capture import DAY, EPOCH
from photodesk.model.towns import Towns


def of_family(name: str, family: Family, towns: Callable[[], Towns]) -> Collection:
    shots = family.shots
    wall = np.array([(shot.wall - EPOCH).total_seconds() for shot in shots])
    lat, lon = np.array([shot.position for shot in shots]).T
    photos = photos_in_order(
        np.arange(len(shots), dtype=np.uint32), wall, np.array([s.offset for s in shots], float), lat, lon
    )
    pairs = np.array([(number, person) for number, shot in enumerate(shots) for person in shot.people])
    months = (photos.wall // (30 * DAY)).astype(int)  # A phone's backup makes a folder for each month.
    return Collection.grouped(
        name, photos, towns, months - months.min(), (photos.rows(pairs[:, 0]), pairs[:, 1])
    )


def of_table(name: str, rows: list[TableRow], towns: Callable[[], Towns]) -> Collection:
    taken, lat, lon = np.array([(row.taken, *(row.position or (None, None))) for row in rows], float).T
    albums = np.array([row.album for row in rows])
    album = np.where(albums == "", -1, np.unique(albums, return_inverse=True)[1])
    photos = photos_in_order(
        np.arange(len(rows), dtype=np.uint32), taken, np.full(len(rows), np.nan), lat, lon, album
    )
    numbers = [number for number, row in enumerate(rows) for _ in row.people]
    people = np.unique([person for row in rows for person in row.people], return_inverse=True)[1]
    return Collection.grouped(name, photos, towns, album[photos.ids], (photos.rows(numbers), people))
