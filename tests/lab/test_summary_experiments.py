import numpy as np
import pytest

from photodesk.lab import summary_experiments as experiments
from tests.engine.traits import traits


def test_the_measures_on_a_case_worked_by_hand():
    measure = experiments.information(traits(4, event=np.array([0, 0, 0, 1])), np.array([1.0, 1, 1, 3]))
    assert measure([0, 1, 2, 3]) == pytest.approx([0, 1, 1])
    assert measure([0]) == pytest.approx([0.1379, 0.75, 0.25], abs=1e-4)


def test_the_guest_who_shot_most_does_not_take_over():
    shares = experiments.owners_shares().rows
    assert max(shares["photodesk"]) < 0.4 < max(shares["random"])
    assert min(shares["photodesk"]) >= 0.1
