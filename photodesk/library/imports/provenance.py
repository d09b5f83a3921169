"""This module decides which sources really describe a file's photo, and what each said last time.

Sidecars and organizers' entries are found by name alone. When photos are renamed without them, they end up
beside other photos.
"""

from difflib import get_close_matches
from typing import NamedTuple

from photodesk.catalog import baselines, files, ingest
from photodesk.catalog.baselines import Baseline
from photodesk.catalog.database import Database
from photodesk.catalog.files import Slot
from photodesk.engine.grouping.stacks import SAME_SHOT
from photodesk.library.imports.copies import Copies, CopyState
from photodesk.library.imports.presumed_baselines import PresumedBaselines
from photodesk.model.capture import MINUTE
from photodesk.model.claims import NO_CLAIMS, Claims, Source, common, texts
from photodesk.model.photo import Identity, Reading, Statement

MOVED_TOGETHER_SECONDS = 5.0
SIMILAR_BITS = 10  # The perceptual hashes of a picture and its edit may differ by this many of their 64 bits.


class PlacedFile(NamedTuple):
    """This is a file whose photo has been identified."""

    photo: int
    slot: Slot
    reading: Reading
    has_moved: bool  # The photo was known, and its file may have been renamed since.


class Accepted(NamedTuple):
    """This is a statement that does describe the photo, with the base to merge it against."""

    statement: Statement
    baseline: Baseline | None


class Attribution(NamedTuple):
    accepted: list[Accepted]
    left_behind: list[Statement]  # These describe a photo that had this file's name before.


def rival_owners(db: Database, reading: Reading) -> set[int]:
    """Return the other photos that had a sidecar which is new to this known photo."""
    rivals: set[int] = set()
    if reading.unmarked_sidecars and (photo := ingest.photo_with(db, reading.digest)):
        for statement in reading.unmarked_sidecars:
            if photo not in (owners := baselines.owners_of(db, statement.signature)):
                rivals |= owners
    return rivals


class Provenance:
    """This decides which photo each statement in one batch of files describes."""

    def __init__(
        self, db: Database, batch: list[PlacedFile], copies: Copies, new_owners: set[tuple[str, int]]
    ) -> None:
        """`new_owners` collects the signatures, with their photos, that this scan is the first to see."""
        self._db, self._copies, self._new_owners = db, copies, new_owners
        self._presumed = PresumedBaselines(db, (file.photo for file in batch))
        self._slots_read = {file.slot for file in batch}
        self._signatures_read = {
            (statement.signature, file.photo) for file in batch for statement in file.reading.statements
        }

    def attribute(self, file: PlacedFile) -> Attribution:
        """Sort the file's statements, and store each as the next baseline."""
        db, photo, slot = self._db, file.photo, file.slot
        known, result = baselines.around(db, photo, slot), Attribution([], [])
        sidecars = [statement for statement in file.reading.statements if statement.source.is_sidecar]
        presumed = {each.source: each for each in self._presumed.take(photo, slot, sidecars)}
        for statement in file.reading.statements:
            source, claims = statement.source, statement.claims
            mine = [each for each in known if each.source == source and each.photo == photo]
            others = [each for each in known if each.source == source and each.photo != photo]
            here = next((each for each in mine if each.slot == slot), None)
            is_own = _describes(db, file, statement, here, mine, others) and self._may_own(file, statement)
            baseline = None
            if is_own:
                baseline = _merge_base(here, mine)
                if baseline and baseline != here and baseline.claims == claims:
                    baselines.delete(db, baseline)
                baseline = baseline or presumed.get(source)
                result.accepted.append(Accepted(statement, baseline))
            elif not any(each.in_place and not each.misplaced for each in others if each.slot != slot):
                result.left_behind.append(statement)
            if claims != NO_CLAIMS:
                ours = common(baseline.ours, claims.names) if baseline else {}
                baselines.store(db, Baseline(photo, slot, source, claims, ours, misplaced=not is_own))
            elif here:
                baselines.delete(db, here)
        self._retire(file, known)
        return result

    def _may_own(self, file: PlacedFile, statement: Statement) -> bool:
        """Return whether the sidecar may belong to this photo, and if so record that.

        A moved photo that turns up with the very sidecar that another has lost took it along by mistake.
        """
        signature = statement.signature
        if not statement.is_unmarked_sidecar:
            return True
        if file.has_moved:
            owners = baselines.owners_of(self._db, signature)
            earlier = (owner for owner in owners if (signature, owner) not in self._new_owners)
            if file.photo not in owners and any(self._has_lost(owner, file, statement) for owner in earlier):
                return False
        if baselines.add_owner(self._db, signature, file.photo):
            self._new_owners.add((signature, file.photo))
        return True

    def _has_lost(self, owner: int, file: PlacedFile, statement: Statement) -> bool:
        """Return whether the earlier owner has lost this sidecar.

        It has not if it still has such a sidecar, or is another file of the same shot.
        """
        if (statement.signature, owner) in self._signatures_read:
            return False
        unmoved = self._unmoved_slots(owner)
        for each in baselines.of_photo(self._db, owner):
            is_current = each.slot in unmoved and not each.superseded and each.slot not in self._slots_read
            still_has_it = is_current and not each.misplaced and each.claims == statement.claims
            if still_has_it or _same_shot(file.reading, each):
                return False
        return True

    def _unmoved_slots(self, photo: int) -> set[Slot]:
        """Return the slots where the disk still has the photo.

        The catalog cannot tell, since the photo may have moved in a folder that this scan leaves out.
        """
        known = files.of_photo(self._db, photo)
        paths = (file.path for file in known if self._copies.state(file) == CopyState.UNCHANGED)
        return set(files.slots(self._db, paths).values())

    def _retire(self, file: PlacedFile, known: list[Baseline]) -> None:
        """Drop or supersede the baselines of this slot whose sources have gone or say something else."""
        said = {statement.source: statement.claims for statement in file.reading.statements}
        for each in known:
            if each.slot != file.slot or each.source in file.reading.unread:
                continue
            if each.photo != file.photo and said.get(each.source) != each.claims:
                baselines.supersede(self._db, each)
            elif each.photo == file.photo and each.source not in said:
                baselines.delete(self._db, each)


