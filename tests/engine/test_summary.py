from datetime import datetime
from itertools import combinations, permutations

import numpy as np
import pytest

from photodesk.engine.summary.choosing import Picks, Weights, alternatives, fill
from photodesk.engine.summary.interest import sun_height
from photodesk.engine.summary.pool import Pool
from photodesk.engine.summary.trees import Tree
from photodesk.model.capture import EPOCH
from tests.engine.traits import traits


def test_jiang_conrath_on_the_papers_table_1():
    usa, china, irvine, san_diego, beijing = range(5)
    tree = Tree(
        [-1, -1, usa, usa, china],
        np.array([irvine, irvine, san_diego, beijing]),
        np.array([200, 150, 250, 600]),
    )
    found = (
        tree.distances(irvine)[san_diego],
        tree.distances(irvine)[beijing],
        tree.distances(san_diego)[beijing],
    )
    assert found == pytest.approx((1.414, 1.925, 2.262), abs=1e-3)


def test_owners_are_nearer_to_their_friends():
    alike = {"vector": np.zeros((4, 1)), "event": np.zeros(4, int)}
    pool = Pool(traits(4, owner=np.array([0, 0, 1, 2]), friends=frozenset({(0, 1), (1, 0)}), **alike))
    assert pool.distances(0) / pool.distances(0)[3] == pytest.approx([0, 0, 0.5, 1])


def test_people_are_compared_by_jaccard():
    people = np.array([0, 0, 1, 1, 2]), np.array([0, 1, 1, 2, 3])
    distances = Pool(traits(3, vector=np.zeros((3, 1)), event=np.zeros(3, int), people=people)).distances(0)
    assert distances[1] / distances[2] == pytest.approx(2 / 3)


@pytest.mark.parametrize("seed", range(5))
def test_the_greedy_summary_is_near_the_best_of_all_subsets(seed):
    pool = Pool(traits(12, seed))
    every = [sum(Picks(pool, subset).measures()) for subset in combinations(range(12), 4)]
    assert sum(fill(Picks(pool), 4).measures()) >= 0.93 * max(every)


def test_each_weight_serves_its_own_measure():
    pool = Pool(traits(200, event=np.arange(200) // 10))
    found = np.array([fill(Picks(pool), 10, Weights(*weights)).measures() for weights in np.eye(3)])
    assert found.argmax(axis=0).tolist() == [0, 1, 2]


def test_no_alternative_beats_another_in_every_way():
    found = [
        picks.measures() for picks in alternatives(Pool(traits(200)), 8, [7], np.zeros(200, bool)).values()
    ]
    assert len(found) > 1
    assert not any(all(np.greater_equal(one, other)) for one, other in permutations(found, 2))


def test_the_sun_over_lisbon_at_midsummer():
    noon = (datetime(2024, 6, 21, 12, 38) - EPOCH).total_seconds()
    heights = sun_height(noon + np.array([0, 7.45, 12]) * 3600, np.array(38.7), np.array(-9.14))
    assert heights == pytest.approx([74.7, -0.8, -27.9], abs=1)
