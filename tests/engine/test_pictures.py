import numpy as np

from photodesk.engine.faces.evidence import Faces
from photodesk.engine.faces.pictures import WithScenes, WithThumbnails
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.methods import Ranking
from photodesk.engine.names.recalibration import Candidates, Recalibration
from tests.engine.build import index_of


def even_context(ask):
    return Ranking(0.4 * ask.eligible, lambda at, column, names: "at this event")


class Scenes:
    """Each photo is of one scene, and scene 0 has nobody in it."""

    def __init__(self, scenes):
        self._scenes = np.array(scenes)

    def vectors(self, rows):
        return np.eye(4)[self._scenes[rows]]

    def anyone(self, rows):
        return np.where(self._scenes[rows] == 0, 0.05, 1)


def test_a_picture_of_nobody_loses_its_guesses_and_one_like_a_persons_photos_gains():
    index = index_of([[0], [0], [1], [1], [], [], []])
    method = WithScenes(even_context, Scenes([1, 1, 2, 2, 0, 1, 3]), None, None)
    ranking = method(Ask(index, np.array([4, 5, 6])))
    car_park, alike, new = ranking.scores
    assert car_park.max() < 0.03 and alike[1] < 0.2 < 0.7 < alike[0] and np.allclose(new, 0.4, atol=0.01)
    assert ranking.explain(1, 0, {}) == "resembles their other photos"


def test_without_the_scene_model_a_faceless_photo_is_judged_by_those_that_look_like_it():
    index, rows = index_of([[0]] + [[]] * 11), np.arange(5)
    faces = Faces(rows, *[rows * 0] * 5)
    thumbnails = Scenes([1] * 6 + [0] * 6).vectors
    method = WithThumbnails(even_context, thumbnails, faces, np.ones(12, bool), faceless_rate=0)
    turned_away, scenery = method(Ask(index, np.array([5, 9]))).scores[:, 0]
    assert scenery < 0.1 and turned_away == 0.4


def test_answers_correct_the_guesses_for_their_own_event_most():
    def candidates(events):
        none = np.zeros(len(events), bool)
        return Candidates(
            np.zeros(len(events)), np.ones(len(events), int), np.array(events), none, none, none
        )

    recalibration, asked = Recalibration(), candidates([1, 2, 3])
    assert (recalibration.probabilities(asked) < 0.3).all()
    recalibration.learn(candidates([1] * 12 + [2] * 12), np.arange(24) < 12)
    always, never, untried = recalibration.probabilities(asked)
    assert never < 0.25 < untried < 0.7 < always
