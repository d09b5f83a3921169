"""The worked examples of Naaman et al. 2005, and the rules around them."""

import numpy as np
import pytest

from photodesk.engine.names import estimators
from photodesk.engine.names.methods import METHODS
from photodesk.engine.names.suggest import Suggestions, sure_people
from tests.engine.build import index_of

NICK, ALEX, KIMYA, DYLAN = range(4)
NAMES = dict(enumerate(["Nick", "Alex", "Kimya", "Dylan"]))


def test_event_example_of_section_4_1():
    scores = estimators.event(index_of([{KIMYA, DYLAN}, {DYLAN}, set(), set()], events=[0] * 4), 2).scores
    assert (scores[DYLAN], scores[KIMYA]) == (1, 0.5)


def test_the_photo_itself_counts_once_it_has_a_name():
    scores = estimators.event(index_of([{DYLAN}, {KIMYA}], events=[0, 0]), 1).scores
    assert scores[DYLAN] == 0.5


def test_peoplerank_example_of_section_4_2():
    index = index_of([{NICK, DYLAN}] * 4 + [{NICK, KIMYA}] * 8 + [{NICK}])
    assert index.by_event.links(np.array([NICK]), 4)[[DYLAN, KIMYA]].tolist() == [4, 8]
    for estimator in (estimators.peoplerank_event, estimators.peoplerank_photo):
        estimate = estimator(index, 12)
        assert estimate.scores[KIMYA] == pytest.approx(2 * estimate.scores[DYLAN])
    assert estimate.why(KIMYA, NAMES) == "with Nick in 8 photos"


def test_group_example_of_section_4_2():
    events = [{NICK, KIMYA}] * 3 + [{NICK, ALEX, KIMYA}] * 7 + [{NICK, DYLAN}] * 5 + [{ALEX, DYLAN}] * 3
    assert index_of(events).by_event.links(np.array([NICK, ALEX]), 4)[[KIMYA, DYLAN]].tolist() == [10, 8]


def test_a_group_is_a_union_of_events_not_a_sum_of_edges():
    index = index_of([{NICK, ALEX, KIMYA}] * 3 + [{NICK, DYLAN}] * 2 + [{ALEX, DYLAN}] * 2 + [{NICK, ALEX}])
    assert index.by_event.links(np.array([NICK, ALEX]), 4)[[DYLAN, KIMYA]].tolist() == [4, 3]
    assert Suggestions(index, np.array([7]), method=METHODS["peoplerank-event"]).best(5) == [DYLAN, KIMYA]


def test_without_time_or_position_only_the_other_estimators_speak():
    index = index_of([{NICK, ALEX}, {KIMYA}, {NICK}], events=[0, -1, -1], seconds=[0, None, None])
    for name in ("event", "location", "neighboring", "time_neighboring", "peoplerank_event"):
        assert getattr(estimators, name)(index, 2) is None
    assert Suggestions(index, np.array([2])).best(5) == [ALEX, KIMYA]


def test_padding_keeps_the_order_of_its_estimators():
    people = [{NICK}] * 5 + [{ALEX}] * 3 + [{KIMYA}, set()]
    index = index_of(people, events=[0] * 5 + [1] * 3 + [2, 2], places=[0] * 5 + [1] * 5)
    assert Suggestions(index, np.array([9]), method=METHODS["padded"]).best(5) == [KIMYA, ALEX, NICK]
    assert Suggestions(index, np.array([9]), method=METHODS["global"]).best(5) == [NICK, ALEX, KIMYA]
    assert Suggestions(index, np.array([9]), method=METHODS["event"]).best(5) == [KIMYA]


def test_the_reason_is_the_most_specific_evidence():
    index = index_of([{ALEX}, {KIMYA}, set()], events=[0, 1, 1], seconds=[0, 90000, 90120])
    found = Suggestions(index, np.array([2]))
    assert [found.why(person, NAMES) for person in found.best(5)] == [
        "2 minutes earlier",
        "in 1 photo overall",
    ]


@pytest.mark.parametrize(("before", "sure"), [(7, []), (8, [NICK])])
def test_a_name_is_sure_after_eight_photos_out_of_eight(before, sure):
    count = before + 1
    index = index_of([{NICK}] * before + [set()], events=[0] * count, seconds=list(range(count)))
    assert sure_people(index, before, np.zeros(count, bool)).tolist() == sure
