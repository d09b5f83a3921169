"""This module plans what each photo's sidecars are to say, and records afterwards what they do say."""

import json
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from photodesk.catalog import baselines, files, ingest, journal, people, sidecars
from photodesk.catalog.baselines import Baseline
from photodesk.catalog.database import Database, transaction
from photodesk.catalog.files import Slot
from photodesk.catalog.sidecars import WrittenValues
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.imports.written_values import KEYWORD, KEYWORD_PATH, NAME, written_value
from photodesk.library.queries.records import Record, records
from photodesk.media.writing.sidecars import Expected
from photodesk.model import claims
from photodesk.model.capture import TimeSource
from photodesk.model.change import AlbumOrKeyword, Table
from photodesk.model.claims import NO_CLAIMS, Claims, Source
from photodesk.model.keywords import KeywordPath
from photodesk.model.photo import Amendment, Description, Kind, StoredFile

_FROM_ORGANIZERS = (TimeSource.ORGANIZER, TimeSource.ORGANIZER_FALLBACK)
_VALUES = {
    "rating": Table.RATINGS,
    "favourite": Table.FAVOURITES,
    "title": Table.TITLES,
    "caption": Table.CAPTIONS,
    "taken": Table.TIMES,
    "position": Table.POSITIONS,
}
# The files of one shot may share a sidecar with a base name. The first of these kinds among them writes it.
_PRECEDENCE = (Kind.RAW, Kind.PHOTO, Kind.VIDEO)


class Target(NamedTuple):
    """A target is one copy of a photo, with what is known of its sidecars."""

    file: StoredFile
    slot: Slot
    baselines: dict[Source, Baseline]
    expected: dict[Source, Expected]
    named_elsewhere: set[str]  # These folded names are in sources that photodesk does not write.

    def amendment(self, general: Amendment) -> Amendment:
        """Adapt the amendment to this copy.

        A dropped name is marked as absent only where another source would bring it back.
        """
        absent = tuple(name for name in general.drop_names if name.casefold() in self.named_elsewhere)
        return general._replace(absent=absent)


class Plan(NamedTuple):
    photo: int
    removed: bool
    targets: list[Target]
    description: Description
    amendment: Amendment
    own: WrittenValues  # This is the user's part of the description.


class Result(NamedTuple):
    claims: dict[Slot, dict[Source, Claims]]
    done: bool
    everywhere: bool  # No copy was out of reach.


def begin(state: OpenLibrary, photos: list[int]) -> list[Plan]:
    """Return the plans for these photos.

    The values are recorded before they are written, so that a crash in between cannot lose track of any.
    """
    db = state.db
    planner = _Planner(db, photos)
    plans = [planner.plan(record) for record in records(state, photos)]
    with transaction(db):
        sidecars.set_written_values(
            db, {plan.photo: plan.own | planner.written[plan.photo] for plan in plans}
        )
        baselines.set_writing(db, _baselines(plans), True)
    return plans


def finish(
    state: OpenLibrary, plans: list[Plan], results: dict[int, Result], tickets: dict[int, int]
) -> None:
    db, attempted = state.db, [plan for plan in plans if plan.photo in results]
    done = [plan for plan in attempted if results[plan.photo].done]
    with transaction(db):
        baselines.set_writing(db, (each for each in _baselines(plans) if not each.writing), False)
        for plan in attempted:
            for target in plan.targets:
                for source, now in results[plan.photo].claims.get(target.slot, {}).items():
                    baselines.store(db, _after_writing(plan.photo, target, source, now))
                    files.mark_for_reading(db, [target.slot])
        # The sidecar of a copy that is unplugged still says what it said.
        everywhere = [plan for plan in done if results[plan.photo].everywhere and not plan.removed]
        sidecars.set_written_values(db, {plan.photo: plan.own for plan in everywhere})
        sidecars.acknowledge(db, [tickets[plan.photo] for plan in done])


def _baselines(plans: list[Plan]) -> list[Baseline]:
    return [each for plan in plans for target in plan.targets for each in target.baselines.values()]


def _after_writing(photo: int, target: Target, source: Source, now: Claims) -> Baseline:
    before = target.baselines.get(source)
    said, ours = (before.claims, before.ours) if before and not before.misplaced else (NO_CLAIMS, {})
    ours = claims.united([claims.common(ours, now.names), claims.added(said.names, now.names)])
    return Baseline(photo, target.slot, source, now, ours, misplaced=False)


