"""Who each group of faces is, from boxes, from names without boxes, and from the groups that it resembles.

It is belief propagation. A group tends to be one person, a name in a photo tends to be one of its faces,
and nobody is in a photo twice.
"""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.evidence import NOBODY, UNKNOWN, Faces, Labels, Links, SparseProbabilities, among
from photodesk.engine.faces.similarity import Calibration
from photodesk.engine.names.sparse_counts import SparseCounts, pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, matches, ranks_within, segment_sum

CANDIDATES = 4
ROUNDS = 7

CERTAIN = 0.9
_BOX_ODDS = 300
_OWN_WEIGHT = 4  # of a group's one likeliest person, in named faces
_EVENT_PRIOR = 3  # named photos


class Attribution(NamedTuple):
    of_group: SparseProbabilities
    on_name: SparseProbabilities  # of each face, that it belongs to a name which its photo has
    share: Floats  # of all names, for each person
    known: Floats  # how surely each person's face has been seen
    visible: float  # how often someone in a photo has a face that is found
    calibration: Calibration


def unfamiliar(quality: Floats, known: Floats) -> Floats:
    """How readily someone turns up with a face unlike their known ones: by age, or in a poor picture."""
    return np.asarray(1 - known * (0.3 + 0.62 * quality))


def attribute(faces: Faces, links: Links, told: Labels) -> Attribution:
    solver = _Solver(faces, told)
    own, _ = solver.solve(SparseProbabilities.none())
    living = np.flatnonzero(solver.sizes)
    kept = among(links.listener, living) & among(links.speaker, living)
    links = Links(links.listener[kept], links.speaker[kept], links.alike[kept])
    person, chance = own.likeliest(solver.count)
    trust = np.minimum(solver.quality[links.listener], solver.quality[links.speaker])
    downwards = pack(solver.sizes[links.speaker], links.speaker) > pack(
        solver.sizes[links.listener], links.listener
    )
    settled = (np.minimum(chance[links.listener], chance[links.speaker]) > CERTAIN) & downwards
    table = Calibration.table(links.alike, trust, solver.sizes[links.speaker])
    same = person[links.listener] == person[links.speaker]
    calibration = Calibration().fitted(table[settled], same[settled])
    odds = calibration.odds(table)
    informed, _ = solver.solve(_strongest(_heard(own, links, odds, odds > 0.02, solver.count)))
    # Only a larger group passes on what it has heard, or two would talk each other into certainty.
    heard = (
        _heard(said, links, odds, used & (odds > 0.02), solver.count)
        for said, used in ((informed, downwards), (own, ~downwards))
    )
    of_group, on_name = solver.solve(_strongest(*heard))
    known = 1 - np.exp(
        -segment_sum(of_group.person, solver.familiarity(of_group.owner, of_group.value), len(solver.share))
    )
    return Attribution(of_group, on_name, solver.share, known, solver.visible, calibration)


def _heard(
    said: SparseProbabilities, links: Links, odds: Floats, used: Mask, count: int
) -> SparseProbabilities:
    """The odds that a link gives for a person. A likelier link to a group without a name limits them."""
    listener, speaker, odds = links.listener[used], links.speaker[used], odds[used]
    link, person, chance = said.only(said.value > 0.05).of(speaker)
    rival = np.zeros(count)
    np.maximum.at(rival, listener, odds * (1 - said.totals(count)[speaker]))
    return SparseProbabilities(listener[link], person, odds[link] * chance / (1 + rival[listener[link]]))


def _strongest(*heard: SparseProbabilities) -> SparseProbabilities:
    """A look-alike is near to all of a person's groups, so several links count no more than the best."""
    every = SparseProbabilities(*map(np.concatenate, zip(*heard, strict=True)))
    order = np.lexsort((-every.value, keys := pack(every.owner, every.person)))
    return every.only(order[np.diff(keys[order], prepend=-1) != 0])


