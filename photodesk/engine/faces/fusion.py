"""Fusion combines faces and context into one probability for each person and photo."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.beliefs import Beliefs
from photodesk.engine.faces.evidence import UNKNOWN, Faces, among, has_face_or_name
from photodesk.engine.faces.matching import one_to_one
from photodesk.engine.names.ask import Ask, Names
from photodesk.engine.names.methods import Method, Ranking
from photodesk.engine.names.sparse_counts import pack
from photodesk.engine.names.suggest import best
from photodesk.model.arrays import Floats, Ints, Mask, matches, position_in, segment_sum, segment_sum_rows
from photodesk.model.i18n import tr

_MAX_VISIBLE = 0.8  # Nobody's face is expected to be detected more often than this.
_SOMEONE_ELSE = 0.8  # A photo without a given person is of someone else this often.
_MAX_BY_FACE = 0.99  # A face alone is never surer than this.

# Someone whose looks are well known seldom has a face that resembles none of theirs.
_KNOWN_DISCOUNT = 0.3  # They lose this share of their prior for the poorest face.
_QUALITY_DISCOUNT = 0.68  # They lose this share more for a face of full quality.

_CONTEXT_RANGE = (0.05, 20)  # The context's ratio to a person's usual rate is held within this range.
_CONTEXT_EXPONENT = 0.5  # This weakens that ratio, since the context has seen the same names as the faces.
_NAMED_ODDS = 12  # This multiplies the odds of a person who is already named in the photo.
_SIMILAR = 0.2  # A face resembles a person from this probability on.
_MATCHES = 0.5  # An explanation says that the face matches from this probability on.

_RIVALS = 3  # This many people are returned as a person's look-alikes.
_RIVAL_PROBABILITY = 0.1  # Two people compete for a face when both are more probable than this.


class Matching(NamedTuple):
    """A matching says who the faces without a name are. Its tables are faces by people."""

    at: Ints  # These are the faces' photos, as positions in the question's rows.
    faces: Ints
    probabilities: Floats
    context: Ranking


@dataclass(frozen=True)
class Fusion:
    """This method of suggestion adds what the faces show to a method that uses only context."""

    faces: Faces
    beliefs: Beliefs
    boxed: Ints
    analysed: Mask
    context: Method | None
    vectors: Callable[[Ints], Floats]  # This reads the embeddings of some faces.

    def __call__(self, ask: Ask) -> Ranking:
        return self.ranking(ask, self.match(ask))

    def ranking(self, ask: Ask, found: Matching) -> Ranking:
        by_face = segment_sum_rows(found.at, found.probabilities, len(ask.rows)).clip(max=1)
        overall, of_person, of_event, _ = self.beliefs.visibility
        visible = np.append(of_person, overall).take(ask.people, mode="clip")
        visible = (visible * of_event[self.beliefs.sightings.events(ask.rows) + 1, None]).clip(
            max=_MAX_VISIBLE
        )
        visible = np.where(self.analysed[ask.rows, None], visible, 0)
        # By Bayes' rule, this is the probability that a person is there although no face is theirs.
        # Without them, a photo with no face and no name is often of someone else whose face was missed too.
        is_empty = self.analysed[ask.rows] & ~has_face_or_name(ask.index, self.faces, ask.rows)
        there = found.context.scores * (1 - visible)
        absent = (1 - found.context.scores) * np.where(is_empty, 1 - _SOMEONE_ELSE * overall, 1)[:, None]
        unseen = there / (there + absent)

        def explain(at: int, column: int, names: Names) -> str:
            if by_face[at, column] <= unseen[at, column]:
                return found.context.explain(at, column, names)
            face = np.flatnonzero(found.at == at)[found.probabilities[found.at == at, column].argmax()]
            return self._explanation(ask, found, int(face), column, names)

        return Ranking((by_face + (1 - by_face) * unseen) * ask.eligible, explain)

    def rivals(self, person: int) -> Ints:
        """Return the few people who are most often taken for this person."""
        of_face = self.beliefs.of_face
        shared = of_face.of(of_face.owner[(of_face.person == person) & (of_face.value > _RIVAL_PROBABILITY)])
        others = shared.only((shared.person != person) & (shared.value > _RIVAL_PROBABILITY))
        return np.array(best(segment_sum(others.person, others.value), _RIVALS), int)

    def of_each(self, ask: Ask, faces: Ints) -> Ranking:
        """Rank the people for each of these faces, which must be unnamed faces of the question's photos."""
        found = self.match(ask)
        own = position_in(found.faces, faces)
        allowed = (ask.eligible | ask.table(*ask.known))[found.at[own]]
        return Ranking(
            found.probabilities[own] * allowed,
            lambda at, column, names: self._explanation(ask, found, own[at], column, names),
        )

    def match(self, ask: Ask) -> Matching:
        """Match each photo's faces to people one to one."""
        at, faces = matches(ask.rows, self.faces.row)
        at, faces = (each[self.faces.named[faces] == UNKNOWN] for each in (at, faces))
        context, ratio = self._expectation(ask)
        by_face, someone_else = self._by_face(faces, ask.people)
        # The names that made a face probable also raise its context. Dividing by the highest ratio
        # lets the context choose between similar people without counting those names twice.
        competing = ~ask.table(*ask.known)[at] & (by_face >= _SIMILAR)
        highest = np.where(competing, ratio[at], 1).max(axis=1, keepdims=True, initial=1)
        odds = by_face / someone_else * ratio[at] / highest
        face, column = np.nonzero(odds)
        probabilities = np.zeros(odds.shape)
        probabilities[face, column] = one_to_one(
            odds[face, column], face, at[face] * len(ask.people) + column
        )
        return Matching(at, faces, probabilities, context)

    def _by_face(self, faces: Ints, people: Ints) -> tuple[Floats, Floats]:
        """Return the probability that each face is each of these people, and that it is none of them.

        What its likeness leaves open goes to strangers, and to people whose faces are not yet known. The less
        prominent the face is, the more of it goes to strangers.
        """
        beliefs, of_face = self.beliefs, self.beliefs.of_face.of(faces)
        share, familiar = (np.append(each, 0) for each in (beliefs.share, beliefs.familiar))
        discount = (_KNOWN_DISCOUNT + _QUALITY_DISCOUNT * self.faces.quality[faces])[:, None]
        named = (beliefs.named_share * self.faces.prominence[faces])[:, None]
        table = named * share.take(people, mode="clip") * (1 - discount * familiar.take(people, mode="clip"))
        table *= (1 - of_face.totals(len(faces)))[:, None] / (1 - named * discount * (share @ familiar))
        column = position_in(people, of_face.person)
        cells = of_face.owner[column >= 0], column[column >= 0]
        table[cells] = np.maximum(table[cells], of_face.value[column >= 0] * _MAX_BY_FACE)
        table[self.faces.refused[faces, None] == people] = 0
        # The beliefs say nothing about a face that the user has taken out of its group since.
        table[beliefs.group[faces] != self.faces.group[faces]] = 0
        # The mean faces only choose between people, and only as far as the groups leave that open.
        total, doubt = table.sum(axis=1, keepdims=True), 1 - table.max(axis=1, keepdims=True, initial=0)
        log_odds = beliefs.mean_faces.log_odds(self.vectors(faces), self.faces.quality[faces], people)
        table *= np.exp(log_odds * np.sqrt(doubt))
        table *= total / np.maximum(table.sum(axis=1, keepdims=True), 1e-12)
        return table, np.maximum(1 - total, 1e-3)

    def _expectation(self, ask: Ask) -> tuple[Ranking, Floats]:
        """Return the context's ranking, and how many times more probable than usual it makes each person."""
        index, named = ask.index, ask.table(*ask.known)
        context, ratio = Ranking(np.zeros(named.shape), lambda at, column, names: ""), np.ones(named.shape)
        if self.context:
            context = self.context(ask)
            usual = (index.photos_of_person[ask.people] + 1) / (index.named_photos + 1)
            ratio = np.where(
                ask.eligible, (context.scores / usual).clip(*_CONTEXT_RANGE) ** _CONTEXT_EXPONENT, 1
            )
        ratio[named] = _NAMED_ODDS
        ruled_out = index.rejections.counts(ask.people, ask.rows[:, None]) > 0
        boxed = among(pack(ask.rows[:, None], ask.people), self.boxed)
        return context, np.where(ruled_out | boxed, 0, ratio)

    def _explanation(self, ask: Ask, found: Matching, face: int, column: int, names: Names) -> str:
        """Explain why one face of a matching is taken for a person."""
        beliefs, pair = self.beliefs, (np.array([0]), ask.people[[column]])
        alone, tracked = (
            each.of(found.faces[[face]]).at(*pair)[0] for each in (beliefs.by_likeness, beliefs.of_face)
        )
        if alone >= _MATCHES:
            return tr("face matches")
        if tracked >= max(2 * alone, _SIMILAR):
            return tr("same look nearby")
        from_context = found.context.explain(found.at[face], column, names)
        if alone >= _SIMILAR:
            return tr("similar face, {}", from_context) if from_context else tr("similar face")
        return from_context or tr("a face without a name")
