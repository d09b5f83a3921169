"""This module compares a live index with one that is built afresh from the same database."""

from dataclasses import fields

import numpy as np

from photodesk.engine.names.ask import Ask
from photodesk.engine.names.features import features
from photodesk.engine.names.methods import ESTIMATORS
from photodesk.library.index.library_index import LibraryIndex


def contents(index):
    """Return everything that the index answers, except internal group numbers, which need only be stable."""
    photos, tree, events, labels = index.photos, index.places, index.events, index.labels
    found = {column.name: getattr(photos, column.name) for column in fields(photos)} | index.columns.arrays()
    found |= {name: getattr(photos, name) for name in ("order", "rank", "timed", "located")}
    found |= {name: getattr(tree, name) for name in ("country", "cluster", "leaf", "town", "sizes", "towns")}
    found |= {
        name: getattr(events, name)
        for name in ("of_row", "in_order", "trip_of_row", "titles", "shown_titles")
    }
    found |= {name: getattr(labels, name) for name in ("albums", "keywords", "folders")}
    found |= {name: getattr(index.stacks, name) for name in ("shot", "stack", "copies", "is_clip")}
    return found | {
        "track": photos.track,
        "places": tree.places,
        "event ids": events.ids,
        "trips": events.trips,
        "listed": index.columns.listed,
        "listed times": index.listed_times,
        "cameras": index.cameras,
        "people": index.people.in_photos(),
        "names": index.names.by_photo.people.entries(),
    }


def evidence(ask):
    """Return the network's features and every estimator's scores, which together read all counts of names."""
    return np.dstack([features(ask), *(ask.answer(estimator).scores for estimator in ESTIMATORS.values())])


def assert_agrees_with_rebuilt(state):
    live, rebuilt = state.index, LibraryIndex(state.db)
    np.testing.assert_equal(contents(live), contents(rebuilt))
    rows, people = np.arange(len(live.photos)), np.arange(rebuilt.names.person_count)
    one, other = (evidence(Ask(index.names, rows, people)) for index in (live, rebuilt))
    np.testing.assert_allclose(one, other, rtol=1e-5, atol=1e-6)
