"""This module loads the built-in network, which gives the probability of a name from context alone."""

import json
from functools import cache

import numpy as np

from photodesk.engine.names.learned import Learned, Network
from photodesk.model.resources import resource


@cache
def context_model() -> Learned:
    values = json.loads(resource("names.json").read_bytes())
    return Learned(Network(**{name: np.array(value, np.float32) for name, value in values.items()}))