def _merge_base(here: Baseline | None, mine: list[Baseline]) -> Baseline | None:
    """Return the baseline to merge against. A file that has moved brings its baseline along."""
    if here and not (here.misplaced or here.superseded):
        return here
    return next((each for each in mine if not each.in_place and not each.misplaced), None)


def _describes(
    db: Database,
    file: PlacedFile,
    statement: Statement,
    here: Baseline | None,
    mine: list[Baseline],
    others: list[Baseline],
) -> bool:
    claims, reading = statement.claims, file.reading
    if statement.source == Source.FILE or claims == NO_CLAIMS:
        return True
    if here and here.claims == claims:
        return not here.misplaced
    if statement.written_for:
        return _was_written_for(db, file.photo, reading, statement.written_for)
    own = [each.claims for each in mine if not each.misplaced]
    if claims in own:
        return True
    # A source that describes another photo goes on doing so after an edit, and when it moves with this one.
    near = (each for each in mine if each == here or (file.has_moved and not each.in_place))
    if any(each.misplaced and _same_subject(each.claims, claims) for each in near):
        return False
    if any(_same_subject(each, claims) for each in own):
        return True
    if here and here.misplaced and not _is_rewritten(here.claims, claims):
        return False
    holders = [each for each in others if not each.misplaced and not each.superseded]
    # A sidecar with a base name stays with the namesake that had it first, and with the rest of that shot.
    if namesakes := [each for each in holders if each.in_place]:
        return any(_same_shot(reading, each) for each in namesakes)
    # What has lain here unchanged, or since well before this photo came, is still the earlier photo's.
    was_here_first = not here and statement.lead > MOVED_TOGETHER_SECONDS
    earlier = (
        each
        for each in holders
        if was_here_first or each.claims == claims or (file.has_moved and _same_subject(each.claims, claims))
    )
    return all(_same_shot(reading, each) for each in earlier)


def _same_subject(one: Claims, other: Claims) -> bool:
    """Return whether both list the same people, boxes and keywords, and list any at all."""

    def subject(claims: Claims) -> tuple[set[str], dict[str, str], set[str]]:
        return set(texts(claims.names)), claims.boxes, set(texts(claims.keywords))

    return any(subject(one)) and subject(one) == subject(other)


def _is_rewritten(before: Claims, now: Claims) -> bool:
    """Return whether someone has described the photo anew: there are names, and no earlier text remains.

    A name whose spelling was corrected still remains.
    """

    def all_texts(claims: Claims) -> list[str]:
        listed = [*texts(claims.names), *texts(claims.keywords), claims.caption]
        return [text.casefold() for text in listed if text]

    remains = any(get_close_matches(text, all_texts(now)) for text in all_texts(before))
    return bool(texts(now.names)) and not remains


def _same_shot(reading: Reading, other: Baseline) -> bool:
    if reading.shot_at is None or other.shot_at is None:
        return False
    return reading.kind != other.kind and abs(reading.shot_at - other.shot_at) <= SAME_SHOT


def _was_written_for(db: Database, photo: int, reading: Reading, owner: Identity) -> bool:
    """Return whether a sidecar that records this `owner` was written for the photo.

    The digest decides, unless the photo was edited before this library first saw it.
    """
    try:
        if photos := ingest.photos_that_had(db, bytes.fromhex(owner.digest)):
            return photo in photos
    except ValueError:
        return True  # A text that is no digest was not written by photodesk.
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
