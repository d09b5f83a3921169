"""All that is worked out once from the faces and the names, for any number of questions."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.attribution import Attribution, attribute
from photodesk.engine.faces.clothes import Wardrobe
from photodesk.engine.faces.evidence import UNKNOWN, Faces, Labels, Links, SparseProbabilities, among
from photodesk.engine.names.sparse_counts import SparseCounts, pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, segment_sum

SEEN = 0.8  # a face this sure counts as a name in the context of other photos


_USUAL = 10  # names' worth of trust in the library's own rate


class Beliefs(NamedTuple):
    attribution: Attribution
    group: Ints  # of each face, when these were worked out
    of_face: SparseProbabilities
    person: Ints  # each face's likeliest, or -1
    chance: Floats
    claimed: Mask  # it probably belongs to a name that its photo has
    wardrobe: Wardrobe
    seen: SparseCounts  # each person's rows where they are sure but not named
    seen_rows: Ints
    shows: Floats  # for each person, how often they have a face where they are named
    shows_at: Floats  # for each event from -1, the same relative to what its people usually do


def believe(faces: Faces, links: Links, told: Labels) -> Beliefs:
    attribution = attribute(faces, links, told)
    face, person, chance = attribution.of_group.only(attribution.of_group.value > 0.002).of(faces.group)
    of_face = SparseProbabilities(face, person, chance * (1 - faces.stray[face]))
    keys = pack(faces.row[face], person)
    possible = (faces.named[face] == UNKNOWN) & ~among(keys, told.rejected) & ~among(keys, told.names)
    likeliest, sureness = of_face.only(possible).likeliest(len(faces.row))
    owner, ownership = attribution.on_name.likeliest(len(faces.row))
    claimed = ownership > 0.5
    likeliest[claimed], sureness[claimed] = owner[claimed], ownership[claimed]
    sure = sureness >= SEEN
    guessed = sure & ~claimed & ~told.done[faces.row]
    seen = SparseCounts()
    seen.add(
        *unpack(once := np.unique(pack(likeliest[guessed], faces.row[guessed]))), np.ones(len(once), int)
    )
    wardrobe = Wardrobe(faces, np.where(sure, likeliest, -1), told.event)

    return Beliefs(
        attribution,
        faces.group,
        of_face,
        likeliest,
        sureness,
        claimed,
        wardrobe,
        seen,
        np.unique(faces.row[guessed]),
        *_showing(faces, told, attribution),
    )


def _showing(faces: Faces, told: Labels, attribution: Attribution) -> tuple[Floats, Floats]:
    """A baby, or a day in helmets, has few faces, so that a missing one says little there."""
    rows, people = unpack(told.names[told.analysed[unpack(told.names)[0]]])
    face, person, chance = attribution.on_name
    count, events = len(attribution.share), told.event.max(initial=0) + 2
    shows = (segment_sum(person, chance, count) + _USUAL * attribution.visible) / (
        np.bincount(people, minlength=count) + _USUAL
    )
    found, expected = (
        segment_sum(told.event[faces.row[face]] + 1, chance, events),
        segment_sum(told.event[rows] + 1, shows[people], events),
    )
    return shows, (found + _USUAL / 2) / (expected + _USUAL / 2)
