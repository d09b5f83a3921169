"""Attribution works out who each face is, once the names have been assigned to faces.

A group is judged by the votes that reach its faces, and above all by what the user has said of them. A
face is then judged by the groups that it is linked to, and by the faces that it is tracked to.
"""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.assignment import Kernel, assign
from photodesk.engine.faces.evidence import (
    STRANGER,
    UNKNOWN,
    Faces,
    Links,
    SparseProbabilities,
    UserFacts,
)
from photodesk.engine.faces.similarity import GROUPABLE
from photodesk.engine.faces.tracks import Tracks
from photodesk.engine.names.sparse_counts import unpack
from photodesk.model.arrays import Floats, Ints, matches, ranks_within, segment_sum

_CANDIDATES = 4  # A group considers this many people.
_NEGLIGIBLE = 0.01
_DOUBT = 0.6  # A group has this many votes for nobody, and fewer as its other votes grow.
_MISSING_VOTE = 0.25  # A vote that a person's group would be expected to have, but lacks, counts this much.
_VERDICT = 20  # What the user has said about one face outweighs its group's votes this many times.
_HOPS = 3  # A name travels along this many tracks in a row.


class Attribution(NamedTuple):
    on_name: SparseProbabilities  # This is the probability that a face carries a name of its photo.
    of_face: SparseProbabilities  # This is the probability that a face is a person, whatever its photo says.
    by_likeness: SparseProbabilities  # This is the same without the tracks.
    share: Floats  # Each person has this share of all names.


def attribute(faces: Faces, links: Links, tracks: Tracks, facts: UserFacts) -> Attribution:
    people = unpack(facts.names)[1]
    share = np.bincount(people, minlength=faces.named.max(initial=0) + 1) / max(len(people), 1)
    kernel = Kernel(faces, links)
    on_name = assign(faces, kernel, facts, share)
    of_group = _with_verdicts(_voted(faces, kernel, on_name, len(share)), faces, facts, on_name)

    link, person, probability = of_group.of(links.group)
    odds, count = links.odds(faces), len(faces.row)
    # A look-alike is near to all of a person's groups, so several links count no more than the best.
    likeness = SparseProbabilities(links.face[link], person, odds[link] * probability).strongest()
    # A strong link to a group without a name says that the face may be that unknown person instead.
    unknown = np.zeros(count)
    np.maximum.at(unknown, links.face, odds * (1 - of_group.totals(faces.group_count)[links.group]))

    def probabilities(tracked: SparseProbabilities) -> SparseProbabilities:
        both = SparseProbabilities.joined(likeness, tracked)
        owner, who, log_odds = both._replace(value=np.log1p(both.value)).summed()
        odds = np.expm1(log_odds) * faces.prominence[owner] * (faces.refused[owner] != who)
        found = odds / (1 + unknown[owner] + segment_sum(owner, odds)[owner])
        return SparseProbabilities(owner, who, found).only(found > _NEGLIGIBLE)

    def along(source: Ints, target: Ints) -> SparseProbabilities:
        """Pass names along the tracks in one direction of time, so that none returns to where it began."""
        tracked = SparseProbabilities.none()
        for _ in range(_HOPS):
            guessed = probabilities(tracked)
            unnamed = np.where(faces.named == UNKNOWN, 1 - on_name.totals(count), 0)
            guessed = guessed._replace(value=guessed.value * unnamed[guessed.owner])
            track, who, sent = SparseProbabilities.joined(on_name, guessed).summed().of(source)
            tracked = SparseProbabilities(target[track], who, tracks.odds[track] * sent).strongest()
        return tracked

    tracked = SparseProbabilities.joined(
        along(tracks.earlier, tracks.later), along(tracks.later, tracks.earlier)
    )
    return Attribution(
        on_name, probabilities(tracked.strongest()), probabilities(SparseProbabilities.none()), share
    )


