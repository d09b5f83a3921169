"""Fusion combines faces, clothes and context into one probability for each person and photo."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.beliefs import Beliefs
from photodesk.engine.faces.evidence import UNKNOWN, Faces, among
from photodesk.engine.faces.propagation import unfamiliar
from photodesk.engine.names.ask import Ask, Names
from photodesk.engine.names.methods import Method, Ranking
from photodesk.engine.names.sparse_counts import pack
from photodesk.engine.names.suggest import best
from photodesk.model.arrays import Floats, Ints, Mask, matches, segment_sum, segment_sum_rows
from photodesk.model.i18n import counted, tr

_STRANGERS = 0.3  # This many faces of unnamed people are expected for each face of a named one.
_MAX_VISIBLE = 0.85  # Nobody's face is expected to be detected more often than this.

# These constants steer the matching of one photo's faces to people.
_ROUNDS = 5  # The messages are updated this often, without damping.
_CONTEXT_RANGE = (0.05, 20)  # The context's ratio to a person's usual rate is held within this range.
_CONTEXT_EXPONENT = 0.4  # This weakens that ratio, since attribution has already counted the event.
_NAMED_ODDS = 4  # This multiplies the odds of a person who is already named in the photo.
_SIMILAR = 0.2  # A face resembles a person from this probability on.

# These constants weigh sure faces in nearby photos against the context of names.
_REACHES = (3, 12, 100)  # Faces are counted within each of these numbers of photos, before and after.
_MAX_SIGHTING_WEIGHT = 0.8  # The faces get at most this share of the weight.
_SIGHTINGS_PER_NAME = 20  # One named photo in the event weighs as much as this many with a sure face.
_SIGHTING_PRIOR = 3  # The context weighs as much as this many even in an event without names.

_RIVALS = 3  # This many people are returned as a person's look-alikes.
_RIVAL_PROBABILITY = 0.1  # Two people compete for a face when both are more probable than this.
_MATCHES = 0.5  # An explanation says that the face matches from this probability on.
_SAME_CLOTHES = 2  # An explanation mentions the clothes above these odds.


class Matching(NamedTuple):
    """A matching says who the faces without a name are. Its tables are faces by people."""

    at: Ints  # These are the faces' photos, as positions in the question's rows.
    faces: Ints
    probabilities: Floats
    context: Ranking
    by_face: Floats  # These are the probabilities from the face alone.
    by_clothes: Floats  # These are the odds from the clothes alone.


@dataclass(frozen=True)
class Fusion:
    """This method of suggestion adds what the faces show to a method that uses only context."""

    faces: Faces
    beliefs: Beliefs
    boxed: Ints
    analysed: Mask
    context: Method | None

    def __call__(self, ask: Ask) -> Ranking:
        found, beliefs = self.match(ask), self.beliefs
        by_face = segment_sum_rows(found.at, found.probabilities, len(ask.rows)).clip(max=1)
        visibility = np.append(beliefs.visibility, beliefs.attribution.visible).take(ask.people, mode="clip")
        visibility = (
            visibility * beliefs.event_visibility[beliefs.sightings.events(ask.rows) + 1, None]
        ).clip(max=_MAX_VISIBLE)
        visibility = np.where(self.analysed[ask.rows, None], visibility, 0)
        # By Bayes' rule, this is the probability that a person is there although no face is theirs.
        unseen = found.context.scores * (1 - visibility) / (1 - found.context.scores * visibility)

        def explain(at: int, column: int, names: Names) -> str:
            from_context = found.context.explain(at, column, names)
            if by_face[at, column] <= unseen[at, column]:
                return from_context
            face = np.flatnonzero(found.at == at)[found.probabilities[found.at == at, column].argmax()]
            return _explanation(found, int(face), column, from_context)

        return Ranking((by_face + (1 - by_face) * unseen) * ask.eligible, explain)

    def rivals(self, person: int) -> Ints:
        """Return the few people who are most often taken for this person."""
        of_face = self.beliefs.of_face
        shared = of_face.of(of_face.owner[(of_face.person == person) & (of_face.value > _RIVAL_PROBABILITY)])
        others = shared.only((shared.person != person) & (shared.value > _RIVAL_PROBABILITY))
        return np.array(best(segment_sum(others.person, others.value), _RIVALS), int)

    def of_faces(self, ask: Ask, faces: Ints) -> Ranking | None:
        """Rank the people for one given face of each photo, or return None if all those faces are named."""
        found = self.match(ask)
        if not len(own := np.flatnonzero(found.faces == faces[found.at])):
            return None
        allowed = (ask.eligible | ask.table(*ask.known))[found.at[own]]
        return Ranking(
            found.probabilities[own] * allowed,
            lambda at, column, names: _explanation(
                found, own[at], column, found.context.explain(found.at[own[at]], column, names)
            ),
        )

    def match(self, ask: Ask) -> Matching:
        """Match each photo's faces to people one to one, by the messages that `propagation` describes."""
        at, faces = matches(ask.rows, self.faces.row)
        at, faces = (each[self.faces.named[faces] == UNKNOWN] for each in (at, faces))
        context, ratio = self._expectation(ask)
        by_face = self._by_face(faces, ask.people)
        by_clothes = self.beliefs.clothing.odds(faces, ask.people)
        # The names that made a group probable also raise its context. Dividing by the highest ratio
        # lets the context choose between similar people without counting those names twice.
        competing = ~ask.table(*ask.known)[at] & (by_face >= _SIMILAR)
        highest = np.where(competing, ratio[at], 1).max(axis=1, keepdims=True, initial=1)
        someone_else = np.maximum(1 - by_face.sum(axis=1, keepdims=True), 1e-3)
        odds = by_face / someone_else * ratio[at] / highest * by_clothes
        to_face = np.ones(odds.shape)
        for _ in range(_ROUNDS):
            to_person = odds / (1 + (odds * to_face).sum(axis=1, keepdims=True) - odds * to_face)
            to_face = 1 / (1 + (segment_sum_rows(at, to_person, len(ask.rows))[at] - to_person).clip(0))
        probabilities = odds * to_face / (1 + (odds * to_face).sum(axis=1, keepdims=True))
        return Matching(at, faces, probabilities, context, by_face, by_clothes)

    def _by_face(self, faces: Ints, people: Ints) -> Floats:
        """Return the probability that each face is each person, from the face alone.

        What a group leaves open goes to strangers, and to people whose faces are not yet known.
        """
        attribution, of_face = self.beliefs.attribution, self.beliefs.of_face.of(faces)
        usual = attribution.share * unfamiliar(self.faces.quality[faces, None], attribution.known)
        table = (
            usual
            / (usual.sum(axis=1, keepdims=True) + _STRANGERS)
            * (1 - of_face.totals(len(faces)))[:, None]
        )
        table[of_face.owner, of_face.person] = of_face.value
        # The beliefs say nothing about a face that the user has taken out of its group since.
        table[self.beliefs.group[faces] != self.faces.group[faces]] = 0
        return np.asarray(np.pad(table, ((0, 0), (0, 1))).take(people, axis=1, mode="clip"))

    def _expectation(self, ask: Ask) -> tuple[Ranking, Floats]:
        """Return the context's ranking, and how many times more probable than usual it makes each person."""
        index, named = ask.index, ask.table(*ask.known)
        context, ratio = Ranking(np.zeros(named.shape), lambda at, column, names: ""), np.ones(named.shape)
        if self.context:
            context = self._with_sightings(ask, self.context(ask))
            usual = (index.photos_of_person[ask.people] + 1) / (index.named_photos + 1)
            ratio = np.where(
                ask.eligible, (context.scores / usual).clip(*_CONTEXT_RANGE) ** _CONTEXT_EXPONENT, 1
            )
        ratio[named] = _NAMED_ODDS / (1 - self.beliefs.attribution.visible)
        ruled_out = index.rejections.counts(ask.people, ask.rows[:, None]) > 0
        boxed = among(pack(ask.rows[:, None], ask.people), self.boxed)
        return context, np.where(ruled_out | boxed, 0, ratio)

    def _with_sightings(self, ask: Ask, context: Ranking) -> Ranking:
        """Count sure faces in nearby photos like names, as the recursive estimator of Naaman et al. does."""
        seen = self.beliefs.sightings
        rank, first, end = seen.around(ask.rows)
        nearby, share = np.zeros((2, *context.scores.shape))
        for reach in _REACHES:
            low = np.maximum(rank - reach, first)
            high = np.maximum(low, np.minimum(rank + reach + 1, end))
            here = seen.by_person.counts(ask.people, rank[:, None])
            nearby = seen.by_person.between(ask.people, low[:, None], high[:, None]) - here
            share += nearby.clip(0) / (high - low + 1)[:, None] / len(_REACHES)
        # The fewer names an event has, the more its faces must say.
        sightings = seen.photos_between(first, end)
        weight = (
            _MAX_SIGHTING_WEIGHT
            * sightings
            / (
                sightings
                + _SIGHTINGS_PER_NAME * ask.index.grouping("event").named[ask.events]
                + _SIGHTING_PRIOR
            )
        )[:, None]
        added = np.where(ask.index.done[ask.rows, None], 0, weight * share)
        kept = (1 - weight) * context.scores

        def explain(at: int, column: int, names: Names) -> str:
            if added[at, column] > kept[at, column]:
                return tr("seen in {} nearby", counted(int(nearby[at, column]), "photo"))
            return context.explain(at, column, names)

        return Ranking(kept + added * ask.eligible, explain)


def _explanation(found: Matching, face: int, column: int, from_context: str) -> str:
    """Explain why a face is taken for a person. `from_context` is the context's own explanation."""
    by_face = found.by_face[face, column]
    same_clothes = found.by_clothes[face, column] > _SAME_CLOTHES
    if by_face >= _MATCHES:
        return tr("face matches, same clothes") if same_clothes else tr("face matches")
    if same_clothes:
        return tr("same clothes as nearby")
    if by_face >= _SIMILAR:
        return tr("similar face, {}", from_context) if from_context else tr("similar face")
    return from_context or tr("a face without a name")
