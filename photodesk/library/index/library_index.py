"""The index as a whole: its parts, and the order in which a change goes through them."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from photodesk.catalog import change_log, journal, people
from photodesk.catalog import columns as stored
from photodesk.catalog.database import Database
from photodesk.engine.grouping.places import PlaceTree
from photodesk.engine.names.index import BY_TIME_AND_POSITION, NameIndex
from photodesk.engine.timeline import Timeline
from photodesk.library.index.columns import Columns
from photodesk.library.index.derived import Answers, Attachments
from photodesk.library.index.events import Events
from photodesk.library.index.labels import Labels
from photodesk.library.index.people import People
from photodesk.library.index.recorded import read_recorded
from photodesk.library.index.snapshot import Snapshot
from photodesk.library.index.stacks import Stacks
from photodesk.library.index.update import Update
from photodesk.media.towns import load_towns
from photodesk.model.arrays import Arrays, Floats, Ids, Ints, Mask, PhotoIds, Records, mask_of
from photodesk.model.caching import clear_cached
from photodesk.model.change import Table
from photodesk.model.flattening import part, within


class LibraryIndex:
    """Arrays derived from the database, with a row for each photo.

    Rows are in order of photo id, and a photo keeps its row. A removed photo keeps it too, but has no time,
    place, names or labels here. Call the constructor and `catch_up` within a transaction.
    """

    def __init__(self, db: Database, snapshot: Snapshot | None = None) -> None:
        """A snapshot must be one that the change log still leads on from, and `catch_up` must follow."""
        saved = snapshot.arrays if snapshot else {}
        self._db, self.revision = db, snapshot.revision if snapshot else change_log.latest(db)
        self.columns = Columns(stored.LAYOUT, part("columns", saved))
        self._timeline = Timeline(part("timeline", saved))
        self.photos = photos = self._timeline.photos
        self.stacks = Stacks(db, photos, self.columns, part("stacks", saved))
        if not snapshot:
            self._take_columns(stored.load(db))
        everything = np.arange(len(photos))
        self.places = PlaceTree(photos, load_towns, part("places", saved))
        self._name_spots()
        self.events = Events(db, photos, self.places, self.columns, part("events", saved))
        self.events.read_all_marks()
        self.labels = Labels(db, photos, self.columns)
        self.names = self._new_name_index()
        self.names.begin(
            *((saved["named rows"], saved["people"]) if saved else self._named(people.confirmed(db)))
        )
        self._take_verdicts(everything, people.rejected(db))
        self.people = People(db, self.names, self.columns, self.stacks)
        self.answers, self.attachments = Answers(), Attachments()

    def snapshot(self) -> Snapshot:
        rows, persons = self.names.by_photo.people.entries()
        parts = {
            "columns": self.columns.arrays(),
            "timeline": self._timeline.arrays(),
            "stacks": self.stacks.grouping.arrays(),
            "places": self.places.arrays(),
            "events": self.events.grouping.arrays(),
        }
        arrays: Arrays = {"named rows": rows.astype(np.int32), "people": persons.astype(np.int32)}
        for name, some in parts.items():
            arrays |= within(name, some)
        return Snapshot(self.revision, arrays)

    def catch_up(self, photos: Iterable[int], tables: frozenset[Table], imported: bool) -> None:
        """Read again the photos in the change log, these photos, and what is kept here of these tables.

        The log has only what a snapshot holds, so the caller must name what else it has written.
        `imported` says that files were read, moved or trashed, which can change anything about those photos.
        """
        db = self._db
        ids = sorted({*change_log.since(db, self.revision), *photos})
        self.revision = change_log.latest(db)
        update = self._take_columns(stored.load(db, ids), tables, imported)
        moved, retimed = update.moved, update.moves.retimed

        regrouped = self.places.update(moved)
        renamed = self._name_spots() if update.writes(Table.PLACE_NAMES) else moved[:0]
        in_other_events = self.events.follow(update, regrouped.by_cluster)

        names = self.names
        if len(retimed):
            names.reorder(retimed)
        names.regroup("event", np.append(in_other_events, retimed))
        names.regroup("place", np.concatenate([moved, regrouped.by_leaf, renamed]))
        names.regroup("album", self.labels.follow(update))
        names.regroup("camera", update.changed["camera"])
        for grouping in BY_TIME_AND_POSITION:
            names.regroup(grouping, moved)
        names.replace(update.rows, *self._named(people.confirmed(db, ids)))
        self._take_verdicts(update.rows, people.rejected(db, ids))

        self.people.follow(db, update)
        if len(retimed) or update.changes("hidden", "camera"):
            clear_cached(self)
        self.answers.clear()
        self.attachments.follow(update._replace(in_other_events=len(in_other_events) > 0))

    def reread_unlogged(self) -> None:
        """Read again all that the change log does not cover, since another process may have edited it."""
        everything = np.arange(len(self.photos))
        self.names.regroup("event", self.events.read_all_marks())
        clear_cached(self.labels)
        self.names.regroup("album", everything)
        self.attachments = Attachments()
        self.catch_up([], frozenset(Table), imported=True)

    def preparations(self) -> list[Callable[[], object]]:
        """Return short steps that build what the first key press would otherwise wait for."""
        if not len(self.photos):
            return []
        labels = [lambda: self.labels.folders, lambda: self.labels.keywords]
        views = [lambda: self.events.trip_of_row, lambda: self.listed_times]
        return [*self.names.preparations(), *labels, *views, self._timeline.prepare, self.places.prepare]

    def rows(self, photos: PhotoIds) -> Ints:
        """Return the rows of those of these photos that are in the library, in the order given."""
        rows = self.photos.rows(photos)
        return rows[rows >= 0]

    def mask(self, photos: PhotoIds) -> Mask:
        return mask_of(self.rows(photos), len(self.photos))

    def with_twins(self, photos: PhotoIds) -> Ints:
        """Return the rows of these photos and of the other files of the same shots, in order of time."""
        return self.stacks.with_twins(self.rows(photos))

    def only_listed(self, rows: Ints) -> Ints:
        """Keep the rows that show as photos of their own, which a Live Photo's clip does not."""
        return self.stacks.without_clips(rows[self.columns.listed[rows]])

    def count(self, photos: Mask) -> int:
        """Count these photos as the user does, with a Live Photo as one."""
        return int(np.count_nonzero(photos & ~self.stacks.is_clip))

    def best_copies_first(self, rows: Ints) -> Ints:
        """Sort duplicates by their group, and within it put the one that is most worth keeping first."""
        columns = self.columns
        faults = (np.isnan(columns.shots.shot_at[rows]), -columns.shots.pixels[rows], columns.missing[rows])
        return rows[np.lexsort((*faults, self.stacks.copies[rows]))]

    @cached_property
    def cameras(self) -> dict[int, str]:
        return stored.cameras(self._db)

    @cached_property
    def listed_times(self) -> Floats:
        """The wall times of all listed photos that are dated, sorted."""
        return np.sort(self.photos.wall[~np.isnan(self.photos.wall) & self.columns.listed])

    def _take_columns(
        self, table: Records, tables: frozenset[Table] = frozenset(), imported: bool = False
    ) -> Update:
        """Store rows of the catalog's table, stack them, and return what has changed."""
        rows = self.photos.rows(table["id"])
        rows[rows < 0] = len(self.photos) + np.arange(np.count_nonzero(rows < 0))
        recorded = read_recorded(self._db, table)
        table["guessed"] |= ~table["has_own_time"] & ~np.isnan(recorded.taken)
        moves = self._timeline.update(rows, recorded)
        update = Update(rows, self.columns.update(rows, table), moves, tables, imported)
        self.stacks.follow(update)
        return update

    def _name_spots(self) -> Ints:
        named = journal.rows_of(self._db, Table.PLACE_NAMES)
        return self.places.name_spots({spot: name for spot, (name,) in named.items()})

    def _new_name_index(self) -> NameIndex:
        events, labels, columns = self.events.grouping, self.labels, self.columns
        return NameIndex(
            self.photos,
            event=lambda rows: events.labels[rows],
            place=self.places.leaf_keys,
            album=lambda rows: labels.album_or_folder[rows],
            camera=lambda rows: columns.camera[rows],
        )

    def _named(self, confirmed: tuple[Ids, Ints]) -> tuple[Ints, Ints]:
        """Turn pairs of a photo's id and a person into pairs of a row and a person."""
        rows = self.photos.rows(confirmed[0])
        kept = ~self.columns.removed[rows]
        return rows[kept], confirmed[1][kept]

    def _take_verdicts(self, rows: Ints, rejected: tuple[Ids, Ints]) -> None:
        """Replace the rejections and the done marks of these rows."""
        denied = self.photos.rows(rejected[0])
        # A photo that came after the snapshot is not here yet, and `catch_up` will read it.
        self.names.reject(rows, denied[denied >= 0], rejected[1][denied >= 0])
        self.names.mark_done(rows, self.columns.done[rows])
