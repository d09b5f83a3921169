"""This module turns the terms of a query into masks over the rows of the index."""

import re
from collections.abc import Callable
from datetime import date
from pathlib import Path

import numpy as np

from photodesk.catalog import files
from photodesk.engine.photos import Photos
from photodesk.library.analysis import scenes
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.kinds import of_kind_called
from photodesk.library.queries.lookup import spelled_like
from photodesk.library.queries.mentions import mentioning
from photodesk.library.queries.typed_names import albums_called, keywords_called, people_called
from photodesk.library.suggestions import suggesting
from photodesk.media.walk import canonical
from photodesk.model.area import Area
from photodesk.model.arrays import Floats, Ints, Mask
from photodesk.model.capture import DAY
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.query import AllOf, AnyOf, Not, Query, Term, has_positive_term, located
from photodesk.model.text import fold, tidy
from photodesk.model.typed_periods import MonthDay, Period, searched_periods

_YEAR_DAYS = 12 * 31  # Days of the year are numbered as if every month had 31.


def scores(state: OpenLibrary, query: Query) -> Floats | None:
    """Return how well each photo fits the query, if it has a term that ranks its matches."""
    if isinstance(query, Term):
        return _RANKED[query.field](state, query.value) if query.field in _RANKED else None
    parts = () if isinstance(query, Not) else (scores(state, part) for part in query.parts)
    found = [each for each in parts if each is not None]
    return np.sum(found, axis=0) if found else None


def matches(state: OpenLibrary, query: Query) -> Mask:
    found, asked_for = _evaluate(state, query)
    return found & (state.index.columns.listed | asked_for)


def _evaluate(state: OpenLibrary, query: Query) -> tuple[Mask, Mask]:
    """Return the matching photos, and those that match through `is:hidden` or `is:removed`."""
    asked_for = _nothing(state)
    match query:
        case Term(field, value):
            try:
                found = _RANKED[field](state, value) > 0 if field in _RANKED else _FIELDS[field](state, value)
            except PhotodeskError as error:
                raise located(str(error), query.at) from None
            if has_positive_term(query, "is", "removed"):
                asked_for = found
            elif has_positive_term(query, "is", "hidden"):
                asked_for = found & ~state.index.columns.removed
        case Not(part):
            found = ~_evaluate(state, part)[0]
        case AllOf(parts):
            found = ~_nothing(state)
            for some, asked in (_evaluate(state, part) for part in parts):
                found &= some
                asked_for |= asked
            asked_for &= found
        case AnyOf(parts):
            found = _nothing(state)
            for some, asked in (_evaluate(state, part) for part in parts):
                found |= some
                asked_for |= asked
    return found, asked_for


def _nothing(state: OpenLibrary) -> Mask:
    return np.zeros(len(state.index.photos), bool)


def _with_people(state: OpenLibrary, persons: list[int]) -> Mask:
    return state.index.names.with_any(persons)


def _maybe(state: OpenLibrary, name: str) -> Floats:
    probabilities = (
        suggesting.probable_photos(state, person, suggesting.POSSIBLE)
        for person in people_called(state, name)
    )
    return np.asarray(np.max([np.zeros(len(state.index.photos), np.float32), *probabilities], axis=0))


def _like(state: OpenLibrary, number: str) -> Floats:
    if not len(rows := _group_of(state, np.arange(len(state.index.photos)), number)):
        raise PhotodeskError(tr("like: takes the number of a photo, not '{}'.", number))
    return scenes.needed(state).like(int(rows[0]))


def _only(state: OpenLibrary, text: str) -> Mask:
    """Match the photos that have all of these people, and nobody else."""
    names = [text] if spelled_like(state, tidy(text)) else list(filter(str.strip, text.split(",")))
    groups = [people_called(state, name) for name in names]
    others = set(state.index.people.in_photos()).difference(*groups)
    return np.asarray(
        np.all([~_with_people(state, list(others)), *(_with_people(state, g) for g in groups)], axis=0)
    )


def _place(state: OpenLibrary, name: str) -> Mask:
    """Match a place by its full label, or else whatever lies in a town, region or country of that name."""
    tree, wanted = state.index.places, fold(tidy(name))
    if exact := [place for place in range(len(tree.places)) if fold(tree.label(place)) == wanted]:
        return tree.within(exact)
    towns = [t for t in tree.towns if _names_town(state, t, wanted)]
    # "Lisbon and Sintra" is left to its towns, or Sintra would find all of Lisbon.
    parts = [
        number
        for number, place in enumerate(tree.places)
        if fold(place.name).partition(" (")[0] == wanted
        or (number >= tree.own and wanted in fold(place.name))
    ]
    return np.isin(tree.town, towns) | tree.within(parts)


def place_names(state: OpenLibrary) -> set[str]:
    """Return the folded names of the towns, regions, countries and own places that have photos."""
    tree = state.index.places
    labels = [tree.town_label(town, True) for town in tree.towns]
    names = {name for label in labels for name in (label, *label.split(", "))}
    names.update(place.name for place in tree.places[tree.own :])
    # People leave out the 'City' of 'New York City'.
    return {form for name in map(fold, names) for form in (name, name.removesuffix(" city"))}


def _names_town(state: OpenLibrary, town: int, wanted: str) -> bool:
    labels = (fold(state.index.places.town_label(town, region)) for region in (False, True))
    return any(f" {wanted}" in f" {label}" for label in labels)


