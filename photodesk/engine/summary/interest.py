"""This module scores how much each photo deserves to be seen, and tells what kind of scene it shows."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.summary.moments import Moments
from photodesk.model.arrays import Floats, Ints, Mask, Records
from photodesk.model.capture import DAY, MINUTE

SCENES = ("outdoor day", "outdoor night", "indoor", "sunset")
DAY_SCENE, NIGHT, INDOOR, SUNSET = range(4)
# A photo's interest is the base, plus each attribute times its weight, plus the bonus for its stars.
WEIGHTS = {
    "fine": 0.3,
    "appealing": 0.25,
    "much shot": 0.2,
    "standing out": 0.1,
    "portrait": 0.12,
    "group": 0.14,
    "main people": 0.1,
    "panorama": 0.12,
    "liked": 0.3,
    "friends": 0.06,
}
_BASE = 0.1
_TASTE = 0.7
_GOOD = 0.75  # The best of many tries at an easy subject has about this quality.
_STARS = np.array([0, -0.15, 0, 0.15, 0.4, 0.6])


class Pictures(NamedTuple):
    quality: Floats
    appeal: Floats  # This is the scene model's log odds of a striking picture against a dull one, or NaN.
    moments: Moments
    standing_out: Floats


class Subjects(NamedTuple):
    people: Ints  # This counts the named people, or the clear faces.
    face: Floats  # This is the largest face's share of the picture's height, or NaN before analysis.
    prominence: Floats  # This is how often its main person appears, beside the most photographed one.
    has_names: Mask
    aspect: Floats
    reactions: Ints  # This counts likes and comments.
    friends: Ints  # This counts the owner's friends among the people.


def attributes(pictures: Pictures, subjects: Subjects) -> dict[str, Floats]:
    """Grade each attribute from 0 to 1. An unknown appeal gets a middling grade."""
    one_or_two = (subjects.people == 1) | (subjects.people == 2)
    closeness = np.nan_to_num(np.interp(subjects.face, (0.04, 0.18), (0.3, 1)), nan=0.6)
    belonging = _belonging(subjects)
    appealing = np.nan_to_num(np.interp(pictures.appeal, (-2, 4), (0, 1)), nan=0.5)
    return {
        "fine": np.interp(pictures.quality + _allowance(pictures), (0.3, 0.85), (0, 1)),
        "appealing": appealing,
        "much shot": np.interp(np.log2(pictures.moments.takes), (0, 4), (0, 1)),
        # A stray shot of the floor is unlike the others too, so only an appealing picture stands out.
        "standing out": appealing * np.interp(pictures.standing_out, (0.5, 0.95), (0, 1)),
        "main people": subjects.prominence,
        "portrait": belonging * np.where(one_or_two, closeness, 0),
        "group": belonging * np.interp(subjects.people, (2, 3, 4), (0, 0.8, 1)),
        "panorama": np.interp(subjects.aspect, (1.9, 2.4), (0, 1)),
        "liked": np.log1p(subjects.reactions) / np.log1p(max(subjects.reactions.max(initial=0), 3)),
        "friends": np.minimum(subjects.friends / 3, 1),
    }


def technical_quality(image_features: Records, pictures: Pictures, stars: Ints) -> Floats:
    """Return how far each photo is fit to be shown, which is near 0 for a ruined or a dull picture.

    A frame counts for less when its moment has a finer one. Only four stars or more make up for a fault.
    """
    quality, finest = pictures.quality, pictures.moments.finest
    fit = np.interp(quality + _allowance(pictures), (0.3, 0.62), (0.1, 1))
    fit *= np.interp(quality[finest] - quality, (0.05, 0.3), (1, 0.4))
    fit *= np.nan_to_num(np.interp(pictures.appeal, (-2, 0.5), (0.4, 1)), nan=1)
    return np.where(stars >= 4, 1, fit * _without_faults(image_features))


def among_bystanders(subjects: Subjects) -> Floats:
    """Return a factor below 1 for a photo that shows clear faces, but none of the people who matter."""
    return np.where(subjects.people > 0, np.interp(_belonging(subjects), (0, 1), (0.7, 1)), 1)


def _belonging(subjects: Subjects) -> Floats:
    """People who have no name, and hardly appear anywhere else, are bystanders."""
    return np.where(subjects.has_names, 1, np.interp(subjects.prominence, (0.05, 0.3), (0.2, 1)))


def _allowance(pictures: Pictures) -> Floats:
    """Return how much quality each photo is forgiven.

    Where even the best of many tries is dim, the subject is a hard one, such as fireworks or a candle.
    """
    shortfall = (_GOOD - pictures.quality[pictures.moments.finest]).clip(0, 0.2)
    return np.asarray(shortfall * np.interp(pictures.moments.takes, (4, 12), (0, 1)))


def _without_faults(image_features: Records) -> Floats:
    """Return a factor that is near 0 for a blurred, black or washed-out shot."""
    parts = (
        ("sharpness", (0.14, 0.4), (0.1, 1)),
        ("highlights", (0.12, 0.4), (0.05, 1)),
        ("shadows", (0.4, 0.8), (1, 0.1)),
    )
    sound = np.prod(
        [
            np.nan_to_num(np.interp(image_features[name].astype(float), steps, values), nan=1)
            for name, steps, values in parts
        ],
        axis=0,
    )
    return np.asarray(sound)


def interest(graded: dict[str, Floats], sound: Floats, stars: Ints) -> Floats:
    return np.asarray(
        sound * (_BASE + sum(WEIGHTS[name] * graded[name] for name in WEIGHTS) + _STARS[stars.clip(0)])
    )


def to_taste(interest: Floats, sound: Floats, liking: Floats) -> tuple[Floats, Floats]:
    """Adjust both scores to the user's liking. A disliked kind of photo is not taken even for coverage."""
    return interest * (1 + _TASTE * liking), sound * (1 + _TASTE * np.minimum(liking, 0))


