"""Beliefs are the probabilities of who each face is. They are computed once and serve many queries."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.attribution import Attribution, attribute
from photodesk.engine.faces.clothes import ClothingModel
from photodesk.engine.faces.evidence import UNKNOWN, Faces, Links, SparseProbabilities, UserFacts, among
from photodesk.engine.faces.sightings import Sightings
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, segment_sum

SURE = 0.8  # A face with this probability counts as a name in the context of other photos.
_NEGLIGIBLE = 0.002  # A group's less probable people are not carried to its faces.
_VISIBILITY_PRIOR = 10  # The library's rate of visible faces counts as this many of a person's names.


class Beliefs(NamedTuple):
    attribution: Attribution
    group: Ints  # Each face was in this group when the beliefs were worked out.
    of_face: SparseProbabilities
    person: Ints  # This is each face's most probable person, or -1.
    chance: Floats  # This is that person's probability.
    claimed: Mask  # These faces probably belong to a name that their photo already has.
    clothing: ClothingModel
    sightings: Sightings
    visibility: Floats  # Each person has a detected face in this share of the photos that name them.
    event_visibility: Floats  # Each event, counted from -1, multiplies that share by this factor.


def believe(faces: Faces, links: Links, facts: UserFacts) -> Beliefs:
    """Work out who each face is, and what that shows about clothes and about whose face is often hidden."""
    attribution = attribute(faces, links, facts)
    of_group = attribution.of_group
    face, person, probability = of_group.only(of_group.value > _NEGLIGIBLE).of(faces.group)
    of_face = SparseProbabilities(face, person, probability * (1 - faces.stray[face]))
    keys = pack(faces.row[face], person)
    possible = (faces.named[face] == UNKNOWN) & ~among(keys, facts.rejected) & ~among(keys, facts.names)
    best, best_probability = of_face.only(possible).most_probable(len(faces.row))
    name, name_probability = attribution.on_name.most_probable(len(faces.row))
    claimed = name_probability > 0.5
    best[claimed], best_probability[claimed] = name[claimed], name_probability[claimed]
    sure = best_probability >= SURE
    guessed = sure & ~claimed & ~facts.done[faces.row]
    clothing = ClothingModel(faces, np.where(sure, best, -1), facts.event, facts.rank)

    return Beliefs(
        attribution,
        faces.group,
        of_face,
        best,
        best_probability,
        claimed,
        clothing,
        Sightings(best[guessed], faces.row[guessed], facts),
        *_visibility(faces, facts, attribution),
    )


def _visibility(faces: Faces, facts: UserFacts, attribution: Attribution) -> tuple[Floats, Floats]:
    """Return how often each person's face shows, and each event's factor on that.

    A baby, or a day in helmets, has few detected faces, so a missing face says little there.
    """
    rows, people = unpack(facts.names[facts.analysed[unpack(facts.names)[0]]])
    face, person, probability = attribution.on_name
    count, events = len(attribution.share), facts.event.max(initial=0) + 2
    visibility = (segment_sum(person, probability, count) + _VISIBILITY_PRIOR * attribution.visible) / (
        np.bincount(people, minlength=count) + _VISIBILITY_PRIOR
    )
    found, expected = (
        segment_sum(facts.event[faces.row[face]] + 1, probability, events),
        segment_sum(facts.event[rows] + 1, visibility[people], events),
    )
    return visibility, (found + _VISIBILITY_PRIOR / 2) / (expected + _VISIBILITY_PRIOR / 2)
