"""One probability for each person and photo, from faces, clothes and context."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.attribution import unfamiliar
from photodesk.engine.faces.beliefs import Beliefs
from photodesk.engine.faces.evidence import UNKNOWN, Faces, among
from photodesk.engine.names.ask import Ask, Names
from photodesk.engine.names.estimators import rows_between
from photodesk.engine.names.methods import Method, Ranking
from photodesk.engine.names.sparse_counts import pack
from photodesk.engine.names.suggest import best
from photodesk.model.arrays import Floats, Ints, Mask, matches, segment_sum, segment_sum_rows
from photodesk.model.i18n import counted, tr

STRANGERS = 0.3  # faces of people who have no name yet, for each face of one who has
TEMPER = 0.4  # the event has already had its say in who each group is
SIGHTING = 0.8  # the most that faces nearby may count for, beside the context of names
NAME_WORTH = 20
LIKE = 0.2
RIVALS = 3
_REACHES = (3, 12, 100)  # photos before and after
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

    def __call__(self, ask: Ask) -> Ranking:
        found, beliefs = self.match(ask), self.beliefs
        by_face = segment_sum_rows(found.at, found.chances, len(ask.rows)).clip(max=1)
        shows = np.append(beliefs.shows, beliefs.attribution.visible).take(ask.people, mode="clip")
        shows = (shows * beliefs.shows_at[ask.events + 1, None]).clip(max=0.85) * self.analysed[
            ask.rows, None
        ]
        unseen = found.context.scores * (1 - shows) / (1 - found.context.scores * shows)

        def why(at: int, column: int, names: Names) -> str:
            around = found.context.why(at, column, names)
            if by_face[at, column] <= unseen[at, column]:
                return around
            face = np.flatnonzero(found.at == at)[found.chances[found.at == at, column].argmax()]
            return reason(found, int(face), column, around)

        return Ranking((by_face + (1 - by_face) * unseen) * ask.open, why)

    def rivals(self, person: int) -> Ints:
        """The few who are most often taken for this person."""
        told = self.beliefs.of_face
        shared = told.of(told.owner[(told.person == person) & (told.value > 0.1)])
        others = shared.only((shared.person != person) & (shared.value > 0.1))
        return np.array(best(segment_sum(others.person, others.value), RIVALS), int)

    def of_faces(self, ask: Ask, faces: Ints) -> Ranking | None:
        """For one face of each photo. None unless some of them have no name yet."""
        found = self.match(ask)
        if not len(own := np.flatnonzero(found.faces == faces[found.at])):
            return None
        allowed = (ask.open | ask.table(*ask.known))[found.at[own]]
        return Ranking(
            found.chances[own] * allowed,
            lambda at, column, names: reason(
                found, own[at], column, found.context.why(found.at[own[at]], column, names)
            ),
        )

    def match(self, ask: Ask) -> Matching:
        """Each face is at most one person, and each person at most one face of a photo."""
        at, faces = matches(ask.rows, self.faces.row)
        at, faces = (each[self.faces.named[faces] == UNKNOWN] for each in (at, faces))
        context, ratio = self._expectation(ask)
        look, clothes = self._look(faces, ask.people), self.beliefs.wardrobe.odds(faces, ask.people)
        # The names that made a group likely also raise its context, which may therefore only
        # choose between people.
        lift = np.where(ask.table(*ask.known)[at] | (look < LIKE), 1, ratio[at]).max(
            axis=1, keepdims=True, initial=1
        )
        wish = look / np.maximum(1 - look.sum(axis=1, keepdims=True), 1e-3) * ratio[at] / lift * clothes
        free = np.ones(wish.shape)
        for _ in range(_ROUNDS):
            claim = wish / (1 + (wish * free).sum(axis=1, keepdims=True) - wish * free)
            free = 1 / (1 + (segment_sum_rows(at, claim, len(ask.rows))[at] - claim).clip(0))
        chances = wish * free / (1 + (wish * free).sum(axis=1, keepdims=True))
        return Matching(at, faces, chances, context, look, clothes)

    def _look(self, faces: Ints, people: Ints) -> Floats:
        """What a group leaves open goes to strangers, and to people whose faces are not yet known."""
        attribution, told = self.beliefs.attribution, self.beliefs.of_face.of(faces)
        usual = attribution.share * unfamiliar(self.faces.quality[faces, None], attribution.known)
        look = usual / (usual.sum(axis=1, keepdims=True) + STRANGERS) * (1 - told.totals(len(faces)))[:, None]
        look[told.owner, told.person] = told.value
        look[self.beliefs.group[faces] != self.faces.group[faces]] = 0  # parted from their groups since
        return np.asarray(np.pad(look, ((0, 0), (0, 1))).take(people, axis=1, mode="clip"))

    def _expectation(self, ask: Ask) -> tuple[Ranking, Floats]:
        """The context, and how many times likelier than usual it makes each person."""
        index, named = ask.index, ask.table(*ask.known)
        context, ratio = Ranking(np.zeros(named.shape), lambda at, column, names: ""), np.ones(named.shape)
        if self.context:
            context = self._with_sightings(ask, self.context(ask))
            usual = (index.photos_of_person[ask.people] + 1) / (index.named_photos + 1)
            ratio = np.where(ask.open, (context.scores / usual).clip(0.05, 20) ** TEMPER, 1)
        ratio[named] = 4 / (1 - self.beliefs.attribution.visible)
        ruled_out = index.rejections.counts(ask.people, ask.rows[:, None]) > 0
        return context, ratio * ~(ruled_out | among(pack(ask.rows[:, None], ask.people), self.boxed))

    def _with_sightings(self, ask: Ask, context: Ranking) -> Ranking:
        """The paper's recursive estimator: in the photos around, a sure face counts like a name."""
        first, end = (bound[ask.events] for bound in ask.index.event_bounds)
        nearby, share = np.zeros((2, *context.scores.shape))
        for reach in _REACHES:
            low, high = np.maximum(ask.rows - reach, first), np.minimum(ask.rows + reach + 1, end)
            high, seen = np.maximum(low, high), self.beliefs.seen
            nearby = seen.between(ask.people, low[:, None], high[:, None]) - seen.counts(
                ask.people, ask.rows[:, None]
            )
            share += nearby.clip(0) / (high - low + 1)[:, None] / len(_REACHES)
        # The fewer names an event has, the more its faces must say.
        sightings = rows_between(self.beliefs.seen_rows, first, np.maximum(first, end))
        weight = (
            SIGHTING
            * sightings
            / (sightings + NAME_WORTH * ask.index.grouping("event").named[ask.events] + 3)
        )[:, None]
        added, kept = weight * share * ~ask.index.done[ask.rows, None], (1 - weight) * context.scores

        def why(at: int, column: int, names: Names) -> str:
            if added[at, column] > kept[at, column]:
                return tr("seen in {} nearby", counted(int(nearby[at, column]), "photo"))
            return context.why(at, column, names)

        return Ranking(kept + added * ask.open, why)


def reason(found: Matching, face: int, column: int, around: str) -> str:
    look, clothes = found.by_look[face, column], found.by_clothes[face, column]
    if look >= 0.5:
        return tr("face matches") + tr(", same clothes") * bool(clothes > 2)
    if clothes > 2:
        return tr("same clothes as nearby")
    return ", ".join(filter(None, [tr("similar face") * bool(look >= LIKE), around])) or tr(
        "a face without a name"
    )