def sun_height(instant: Floats, lat: Floats, lon: Floats) -> Floats:
    """Return the sun's elevation in degrees, accurate to about one degree."""
    year = 2 * np.pi * (instant / DAY / 365.2422 % 1)
    declination = np.radians(-23.44) * np.cos(year + 0.172 + 0.0334 * np.sin(year - 0.05))
    # The equation of time says by how many minutes a sundial is ahead of the clock.
    early = -7.66 * np.sin(year - 0.05) - 9.87 * np.sin(2 * year + 0.35)
    hour, lat = np.radians((instant % DAY / MINUTE + early) / 4 + lon - 180), np.radians(lat)
    return np.asarray(
        np.degrees(
            np.arcsin(np.sin(lat) * np.sin(declination) + np.cos(lat) * np.cos(declination) * np.cos(hour))
        )
    )


def scenes(image_features: Records, light: Floats, flash: Mask, sun: Floats) -> Ints:
    """Return each photo's position in SCENES, or -1 where there is no evidence.

    `light` is the exposure value at ISO 100, and `sun` is the sun's elevation. Any evidence may be NaN.
    """
    dim, after_dark = image_features["brightness"] < 0.16, sun < -6
    daylight = np.where(
        np.isnan(light), (image_features["sky"] > 0.3) | (image_features["coarseness"] < 0.35), light >= 10.5
    )
    cases = {
        SUNSET: (image_features["glow"] > 0.2) & ((abs(sun - 1) < 8) | (np.isnan(sun) & (light >= 9))),
        DAY_SCENE: daylight & ~after_dark,
        NIGHT: ~flash & ~(sun > 0) & (dim | (light < 3)),
        INDOOR: ~(np.isnan(light) & np.isnan(image_features["brightness"])),
    }
    return np.select(list(cases.values()), list(cases), -1)
