"""All that is worked out once from the faces and the names, for any number of questions."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.attribution import Attribution, attribute
from photodesk.engine.faces.clothes import Wardrobe
from photodesk.engine.faces.evidence import UNKNOWN, Chances, Faces, Links, Told, among
from photodesk.engine.names.tally import pack
from photodesk.model.arrays import Floats, Ints, Mask

SEEN = 0.8  # a face this sure counts as a name in the context of other photos


class Beliefs(NamedTuple):
    attribution: Attribution
    of_face: Chances
    person: Ints  # each face's likeliest, or -1
    chance: Floats
    claimed: Mask  # it probably belongs to a name that its photo has
    wardrobe: Wardrobe
    seen: Ints  # rows and people, packed
    recognised: float  # the share of faces that are seen


def believe(faces: Faces, links: Links, told: Told) -> Beliefs:
    attribution = attribute(faces, links, told)
    face, person, chance = attribution.of_group.only(attribution.of_group.value > 0.002).of(faces.group)
    of_face = Chances(face, person, chance * (1 - faces.stray[face]))
    keys = pack(faces.row[face], person)
    possible = (faces.named[face] == UNKNOWN) & ~among(keys, told.rejected) & ~among(keys, told.names)
    likeliest, sureness = of_face.only(possible).likeliest(len(faces.row))
    owner, ownership = attribution.on_name.likeliest(len(faces.row))
    claimed = ownership > 0.5
    likeliest[claimed], sureness[claimed] = owner[claimed], ownership[claimed]
    sure = sureness >= SEEN
    guessed = sure & ~claimed & ~told.done[faces.row]
    seen = np.unique(pack(faces.row[guessed], likeliest[guessed]))
    wardrobe = Wardrobe(faces, np.where(sure, likeliest, -1), told.event)
    return Beliefs(
        attribution,
        of_face,
        likeliest,
        sureness,
        claimed,
        wardrobe,
        seen,
        float(sure.sum() / max(len(sure), 1)),
    )