def _date(state: OpenLibrary, text: str) -> Mask:
    found = [_in_period(state.index.photos, period) for period in searched_periods(text, date.today())]
    return np.asarray(np.any(found, axis=0))


def _in_period(photos: Photos, period: Period) -> Mask:
    wall, span, found = photos.wall, photos.span, photos.overlapping(period.start, period.end)
    if period.days:
        # A date that is rougher than the days asked for says nothing about them.
        is_whole_months = period.days[0][1] == 1 and period.days[1][1] == 31
        found &= span <= (31 * DAY if is_whole_months else DAY)
        rows = np.flatnonzero(found)
        days = (wall[rows] // DAY).astype("datetime64[D]")
        months = days.astype("datetime64[M]")
        month = months.astype(int) + np.where(period.is_season & (photos.lat[rows] < 0), 6, 0)
        day = month % 12 * 31 + (days - months).astype(int)
        first, last = map(_day_number, period.days)
        found[rows] = (day - first) % _YEAR_DAYS <= (last - first) % _YEAR_DAYS
    return np.asarray(found)


def _day_number(day: MonthDay) -> int:
    return (day[0] - 1) * 31 + day[1] - 1


def _group_of(state: OpenLibrary, groups: Ints, number: str) -> Ints:
    """Return the group of the photo that has this id, or nothing if the text is no photo's id."""
    found = groups[state.index.rows([int(number)] if re.fullmatch(r"[0-9]{1,18}", number) else [])]
    return found[found >= 0]


def _titled(state: OpenLibrary, text: str) -> list[int]:
    return [
        event for event, title in state.index.events.shown_titles.items() if fold(tidy(text)) in fold(title)
    ]


def _event(state: OpenLibrary, text: str) -> Mask:
    events = state.index.events.of_row
    return np.isin(
        events, by_number if len(by_number := _group_of(state, events, text)) else _titled(state, text)
    )


def _trip(state: OpenLibrary, text: str) -> Mask:
    trips = state.index.events.trip_of_row
    found = (
        _group_of(state, trips, text) if text.isdigit() else trips[_place(state, text) | _event(state, text)]
    )
    return np.isin(trips, found[found >= 0])


def _album(state: OpenLibrary, name: str) -> Mask:
    found = _nothing(state)
    for album in albums_called(state, name):
        found[state.index.labels.album_rows(album)] = True
    return found


def _keyword(state: OpenLibrary, name: str) -> Mask:
    found = _nothing(state)
    for keyword in keywords_called(state, name):
        found[state.index.labels.under_keyword(keyword)] = True
    return found


def _camera(state: OpenLibrary, text: str) -> Mask:
    cameras = state.index.cameras
    return np.isin(state.index.columns.camera, [n for n in cameras if fold(tidy(text)) in fold(cameras[n])])


def _rating(state: OpenLibrary, text: str) -> Mask:
    low, dots, high = (part.strip() for part in text.partition(".."))
    if not (low or high) or not {low, high} <= {"", "-1", *"012345"}:
        raise PhotodeskError(tr("rating: takes 0 to 5 or a range such as 4.., not '{}'.", text))
    stars = state.index.columns.rating
    return np.asarray((stars >= int(low or 0)) & (stars <= int((high or 5) if dots else low)))


def _path(state: OpenLibrary, path: str) -> Mask:
    try:
        return state.index.answers.get(
            path, lambda: state.index.mask(files.photos_under(state.db, canonical(Path(path))))
        ).copy()
    except (OSError, ValueError):  # No file can have such a name.
        return _nothing(state)


def _anywhere(state: OpenLibrary, text: str) -> Mask:
    """Match these letters in any of a photo's names, places and texts, even within a word."""
    wanted = fold(tidy(text))
    return mentioning(state, wanted, re.escape(wanted)) | _place(state, text)


def _word(state: OpenLibrary, text: str) -> Mask:
    """Match whole words, or with a final * the start of a word, in any of a photo's names and texts."""
    if not (words := re.findall(r"[^\W_]+", fold(text))):
        return _nothing(state)
    # A digit ends a word of letters, and a letter ends a number, as in 'paris2019.jpg'.
    before, after = ("[0-9]" if edge.isdigit() else "[a-z]" for edge in (words[0][0], words[-1][-1]))
    pattern = f"(?<!{before})" + r"[\W_]+".join(words) + ("" if text.endswith("*") else f"(?!{after})")
    found = mentioning(state, max(words, key=len), pattern)
    return found | _place(state, text[:-1]) if text.endswith("*") else found


# Each of these fields gives a score for every photo, which is 0 for those that do not match.
_RANKED: dict[str, Callable[[OpenLibrary, str], Floats]] = {
    "maybe": _maybe,
    "looks": lambda state, text: scenes.needed(state).matching(tidy(text)),
    "like": _like,
}
_FIELDS: dict[str, Callable[[OpenLibrary, str], Mask]] = {
    "": _anywhere,
    "word": _word,
    "person": lambda state, name: _with_people(state, people_called(state, name)),
    "only": _only,
    "place": _place,
    "area": lambda state, text: Area.parse(text).holds(state.index.photos.lat, state.index.photos.lon),
    "date": _date,
    "event": _event,
    "trip": _trip,
    "album": _album,
    "keyword": _keyword,
    "camera": _camera,
    "rating": _rating,
    "path": _path,
    "is": of_kind_called,
}
