"""Beliefs are worked out once from the faces and the names, and then serve any number of questions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.attribution import Attribution, attribute
from photodesk.engine.faces.evidence import (
    STRANGER,
    UNKNOWN,
    Faces,
    Links,
    SparseProbabilities,
    UserFacts,
    among,
)
from photodesk.engine.faces.mean_faces import MeanFaces
from photodesk.engine.faces.sightings import Sightings
from photodesk.engine.faces.similarity import GOOD, Scale
from photodesk.engine.faces.tracks import Tracks
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, mask_of, segment_sum

_SIGHTED = 0.8  # A face with this probability counts as a name in the context of other photos.
_USUAL_VISIBILITY = 0.7  # A named person is expected to have a detected face this often.
_VISIBILITY_PRIOR = 5  # Such an expectation counts as this many names.
_NAMED_SHARE, _PRIOR_FACES = 0.6, 5  # Every library starts as if this share of so many faces were named.
_FAMILIARITY_PER_FACE = 0.5  # Each sure face of full quality adds this much to knowing a person's looks.


class Visibility(NamedTuple):
    """This says how often a person who is in a photo has a detected face there.

    A baby, or a day in helmets, has few detected faces, so a missing face says little there.
    """

    overall: float
    of_person: Floats
    of_event: Floats  # Each event, counted from -1, multiplies a person's share by this factor.
    faceless: float  # A photo without a face is named this often, relative to one with a face.


class Beliefs(NamedTuple):
    of_face: SparseProbabilities  # These three are as in `Attribution`.
    by_likeness: SparseProbabilities
    share: Floats
    group: Ints  # Each face was in this group when the beliefs were worked out.
    person: Ints  # This is each face's most probable person, or -1.
    chance: Floats  # This is that person's probability.
    claimed: Mask  # These faces probably carry a name that their photo already has.
    familiar: Floats  # This says, from 0 to 1, how well each person's face is known.
    named_share: float  # This share of the prominent faces belongs to people who have a name.
    mean_faces: MeanFaces
    sightings: Sightings
    visibility: Visibility


def believe(
    faces: Faces,
    links: Links,
    tracks: Tracks,
    facts: UserFacts,
    vectors: Callable[[Ints], Floats],
    scale: Scale,
) -> Beliefs:
    """Work out who each face is, and what that shows about whose face is known and whose is often hidden."""
    attribution, count = attribute(faces, links, tracks, facts), len(faces.row)
    of_face = attribution.of_face
    keys = pack(faces.row[of_face.owner], of_face.person)
    possible = (
        (faces.named[of_face.owner] == UNKNOWN) & ~among(keys, facts.rejected) & ~among(keys, facts.names)
    )
    best, chance = of_face.only(possible).most_probable(count)
    name, name_probability = attribution.on_name.most_probable(count)
    claimed = name_probability > 0.5
    best[claimed], chance[claimed] = name[claimed], name_probability[claimed]
    guessed = (chance >= _SIGHTED) & ~claimed & ~facts.done[faces.row]
    seen = segment_sum(best + 1, chance**2 * faces.quality, len(attribution.share) + 1)[1:]
    negatives = np.append(faces.row[faces.named == STRANGER], unpack(facts.rejected)[0])
    prominent = faces.prominence * (faces.quality >= GOOD)
    return Beliefs(
        of_face.compact(),
        attribution.by_likeness.compact(),
        attribution.share,
        faces.group,
        best.astype(np.int32),
        chance.astype(np.float32),
        claimed,
        1 - np.exp(-_FAMILIARITY_PER_FACE * seen),
        float((prominent @ chance + _NAMED_SHARE * _PRIOR_FACES) / (prominent.sum() + _PRIOR_FACES)),
        MeanFaces.of(faces, vectors, scale, best, chance),
        Sightings.of(best[guessed], faces.row[guessed], negatives, facts),
        _visibility(faces, facts, attribution),
    )


def _visibility(faces: Faces, facts: UserFacts, attribution: Attribution) -> Visibility:
    """Count only the names without a box, since a name that was given to a face says nothing about that."""
    rows, people = unpack(facts.names[~among(facts.names, facts.boxed)])
    rows, people = rows[facts.analysed[rows]], people[facts.analysed[rows]]
    face, person, carried = attribution.on_name.only(faces.named[attribution.on_name.owner] == UNKNOWN)
    count, events = len(attribution.share), facts.event.max(initial=0) + 2
    overall = (carried.sum() + _VISIBILITY_PRIOR * _USUAL_VISIBILITY) / (len(rows) + _VISIBILITY_PRIOR)
    of_person = (segment_sum(person, carried, count) + _VISIBILITY_PRIOR * overall) / (
        np.bincount(people, minlength=count) + _VISIBILITY_PRIOR
    )
    found = segment_sum(facts.event[faces.row[face]] + 1, carried, events)
    expected = segment_sum(facts.event[rows] + 1, of_person[people], events)
    of_event = (found + _VISIBILITY_PRIOR / 2) / (expected + _VISIBILITY_PRIOR / 2)
    named, has_face = (mask_of(each, len(facts.done)) for each in (unpack(facts.names)[0], faces.row))
    expected_named = (facts.analysed & ~has_face).sum() * named[has_face].sum() / max(has_face.sum(), 1)
    faceless = ((named & facts.analysed & ~has_face).sum() + 2) / (expected_named + 2)
    return Visibility(float(overall), of_person, of_event, float(faceless))
