"""This module simulates a family and its photos for the demo, tests and benchmarks. Nobody here is real.

The default sizes are those of collection A in Table 2 of Naaman et al. 2005.
"""

import itertools
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from photodesk.demo.shot import Scene, Shot
from photodesk.model.photo import Position

_GIVEN = (
    "Ada Ben Cleo Dev Elsa Finn Gus Hana Ivo June Kit Lena Milo Nora Omar Pia Quinn Rosa Sami Tess Uma Vik"
    " Wren Xavi Yara Zoë"
)
_FAMILY = "Alder Brook Costa Dahl Evans Frost García Holt Iwata Jones Kaya Lund Marsh Novak Okafor Price"
HOUSEHOLD = 4  # The first few people live together.
CIRCLE = 6  # The others form circles of relatives and friends, of this size.
_DEGREES_PER_KM = 1 / 111


class _Site(NamedTuple):
    position: Position
    offset: int
    scene: Scene


_HOME = _Site(Position(51.458, -2.59), 0, Scene.ROOM)
_OUTINGS = (
    _Site(Position(51.47, -2.625), 0, Scene.PARK),
    _Site(Position(51.449, -2.598), 0, Scene.TOWN),
    _Site(Position(51.381, -2.359), 0, Scene.TOWN),
    _Site(Position(51.346, -2.978), 0, Scene.BEACH),
    _Site(Position(51.281, -2.766), 0, Scene.HILLS),
)
_TRIPS = (
    (_Site(Position(38.712, -9.136), 60, Scene.TOWN), _Site(Position(38.798, -9.388), 60, Scene.HILLS)),
    (_Site(Position(45.923, 6.869), 60, Scene.SNOW),),
    (_Site(Position(50.211, -5.48), 60, Scene.BEACH), _Site(Position(50.118, -5.537), 60, Scene.TOWN)),
    (_Site(Position(48.858, 2.295), 120, Scene.TOWN), _Site(Position(48.846, 2.337), 120, Scene.PARK)),
    (_Site(Position(35.004, 135.778), 540, Scene.TOWN), _Site(Position(34.685, 135.84), 540, Scene.PARK)),
    (_Site(Position(54.601, -3.134), 60, Scene.HILLS),),
    (_Site(Position(41.385, 2.18), 120, Scene.TOWN), _Site(Position(41.235, 1.81), 120, Scene.BEACH)),
    (_Site(Position(60.393, 5.324), 120, Scene.HILLS),),
)


@dataclass(frozen=True)
class Family:
    names: list[str]
    shots: list[Shot]  # They are in order of time.


@dataclass(frozen=True)
class _Event:
    start: datetime
    sites: tuple[_Site, ...]  # There is one site for each day.
    present: list[int]
    weight: float  # The event's share of the photos is in proportion to this.


