"""These estimators, which the paper lacks, use who appears with whom, and who shares an album or a spot."""

import numpy as np

from photodesk.engine.names.ask import Ask, Estimate, Explain
from photodesk.engine.names.estimators import closest_link, share_in_group
from photodesk.model.arrays import Floats, Ints
from photodesk.model.i18n import tr


def same_album(ask: Ask) -> Estimate:
    return share_in_group(ask, "album", tr("of this album or folder"))


def same_camera(ask: Ask) -> Estimate:
    return share_in_group(ask, "camera", tr("from this camera"))


def same_spot(ask: Ask) -> Estimate:
    return share_in_group(ask, "spot", tr("at this spot"))


def companions(ask: Ask) -> Estimate:
    """Estimate each person by how often they appear with the people who are already named in the photo."""
    index, people = ask.index, np.unique(ask.known[1])
    seen = np.maximum(index.photos_of_person.take(people, mode="clip"), 1)[:, None]
    table = index.by_photo.weights(people, ask.people) / (seen + 1)
    return _mean_over(ask, ask.known, people, table, closest_link(index.by_photo, ask.known))


def event_companions(ask: Ask) -> Estimate:
    index, people = ask.index, np.unique(ask.at_event[1])
    table = np.log1p(index.by_event.weights(people, ask.people))
    return _mean_over(ask, ask.at_event, people, table, closest_link(index.by_event, ask.at_event))


def friends_of_friends(ask: Ask) -> Estimate:
    people = np.unique(ask.at_event[1])
    table = ask.index.by_photo.two_steps(people, ask.people)
    return _mean_over(ask, ask.at_event, people, table, lambda *_: tr("a friend of their friends"))


def _mean_over(ask: Ask, known: tuple[Ints, Ints], people: Ints, table: Floats, explain: Explain) -> Estimate:
    """`table` has a row for each of `people`, who are all that `known` mentions."""
    at, starts, sizes = np.unique(known[0], return_index=True, return_counts=True)
    sums, totals = np.zeros((len(ask.rows), len(ask.people))), np.zeros((len(ask.rows), 1))
    if len(at):
        sums[at], totals[at, 0] = np.add.reduceat(table[np.searchsorted(people, known[1])], starts), sizes
    return Estimate(sums, totals, explain)
