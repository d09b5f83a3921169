import numpy as np
import pytest

from photodesk.library.edits import rating
from photodesk.library.summaries import taste
from photodesk.library.summaries.summary import Summary
from tests.libraries import fill, found, reading

PEOPLE = "Ada", "Ben", "Cy"


@pytest.fixture(autouse=True)
def two_outings(library):
    """Each outing has 30 photos, with one of three people in each."""
    fill(library, [reading(day * 10_000 + 9 * n, PEOPLE[n % 3]) for day in (0, 1) for n in range(30)])


def second_outing(library, size):
    """Return how many picks from the second outing show each person."""
    summary = library.call(Summary, found(library)[30:], size)
    picks = {pick.photo for pick in library.call(summary.picks)}
    return [len(picks & set(found(library, f"person:{name}"))) for name in PEOPLE]


def test_what_is_left_out_of_one_summary_is_rarer_in_the_next_until_that_is_undone(library):
    first = library.call(Summary, found(library)[:30], 6)
    library.call(first.picks)
    shape = first.shape()
    before = second_outing(library, 2)
    assert before[0] == 1
    library.call(first.remove, found(library, "person:Ada")[:3])
    assert second_outing(library, 2) == [0, 1, 1]
    library.call(first.take_shape, shape)
    assert second_outing(library, 2) == before


def test_pins_teach_until_they_are_forgotten(library):
    before = second_outing(library, 1)
    first = library.call(Summary, found(library)[:30], 6)
    library.call(first.pin, found(library, "person:Cy")[:3])
    assert second_outing(library, 1) == [0, 0, 1]
    library.call(taste.forget_taste)
    library.call(first.pin, found(library, "person:Cy")[:1])
    assert second_outing(library, 1) == before != [0, 0, 1]


@pytest.mark.parametrize(("stars", "sign"), [(5, 1), (1, -1), (-1, 0)])
def test_stars_teach_but_a_rejection_does_not(library, stars, sign):
    library.call(rating.rate, found(library, "person:Ada")[:4], stars)
    last = found(library, "person:Ada")[-1:]
    assert np.sign(library.call(lambda state: taste.liking(state, state.index.rows(last)))) == sign
