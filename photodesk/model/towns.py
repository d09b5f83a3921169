"""The table of the world's towns."""

from dataclasses import dataclass

from photodesk.model.arrays import Floats, Ints


@dataclass(frozen=True)
class Towns:
    """One entry for each town, from south to north. `country` and `region` index their name lists."""

    names: tuple[str, ...]  # every full garbage collection would walk a list, and stall the window
    lat: Floats
    lon: Floats
    population: Ints
    country: Ints
    region: Ints
    countries: list[str]
    regions: list[str]
