"""Loopy belief propagation finds the probability that each group of faces is each person.

The model has three rules: a group tends to be one person, a name in a photo tends to be one of its
faces, and nobody is in a photo twice. The method is the sum-product algorithm (Kschischang, Frey and
Loeliger, "Factor graphs and the sum-product algorithm", 2001). All messages are updated together, for a
fixed number of rounds, and those from faces to groups are damped. Within a photo, faces and people are
matched one to one by the messages of Williams and Lau ("Approximate evaluation of marginal association
probabilities with belief propagation", 2014).

It departs from plain sum-product in three ways. A face's message is capped, each round recomputes the
prior from how well each person's face is known by then, and the result is blended with a count of the
group's named faces.
"""

import numpy as np

from photodesk.engine.faces.evidence import NOBODY, UNKNOWN, Faces, SparseProbabilities, UserFacts, among
from photodesk.engine.names.sparse_counts import SparseCounts, pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, matches, ranks_within, segment_sum

CERTAIN = 0.9  # A probability above this is treated as a confirmed name.

# These constants steer the message passing.
_ROUNDS = 7  # The messages are updated this often. There is no test for convergence.
_DAMPING = 0.5  # A face's message to its group keeps this share of its last value, in log odds.
_MAX_FACE_ODDS = 300  # One face, even with a box, multiplies its group's odds by at most this.
_MIN_PROBABILITY = 1e-4  # A probability that is used as a divisor is at least this.
_GROUP_WEIGHT = 4  # In the final blend, a group's own result counts as this many named faces.

# Each group considers only the people with the most votes. A name without a box is one vote, which
# the faces of its photo share.
_CANDIDATES = 4  # A group considers this many people.
_BOX_VOTES = 10  # A box on one of the group's faces is this many votes.
_MAX_LINK_VOTES = 3  # A message from a similar group votes with its odds, up to this.

# These constants give the weight of pairing a face with a person.
_BOXED_WEIGHT = 1e6  # The person's box is on this face.
_EXCLUDED_WEIGHT = 1e-4  # The person is rejected or boxed elsewhere, or the face has another's box.
_NAMED_IF_DONE = 0.97  # A face in a photo that is marked done has a name this often.
_MAX_NAMED = 0.9  # In any other photo, the estimate of that rate is at most this.
_NAMED_PRIOR = 5  # The estimate starts from this many imagined faces without a name.

# These constants estimate how often a named person has a detected face.
_VISIBLE_PRIOR_FACES, _VISIBLE_PRIOR_NAMES = 7, 10  # The estimate starts from 7 faces for 10 names.
_VISIBLE_RANGE = (0.3, 0.8)  # The estimate is held within this range.

# These constants weigh who else is named at a face's event.
_EVENT_PRIOR = 3  # A person's rate in the whole library counts as this many named photos of the event.
_MAX_PRESENCE = 0.95  # Nobody is expected in a larger share of the photos.
_EVENT_RATIO_RANGE = (0.1, 100)  # One event multiplies a group's odds by a factor in this range.

# These constants lower the prior of a person whose face is already known from other groups.
_MAX_FAMILIAR_FACES = 9  # At most this many faces of one group count towards knowing a person.
_FAMILIARITY_PER_FACE = 0.5  # Each certain face of full quality adds this much.
_KNOWN_DISCOUNT = 0.3  # A fully known person loses this share of the prior for the poorest face.
_QUALITY_DISCOUNT = 0.62  # They lose this share more for a face of full quality.


def unfamiliar(quality: Floats, known: Floats) -> Floats:
    """Return the prior weight of a person appearing with a face unlike their known ones.

    That happens at another age, or in a poor picture.
    """
    return np.asarray(1 - known * (_KNOWN_DISCOUNT + _QUALITY_DISCOUNT * quality))


