"""This module says which faces still wait for a name, and which of them are best shown together."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.evidence import UNKNOWN
from photodesk.engine.faces.similarity import GROUPABLE
from photodesk.engine.names.sparse_counts import pack
from photodesk.library.analysis.recognition import (
    Recognition,
    recognition_for_review,
)
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.naming.review import LIKELY
from photodesk.model.arrays import Floats, Ints, Mask, ranks_within

# A batch needs this many faces for a screenful of its own. Smaller ones share a screenful.
_FEWEST_UNKNOWN, _FEWEST_GUESSED = 3, 8


class Waiting(NamedTuple):
    """Each array has an entry for each waiting face."""

    found: Recognition
    faces: Ints
    guess: Ints  # This is the face's likely person, or -1.
    chance: Floats
    batch: Ints  # The faces of one likely person share a number, and so do the rest of each group.

    @property
    def records(self) -> Ints:
        return self.found.record[self.faces]

    @property
    def in_large_batch(self) -> Mask:
        fewest = np.where(self.batch >= self.found.faces.group_count, _FEWEST_GUESSED, _FEWEST_UNKNOWN)
        return np.asarray(np.bincount(self.batch)[self.batch] >= fewest)

    def only(self, kept: Mask | Ints) -> "Waiting":
        return Waiting(self.found, self.faces[kept], self.guess[kept], self.chance[kept], self.batch[kept])

    def without(self, records: set[int]) -> "Waiting":
        return self.only(~np.isin(self.records, list(records)))


def waiting_faces(state: OpenLibrary) -> Waiting | None:
    """Return None if no faces have been found yet."""
    found = recognition_for_review(state)
    if not found or not found.beliefs:
        return None
    return state.index.answers.get("waiting faces", lambda: _waiting(state, found))


def _waiting(state: OpenLibrary, found: Recognition) -> Waiting:
    index, faces, beliefs = state.index, found.faces, found.beliefs
    assert beliefs
    some = np.flatnonzero((faces.named == UNKNOWN) & ~index.columns.done[faces.row])
    # The beliefs may be some edits behind, so what the user has said since is looked up again.
    person, rows, names = beliefs.person[some].clip(0), faces.row[some], index.names
    named = names.by_photo.people.has(rows, person)
    ruled_out = (
        names.unborn(person, rows) | names.rejections.has(person, rows) | (faces.refused[some] == person)
    )
    is_hidden = np.isin(person, [each for each, facts in index.people.with_facts.items() if facts.hidden])
    # A poor face is easier to judge among other single faces, once all the groups have their names.
    likely = (
        (beliefs.chance[some] >= LIKELY)
        & (faces.quality[some] >= GROUPABLE)
        & ~(named | ruled_out | is_hidden)
    )
    likely &= beliefs.group[some] == faces.group[some]
    likely &= ranks_within(pack(rows, person), np.where(likely, beliefs.chance[some], 0)) == 0
    batch = np.where(likely, faces.group_count + person, faces.group[some])
    # A group that the user has made stays whole, even if only some of its faces have a guess.
    batch = np.where(found.regrouped[some], faces.group[some], batch)
    waiting = Waiting(found, some, np.where(likely, person, -1), beliefs.chance[some], batch)
    return waiting.only(~(beliefs.claimed[some] & named))
