import numpy as np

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
