"""This value holds the table of the world's towns."""

from dataclasses import dataclass

from photodesk.model.arrays import Floats, Ints


@dataclass(frozen=True)
class Towns:
    """Each town has one entry, from south to north. `country` and `region` index their lists of names."""

    # This is a tuple, because every full garbage collection would walk a list and stall the window.
    names: tuple[str, ...]
    lat: Floats
    lon: Floats
    population: Ints
    country: Ints
    region: Ints
    countries: list[str]
    regions: list[str]
