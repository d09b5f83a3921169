"""These tests cover the worked examples of Naaman et al. 2005, and the rules around them."""

import gc
import weakref

import numpy as np
import pytest

from photodesk.engine.names import estimators
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.methods import ESTIMATORS, METHODS, WEIGHTED
from photodesk.engine.names.suggest import Suggestions
from photodesk.library.suggestions.context_model import context_model
from tests.engine.build import index_of

NICK, ALEX, KIMYA, DYLAN = range(4)
NAMES = dict(enumerate(["Nick", "Alex", "Kimya", "Dylan"]))


def scored(method, index, row):
    return METHODS[method](Ask(index, np.array([row]))).scores[0]


def test_event_example_of_section_4_1():
    scores = scored("event", index_of([{KIMYA, DYLAN}, {DYLAN}, set(), set()], events=[0] * 4), 2)
    assert (scores[DYLAN], scores[KIMYA]) == (1, 0.5)


def test_the_photo_itself_counts_once_it_has_a_name():
    assert scored("event", index_of([{DYLAN}, {KIMYA}], events=[0, 0]), 1)[DYLAN] == 0.5


def test_peoplerank_example_of_section_4_2():
    index = index_of([{NICK, DYLAN}] * 4 + [{NICK, KIMYA}] * 8 + [{NICK}])
    assert index.by_event.links(np.array([NICK]), 4)[[DYLAN, KIMYA]].tolist() == [4, 8]
    for estimator in (estimators.peoplerank_event, estimators.peoplerank_photo):
        estimate = estimator(ask := Ask(index, np.array([12])))
        assert estimate.scores[0, KIMYA] == pytest.approx(2 * estimate.scores[0, DYLAN])
    assert estimate.explain(ask, 0, KIMYA, NAMES) == "with Nick in 8 photos"


def test_group_example_of_section_4_2():
    events = [{NICK, KIMYA}] * 3 + [{NICK, ALEX, KIMYA}] * 7 + [{NICK, DYLAN}] * 5 + [{ALEX, DYLAN}] * 3
    assert index_of(events).by_event.links(np.array([NICK, ALEX]), 4)[[KIMYA, DYLAN]].tolist() == [10, 8]


def test_a_group_is_a_union_of_events_not_a_sum_of_edges():
    index = index_of([{NICK, ALEX, KIMYA}] * 3 + [{NICK, DYLAN}] * 2 + [{ALEX, DYLAN}] * 2 + [{NICK, ALEX}])
    assert index.by_event.links(np.array([NICK, ALEX]), 4)[[DYLAN, KIMYA]].tolist() == [4, 3]
    assert Suggestions.of(index, np.array([7]), method=METHODS["peoplerank-event"]).best(5) == [DYLAN, KIMYA]


def test_without_time_or_position_only_the_other_estimators_speak():
    index = index_of([{NICK, ALEX}, {KIMYA}, {NICK}], events=[0, -1, -1], seconds=[0, None, None])
    speaking = {name for name in ESTIMATORS if scored(name, index, 2).any()}
    assert speaking == {"peoplerank-photo", "companions", "global"}
    assert Suggestions.of(index, np.array([2]), WEIGHTED).best(5) == [ALEX, KIMYA]


def test_padding_keeps_the_order_of_its_estimators():
    people = [{NICK}] * 5 + [{ALEX}] * 3 + [{KIMYA}, set()]
    index = index_of(people, events=[0] * 5 + [1] * 3 + [2, 2], places=[0] * 5 + [1] * 5)
    assert Suggestions.of(index, np.array([9]), method=METHODS["padded"]).best(5) == [KIMYA, ALEX, NICK]
    assert Suggestions.of(index, np.array([9]), method=METHODS["global"]).best(5) == [NICK, ALEX, KIMYA]
    assert Suggestions.of(index, np.array([9]), method=METHODS["event"]).best(5) == [KIMYA]


def test_the_reason_is_the_most_specific_evidence():
    index = index_of([{ALEX}, {KIMYA}, set()], events=[0, 1, 1], seconds=[0, 90000, 90120])
    found = Suggestions.of(index, np.array([2]), WEIGHTED)
    assert [found.explain(person, NAMES) for person in found.best(5)] == [
        "2 minutes earlier",
        "in 1 photo overall",
    ]


def test_a_replaced_index_is_freed_without_a_garbage_collection():
    index = index_of([{NICK, ALEX}, {NICK}], events=[0, 0], seconds=[0, 60])
    gone = [weakref.ref(index), weakref.ref(index.by_photo.edges)]
    gc.disable()
    try:
        assert Suggestions.of(index, np.array([1]), context_model()).explain(ALEX, NAMES)
        del index
        assert [each() for each in gone] == [None, None]
    finally:
        gc.enable()


def test_a_birthday_recurs():
    year = 365 * 86400
    index = index_of([{NICK}, {ALEX}, set()], seconds=[0, 40 * 86400, year])
    assert scored("anniversary", index, 2).tolist() == [1, 0]


def test_weekends_have_their_own_people():
    saturday, monday, week = 2 * 86400, 4 * 86400, 7 * 86400
    index = index_of([{NICK}, {ALEX}, set()], seconds=[saturday, monday, saturday + week])
    assert scored("week-part", index, 2).tolist() == [1, 0]


def test_a_nearer_photo_weighs_more():
    scores = scored("fading-minute", index_of([{NICK}, {ALEX}, set()], seconds=[0, 60, 120]), 2)
    assert scores[ALEX] / scores[NICK] == pytest.approx(np.e)


def test_friends_of_friends_reach_whom_peoplerank_cannot():
    index = index_of([{NICK, ALEX}, {ALEX, KIMYA}, {DYLAN}, {NICK}])
    assert scored("peoplerank-photo", index, 3)[KIMYA] == 0
    assert (scored("friends-of-friends", index, 3)[[KIMYA, DYLAN]] > 0).tolist() == [True, False]


def test_nobody_is_suggested_before_their_birth():
    index = index_of([set(), set(), {NICK}])
    index.born = {NICK: 86400}
    assert [Suggestions.of(index, np.array([row]), WEIGHTED).best(5) for row in (0, 1)] == [[], [NICK]]


def test_the_learned_chance_grows_with_the_evidence_and_falls_with_rejections():
    def chance(before, rejections=()):
        count = before + 3
        index = index_of([{NICK}] * before + [set()] * 3, events=[0] * count, seconds=list(range(count)))
        index.mark_done(np.arange(before), np.array(True))
        rows = np.array(rejections, int)
        index.reject(rows, rows, rows * 0)
        return Suggestions.of(index, np.array([before + 2]), context_model()).scores[NICK]

    assert chance(1) < chance(12) > chance(12, [12, 13])
