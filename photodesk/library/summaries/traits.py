"""This module gathers what the library knows of some photos, in the form that the summary engine takes."""

from typing import NamedTuple

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.engine.faces.similarity import GOOD
from photodesk.engine.grouping.events import spread_in_events
from photodesk.engine.names.suggest import sample
from photodesk.engine.photos import Photos
from photodesk.engine.summary import interest
from photodesk.engine.summary.moments import find_moments, standing_out
from photodesk.engine.summary.pool import Pairs, Traits
from photodesk.library.analysis import image_features, quality, scenes
from photodesk.library.analysis.recognition import detected_faces
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries import occasions
from photodesk.library.summaries.sharing import Circle, circle
from photodesk.library.summaries.taste import liking
from photodesk.model.arrays import Floats, Ids, Ints, Mask, PhotoIds, Records, mask_of, matches, position_in
from photodesk.model.capture import DAY, MINUTE
from photodesk.model.photo import REJECTED, Exposure, Kind

DIMENSIONS = 24  # This many principal components of the scene embeddings are kept.
# Two shots show one subject above these cosines, of their scene embeddings or else of their layouts.
_SAME_SCENE, _SAME_LAYOUT = 0.85, 0.9


class SummaryInputs(NamedTuple):
    """This is what a summary knows of its photos. It is a copy, which later edits leave as it is."""

    ids: Ids
    wall: Floats
    town: Ints  # A photo without a position has the town of most of its event.
    traits: Traits
    graded: dict[str, Floats]
    takes: Ints
    stars: Ints
    circle: Circle


def may_be_picked(index: LibraryIndex) -> Mask:
    """Match all but videos, screenshots, and rejected, hidden or archived photos."""
    columns = index.columns
    out = columns.archived | columns.screenshot | (columns.rating == REJECTED) | columns.of_kind(Kind.VIDEO)
    return np.asarray(columns.listed & ~out)


def eligible(state: OpenLibrary, photos: PhotoIds) -> Ints:
    """Return the rows that a summary may use, in order of time and with one file of each shot.

    What the scene model takes for a document or a screen stays out too, unless it has stars.
    """
    index = state.index
    rows = index.stacks.main_rows(index.photos.where(index.mask(photos) & may_be_picked(index)))
    return np.asarray(rows[(scenes.classes(state, rows)["kind"] <= 0) | (index.columns.rating[rows] >= 3)])


