"""This module loads the bundled table of towns."""

from functools import cache

import numpy as np

from photodesk.model.resources import resource
from photodesk.model.towns import Towns


@cache
def load_towns() -> Towns:
    with np.load(resource("towns.npz")) as table:
        names, countries, regions = (
            table[key].tobytes().decode().split("\n") for key in ("names", "countries", "regions")
        )
        return Towns(
            tuple(names),
            table["lat"],
            table["lon"],
            table["population"],
            table["country"],
            table["region"],
            countries,
            regions,
        )