def simulate_family(
    seed: int = 0, photos: int = 5947, people: int = 90, years: int = 2, with_people: float = 1673 / 5947
) -> Family:
    random = np.random.default_rng(seed)
    events = _calendar(random, people, years, max(photos // 22, 1))
    weights = np.array([event.weight for event in events])
    counts = random.multinomial(photos, weights / weights.sum())
    shots = [
        shot
        for number, (event, count) in enumerate(zip(events, counts.tolist(), strict=True))
        for shot in _shots(random, event, number, count, with_people)
    ]
    return Family(
        made_up_names(people), sorted(shots, key=lambda shot: shot.wall - timedelta(minutes=shot.offset))
    )


def made_up_names(count: int) -> list[str]:
    given, family = _GIVEN.split(), _FAMILY.split()
    surnames = itertools.chain([""], family, map("-".join, itertools.product(family, family)))
    return list(itertools.islice((f"{a} {b}".strip() for b in surnames for a in given), count))


def _calendar(random: np.random.Generator, people: int, years: int, count: int) -> list[_Event]:
    """Invent the birthdays, trips, visits, outings and days at home.

    Each circle has a home of its own, and a weekday on which the household visits it.
    """
    household = list(range(min(HOUSEHOLD, people)))
    circles = [list(range(at, min(at + CIRCLE, people))) for at in range(HOUSEHOLD, people, CIRCLE)] or [[]]
    homes = [_HOME._replace(position=_near(random, _HOME.position, 6)) for _ in circles]
    closeness = 1 / np.arange(1, len(circles) + 1)
    first_day = datetime(2025 - years, 1, 1)

    def guests(circle: int) -> list[int]:
        return [person for person in circles[circle] if random.random() < 0.7]

    def on(day: int) -> datetime:
        return first_day + timedelta(days=day, hours=random.uniform(9, 15))

    events = []
    birthdays = random.integers(365, size=len(household)).tolist()
    for year, person in itertools.islice(itertools.product(range(years), household), count // 5):
        party = [person, *household, *guests(0), *guests(person % len(circles))]
        events.append(_Event(on(round(year * 365.25) + birthdays[person]), (_HOME,), party, 1.5))
    trips = max(count // 12, min(count // 4, len(_TRIPS)))
    for number, day in enumerate(
        np.sort(random.integers(365 * years - 7, size=count - len(events))).tolist()
    ):
        circle = int(random.choice(len(circles), p=closeness / closeness.sum()))
        some = [person for person in household if random.random() < 0.7] or household[:1]
        kind = random.random()
        if (trip := number * trips // count) != (number + 1) * trips // count:
            stops = _TRIPS[trip % len(_TRIPS)]
            days = tuple(stops[at % len(stops)] for at in range(random.integers(2, 6)))
            along = guests(circle)[:3] if kind < 0.4 else []
            events.append(_Event(on(day), days, household + along, 0.9 * len(days)))
        elif kind < 0.45:
            weekday = (5 + circle - (first_day + timedelta(days=day)).weekday()) % 7
            events.append(_Event(on(day + weekday), (homes[circle],), guests(circle) + some, 1))
        elif kind < 0.8:
            site = _OUTINGS[random.integers(len(_OUTINGS))]
            events.append(_Event(on(day), (site,), some + guests(circle)[:2], 0.9))
        else:
            events.append(_Event(on(day), (_HOME,), some, 0.4))
    return events


def _shots(
    random: np.random.Generator, event: _Event, number: int, count: int, with_people: float
) -> list[Shot]:
    """Invent an event's photos, in bursts of one subject. People listed first are photographed most."""
    present = list(dict.fromkeys(event.present))
    attention = random.gamma(2, size=len(present)) / np.sqrt(np.arange(1, len(present) + 1))
    shots: list[Shot] = []
    while len(shots) < count:
        day = int(random.integers(len(event.sites)))
        site = event.sites[day]
        indoors = site.scene == Scene.ROOM
        wall = event.start + timedelta(days=day, seconds=round(random.uniform(0, 3 if indoors else 6) * 3600))
        position = _near(random, site.position, 0.01 if indoors else 0.5)
        size = min(int(random.geometric(0.62)), len(present))
        if random.random() >= with_people:
            size = 0
        subject = random.choice(present, size, replace=False, p=attention / attention.sum()).tolist()
        for _ in range(min(int(random.geometric(0.45)), count - len(shots))):
            wall += timedelta(seconds=round(random.exponential(40)) + 1)
            inside = tuple(sorted(person for person in subject if random.random() < 0.9) or subject[:1])
            shots.append(Shot(wall.replace(microsecond=0), site.offset, position, site.scene, number, inside))
    return shots


def _near(random: np.random.Generator, centre: Position, km: float) -> Position:
    north, east = random.normal(0, km * _DEGREES_PER_KM, 2).tolist()
    return Position(centre.lat + north, centre.lon + east / float(np.cos(np.radians(centre.lat))))
