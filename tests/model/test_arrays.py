import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from photodesk.model import arrays
from photodesk.model.arrays import grown


def test_growing_a_little_again_does_not_copy():
    first = grown(np.arange(100), 101, -1)
    second = grown(first, 103, -2)
    assert np.shares_memory(first, second)
    assert second[98:].tolist() == [98, 99, -1, -2, -2]


def test_growing_one_array_twice_or_a_slice_of_it_overwrites_nothing():
    first = grown(np.zeros((100, 2)), 101, 1)
    second, third, part = grown(first, 102, 2), grown(first, 102, 3), grown(first[:10], 11, 4)
    assert [second[101, 0], third[101, 0], part[10, 0], first[10, 0]] == [2, 3, 4, 0]


@given(st.lists(st.sets(st.integers(0, 30)), max_size=8))
def test_a_sorted_array_follows_a_set_whether_it_is_copied_or_changed_in_place(changes):
    expected, copied, in_place = set(), np.empty(0, int), np.empty(0, int)
    for change in changes:
        gone, new = sorted(change & expected), np.array(sorted(change - expected), int)
        expected ^= change
        copied = arrays.toggled(copied, np.array(list(change), int))
        in_place = arrays.delete_in_place(in_place, np.searchsorted(in_place, gone))
        in_place = arrays.insert_in_place(in_place, np.searchsorted(in_place, new), new)
        assert copied.tolist() == in_place.tolist() == sorted(expected)


def test_matches_of_many_small_numbers_are_those_of_few():
    random = np.random.default_rng(0)
    wanted, ordered = random.integers(-2, 9000, 20_000), np.sort(random.integers(0, 8000, 5000))
    far = 10**9  # Such numbers are searched for, and not looked up.
    np.testing.assert_equal(arrays.matches(wanted, ordered), arrays.matches(wanted + far, ordered + far))
