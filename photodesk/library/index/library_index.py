"""Everything that is derived from the database and kept in memory."""

import weakref
from collections.abc import Callable, Hashable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from photodesk.catalog import columns, journal, people
from photodesk.catalog import photos as stored
from photodesk.catalog.database import Database, transaction
from photodesk.engine.grouping.events import with_marks
from photodesk.engine.grouping.stacks import Shots, find_copies
from photodesk.engine.grouping.trips import find_trips
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.sparse_counts import unpack
from photodesk.library.index.snapshot import Snapshot, shots_of
from photodesk.model.arrays import Floats, Ints, Mask, distinct, members, ranks_within
from photodesk.model.change import Change, Label, RowChange, Table, Verdict
from photodesk.model.person import PersonFacts
from photodesk.model.photo import Kind
from photodesk.model.text import fold

K = TypeVar("K")
PhotoIds = Ints | list[int]
# An edit to one of these moves photos between rows, events or places.
REGROUPING = {
    Table.TIMES,
    Table.POSITIONS,
    Table.EVENT_MARKS,
    Table.PLACE_NAMES,
    Table.REMOVED,
    Table.HIDDEN_PHOTOS,
}


_EDITED = ("rating", "done", "cover", "aspect")


class LibraryIndex:
    """Its arrays follow the rows of `photos`. A removed photo has no time, place or names here."""

    def __init__(self, db: Database, older: Snapshot | None = None) -> None:
        self.db = db
        self.person_names: dict[int, str] = {}
        with transaction(db, write=False):
            self.snapshot = snapshot = Snapshot.of(db, older)
            self.photos, self.stacks = snapshot.photos, snapshot.stacks
            self._columns = snapshot.columns | {name: snapshot.columns[name].copy() for name in _EDITED}
            self._group()
            me = weakref.proxy(self)  # so that it is freed at once when replaced
            groups = {"album": lambda: me.album_or_folder(), "camera": lambda: me.camera}
            self.names = NameIndex(self.photos, self.event, self.places.leaf, **groups)
            self.cameras = columns.cameras(db)
            self._take_names(None)
            self._take_facts()
        self.rating, self.done, self.cover, self.aspect = (self._columns[name] for name in _EDITED)
        self.guessed, self.archived, self.missing = (
            self._columns[n] for n in ("guessed", "archived", "missing")
        )
        self.camera, self.removed = self._columns["camera"], self._columns["removed"]
        self.hidden: Mask = self._columns["hidden"]
        self.listed: Mask = ~(self.removed | self.hidden)  # the photos that show unless asked for
        self.folder = self._columns["folder"]  # a number for one of its folders
        self.screenshots: Mask = self._columns["screenshot"]
        self.keys = self._columns["key"].view("<i8")  # of their findings
        self.names.mark_done(np.arange(len(self.done)), self.done)
        self.derived: dict[str, Any] = {}  # from findings and these rows
        self.followers: dict[str, Callable[[Change], object]] = {}
        self.answers: dict[Hashable, Any] = {}

    def follow(self, change: Change) -> None:
        """Take in an edit that regroups nothing."""
        table = columns.load(self.db, change.photos)
        rows = self.photos.rows(table["id"])
        for name in _EDITED:
            self._columns[name][rows[rows >= 0]] = table[name][rows >= 0]
        self.names.mark_done(rows[rows >= 0], self.done[rows[rows >= 0]])
        self.answers.clear()
        if Table.PERSON_FACTS in change.tables:
            self._take_facts()
        if Table.PERSON_NAMES in change.tables:
            self.person_names = people.all_people(self.db)
        if Table.DECISIONS in change.tables:
            self._take_names(self.photos.ids[self.rows(change.photos)].tolist())
        verdicts = {
            v[0] for row in change.rows if row.table == Table.DECISIONS for v in (row.before, row.after) if v
        }
        # A name may be a keyword too.
        if change.tables & {Table.LABEL_EDITS, Table.PERSON_NAMES} or verdicts - {Verdict.CONFIRMED}:
            self.forget("albums", "keywords")
        if Table.LABEL_EDITS in change.tables:
            self.names.regroup("album")
        for follow in self.followers.values():
            follow(change)

    def take_names_of(self, photos: list[int]) -> None:
        """Take in the names that an import has found in those of these photos that are already here."""
        if known := self.photos.ids[self.rows(photos)].tolist():
            self._take_names(known)
            self.answers.clear()
            for follow in self.followers.values():
                follow(Change("", tuple(RowChange(Table.DECISIONS, (photo,), None, None) for photo in known)))

    def remembered(self, question: Hashable, work: Callable[[], K]) -> K:
        """The answer to a costly search, which holds until the next edit."""
        if question not in self.answers:
            self.answers = dict(list(self.answers.items())[-8:]) | {question: work()}
        return cast(K, self.answers[question])

    def preparations(self) -> list[Callable[[], object]]:
        """What the first key press would otherwise wait for, in short steps."""
        others = (partial(getattr, self, name) for name in ("folders", "keywords", "trip", "walls"))
        return [*self.names.preparations(), *others] if len(self.photos) else []

    def drop(self, derived: str) -> None:
        self.derived.pop(derived, None)
        self.followers.pop(derived, None)
        self.answers.clear()

    def forget(self, *properties: str) -> None:
        for name in properties:
            vars(self).pop(name, None)

    def rows(self, photos: PhotoIds) -> Ints:
        """The rows of those of these photos that are here."""
        rows = self.photos.rows(photos)
        return rows[rows >= 0]

    def mask(self, photos: PhotoIds) -> Mask:
        found = np.zeros(len(self.photos), bool)
        found[self.rows(photos)] = True
        return found

    def with_twins(self, photos: PhotoIds) -> Ints:
        """The rows of these photos and of the other files of the same shots."""
        rows, twins = self.rows(photos), self.stacks[0]
        paired = self._paired
        return np.union1d(rows, paired[np.isin(twins[paired], twins[rows])])

    def only_listed(self, rows: Ints) -> Ints:
        return rows[self.listed[rows]]

    def of_kind(self, kind: Kind) -> Mask:
        return np.asarray(self._columns["kind"] == columns.KINDS.index(kind))

    def people(self) -> dict[int, str]:
        """Everyone who is in some photo."""
        return {
            person: self.person_names[person]
            for person in np.flatnonzero(self.names.photos_of_person).tolist()
        }

    def listed_photos_of_person(self) -> Ints:
        counts = self.names.photos_of_person
        hidden = self.names.by_photo.tally.entries(np.flatnonzero(self.hidden))[1]
        return counts - np.bincount(hidden, minlength=len(counts))

    def facts(self, person: int) -> PersonFacts:
        return self.person_facts.get(person, PersonFacts())

    def spellings(self, person: int) -> str:
        """The name and the nicknames, folded."""
        return fold(" ".join([self.person_names[person], *self.facts(person).nicknames]))

    def album_or_folder(self) -> Ints:
        """A number for each photo's smallest album or, with none, its folder."""
        groups = self.folder.astype(np.int64)
        for number, rows in enumerate(
            sorted(self.albums.values(), key=len, reverse=True), groups.max(initial=0) + 1
        ):
            groups[rows] = number
        return groups

    def cover_of(self, rows: Ints) -> int:
        """The id of the chosen cover, or else of the best rated and most peopled photo near the middle."""
        centrality = -abs(np.arange(len(rows)) - len(rows) / 2)
        merits = centrality, self.names.names_in_photo[rows].clip(0, 3), self.rating[rows], self.cover[rows]
        return int(self.photos.ids[rows[np.lexsort(merits)[-1]]])

    @cached_property
    def folders(self) -> dict[Path, Ints]:
        return self._by_rows(stored.folders(self.db))

    @cached_property
    def albums(self) -> dict[str, Ints]:
        return self._by_rows(stored.labelled(self.db, Label.ALBUM))

    @cached_property
    def keywords(self) -> dict[str, Ints]:
        return self._by_rows(stored.labelled(self.db, Label.KEYWORD))

    @cached_property
    def events(self) -> list[Ints]:
        """Each event's rows."""
        return members(self.event)

    @cached_property
    def event_ids(self) -> Ints:
        """An event is known outside by its lowest photo id, which later imports rarely change."""
        ids = np.full(self.event.max(initial=-1) + 1, np.iinfo(np.int64).max)
        np.minimum.at(ids, self.event[self.event >= 0], self.photos.ids[self.event >= 0])
        return ids

    @cached_property
    def by_event(self) -> Ints:
        """All rows, with each event's together and those in none last."""
        return np.argsort(np.where(self.event >= 0, self.event, len(self.event)), kind="stable")

    @cached_property
    def trip(self) -> Ints:
        places = self.places
        homes = [n for n in range(places.own, len(places.places)) if fold(places.places[n].name) == "home"]
        of_event = find_trips(self.photos, self.event, places.cluster, np.isin(places.leaf, homes))
        return np.append(of_event, -1)[self.event]

    @cached_property
    def trips(self) -> list[Ints]:
        """The listed rows of each trip that has any."""
        return [rows for rows in members(np.where(self.listed, self.trip, -1)) if len(rows)]

    @cached_property
    def shots(self) -> Shots:
        return shots_of(self._columns)

    @cached_property
    def walls(self) -> Floats:
        """Of all listed photos that are dated, in order."""
        return np.sort(self.photos.wall[~np.isnan(self.photos.wall) & self.listed])

    @cached_property
    def main_rows(self) -> Ints:
        """One for each shot: the still before its RAW or its video."""
        return np.flatnonzero(ranks_within(self.stacks[0], -self.shots.kind.astype(float)) == 0)

    @cached_property
    def copies(self) -> Ints:
        """The group of each photo that has an exact or a likely copy, or -1."""
        ids, bits = stored.perceptual_hashes(self.db)
        rows, perceptual_hash = self.photos.rows(ids), np.zeros(len(self.photos), np.int64)
        perceptual_hash[rows[rows >= 0]] = bits[rows >= 0]
        group = find_copies(self.shots, perceptual_hash, ~self.removed)
        return np.where((np.bincount(group)[group] > 1) | self.mask(stored.with_copies(self.db)), group, -1)

    @cached_property
    def _paired(self) -> Ints:
        return np.flatnonzero(np.bincount(self.stacks[0])[self.stacks[0]] > 1)

    def _by_rows(self, photos: dict[K, Ints]) -> dict[K, Ints]:
        found = ((key, distinct(self.rows(ids))) for key, ids in photos.items())
        return {key: kept for key, rows in found if len(kept := rows[~self.removed[rows]])}

    def _group(self) -> None:
        photos, kept = self.photos, ~self._columns["removed"]

        names = journal.rows_of(self.db, Table.PLACE_NAMES)
        self.places = self.snapshot.places.with_names({spot: name for spot, (name,) in names.items()})
        self.event = self.snapshot.event
        self.event_titles: dict[int, str] = {}
        if marks := journal.rows_of(self.db, Table.EVENT_MARKS):
            marked = photos.rows([photo for (photo,) in marks])
            numbers, titles = zip(*marks.values(), strict=True)
            mark = np.full(len(photos), -1)
            mark[marked] = numbers
            self.event = with_marks(photos, self.event, np.where(kept, mark, -1))
            titled = zip(self.event[marked].tolist(), titles, strict=True)
            self.event_titles = {event: title for event, title in titled if title and event >= 0}

    def _take_names(self, photos: list[int] | None) -> None:
        name_photos, name_people = (
            unpack(self.snapshot.names) if photos is None else people.confirmed(self.db, photos)
        )
        rows = np.arange(len(self.photos)) if photos is None else self.rows(photos)
        name_rows = self.photos.rows(name_photos)
        kept = name_rows >= 0
        kept[kept] = ~self._columns["removed"][name_rows[kept]]
        self.names.replace(rows, name_rows[kept], name_people[kept])
        rejected_photos, rejected_people = people.rejected(self.db, photos)
        self.names.reject(rows, self.photos.rows(rejected_photos), rejected_people)
        if photos is None or not self.person_names.keys() >= set(name_people.tolist()):
            self.person_names = people.all_people(self.db)

    def _take_facts(self) -> None:
        rows = journal.rows_of(self.db, Table.PERSON_FACTS)
        self.person_facts = {person: PersonFacts.from_row(row) for (person,), row in rows.items()}
        self.names.born = {person: facts.suggested_from for person, facts in self.person_facts.items()}
