"""This module says why each pick is there, and what a summary covers."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from photodesk.engine.names.suggest import best
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.summaries.traits import SummaryInputs
from photodesk.model.arrays import Ints
from photodesk.model.capture import day_text, wall_time
from photodesk.model.i18n import counted, tr

_MANY_TAKES = 6


class Covered(NamedTuple):
    what: str  # This is a kind of subject, such as "people".
    shown: list[str]
    lacking: list[str]  # Days are in order, and otherwise the most photographed come first.


def _concepts(state: OpenLibrary, found: SummaryInputs) -> dict[str, tuple[Ints, Ints, Callable[[int], str]]]:
    """Return for each kind of subject the photos' positions, their values, and a function to name a value."""
    index, traits = state.index, found.traits
    each = np.arange(len(found.ids))
    days = dict(zip(traits.day.tolist(), found.wall.tolist(), strict=True))
    return {
        "people": (*traits.people, index.people.names.__getitem__),
        "places": (each, found.town, lambda town: index.places.town_label(town).rpartition(", ")[0]),
        "days": (each, traits.day, lambda day: day_text(wall_time(days[day]))),
        "photographers": (each, traits.owner, found.circle.names.__getitem__),
    }


def covered(state: OpenLibrary, found: SummaryInputs, chosen: list[int]) -> list[Covered]:
    """Return which people, places, days and photographers the chosen photos show, and which they lack."""
    coverage = []
    for what, (at, values, word) in _concepts(state, found).items():
        in_picks = set(values[np.isin(at, chosen)].tolist())
        counts = np.bincount(values[values >= 0])
        ranked = best(counts.astype(float), len(counts))
        fewest = 2 if what == "photographers" else 1  # A single photographer is not worth a mention.
        if what == "days":
            ranked = sorted(ranked)
        if len(ranked) >= fewest:
            shown = [word(value) for value in ranked if value in in_picks]
            lacking = [word(value) for value in ranked if value not in in_picks]
            coverage.append(Covered(what, shown, lacking))
    return coverage


def reasons(state: OpenLibrary, found: SummaryInputs, chosen: list[int]) -> list[str]:
    """Return a reason for each pick: its stars or reactions, what only it shows, or else its merit."""
    alone: dict[int, str] = {}
    phrases = {
        "people": tr("Shows {}"),
        "places": tr("Stands for {}"),
        "days": tr("Stands for {}"),
        "photographers": tr("Taken by {}"),
    }
    for what, (at, values, word) in _concepts(state, found).items():
        inside = np.isin(at, chosen) & (values >= 0)
        once = np.bincount(values[inside])[values[inside]] == 1
        for photo, value in zip(at[inside][once].tolist(), values[inside][once].tolist(), strict=True):
            alone.setdefault(photo, phrases[what].format(word(value)))
    # Each merit has the grade from which its words are true.
    merits = {
        "to taste": (0.4, tr("Like photos that you chose")),
        "panorama": (0.6, tr("A panorama")),
        "group": (0.6, tr("A group")),
        "portrait": (0.6, tr("A clear face")),
        "appealing": (0.9, tr("A striking picture")),
        "standing out": (0.6, tr("Stands out")),
        "fine": (0.6, tr("A fine picture")),
    }

    def reason(at: int) -> str:
        if found.stars[at] >= 4:
            return tr("You gave it {} stars", found.stars[at])
        if reactions := int(found.circle.reactions[at]):
            return counted(reactions, "reaction")
        if at in alone:
            return alone[at]
        if found.takes[at] >= _MANY_TAKES:
            return tr("One of {} takes", found.takes[at])
        merited = (words for name, (least, words) in merits.items() if found.graded[name][at] >= least)
        return next(merited, tr("Adds variety"))

    return list(map(reason, chosen))
