"""How much each photo deserves to be seen, and what kind of scene it is."""

from typing import NamedTuple

import numpy as np

from photodesk.model.arrays import Floats, Ints, Mask, Records
from photodesk.model.capture import DAY, MINUTE

SCENES = ("outdoor day", "outdoor night", "indoor", "sunset")
DAY_SCENE, NIGHT, INDOOR, SUNSET = range(4)
WEIGHTS = {"sharp": 0.16, "exposed": 0.08, "colourful": 0.08, "few hues": 0.03, "coarse": 0.05}
WEIGHTS |= {"portrait": 0.14, "group": 0.16, "panorama": 0.12, "liked": 0.3, "friends": 0.06}
_BASE = 0.3
_STARS = np.array([0, -0.15, 0, 0.15, 0.4, 0.6])


class Subjects(NamedTuple):
    people: Ints  # named, or clear faces
    face: Floats  # the height of the largest, as a share of the picture's; NaN where nobody has looked
    aspect: Floats
    reactions: Ints  # likes and comments
    friends: Ints  # of the owner, among the people


def attributes(looks: Records, subjects: Subjects) -> dict[str, Floats]:
    """Each from 0 to 1. Where the pixels are unknown, they are taken for ordinary."""

    def graded(name: str, steps: tuple[float, ...], values: tuple[float, ...]) -> Floats:
        return np.asarray(np.nan_to_num(np.interp(looks[name].astype(float), steps, values), nan=0.5))

    few = (subjects.people == 1) | (subjects.people == 2)
    return {
        "sharp": graded("sharpness", (0.3, 0.8), (0, 1)),
        "exposed": graded("brightness", (0.05, 0.3, 0.7, 0.95), (0, 1, 1, 0)),
        "colourful": graded("colourfulness", (0.03, 0.25), (0, 1)),
        "few hues": graded("hues", (0, 1, 4, 8), (0.3, 1, 1, 0)),
        "coarse": graded("coarseness", (0.2, 0.5, 0.9, 1), (0, 1, 1, 0.3)),
        "portrait": few * np.nan_to_num(np.interp(subjects.face, (0.04, 0.18), (0.3, 1)), nan=0.6),
        "group": np.interp(subjects.people, (2, 3, 4), (0, 0.8, 1)),
        "panorama": np.interp(subjects.aspect, (1.9, 2.4), (0, 1)),
        "liked": np.log1p(subjects.reactions) / np.log1p(max(subjects.reactions.max(initial=0), 3)),
        "friends": np.minimum(subjects.friends / 3, 1),
    }


def soundness(looks: Records, stars: Ints) -> Floats:
    """Near 0 for a blurred, black or washed-out shot, which nothing but the user's stars makes up for."""
    parts = (
        ("sharpness", (0.14, 0.4), (0.1, 1)),
        ("highlights", (0.12, 0.4), (0.05, 1)),
        ("shadows", (0.4, 0.8), (1, 0.1)),
    )
    sound = np.prod(
        [
            np.nan_to_num(np.interp(looks[name].astype(float), steps, values), nan=1)
            for name, steps, values in parts
        ],
        axis=0,
    )
    return np.asarray(np.maximum(sound, stars >= 4))


def interest(graded: dict[str, Floats], sound: Floats, stars: Ints) -> Floats:
    return np.asarray(
        sound * (_BASE + sum(WEIGHTS[name] * graded[name] for name in WEIGHTS) + _STARS[stars.clip(0)])
    )


def sun_height(instant: Floats, lat: Floats, lon: Floats) -> Floats:
    """In degrees, to about one."""
    year = 2 * np.pi * (instant / DAY / 365.2422 % 1)
    tilt = np.radians(-23.44) * np.cos(year + 0.172 + 0.0334 * np.sin(year - 0.05))
    early = -7.66 * np.sin(year - 0.05) - 9.87 * np.sin(2 * year + 0.35)  # the equation of time, in minutes
    hour, lat = np.radians((instant % DAY / MINUTE + early) / 4 + lon - 180), np.radians(lat)
    return np.asarray(
        np.degrees(np.arcsin(np.sin(lat) * np.sin(tilt) + np.cos(lat) * np.cos(tilt) * np.cos(hour)))
    )


def scenes(looks: Records, light: Floats, flash: Mask, sun: Floats) -> Ints:
    """`light` is the exposure value at ISO 100. Any of the evidence may be NaN; with none the scene is -1."""
    dim, after_dark = looks["brightness"] < 0.16, sun < -6
    daylight = np.where(np.isnan(light), (looks["sky"] > 0.3) | (looks["coarseness"] < 0.35), light >= 10.5)
    cases = {
        SUNSET: (looks["glow"] > 0.2) & ((abs(sun - 1) < 8) | (np.isnan(sun) & (light >= 9))),
        DAY_SCENE: daylight & ~after_dark,
        NIGHT: ~flash & ~(sun > 0) & (dim | (light < 3)),
        INDOOR: ~(np.isnan(light) & np.isnan(looks["brightness"])),
    }
    return np.select(list(cases.values()), list(cases), -1)