class _Solver:
    def __init__(self, faces: Faces, told: Labels) -> None:
        self._faces, self._told, self._stray = faces, told, faces.stray
        usable = np.flatnonzero(faces.named != NOBODY)
        self._by_group = usable[np.argsort(faces.group[usable], kind="stable")]
        self.count = int(faces.group.max(initial=-1)) + 1
        self.sizes = np.bincount(faces.group[usable], minlength=self.count)
        self.quality = segment_sum(faces.group[usable], faces.quality[usable], self.count) / np.maximum(
            self.sizes, 1
        )
        rows, people = unpack(told.names)
        self.share = np.bincount(people) / max(len(people), 1)
        self._names, found = (
            np.bincount(some, minlength=len(told.done)) for some in (rows, faces.row[usable])
        )
        named = (self._names > 0) & told.analysed
        self._rate = np.bincount(people) / max(int(np.count_nonzero(self._names)), 1)
        self.visible = float(
            np.clip(
                (np.minimum(self._names, found)[named].sum() + 7) / (self._names[named].sum() + 10), 0.3, 0.8
            )
        )
        # Where a photo has one name, how likely is each of its other faces to have one too?
        crowded = named & (found > 1)
        thorough = (np.minimum(self._names, found)[crowded] - 1).sum() / ((found[crowded] - 1).sum() + 5)
        self._naming = np.where(told.done, 0.97, min(thorough, 0.9) * (self._names > 0))
        self._at_event = SparseCounts()
        self._at_event.add(told.event[rows], people, np.ones(len(rows), int))
        self._event_names = np.bincount(
            told.event[self._names > 0] + 1, minlength=told.event.max(initial=0) + 2
        )
        self._event_names[0] = 0
        free, boxed = usable[faces.named[usable] == UNKNOWN], usable[faces.named[usable] >= 0]
        loose_rows, loose_people = unpack(told.names[~among(told.names, told.boxed)])
        face, name = matches(faces.row[free], loose_rows)
        keys = np.append(
            pack(faces.group[free[face]], loose_people[name]), pack(faces.group[boxed], faces.named[boxed])
        )
        self._votes = keys, np.append(1 / found[faces.row[free[face]]], np.full(len(boxed), 10))

    def familiarity(self, groups: Ints, chances: Floats) -> Floats:
        return np.asarray(chances**2 * self.sizes[groups].clip(max=9) * self.quality[groups] / 2)

    def solve(self, heard: SparseProbabilities) -> tuple[SparseProbabilities, SparseProbabilities]:
        """For groups, and for faces that may belong to a name in their photo."""
        faces, told = self._faces, self._told
        group, person, linked = self._candidates(heard)
        candidate, at = matches(group, faces.group[self._by_group])
        face = self._by_group[at]
        keys, stray = pack(faces.row[face], person[candidate]), self._stray[face]
        slot, boxed = np.unique(keys, return_inverse=True)[1], faces.named[face] >= 0
        named, usual = among(keys, told.names), self._presence(told.event[faces.row[face]], person[candidate])
        naming = self._naming[faces.row[face]]
        weight = np.where(named, 1 / (usual * (1 - self.visible)), (1 - naming) / (1 - naming * usual))
        weight[boxed | among(keys, told.boxed) | among(keys, told.rejected)] = 1e-4
        weight[faces.named[face] == person[candidate]] = 1e6
        fixed = self._event_odds(candidate, told.event[faces.row[face]], person)
        chance: Floats
        message, free, chance, mine = (
            np.zeros(len(face)),
            np.ones(len(face)),
            np.zeros(len(group)),
            np.zeros(len(face)),
        )
        for _ in range(ROUNDS):
            seen = self.familiarity(group, chance)
            known = 1 - np.exp(seen - segment_sum(person, seen)[person])
            prior = np.log(self.share[person] * unfamiliar(self.quality[group], known) + linked) + fixed
            odds = prior + segment_sum(candidate, message, len(group))
            cavity = _shares(odds[candidate] - message, face)
            belief = (1 - stray) * cavity + stray * self.share[person[candidate]]
            rest = 1 - segment_sum(face, belief)[face]
            wish = belief / np.maximum(rest, 1e-4) * weight
            claim = wish / (1 + segment_sum(face, wish * free)[face] - wish * free)
            free = 1 / (1 + (segment_sum(slot, claim)[slot] - claim).clip(0))
            mine = wish * free / (1 + segment_sum(face, wish * free)[face])
            message = (message + np.log((1 - stray) * np.minimum(weight * free, _BOX_ODDS) + stray)) / 2
            chance = _shares(prior + segment_sum(candidate, message, len(group)), group)
        # Look-alikes can share a group, which their named faces then show.
        counts = segment_sum(candidate, mine * named * (mine > CERTAIN), len(group))
        chance = (_OWN_WEIGHT * chance + counts) / (_OWN_WEIGHT + segment_sum(group, counts)[group])
        order = np.flatnonzero(named)[np.argsort(face[named], kind="stable")]
        return SparseProbabilities(group, person, chance), SparseProbabilities(
            face, person[candidate], mine
        ).only(order)

    def _candidates(self, heard: SparseProbabilities) -> SparseProbabilities:
        keys, which = np.unique(
            np.append(self._votes[0], pack(heard.owner, heard.person)), return_inverse=True
        )
        votes = segment_sum(which, np.append(self._votes[1], heard.value.clip(max=3)), len(keys))
        linked = segment_sum(which[len(self._votes[0]) :], heard.value, len(keys))
        every = SparseProbabilities(*unpack(keys), linked)
        return every.only(ranks_within(every.owner, votes) < CANDIDATES)

    def _presence(self, events: Ints, people: Ints) -> Floats:
        """Each person's share of an event's named photos."""
        there = self._at_event.counts(events, people) + _EVENT_PRIOR * self._rate[people]
        return np.asarray((there / (self._event_names[events + 1] + _EVENT_PRIOR)).clip(1e-4, 0.95))

    def _event_odds(self, candidate: Ints, events: Ints, person: Ints) -> Floats:
        """Each event counts once for a group, however many photos were taken there."""
        which, event = unpack(np.unique(pack(candidate, events + 1)))
        ratio = self._presence(event - 1, person[which]) / self._rate[person[which]].clip(max=0.95)
        return segment_sum(which, np.log(ratio.clip(0.1, 100)), len(person))


def _shares(odds: Floats, owner: Ints) -> Floats:
    """Within each owner, beside someone else."""
    top = np.zeros(owner.max(initial=-1) + 1)
    np.maximum.at(top, owner, odds)
    weights = np.exp(odds - top[owner])
    return np.asarray(weights / (segment_sum(owner, weights)[owner] + np.exp(-top[owner])))
