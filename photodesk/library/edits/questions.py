"""A question is an edit that takes text. For whatever is typed, it yields what the user may mean."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from photodesk.catalog import journal
from photodesk.engine import locating
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import events, organizing, positions, times
from photodesk.media.metadata import values
from photodesk.media.towns import load_towns
from photodesk.model.arrays import PhotoIds
from photodesk.model.capture import DAY, CaptureTime, TimeSource, wall_time
from photodesk.model.change import Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Position
from photodesk.model.text import fold, tidy
from photodesk.model.typed_times import check_years, parse_shift, readings, shift_text

MOST_OPTIONS = 8


class Option(NamedTuple):
    title: str
    detail: str
    apply: Callable[[OpenLibrary, PhotoIds], object]


Question = Callable[[OpenLibrary, PhotoIds, str], Iterator[Option]]


def date_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    if not text.strip():
        yield Option(tr("Go back to what the files say"), "", times.revert)
        return
    columns, rows = state.index.photos, state.index.rows(photos)
    timed = columns.timed[rows]
    for start, span in readings(text):
        name = str(CaptureTime(wall_time(start), TimeSource.USER, span=span))
        if span == DAY and timed.all():
            days = start - columns.wall[rows].min() // DAY * DAY
            yield Option(name, tr("keep the time of day"), partial(times.shift, seconds=days))
        if span == DAY:
            detail = tr("time of day unknown")
        elif span:
            detail = tr("a rough date")
        elif timed.sum() > 1:
            detail = tr("for the first; the others follow")
        else:
            detail = ""
        yield Option(name, detail, partial(times.set_time, start=start, span=span))


def shift_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    seconds = parse_shift(text)
    wall = state.index.photos.wall[state.index.rows(photos)]
    detail = ""
    wall = wall[~np.isnan(wall)] + seconds
    if len(wall):
        check_years(wall.min(), wall.max())
        detail = str(CaptureTime(wall_time(wall.min()), TimeSource.USER))
        if len(wall) > 1:
            detail = f"from {detail}"
    yield Option(shift_text(seconds), detail, partial(times.shift, seconds=seconds))


def clock_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    index, rows = state.index, state.index.rows(photos).tolist()
    if (
        len(rows) != 2
        or not index.photos.timed[rows].all()
        or photos[1] in times.same_clock(state, rows[0], np.inf)
    ):
        raise PhotodeskError(tr("First select two photos that two cameras took at the same moment."))
    # A clock that knows its zone or its position is more often the right one.
    rows.sort(key=lambda row: bool(index.photos.located[row]))
    for reach, scope in ((times.CLOCK_REACH, tr("within a month")), (np.inf, tr("of all years"))):
        for wrong, right in (rows, rows[::-1]):
            seconds = index.photos.wall[right] - index.photos.wall[wrong]
            some = times.same_clock(state, wrong, reach)
            camera = index.cameras.get(index.columns.camera[wrong], tr("Unknown camera"))
            nothing_more = reach == np.inf and len(some) == len(times.same_clock(state, wrong))
            if fold(text.strip()) in fold(camera) and not nothing_more:
                apply = partial(_shift_others, others=some, seconds=float(seconds))
                yield Option(
                    tr("Move {0} {1}", camera, shift_text(seconds)),
                    f"{counted(len(some), 'photo')} {scope}",
                    apply,
                )


def _shift_others(state: OpenLibrary, photos: PhotoIds, others: PhotoIds, seconds: float) -> None:
    times.shift(state, others, seconds)


def position_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    numbers = re.fullmatch(r"([-+\d.]+)°? ?([NS]?)[,; ]+([-+\d.]+)°? ?([EW]?)", tidy(text).upper())
    if numbers:
        lat, lon = (values.parse_coordinate(numbers[at], numbers[at + 1]) for at in (1, 3))
        if not (typed := values.position(lat, lon)):
            raise PhotodeskError(tr("Latitude runs from -90 to 90, and longitude from -180 to 180."))
        yield Option(f"{lat:.5f}, {lon:.5f}", "", partial(positions.set_position, position=typed))
    elif text.strip():
        yield from _own_places(state, text)
        yield from _towns(text)
    else:
        proposed = ~np.isnan(locating.proposals(state.index.photos, state.index.rows(photos))[:, 0])
        if proposed.any():
            yield Option(
                tr("Where photos minutes apart were taken"),
                counted(proposed.sum(), "photo"),
                positions.accept_proposals,
            )
        yield Option(tr("Go back to what the files say"), "", positions.revert)
        yield Option(tr("No position"), "", partial(positions.set_position, position=None))


def _own_places(state: OpenLibrary, text: str) -> Iterator[Option]:
    tree, photos = state.index.places, state.index.photos
    for number in range(tree.own, len(tree.places)):
        if tree.sizes[number] and fold(tree.places[number].name).startswith(fold(tidy(text))):
            row = photos.where(tree.leaf == number)[0]
            spot = Position(float(photos.lat[row]), float(photos.lon[row]))
            yield Option(
                tree.places[number].name, tr("your place"), partial(positions.set_position, position=spot)
            )


@cache
def _town_names() -> list[str]:
    return list(map(fold, load_towns().names))


def _towns(text: str) -> Iterator[Option]:
    towns = load_towns()
    name, _, within = (part.strip() for part in fold(tidy(text)).partition(","))
    found = [town for town, known in enumerate(_town_names()) if known.startswith(name)]
    # A whole name counts for much, but "Lon" still means London.
    found.sort(key=lambda town: -float(towns.population[town]) * (20 if _town_names()[town] == name else 1))
    for town in found:
        where = ", ".join(
            filter(None, [towns.regions[towns.region[town]], towns.countries[towns.country[town]]])
        )
        if within in fold(where):
            spot = Position(round(float(towns.lat[town]), 5), round(float(towns.lon[town]), 5))
            yield Option(towns.names[town], where, partial(positions.set_position, position=spot))


def place_name_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    tree, text = state.index.places, tidy(text)
    old = next(filter(None, map(tree.own_name, state.index.rows(photos)[:1000].tolist())), "")
    if old:
        yield Option(
            text or tr("No name"), tr("all of {}", old), partial(events.name_place, text=text, whole=True)
        )
    if text:
        if any(place.name == text for place in tree.places[tree.own :]):
            detail = tr("join that place")
        elif old:
            detail = tr("just these spots")
        else:
            detail = ""
        yield Option(text, detail, partial(events.name_place, text=text))
    for place in tree.places[tree.own :]:
        if fold(text) in fold(place.name) and place.name not in (text, old):
            yield Option(place.name, tr("join that place"), partial(events.name_place, text=place.name))


def plain_question(edit: Callable[[OpenLibrary, PhotoIds, str], object], when_empty: str) -> Question:
    """Make a question whose answer is its text. `when_empty` says what no text does, if that is allowed."""

    def question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
        if text.strip() or when_empty:
            yield Option(tidy(text) or when_empty, "", lambda state, photos: edit(state, photos, text))

    return question


def searches_to_forget(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    def forget(name: str, state: OpenLibrary, photos: PhotoIds) -> None:
        organizing.save_search(state, name, None)

    for (name,), (query,) in journal.rows_of(state.db, Table.SEARCHES).items():
        if fold(tidy(text)) in fold(name):
            yield Option(name, query, partial(forget, name))