def gather(state: OpenLibrary, rows: Ints) -> SummaryInputs:
    """Collect the traits of these rows, which must be in order of time."""
    index, photos = state.index, state.index.photos.only(rows)
    pixels = image_features.of_rows(state, rows)
    stars = index.columns.rating[rows].astype(int)
    social = circle(state, rows)
    settings = np.full((len(rows), len(Exposure._fields)), np.nan)
    table = stored.exposures(state.db, photos.ids)
    settings[position_in(photos.ids, table[:, 0].astype(np.uint32))] = table[:, 1:]
    seconds, aperture, iso, focal = np.log2(np.where(settings[:, :4] > 0, settings[:, :4], np.nan)).T
    light = 2 * aperture - seconds - np.nan_to_num(iso - np.log2(100))  # This is the exposure value, EV100.
    people, (faces, height) = _named_people(state, rows), _clear_faces(state, rows)
    crowd = np.maximum(*(np.bincount(at, minlength=len(rows)) for at, _ in (people, faces)))
    prominence = np.maximum(_prominence(people, len(rows)), _prominence(faces, len(rows)))
    subjects = interest.Subjects(
        crowd,
        height,
        prominence,
        mask_of(people[0], len(rows)),
        index.columns.aspect[rows],
        social.reactions,
        social.friends_shown,
    )
    pictures = _pictures(state, rows)
    graded = interest.attributes(pictures, subjects)
    sound = interest.technical_quality(pixels, pictures, stars)
    sound *= np.where(stars >= 4, 1, interest.among_bystanders(subjects))
    graded["to taste"] = liking(state, rows)
    merit, sound = interest.to_taste(interest.interest(graded, sound, stars), sound, graded["to taste"])
    predicted = scenes.classes(state, rows)
    sun = interest.sun_height(
        np.where(photos.timed & ~np.isnan(photos.offset), photos.instant, np.nan), photos.lat, photos.lon
    )
    by_model = np.array(
        [*(interest.SCENES.index(n) if n in interest.SCENES else -1 for n in scenes.prompts()["scene"]), -1]
    )[predicted["scene"]]
    day = np.where(photos.span <= DAY, photos.wall // DAY, np.nan)
    content = _content(state, rows)
    traits = Traits(
        interest=merit,
        technical_quality=sound,
        vector=np.column_stack(
            [_picture(pixels, content), _time(photos), _centred(light / 30), _centred(focal / 12)]
        ).astype(np.float32),
        place=spread_in_events(index.places.leaf[rows], index.events.of_row[rows]),
        occasion=occasions.of_photos(state, rows, predicted["occasion"]),
        scene=np.where(by_model >= 0, by_model, interest.scenes(pixels, light, settings[:, 4] > 0, sun)),
        event=index.events.of_row[rows],
        day=np.where(np.isnan(day), -1, np.unique(day, return_inverse=True)[1]),
        owner=social.owner,
        moment=pictures.moments.finest,
        content=content,
        period=_periods(photos.wall),
        people=people,
        reacting_people=social.reacting_people,
        place_parents=[place.parent for place in index.places.places],
        occasion_parents=[occasions.number(each.parent) for each in occasions.tree().values()],
        friends=social.friends,
    )
    towns = spread_in_events(index.places.town[rows], traits.event)
    return SummaryInputs(
        photos.ids, photos.wall, towns, traits, graded, pictures.moments.takes, stars, social
    )


def _pictures(state: OpenLibrary, rows: Ints) -> interest.Pictures:
    scores = np.nan_to_num(quality.of_rows(state, rows), nan=quality.USUAL)
    event = state.index.events.of_row[rows]
    found = scenes.scenes(state)

    def vectors_of(part: Ints | slice) -> Floats:
        return found.vectors(rows[part]) if found else image_features.layouts(state, rows[part])

    moments = find_moments(scores, event, vectors_of, _SAME_SCENE if found else _SAME_LAYOUT)
    appeal = found.appeal(rows) if found else np.full(len(rows), np.nan)
    return interest.Pictures(scores, appeal, moments, standing_out(moments.finest, vectors_of))


def same_subject(state: OpenLibrary, rows: Ints, row: int) -> Mask:
    """Return which of the rows show much the same as this one, on whatever day. It needs the scene model."""
    found = scenes.scenes(state)
    return found.cosines(row)[rows] > _SAME_SCENE if found else np.zeros(len(rows), bool)


def _periods(wall: Floats) -> Ints:
    """Number the years of photos that span several, or the months of photos that span several of those."""
    dated, periods = ~np.isnan(wall), np.full(len(wall), -1)
    # A few strays from long before or after do not make a week's photos span years.
    span = np.ptp(np.percentile(wall[dated], [2, 98])) if dated.any() else 0
    if span > 90 * DAY:
        unit = "datetime64[Y]" if span > 900 * DAY else "datetime64[M]"
        periods[dated] = np.unique(wall[dated].astype("datetime64[s]").astype(unit), return_inverse=True)[1]
    return periods


def _named_people(state: OpenLibrary, rows: Ints) -> Pairs:
    at, people = state.index.names.by_photo.people.listed(rows)
    hidden = [person for person, facts in state.index.people.with_facts.items() if facts.hidden]
    shown = ~np.isin(people, hidden)
    return at[shown], people[shown]


def _clear_faces(state: OpenLibrary, rows: Ints) -> tuple[Pairs, Floats]:
    """Return each clear face's photo and group, and the height of each photo's largest face."""
    height = np.full(len(rows), np.nan)
    if not (found := detected_faces(state)):
        return (rows[:0], rows[:0]), height
    at, face = matches(rows, found.faces.row)
    clear = found.faces.quality[face] >= GOOD
    at, face = at[clear], face[clear]
    height[found.analysed[rows]] = 0
    np.maximum.at(height, at, found.box[face, 3] - found.box[face, 1])
    return (at, found.faces.group[face]), height


def _prominence(shown: Pairs, photo_count: int) -> Floats:
    """Return how often each photo's most familiar person appears, beside the one who appears most."""
    at, who = shown
    appearances, most = np.bincount(who), np.zeros(photo_count)
    np.maximum.at(most, at, appearances[who])
    return np.asarray(most / appearances.max(initial=1))


def _centred(values: Floats) -> Floats:
    """Subtract each column's mean. An unknown value is taken for the mean, and so becomes 0."""
    known = ~np.isnan(values)
    return np.asarray(
        np.where(known, values - np.nan_to_num(values).sum(axis=0) / np.maximum(known.sum(axis=0), 1), 0)
    )


def _content(state: OpenLibrary, rows: Ints) -> Floats | None:
    """Return the main components of the scene embeddings, if there are any."""
    if not (found := scenes.scenes(state)) or len(rows) < 2:
        return None
    some = found.vectors(rows[sample(len(rows), 1000)])
    axes = np.linalg.svd(some - some.mean(axis=0), full_matrices=False)[2][:DIMENSIONS].T
    content = np.concatenate(
        [found.vectors(part) @ axes for part in np.array_split(rows, len(rows) // 4096 + 1)]
    )
    return np.where(found.record[rows, None] >= 0, content, np.nan)


def _picture(pixels: Records, content: Floats | None) -> Floats:
    layout = _centred(pixels["layout"].astype(np.float32)) * 0.45
    return layout if content is None else np.hstack([layout / 2, 1.2 * _centred(content)])


def _time(photos: Photos) -> Floats:
    """Place photos on a line by time.

    Gaps count by their logarithm, so that a pause separates photos and a burst keeps them together.
    """
    steps = np.log1p(np.nan_to_num(np.diff(photos.instant, prepend=photos.instant[:1])).clip(0) / MINUTE)
    return np.asarray(np.cumsum(steps) / max(steps.sum(), 5))
