import numpy as np
import pytest

from photodesk.engine.faces import clustering
from photodesk.engine.faces.similarity import Scale
from photodesk.engine.faces.tracks import Appearances, cosines, find_tracks, nearby_pairs
from photodesk.model.arrays import unit

SCALE = Scale(merge=0.45, spread=0.1)


def party(same_cosine=0.7, other_cosine=0.0, count=600, uniform=False):
    """Return the faces of ten people, two to a photo, whose cosines have these means, and who each is."""
    random = np.random.default_rng(0)
    person = np.concatenate([random.choice(10, 2, replace=False) for _ in range(count // 2)])
    common, own, noise = (unit(random.normal(size=(size, 128))) for size in (1, 10, count))
    shares = np.sqrt([other_cosine, same_cosine - other_cosine, 1 - same_cosine])
    vectors = unit(shares[0] * common + shares[1] * own[person] + shares[2] * noise).astype(np.float32)
    clothes = 255 * np.eye(24, dtype=np.uint8)[np.zeros(count, int) if uniform else person]
    corner = random.random((count, 2)) * 0.9
    boxes, rank = np.hstack([corner, corner + 0.05]), np.arange(count) // 2
    return Appearances(rank, rank * 0, boxes, np.ones(count), vectors, clothes, clothes * 0), person


def grouped(seen, scale, steps=None):
    groups = clustering.Groups.none()
    for count in steps or [len(seen.rank)]:
        before = groups.of_face
        groups = clustering.extend(
            groups, seen.vector[:count], seen.quality[:count], seen.rank[:count], scale, lambda: None
        )
        assert (groups.of_face[: len(before)] == before).all()
    return groups


@pytest.mark.parametrize(
    ("threshold", "same", "other"),
    [
        (0.363, 0.7, 0),
        (0.363, 0.5, 0),
        (0.363, 0.42, 0),
        (0.363, 0.75, 0.4),
        (0.902, 0.95, 0.84),
        (0.902, 0.88, 0.76),
    ],
)
@pytest.mark.parametrize("steps", [[600], [200, 202, 600]])
def test_the_librarys_own_faces_set_the_scale_whatever_the_model_and_the_noise(threshold, same, other, steps):
    seen, person = party(same, other)
    one, second, apart = nearby_pairs(seen, np.arange(600), first=0)
    found = cosines(seen, one, second)
    groups = grouped(seen, Scale.calibrated(threshold, found[apart == 0], found[apart > 0]), steps)
    assert len(set(zip(person, groups.of_face, strict=True))) == len(set(groups.of_face)) <= 14


def test_two_faces_of_one_photo_and_poor_faces_stay_apart():
    vectors, quality = unit(np.ones((4, 8))), np.array([1, 1, 0.2, 0])
    groups = clustering.extend(
        clustering.Groups.none(), vectors, quality, np.array([0, 0, 1, 2]), SCALE, lambda: None
    )
    assert groups.of_face.tolist() == [0, 1, 2, -1]
    assert sorted(groups.near[2, :2]) == [0, 1]


def test_an_old_poor_face_is_linked_to_a_group_that_forms_later():
    seen, person = party()
    seen.quality[:2] = 0.1
    groups = grouped(seen, SCALE, [2, 600])
    assert groups.near[0, 0] == groups.of_face[person == person[0]][-1]


@pytest.mark.parametrize("uniform", [False, True])
def test_clothes_track_faces_that_say_nothing_unless_all_wear_the_same(uniform):
    seen, person = party(uniform=uniform)
    seen.quality[::3], seen.vector[::3] = 0.01, 0
    tracks = find_tracks(seen, np.arange(600), Scale(merge=0.45, spread=0.15))
    strong = tracks.only((tracks.odds > 2) & (tracks.earlier % 3 == 0))
    if uniform:
        assert len(strong.odds) < 10
    else:
        assert len(strong.odds) > 200 and (person[strong.earlier] == person[strong.later]).all()
