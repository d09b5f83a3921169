"""The costly part of the library's memory: every photo's columns and names, and the automatic grouping.

It never changes. A newer one is made from an older by reading only the photos that were touched since,
and a large library keeps one on disk so that it opens at once.
"""

import json
from dataclasses import astuple, dataclass, fields, replace
from itertools import starmap
from pathlib import Path
from typing import Any

import numpy as np

from photodesk import __version__
from photodesk.catalog import change_log, columns, people
from photodesk.catalog.database import Database
from photodesk.engine.grouping.events import find_events
from photodesk.engine.grouping.places import Place, PlaceTree
from photodesk.engine.grouping.stacks import Shots, find_stacks
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.engine.photos import Photos
from photodesk.media.towns import load_towns
from photodesk.media.writing.files import draft_in
from photodesk.model.arrays import Ints, Records

FILE = "survey.npz"
WORTH_KEEPING = 3000  # photos
_FORM = f"{__version__} 1"  # between releases, raise the number with a change to columns, grouping or towns
_UNGROUPED = (
    "key",
    "guessed",
    "aspect",
    "archived",
    "hidden",
    "folder",
    "missing",
    "screenshot",
    "rating",
    "done",
    "cover",
)


@dataclass(frozen=True)
class Snapshot:
    revision: change_log.Revision
    columns: dict[str, Records]  # these and the rest follow the rows of `photos`
    names: Ints  # photo ids and people, packed
    photos: Photos
    places: PlaceTree
    event: Ints
    stacks: tuple[Ints, Ints]

    @classmethod
    def of(cls, db: Database, older: "Snapshot | None") -> "Snapshot":
        """Call it within a transaction."""
        revision, touched = change_log.latest(db), change_log.since(db, older.revision) if older else None
        if older and revision == older.revision:
            return older
        if not older or touched is None or len(touched) > len(older.photos) / 2:
            table = columns.load(db)
            return cls._grouped(
                revision, {name: table[name] for name in table.dtype.names or ()}, pack(*people.confirmed(db))
            )
        table, names = columns.load(db, touched), pack(*people.confirmed(db, touched))
        names = np.append(older.names[~np.isin(unpack(older.names)[0], touched, kind="table")], names)
        rows = older.photos.rows(table["id"])
        known, new = table[rows >= 0], table[rows < 0]
        patched, regrouped = {}, len(new) > 0
        for name, column in older.columns.items():
            differs = column[rows[rows >= 0]].tobytes() != known[name].tobytes()
            patched[name] = np.append(column, new[name]) if differs or len(new) else column
            if differs:
                patched[name][rows[rows >= 0]], regrouped = known[name], regrouped or name not in _UNGROUPED
        return (
            cls._grouped(revision, patched, names)
            if regrouped
            else replace(older, revision=revision, columns=patched, names=names)
        )

    @classmethod
    def _grouped(cls, revision: change_log.Revision, table: dict[str, Records], names: Ints) -> "Snapshot":
        """A removed photo has no time or place here."""
        taken, lat, lon = (
            np.where(table["removed"], np.nan, table[name]) for name in ("taken", "lat", "lon")
        )
        ids, offset = table["id"].astype(np.int64), table["offset"].astype(float)
        photos = Photos.in_order(
            ids, taken, offset, lat, lon, table["span"] * ~table["removed"], table["utc"]
        )
        order = np.empty(len(ids), int)
        order[photos.rows(ids)] = np.arange(len(ids))
        table, places = {name: column[order] for name, column in table.items()}, PlaceTree(photos, load_towns)
        stacks = find_stacks(shots_of(table), ~table["removed"])
        return cls(revision, table, names, photos, places, find_events(photos, places.cluster), stacks)

    def save(self, folder: Path) -> None:
        about = json.dumps([_FORM, self.revision, [astuple(place) for place in self.places.places]])
        arrays: dict[str, Any] = {f"column {name}": column for name, column in self.columns.items()}
        arrays |= {f"photos {each.name}": getattr(self.photos, each.name) for each in fields(Photos)}
        arrays |= {
            "about": about,
            "names": self.names,
            "levels": self.places.levels,
            "event": self.event,
            "stacks": self.stacks,
        }
        with draft_in(folder) as draft:
            with draft.open("wb") as file:
                np.savez(file, **arrays)
            draft.replace(folder / FILE)

    @classmethod
    def load(cls, folder: Path) -> "Snapshot | None":
        try:
            with np.load(folder / FILE) as kept:
                form, revision, places = json.loads(kept["about"].item())
                if form != _FORM:
                    return None
                photos = Photos(*(kept[f"photos {each.name}"] for each in fields(Photos)))
                table = {
                    name.removeprefix("column "): kept[name] for name in kept if name.startswith("column ")
                }
                tree = PlaceTree(photos, load_towns, (list(starmap(Place, places)), kept["levels"]))
                return cls(
                    tuple(revision), table, kept["names"], photos, tree, kept["event"], tuple(kept["stacks"])
                )
        except Exception:  # damage raises many kinds, and the survey can be made again
            return None


def shots_of(table: dict[str, Records]) -> Shots:
    return Shots(*(table["file_aspect" if name == "aspect" else name] for name in Shots._fields))