class Solver:
    """A solver holds the counts of the user's names, so that it can run with different link messages."""

    def __init__(self, faces: Faces, facts: UserFacts) -> None:
        self._faces, self._facts, self._stray = faces, facts, faces.stray
        usable = np.flatnonzero(faces.named != NOBODY)
        self._by_group = usable[np.argsort(faces.group[usable], kind="stable")]
        self.count = int(faces.group.max(initial=-1)) + 1
        self.sizes = np.bincount(faces.group[usable], minlength=self.count)
        total_quality = segment_sum(faces.group[usable], faces.quality[usable], self.count)
        self.quality = total_quality / np.maximum(self.sizes, 1)

        rows, people = unpack(facts.names)
        names_in_photo = np.bincount(rows, minlength=len(facts.done))
        faces_in_photo = np.bincount(faces.row[usable], minlength=len(facts.done))
        self.share = np.bincount(people) / max(len(people), 1)
        self._photo_rate = np.bincount(people) / max(int(np.count_nonzero(names_in_photo)), 1)
        self.visible = _visible_rate(names_in_photo, faces_in_photo, facts)
        self._named_rate = _named_rate(names_in_photo, faces_in_photo, facts)

        self._at_event = SparseCounts()
        self._at_event.add(facts.event[rows], people, np.ones(len(rows), int))
        # Events are shifted by one here, so that position 0 stands for photos without an event.
        self._named_photos_at_event = np.bincount(
            facts.event[names_in_photo > 0] + 1, minlength=facts.event.max(initial=0) + 2
        )
        self._named_photos_at_event[0] = 0
        self._vote_keys, self._votes = _votes(faces, facts, usable, faces_in_photo)

    def familiarity(self, groups: Ints, probabilities: Floats) -> Floats:
        """Return how much each group adds to what is known of a person's face.

        `probabilities` holds the probability that each group is that person.
        """
        counted = self.sizes[groups].clip(max=_MAX_FAMILIAR_FACES)
        return np.asarray(probabilities**2 * counted * self.quality[groups] * _FAMILIARITY_PER_FACE)

    def solve(self, link_messages: SparseProbabilities) -> tuple[SparseProbabilities, SparseProbabilities]:
        """Return who each group is, and which faces belong to the names in their photos.

        A candidate is a group with a person who it may be. An edge joins a candidate to one face of its
        group. `group` and `person` have an entry for each candidate, and the messages one for each edge.
        """
        faces, facts = self._faces, self._facts
        group, person, link_odds = self._candidates(link_messages)
        candidate, at = matches(group, faces.group[self._by_group])
        face, edge_person = self._by_group[at], person[candidate]
        keys, stray = pack(faces.row[face], edge_person), self._stray[face]
        person_in_photo = np.unique(keys, return_inverse=True)[1]
        named = among(keys, facts.names)
        weight = self._weights(face, edge_person, named)
        event_log_odds = self._event_log_odds(candidate, facts.event[faces.row[face]], person)

        to_group: Floats = np.zeros(len(face))  # This is a face's message to its group, in log odds.
        to_face: Floats = np.ones(len(face))  # This says how free the photo's other faces leave the person.
        of_face: Floats = np.zeros(len(face))
        of_group: Floats = np.zeros(len(group))
        for _ in range(_ROUNDS):
            familiarity = self.familiarity(group, of_group)
            known_elsewhere = 1 - np.exp(familiarity - segment_sum(person, familiarity)[person])
            unlinked_odds = self.share[person] * unfamiliar(self.quality[group], known_elsewhere)
            prior = np.log(unlinked_odds + link_odds) + event_log_odds

            # A group's message to a face leaves out that face's own. A stray face may be anyone.
            log_odds = prior + segment_sum(candidate, to_group, len(group))
            cavity = _softmax(log_odds[candidate] - to_group, face)
            belief = (1 - stray) * cavity + stray * self.share[edge_person]
            someone_else = 1 - segment_sum(face, belief)[face]
            odds = belief / np.maximum(someone_else, _MIN_PROBABILITY) * weight

            # The faces of one photo compete for each person.
            to_person = odds / (1 + segment_sum(face, odds * to_face)[face] - odds * to_face)
            to_face = 1 / (1 + (segment_sum(person_in_photo, to_person)[person_in_photo] - to_person).clip(0))
            of_face = odds * to_face / (1 + segment_sum(face, odds * to_face)[face])

            update = np.log((1 - stray) * np.minimum(weight * to_face, _MAX_FACE_ODDS) + stray)
            to_group = _DAMPING * to_group + (1 - _DAMPING) * update
            of_group = _softmax(prior + segment_sum(candidate, to_group, len(group)), group)

        # Look-alikes can share a group. Its named faces then show in what proportion.
        counts = segment_sum(candidate, np.where(named & (of_face > CERTAIN), of_face, 0), len(group))
        of_group = (_GROUP_WEIGHT * of_group + counts) / (_GROUP_WEIGHT + segment_sum(group, counts)[group])
        named_by_face = np.flatnonzero(named)[np.argsort(face[named], kind="stable")]
        on_name = SparseProbabilities(face, edge_person, of_face).only(named_by_face)
        return SparseProbabilities(group, person, of_group), on_name

    def _candidates(self, link_messages: SparseProbabilities) -> SparseProbabilities:
        """Return the people with the most votes in each group, with the odds that links give them."""
        link_keys = pack(link_messages.owner, link_messages.person)
        keys, which = np.unique(np.append(self._vote_keys, link_keys), return_inverse=True)
        link_votes = link_messages.value.clip(max=_MAX_LINK_VOTES)
        votes = segment_sum(which, np.append(self._votes, link_votes), len(keys))
        link_odds = segment_sum(which[len(self._vote_keys) :], link_messages.value, len(keys))
        every = SparseProbabilities(*unpack(keys), link_odds)
        return every.only(ranks_within(every.owner, votes) < _CANDIDATES)

    def _weights(self, face: Ints, person: Ints, named: Mask) -> Floats:
        """Return the factor by which its photo's names change the odds that each face is each person."""
        faces, facts = self._faces, self._facts
        rows = faces.row[face]
        keys, named_rate = pack(rows, person), self._named_rate[rows]
        presence = self._presence(facts.event[rows], person)
        weight = np.where(
            named, 1 / (presence * (1 - self.visible)), (1 - named_rate) / (1 - named_rate * presence)
        )
        excluded = (faces.named[face] >= 0) | among(keys, facts.boxed) | among(keys, facts.rejected)
        weight[excluded] = _EXCLUDED_WEIGHT
        weight[faces.named[face] == person] = _BOXED_WEIGHT
        return weight

    def _presence(self, events: Ints, people: Ints) -> Floats:
        """Return each person's smoothed share of an event's named photos."""
        there = self._at_event.counts(events, people) + _EVENT_PRIOR * self._photo_rate[people]
        share = there / (self._named_photos_at_event[events + 1] + _EVENT_PRIOR)
        return np.asarray(share.clip(_MIN_PROBABILITY, _MAX_PRESENCE))

    def _event_log_odds(self, candidate: Ints, events: Ints, person: Ints) -> Floats:
        """Return each candidate's log odds from the events that its faces are at.

        An event counts once, however many photos it has.
        """
        which, event = unpack(np.unique(pack(candidate, events + 1)))
        usual = self._photo_rate[person[which]].clip(max=_MAX_PRESENCE)
        ratio = self._presence(event - 1, person[which]) / usual
        return segment_sum(which, np.log(ratio.clip(*_EVENT_RATIO_RANGE)), len(person))


