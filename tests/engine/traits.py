"""This module makes up photos for the tests of summaries."""

import numpy as np

from photodesk.engine.summary.pool import Traits


def traits(count=40, seed=0, **given):
    """Return random photos in five events, with no other concepts than those given."""
    random = np.random.default_rng(seed)
    unknown = dict.fromkeys(("place", "occasion", "scene", "day", "owner"), np.full(count, -1))
    drawn = {
        "interest": random.uniform(0.3, 1, count),
        "technical_quality": np.ones(count),
        "vector": random.normal(0, 0.25, (count, 6)),
        "event": random.integers(5, size=count),
    }
    return Traits(**unknown | drawn | given)
