"""Which of the sources that go by a file's name really describe its photo, and what each said last time.

Sidecars and organizers' entries are found by name alone. When photos are renamed without them, they end up
beside other photos.
"""

from typing import NamedTuple

from photodesk.catalog import baselines, ingest
from photodesk.catalog.baselines import Baseline
from photodesk.catalog.database import Database
from photodesk.catalog.files import Slot
from photodesk.engine.grouping.stacks import SAME_SHOT
from photodesk.model.capture import MINUTE
from photodesk.model.claims import NO_CLAIMS, Source, common
from photodesk.model.photo import Identity, Reading, Statement

MOVED_TOGETHER_SECONDS = 5.0
SIMILAR_BITS = 10  # of 64, by which the perceptual hashes of a picture and its edit may differ


class Heard(NamedTuple):
    """A statement that is of this photo, with the base to merge it against."""

    statement: Statement
    baseline: Baseline | None


class Provenance(NamedTuple):
    own: list[Heard]
    left_behind: list[Statement]  # by a photo that had this name


def establish(db: Database, photo: int, slot: Slot, reading: Reading, has_moved: bool) -> Provenance:
    """Sort the reading's statements, and store each as the next baseline."""
    known, found = baselines.around(db, photo, slot), Provenance([], [])
    for statement in reading.statements:
        source, claims = statement.source, statement.claims
        mine = [each for each in known if each.source == source and each.photo == photo]
        others = [each for each in known if each.source == source and each.photo != photo]
        here = next((each for each in mine if each.slot == slot), None)
        misplaced = not _describes(db, photo, reading, statement, here, mine, others)
        if statement.signature and not (misplaced or statement.written_for):
            # A photo that turns up with the very sidecar of another has taken it along by mistake.
            owners = baselines.owners_of(db, statement.signature) if has_moved else set()
            if not (misplaced := bool(owners) and photo not in owners):
                baselines.note_owner(db, statement.signature, photo)
        baseline = None
        if not misplaced:
            # A file that has moved brings its baseline along.
            moved = (each for each in mine if not each.in_place and not each.misplaced)
            baseline = here if here and not (here.misplaced or here.superseded) else next(moved, None)
            found.own.append(Heard(statement, baseline))
        elif not any(each.in_place and not each.misplaced for each in others if each.slot != slot):
            found.left_behind.append(statement)
        if baseline and baseline != here and baseline.claims == claims:
            baselines.delete(db, baseline)
        if claims != NO_CLAIMS:
            ours = common(baseline.ours, claims.names) if baseline else {}
            baselines.store(db, Baseline(photo, slot, source, claims, ours, misplaced))
        elif here:
            baselines.delete(db, here)

    said = {statement.source: statement.claims for statement in reading.statements}
    for each in known:
        if each.slot == slot and each.source not in reading.unread and said.get(each.source) != each.claims:
            if each.photo != photo:
                baselines.supersede(db, each)
            elif each.source not in said:
                baselines.delete(db, each)
    return found


def _describes(
    db: Database,
    photo: int,
    reading: Reading,
    statement: Statement,
    here: Baseline | None,
    mine: list[Baseline],
    others: list[Baseline],
) -> bool:
    if statement.source == Source.FILE or statement.claims == NO_CLAIMS:
        return True
    if here and here.claims == statement.claims:
        return not here.misplaced
    if statement.written_for:
        return _was_written_for(db, photo, reading, statement.written_for)
    if any(each.claims == statement.claims and not each.misplaced for each in mine):
        return True
    holders = [each for each in others if not each.misplaced and not each.superseded]
    # A sidecar with a base name stays with the namesake that had it first, and with the rest of that shot.
    if namesakes := [each for each in holders if each.in_place]:
        return any(_same_shot(reading, each) for each in namesakes)
    # What has lain here unchanged, or since well before this photo came, is still the earlier photo's.
    was_here_first = not here and statement.lead > MOVED_TOGETHER_SECONDS
    earlier = (each for each in holders if was_here_first or each.claims == statement.claims)
    return all(_same_shot(reading, each) for each in earlier)


def _same_shot(reading: Reading, other: Baseline) -> bool:
    if reading.shot_at is None or other.shot_at is None:
        return False
    return reading.kind != other.kind and abs(reading.shot_at - other.shot_at) <= SAME_SHOT


def _was_written_for(db: Database, photo: int, reading: Reading, owner: Identity) -> bool:
    """The digest settles it, unless the photo was edited before this library met it."""
    try:
        if photos := ingest.photos_that_had(db, bytes.fromhex(owner.digest)):
            return photo in photos
    except ValueError:
        return True  # what is no digest was not written by photodesk
    this = reading.identity
    similar = (
        owner.perceptual_hash is not None
        and this.perceptual_hash is not None
        and ((owner.perceptual_hash ^ this.perceptual_hash) % 2**64).bit_count() <= SIMILAR_BITS
    )
    if owner.shot_at is None or this.shot_at is None:
        return similar
    if owner.shot_at != this.shot_at:
        # The frames of a burst look alike, while a corrected clock moves a photo further.
        return similar and abs(owner.shot_at - this.shot_at) >= MINUTE
    if similar or this.shot_at % 1:
        return True
    # Another picture from the same second is a crop if its size differs, and otherwise another frame.
    if owner.size and owner.perceptual_hash is not None:
        return owner.size != this.size
    return ingest.shots_within(db, this.shot_at, 1) == 1