def _visible_rate(names_in_photo: Ints, faces_in_photo: Ints, facts: UserFacts) -> float:
    """Estimate how often a person who is named in a photo has a detected face there."""
    named = (names_in_photo > 0) & facts.analysed
    with_face = np.minimum(names_in_photo, faces_in_photo)[named].sum()
    rate = (with_face + _VISIBLE_PRIOR_FACES) / (names_in_photo[named].sum() + _VISIBLE_PRIOR_NAMES)
    return float(np.clip(rate, *_VISIBLE_RANGE))


def _named_rate(names_in_photo: Ints, faces_in_photo: Ints, facts: UserFacts) -> Floats:
    """Estimate for each photo how probably a face in it has been named.

    The estimate comes from photos with a name and several faces: how many of their other faces have one?
    """
    crowded = (names_in_photo > 0) & facts.analysed & (faces_in_photo > 1)
    others_named = (np.minimum(names_in_photo, faces_in_photo)[crowded] - 1).sum()
    rate = min(others_named / ((faces_in_photo[crowded] - 1).sum() + _NAMED_PRIOR), _MAX_NAMED)
    return np.where(facts.done, _NAMED_IF_DONE, np.where(names_in_photo > 0, rate, 0))


def _votes(faces: Faces, facts: UserFacts, usable: Ints, faces_in_photo: Ints) -> tuple[Ints, Floats]:
    """Return packed pairs of a group and a person, and the votes that the user's names give each pair."""
    unboxed, boxed = usable[faces.named[usable] == UNKNOWN], usable[faces.named[usable] >= 0]
    rows, people = unpack(facts.names[~among(facts.names, facts.boxed)])
    face, name = matches(faces.row[unboxed], rows)
    keys = np.append(
        pack(faces.group[unboxed[face]], people[name]), pack(faces.group[boxed], faces.named[boxed])
    )
    return keys, np.append(1 / faces_in_photo[faces.row[unboxed[face]]], np.full(len(boxed), _BOX_VOTES))


def _softmax(log_odds: Floats, owner: Ints) -> Floats:
    """Return the softmax within each face or group, with an implicit class for an unknown person."""
    top = np.zeros(owner.max(initial=-1) + 1)
    np.maximum.at(top, owner, log_odds)
    weights = np.exp(log_odds - top[owner])
    return np.asarray(weights / (segment_sum(owner, weights)[owner] + np.exp(-top[owner])))