class _Planner:
    """A planner holds what the database says of a batch of photos."""

    def __init__(self, db: Database, photos: list[int]) -> None:
        self._db = db
        self.written = sidecars.written_values(db, photos)
        self._names = people.all_people(db)
        self._decisions = defaultdict[int, dict[int, tuple[str, str | None]]](dict)
        for (photo, person), (verdict, box) in journal.rows_of(db, Table.DECISIONS, photos).items():
            self._decisions[photo][person] = verdict, box
        self._keyword_edits = defaultdict[int, dict[str, str]](dict)
        for (photo, kind, name), (verdict,) in journal.rows_of(db, Table.LABEL_EDITS, photos).items():
            if kind == AlbumOrKeyword.KEYWORD:
                self._keyword_edits[photo][name] = verdict
        self._placed = journal.rows_of(db, Table.KEYWORD_PLACES, photos)
        self._found_keywords = defaultdict[int, dict[str, KeywordPath]](dict)
        for (photo, word), path in ingest.found_keywords(db, photos).items():
            self._found_keywords[photo][word] = path
        persons = {person for _, person in people.found(db, photos)}.union(*self._decisions.values())
        self._former_names = people.former_names(db, persons)
        self._set_here = {field: journal.rows_of(db, table, photos) for field, table in _VALUES.items()}
        self._organized, self._identities = (
            sidecars.from_organizers(db, photos),
            sidecars.identities(db, photos),
        )
        self._files = defaultdict[int, list[StoredFile]](list)
        for photo, file, _ in files.of_photos(db, photos):
            self._files[photo].append(file)
        self._slots = files.slots(db, (file.path for copies in self._files.values() for file in copies))

    def plan(self, record: Record) -> Plan:
        photo, description = record.id, record.description()
        if record.removed:
            return Plan(photo, True, [], description, Amendment(), set())
        own, written = self._own_values(record, description), self.written[photo]
        overwrite = frozenset(field for field, _ in own | written if field in _VALUES)
        keywords = {*self._found_keywords[photo], *self._keyword_edits[photo]}
        keywords.update(value for field, value in written if field == KEYWORD)
        amendment = Amendment(
            overwrite,
            drop_names=self._names_to_drop(record),
            drop_keywords=tuple(sorted(keywords.difference(description.keywords))),
            drop_paths=self._paths_to_drop(record),
            identity=self._identities[photo],
        )
        return Plan(
            photo,
            False,
            self._targets(record),
            self._worth_writing(photo, description, overwrite),
            amendment,
            own,
        )

    def _own_values(self, record: Record, description: Description) -> WrittenValues:
        photo = record.id
        own = {
            (NAME, named.name)
            for named in record.people
            if named.person in self._decisions[photo] or named.person in self._former_names
        }
        own |= {(KEYWORD, word) for word in description.keywords if word in self._keyword_edits[photo]}
        own |= {
            (KEYWORD_PATH, json.dumps(path))
            for path in record.keyword_paths
            if (photo, path[-1]) in self._placed
        }
        return own | {
            (field, written_value(description, field))
            for field in _VALUES
            if (photo,) in self._set_here[field]
        }

    def _names_to_drop(self, record: Record) -> tuple[str, ...]:
        """Return the names that were taken off or changed."""
        gone = {value for field, value in self.written[record.id] if field == NAME}
        for person in {*self._decisions[record.id], *(named.person for named in record.people)}:
            gone.update([self._names[person], *self._former_names.get(person, ())])
        return tuple(sorted(gone.difference(named.name for named in record.people)))

    def _paths_to_drop(self, record: Record) -> tuple[KeywordPath, ...]:
        """Return the places that this photo's keywords have left, and no other path to the same word."""
        earlier = {
            tuple(json.loads(path)) for field, path in self.written[record.id] if field == KEYWORD_PATH
        }
        return tuple(
            sorted(earlier.union(self._found_keywords[record.id].values()) - set(record.keyword_paths))
        )

    def _worth_writing(self, photo: int, description: Description, overwrite: frozenset[str]) -> Description:
        """Return the description without the values that the photo's own file already holds."""
        is_organized = photo in self._organized
        if "taken" not in overwrite and not (
            description.taken and description.taken.source in _FROM_ORGANIZERS
        ):
            description = replace(description, taken=None)
        if "position" not in overwrite and not is_organized:
            description = replace(description, position=None)
        is_rated_here = (photo,) in self._set_here["rating"]
        if not is_rated_here and not (description.rating and ("rating" in overwrite or is_organized)):
            description = replace(description, rating=None)
        if not description.favourite and (photo,) not in self._set_here["favourite"]:
            description = replace(description, favourite=None)
        if "title" not in overwrite and not is_organized:
            description = replace(description, title=None)
        if "caption" not in overwrite and not is_organized:
            description = replace(description, caption=None)
        return description

    def _targets(self, record: Record) -> list[Target]:
        targets = []
        for file in self._files[record.id]:
            slot = self._slots[file.path]
            known = baselines.around(self._db, record.id, slot)
            here = [each for each in known if (each.photo, each.slot) == (record.id, slot)]
            own = {each.source: each for each in here if each.source.is_sidecar}
            outranked = {
                each.source
                for each in known
                if each.in_place
                and not each.misplaced
                and _PRECEDENCE.index(each.kind) < _PRECEDENCE.index(record.kind)
            }
            expected = {s: Expected(b.claims.checksum, b.misplaced, s in outranked) for s, b in own.items()}
            unwritten = (
                b for b in here if not b.misplaced and (b.source not in own or b.source in outranked)
            )
            names = {name.casefold() for each in unwritten for name in claims.texts(each.claims.names)}
            targets.append(Target(file, slot, own, expected, names))
        return targets
