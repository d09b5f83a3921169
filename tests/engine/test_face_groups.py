import numpy as np
import pytest

from photodesk.engine.faces import clustering
from photodesk.model.arrays import unit


@pytest.mark.parametrize(("threshold", "common"), [(0.363, 0), (0.902, 2.4)])
@pytest.mark.parametrize("steps", [[300], [100, 101, 300]])
def test_people_are_found_on_any_scale_at_once_or_bit_by_bit(threshold, common, steps, monkeypatch):
    monkeypatch.setattr(clustering, "BATCH", 70)
    random = np.random.default_rng(0)
    person = random.integers(12, size=300)
    vectors = unit(common + random.normal(size=(12, 64))[person] + random.normal(0, 0.5, (300, 64)))
    groups = clustering.Groups.none()
    for count in steps:
        before = groups.of_face
        groups = clustering.extend(
            groups, vectors[:count], np.ones(count), np.arange(count), threshold, lambda done: None
        )
        assert (groups.of_face[: len(before)] == before).all()
    assert len(set(zip(person, groups.of_face, strict=True))) == len(set(groups.of_face)) <= 14


def test_two_faces_of_one_photo_and_poor_faces_stay_apart():
    vectors, quality = unit(np.ones((4, 8))), np.array([1, 1, 0.2, 0])
    groups = clustering.extend(
        clustering.Groups.none(), vectors, quality, np.array([0, 0, 1, 2]), 0.4, lambda done: None
    )
    assert groups.of_face.tolist() == [0, 1, 2, -1]
    assert groups.near[2, 0] in (0, 1)
