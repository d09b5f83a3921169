"""One probability for each person and photo, from faces, clothes and context."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.attribution import unfamiliar
from photodesk.engine.faces.beliefs import Beliefs
from photodesk.engine.faces.evidence import UNKNOWN, Faces, among
from photodesk.engine.names.ask import Ask, Names
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.methods import Method, Ranking
from photodesk.engine.names.tally import pack
from photodesk.model.arrays import Floats, Ints, Mask, matches, sums

STRANGERS = 0.15  # faces of people who have no name yet, for each face of one who has
TEMPER = 0.6  # the event has already had its say in who each group is
_ROUNDS = 5


class Matching(NamedTuple):
    """Of the faces that have no name yet."""

    at: Ints  # their photos, as positions in the question's rows
    faces: Ints
    chances: Floats  # faces by people
    context: Ranking
    by_look: Floats  # from the face alone
    by_clothes: Floats


@dataclass(frozen=True)
class Fusion:
    faces: Faces
    beliefs: Beliefs
    boxed: Ints
    analysed: Mask
    context: Method | None
    seen: NameIndex | None  # the names, and the faces that are sure

    def __call__(self, ask: Ask) -> Ranking:
        found = self.match(ask)
        by_face = sums(found.at, found.chances, len(ask.rows)).clip(max=1)
        # Whoever is there without being seen has a face that was not recognised, or none.
        visible, recognised = self.beliefs.attribution.visible, self.beliefs.recognised * bool(self.seen)
        showing = visible * (1 - recognised) / (1 - visible * recognised) * self.analysed[ask.rows, None]
        expected = found.context.scores * bool(self.context)
        unseen = expected * (1 - showing) / (1 - expected * showing)

        def why(at: int, column: int, names: Names) -> str:
            around = found.context.why(at, column, names)
            if by_face[at, column] <= unseen[at, column]:
                return around
            face = np.flatnonzero(found.at == at)[found.chances[found.at == at, column].argmax()]
            return reason(found, int(face), column, around)

        return Ranking((by_face + (1 - by_face) * unseen) * ask.open, why)

    def match(self, ask: Ask) -> Matching:
        """Each face is at most one person, and each person at most one face of a photo."""
        at, faces = matches(ask.rows, self.faces.row)
        at, faces = (each[self.faces.named[faces] == UNKNOWN] for each in (at, faces))
        context, ratio = self._expectation(ask)
        look, clothes = self._look(faces, ask.people), self.beliefs.wardrobe.odds(faces, ask.people)
        wish = look / np.maximum(1 - look.sum(axis=1, keepdims=True), 1e-3) * ratio[at] * clothes
        free = np.ones(wish.shape)
        for _ in range(_ROUNDS):
            claim = wish / (1 + (wish * free).sum(axis=1, keepdims=True) - wish * free)
            free = 1 / (1 + (sums(at, claim, len(ask.rows))[at] - claim).clip(0))
        chances = wish * free / (1 + (wish * free).sum(axis=1, keepdims=True))
        return Matching(at, faces, chances, context, look, clothes)

    def _look(self, faces: Ints, people: Ints) -> Floats:
        """What a group leaves open goes to strangers, and to people whose faces are not yet known."""
        attribution, told = self.beliefs.attribution, self.beliefs.of_face.of(faces)
        usual = attribution.share * unfamiliar(self.faces.quality[faces, None], attribution.known)
        look = usual / (usual.sum(axis=1, keepdims=True) + STRANGERS) * (1 - told.totals(len(faces)))[:, None]
        look[told.owner, told.person] = told.value
        return np.asarray(np.pad(look, ((0, 0), (0, 1))).take(people, axis=1, mode="clip"))

    def _expectation(self, ask: Ask) -> tuple[Ranking, Floats]:
        """The context, and how many times likelier than usual it makes each person."""
        index, named = ask.index, ask.table(*ask.known)
        context, ratio = Ranking(np.zeros(named.shape), lambda at, column, names: ""), np.ones(named.shape)
        if self.context:
            wider = (
                Ask(self.seen, ask.rows, ask.people)
                if self.seen and self.seen.everyone > ask.people.max(initial=-1)
                else ask
            )
            context = self.context(wider)
            usual = (wider.index.photos_of_person[ask.people] + 1) / (wider.index.named_photos + 1) / 2
            ratio = np.where(wider.open, (context.scores / usual).clip(0.05, 20) ** TEMPER, 1)
        ratio[named] = 4 / (1 - self.beliefs.attribution.visible)
        ruled_out = index.rejections.counts(ask.people, ask.rows[:, None]) > 0
        return context, ratio * ~(ruled_out | among(pack(ask.rows[:, None], ask.people), self.boxed))


def reason(found: Matching, face: int, column: int, around: str) -> str:
    look, clothes = found.by_look[face, column], found.by_clothes[face, column]
    if look >= 0.5:
        return "face matches" + ", same clothes" * bool(clothes > 2)
    if clothes > 2:
        return "same clothes as nearby"
    return ", ".join(filter(None, ["similar face" * bool(look >= 0.2), around])) or "a face without a name"