def _voted(faces: Faces, kernel: Kernel, on_name: SparseProbabilities, people: int) -> SparseProbabilities:
    """Return who each group is by the votes that reach its average face."""
    face, person, carried = on_name
    votes = SparseProbabilities(kernel.home[face], person, kernel.home_weight[face] * carried).summed()
    votes = votes.only(ranks_within(votes.owner, votes.value) < _CANDIDATES)
    target, source, weight = _group_graph(faces, kernel)
    edge, who, cast = votes.of(source)
    group, who, received = SparseProbabilities(target[edge], who, weight[edge] * cast).summed()
    total = segment_sum(group, received)[group]

    # Users name only some of a person's photos. The groups with that person's votes show which share.
    voters = segment_sum(kernel.home, kernel.home_weight, kernel.groups)
    possible, own = segment_sum(target, weight * voters[source])[group], votes.at(group, who)
    rate = (segment_sum(who, own * received, people) + 1) / (segment_sum(who, own * possible, people) + 2)
    missing = (rate[who] * possible - received).clip(0)
    is_anyone = total / (total + _DOUBT / np.maximum(total, 1) + _MISSING_VOTE * missing)

    # Where several people's votes meet, one with most votes elsewhere was probably just beside the face.
    everywhere = segment_sum(votes.person, votes.value, people)[who]
    claim = received * np.minimum((received + 0.5) / (everywhere + 0.5), 1)
    return SparseProbabilities(
        group, who, is_anyone * claim / np.maximum(segment_sum(group, claim)[group], 1e-9)
    )


def _group_graph(faces: Faces, kernel: Kernel) -> tuple[Ints, Ints, Floats]:
    """Return pairs of a target and a source group, with the share of a vote that reaches the target."""
    links, is_grouped = kernel.links, faces.quality >= GROUPABLE
    sizes = np.bincount(faces.group[is_grouped], minlength=kernel.groups)
    between = is_grouped[links.face] & (links.group != faces.group[links.face])
    target, itself = faces.group[links.face[between]], np.flatnonzero(sizes)
    return SparseProbabilities.joined(
        SparseProbabilities(target, links.group[between], kernel.weight[between] / sizes[target]),
        SparseProbabilities(itself, itself, np.ones(len(itself))),
    ).summed()


def _with_verdicts(
    voted: SparseProbabilities, faces: Faces, facts: UserFacts, on_name: SparseProbabilities
) -> SparseProbabilities:
    """Blend each group's votes with the faces in it that the user has named, ruled out or ignored."""
    count = faces.group_count
    boxed, refused = np.flatnonzero(faces.named >= 0), np.flatnonzero(faces.refused >= 0)
    named = SparseProbabilities(faces.group[boxed], faces.named[boxed], np.full(len(boxed), _VERDICT))
    # Each name without a box adds weight to its group's votes, so that one box cannot overturn many.
    unboxed = on_name.only(faces.named[on_name.owner] == UNKNOWN)
    voters = 1 + _VERDICT / 2 * segment_sum(faces.group[unboxed.owner], unboxed.value, count)
    voted = voted._replace(value=voted.value * voters[voted.owner])
    group, person, support = found = SparseProbabilities.joined(voted, named).summed()

    rows, absent = unpack(facts.rejected)
    at, face = matches(rows, faces.row)
    against = SparseProbabilities(
        faces.group[np.append(refused, face)],
        np.append(faces.refused[refused], absent[at]),
        np.append(np.full(len(refused), _VERDICT), faces.named[face] == UNKNOWN),
    ).summed()
    # A face that carries no name in a photo that is done is probably a stranger's.
    left_over = (1 - on_name.totals(len(faces.row))) * (facts.done[faces.row] & (faces.named == UNKNOWN))
    decided = np.where((faces.named >= 0) | (faces.named == STRANGER), _VERDICT, left_over)
    weight = (voters + segment_sum(faces.group, decided, count))[group] + against.at(group, person)
    found = found._replace(value=support / weight)
    return found.only((found.value > _NEGLIGIBLE) & (ranks_within(group, found.value) < _CANDIDATES))
