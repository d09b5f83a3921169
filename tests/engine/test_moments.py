import numpy as np
import pytest

from photodesk.engine.summary import interest, moments
from photodesk.engine.summary.choosing import Picks, fill
from photodesk.engine.summary.pool import Pool
from photodesk.media.decoding.image_features import IMAGE_FEATURES
from photodesk.model.arrays import unit
from tests.engine.traits import traits


def moments_of(subjects, quality, events=0):
    vectors = np.eye(max(subjects) + 1)[subjects]
    return moments.find_moments(
        np.array(quality), np.broadcast_to(events, len(subjects)), vectors.__getitem__, 0.9
    )


def fitness(subjects, quality, appeal=np.nan, stars=0):
    count = len(subjects)
    features = np.zeros(count, IMAGE_FEATURES)
    features["sharpness"] = features["highlights"] = 1
    found = moments_of(subjects, quality)
    pictures = interest.Pictures(np.array(quality), np.full(count, appeal), found, np.zeros(count))
    return interest.technical_quality(features, pictures, np.full(count, stars))


@pytest.mark.parametrize("chunk", [1, 2, 4096])
def test_the_takes_of_a_subject_are_one_moment_even_when_others_come_between(monkeypatch, chunk):
    monkeypatch.setattr(moments, "_CHUNK", chunk)
    found = moments_of([0, 1, 0, 0, 2, 1], [0.5, 0.6, 0.9, 0.5, 0.1, 0.7])
    assert found.takes.tolist() == [3, 2, 3, 3, 1, 2]
    assert found.finest.tolist() == [2, 5, 2, 2, 4, 5]


def test_a_subject_that_comes_back_much_later_is_a_new_moment():
    subjects = [0, *range(1, moments.REACH + 1), 0]
    assert moments_of(subjects, [0.5] * len(subjects)).finest.tolist() == list(range(len(subjects)))


def test_a_moment_ends_with_its_event():
    assert moments_of([0, 0, 0], [0.5, 0.6, 0.7], [0, 0, 1]).finest.tolist() == [1, 1, 2]


def test_a_dim_picture_is_fit_to_show_if_it_is_the_best_of_many_tries():
    *tries, best, lone = fitness([0] * 12 + [1], [0.2] * 11 + [0.42, 0.42])
    assert best == 1 and lone < 0.5 and max(tries) < 0.5


def test_a_fine_picture_of_nothing_counts_for_less_unless_it_has_stars():
    assert fitness([0], [0.9], appeal=-3) < 0.5
    assert fitness([0], [0.9], appeal=2) == fitness([0], [0.1], appeal=-3, stars=4) == 1


def test_every_moment_gets_a_pick_before_any_gets_two():
    moment = np.arange(40) // 8
    pool = Pool(traits(moment=moment, event=np.zeros(40, int), interest=np.where(moment == 0, 0.9, 0.5)))
    assert sorted(moment[fill(Picks(pool), 5).chosen]) == [0, 1, 2, 3, 4]


def test_a_large_summary_keeps_the_proportions_of_the_people():
    person = np.repeat([0, 1, 2], [240, 45, 15])
    pool = Pool(traits(300, event=np.zeros(300, int), people=(np.arange(300), person)))
    assert np.bincount(person[fill(Picks(pool), 60).chosen]) == pytest.approx([48, 9, 3], abs=1)


def test_a_moment_stands_out_by_the_other_moments_and_not_by_its_own_takes():
    vectors = unit(np.eye(3)[[0] * 12 + [1] * 8] + np.random.default_rng(0).normal(0, 0.05, (20, 3)))
    moment = np.append(np.arange(12), [12] * 8)
    grades = moments.standing_out(moment, vectors.__getitem__)
    assert grades[12:].min() > 0.9 > grades[:12].max()


def test_a_year_with_few_photos_gets_its_pick():
    year = np.repeat(np.arange(6), [300, 200, 5, 5, 5, 5])
    pool = Pool(traits(520, event=np.arange(520) // 5, period=year))
    assert set(year[fill(Picks(pool), 8).chosen]) == set(range(6))


def test_a_subject_that_comes_back_on_another_day_gives_way_to_a_new_one():
    alike = {"interest": np.array([0.9, 0.8, 0.7]), "event": np.arange(3), "vector": np.eye(3)}
    assert fill(Picks(Pool(traits(3, **alike))), 2).chosen == [0, 1]
    assert fill(Picks(Pool(traits(3, content=np.eye(2)[[0, 0, 1]], **alike))), 2).chosen == [0, 2]
