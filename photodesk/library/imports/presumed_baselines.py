"""Format 1 kept no baselines. This module infers them, so that the first correction is followed too."""

import json
from collections.abc import Iterable

from photodesk.catalog import baselines, files, people
from photodesk.catalog.baselines import Baseline, PresumedValue
from photodesk.catalog.database import Database
from photodesk.catalog.files import Slot
from photodesk.library.imports.written_values import KEYWORD, NAME
from photodesk.model.claims import MICROSOFT_REGIONS, PERSON_IN_IMAGE, SUBJECT, Claims, texts
from photodesk.model.photo import Statement

_FOUND_NAME = "found name"


class PresumedBaselines:
    """This infers the baselines of one batch of photos, after their files have been placed."""

    def __init__(self, db: Database, photos: Iterable[int]) -> None:
        self._db = db
        self._values = baselines.presumed_values(db, photos)
        self._slots = {value.slot for values in self._values.values() for value in values}

    def take(self, photo: int, slot: Slot, sidecars: list[Statement]) -> list[Baseline]:
        """Return a baseline for those of the file's sidecars that can have one. It answers only once."""
        if photo not in self._values:
            return []
        earlier = self._earlier_slot(photo, slot)
        values = [value for value in self._values[photo] if value.slot == earlier]
        baselines.delete_presumed_values(self._db, photo, earlier)
        # Under another photo's former name, the sidecar may be the one that the other photo left behind.
        if not values or (earlier != slot and slot in self._slots):
            return []
        return [
            _baseline(photo, slot, sidecar, sidecars, values)
            for sidecar in sidecars
            if values[0].is_sure or self._has_new_name(photo, sidecar)
        ]

    def _earlier_slot(self, photo: int, slot: Slot) -> Slot:
        """Return where this file lay under format 1, which is elsewhere if it has moved since."""
        before = {value.slot for value in self._values[photo]}
        if slot in before:
            return slot
        now = files.slots(self._db, (file.path for file in files.of_photo(self._db, photo)))
        return min(before.difference(now.values()), default=slot)

    def _has_new_name(self, photo: int, sidecar: Statement) -> bool:
        """Return whether the sidecar has a name that is new to the photo, which another program added."""
        names = people.NameResolver(self._db)
        known: set[int | None] = {person for _, person in people.found(self._db, [photo])}
        known.update(names.find(photo, each.value) for each in self._values[photo] if each.field == NAME)
        return any(names.find(photo, name) not in known for name in texts(sidecar.claims.names))


def _baseline(
    photo: int, slot: Slot, sidecar: Statement, sidecars: list[Statement], values: list[PresumedValue]
) -> Baseline:
    # Format 1 did not note which of a file's two sidecars said what.
    in_the_other = {text for each in sidecars for text in _listed(each.claims)} - _listed(sidecar.claims)

    def said(field: str) -> list[str]:
        return [each.value for each in values if each.field == field and each.value not in in_the_other]

    written, found = said(NAME), said(_FOUND_NAME)
    ours = {PERSON_IN_IMAGE: written, MICROSOFT_REGIONS: written}
    claims = Claims(ours | {PERSON_IN_IMAGE: written + found}, {}, {})
    if values[0].is_sure:
        rating, caption = (next(map(json.loads, said(field)), None) for field in ("rating", "caption"))
        claims = claims._replace(keywords={SUBJECT: said(KEYWORD)}, rating=rating, caption=caption)
    return Baseline(photo, slot, sidecar.source, claims, ours, misplaced=False)


def _listed(claims: Claims) -> set[str]:
    return {*texts(claims.names), *texts(claims.keywords)}
