"""Writing the library's facts to XMP sidecars, from a queue that survives failures and restarts."""

from collections import defaultdict
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from photodesk.catalog import journal, people, settings, sidecars
from photodesk.catalog.database import transaction
from photodesk.catalog.sidecars import Echoes
from photodesk.library.browsing.records import Record, records
from photodesk.library.core import Library
from photodesk.library.jobs import Job, batches
from photodesk.library.state import State
from photodesk.library.transfer.echoes import KEYWORD, NAME, written_value
from photodesk.library.transfer.reports import SyncReport
from photodesk.media.writing.sidecars import SidecarWriter
from photodesk.model.capture import TimeSource
from photodesk.model.change import Label, Table, Verdict
from photodesk.model.photo import Amendment, Description
from photodesk.model.words import tr

BATCH = 200
_FROM_ORGANIZERS = (TimeSource.TAKEOUT, TimeSource.KPHOTOALBUM)
_VALUES = {
    "rating": Table.RATINGS,
    "caption": Table.CAPTIONS,
    "taken": Table.TIMES,
    "position": Table.POSITIONS,
}


class Mode(StrEnum):
    UNDECIDED = auto()
    CONTINUOUS = auto()
    ON_REQUEST = auto()


class Status(NamedTuple):
    mode: Mode
    base_names: bool
    pending: int


class _Plan(NamedTuple):
    record: Record
    description: Description
    amendment: Amendment
    echoes: Echoes


def status(state: State) -> Status:
    mode = Mode(settings.get(state.db, "sidecars", Mode.UNDECIDED))
    return Status(mode, settings.get(state.db, "sidecar base names", False), sidecars.pending_count(state.db))


def set_mode(state: State, mode: Mode) -> None:
    settings.put(state.db, "sidecars", mode)


def use_base_names(state: State, wanted: bool) -> None:
    """Whether a new sidecar is photo.xmp rather than photo.jpg.xmp."""
    settings.put(state.db, "sidecar base names", wanted)


def sync(library: Library, job: Job) -> SyncReport:
    report = SyncReport()
    with report.recording():
        tickets = library.background(lambda state: sidecars.pending(state.db)).result()
        writer = SidecarWriter(library.background(status).result().base_names)
        report.pending, seen = len(tickets), 0
        for photos in batches(tickets, BATCH):
            finished: dict[int, Echoes] = {}
            try:
                for record, description, amendment, echoes in library.background(_plan, photos).result():
                    job.report(tr("Writing sidecars"), seen := seen + 1, len(tickets))
                    paths = [file.path for file in record.files if file.path.is_file() and not record.removed]
                    problems = [p for path in paths for p in writer.write(path, description, amendment)]
                    report.skipped += problems
                    if record.removed or (paths and not problems):  # a missing photo waits for its drive
                        finished[record.id] = echoes
            finally:
                library.background(_settle, finished, [tickets[photo] for photo in finished]).result()
                report.written, report.pending = writer.written, report.pending - len(finished)
    return report


def _plan(state: State, photos: list[int]) -> list[_Plan]:
    """Notes the echoes before the files are written, so that a crash in between cannot lose track of any."""
    db, own = state.db, defaultdict[int, Echoes](set)
    taken_off = defaultdict[int, Echoes](set)
    for (photo, person), (verdict, *_) in journal.rows_of(db, Table.DECISIONS, photos).items():
        (own if verdict == Verdict.CONFIRMED else taken_off)[photo].add((NAME, state.memory.names[person]))
    for (photo, kind, name), (present,) in journal.rows_of(db, Table.LABEL_EDITS, photos).items():
        if kind == Label.KEYWORD:
            (own if present else taken_off)[photo].add((KEYWORD, name))
    set_here = {field: journal.rows_of(db, table, photos) for field, table in _VALUES.items()}
    before, organized, in_files = (
        sidecars.echoes(db, photos),
        sidecars.from_organizers(db, photos),
        people.found(db, photos),
    )
    plans, identities = [], sidecars.identities(db, photos)
    for record in records(state, photos):
        photo, told = record.id, record.description()
        echoes = own[photo] | {
            (field, written_value(told, field)) for field in _VALUES if (photo,) in set_here[field]
        }
        overwrite = frozenset(field for field, _ in echoes | before[photo] if field in _VALUES)
        current = {(NAME, name) for name in told.people} | {(KEYWORD, word) for word in told.keywords}
        gone = sorted((taken_off[photo] | before[photo]) - current)
        names, keywords = (tuple(value for field, value in gone if field == kind) for kind in (NAME, KEYWORD))
        absent = tuple(name for name in names if (photo, name) in in_files)
        # What the photo's own file holds needs no second copy.
        if "taken" not in overwrite and not (told.taken and told.taken.source in _FROM_ORGANIZERS):
            told = replace(told, taken=None)
        if "position" not in overwrite and photo not in organized:
            told = replace(told, position=None)
        if (photo,) not in set_here["rating"] and not (
            told.rating and ("rating" in overwrite or photo in organized)
        ):
            told = replace(told, rating=None)
        if "caption" not in overwrite and photo not in organized:
            told = replace(told, caption=None)
        echoes = before[photo] if record.removed else echoes
        plans.append(
            _Plan(record, told, Amendment(overwrite, names, keywords, absent, identities[photo]), echoes)
        )
    with transaction(db):
        sidecars.set_echoes(db, {plan.record.id: plan.echoes | before[plan.record.id] for plan in plans})
    return plans


def _settle(state: State, echoes: dict[int, Echoes], tickets: list[int]) -> None:
    with transaction(state.db):
        # The sidecar of a copy that is unplugged still says what it said.
        absent = sidecars.with_absent_files(state.db, echoes)
        sidecars.set_echoes(state.db, {photo: echoes[photo] for photo in echoes.keys() - absent})
        sidecars.note_written(state.db, echoes)
        sidecars.settle(state.db, tickets)
