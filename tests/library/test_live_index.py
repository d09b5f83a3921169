"""After random edits and undos, the live index, a rebuilt one and the naive formulas agree."""

from random import Random

import numpy as np
import pytest

from photodesk.demo.family import simulate_family
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.features import features
from photodesk.engine.names.methods import METHODS
from photodesk.library.edits import naming
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries import lookup
from photodesk.library.suggestions import suggesting
from tests.libraries import PARIS, fill, fill_with_family, reading
from tests.library import naive


@pytest.mark.parametrize("seed", range(6))
def test_live_rebuilt_and_naive_agree(library, seed):
    random, family = Random(seed), simulate_family(seed, photos=110, people=9, with_people=0.6)
    fill_with_family(library, family, lambda number: number % 3 == 0)
    fill(library, [reading(None), reading(None, "Ada", position=PARIS), reading(5, "Ben"), reading(6)])
    suggesting.warm_up(library)
    library.call(_play, random, family.names)


def _play(state, random, names):
    index = state.index
    ids = index.photos.ids.tolist()
    history, at = [[set(index.names.people_in(row).tolist()) for row in range(len(ids))]], 0
    for step in range(90):
        kind = random.choice(["tag", "tag", "tag", "remove", "reject", "undo", "undo", "redo"])
        if kind == "undo":
            at -= bool(state.undo())
        elif kind == "redo":
            at += bool(state.redo())
        else:
            rows = random.sample(range(len(ids)), random.choice([1, 1, 3, 30]))
            named = [set(people) for people in history[at]]
            if _edit(state, kind, random, names, [ids[row] for row in rows], [named[row] for row in rows]):
                history[at + 1 :], at = [named], at + 1
        if step % 15 == 14:
            _compare(state, history[at], [*random.sample(range(len(ids)), 10), len(ids) - 1, len(ids) - 2])


def _edit(state, kind, random, names, photos, expected):
    if kind == "tag":
        change = naming.tag(state, photos, name := random.choice(names))
        for people in expected:
            people.update(lookup.spelled_like(state, name))
        return change
    person = random.choice(list(state.index.people()))
    if kind == "remove" or all(person in people for people in expected):
        for people in expected:
            people.discard(person)
    return getattr(naming, "remove_name" if kind == "remove" else kind)(state, photos, person)


def _compare(state, named, rows):
    live, rebuilt = state.index, LibraryIndex(state.db)
    assert [set(live.names.people_in(row).tolist()) for row in range(len(named))] == named
    everyone = np.arange(rebuilt.names.everyone)
    one, other = (features(Ask(index.names, np.sort(rows), everyone)) for index in (live, rebuilt))
    assert np.allclose(one, other)
    for row in rows:
        for method, expected in naive.scores(live, named, row).items():
            for index in (live, rebuilt):
                scores = METHODS[method](Ask(index.names, np.array([row]))).scores[0]
                assert {p: s for p, s in enumerate(scores) if s} == pytest.approx(expected), (method, row)
