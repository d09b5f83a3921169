"""This module chooses each person's portrait: a large, sharp, well lit face that looks at the camera."""

from collections.abc import Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from photodesk.catalog import people
from photodesk.catalog import photos as stored
from photodesk.engine.faces.similarity import GOOD
from photodesk.engine.faces.tracks import face_sizes
from photodesk.engine.names.learned import SURE
from photodesk.engine.names.sparse_counts import pack
from photodesk.library.analysis.recognition import Recognition, recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media.face_crops import face_lighting
from photodesk.model.arrays import Floats, Ints, ranks_within
from photodesk.model.photo import REJECTED, Box

_SHORTLIST = 8  # The light is measured on at most this many faces of a person.
_CLEAR_GAIN = 1.1  # Another crop is read only if its face could be this many times better.
_PHOTOS_SEARCHED = 30  # This many photos of a person with no detected face are searched for a box.
_LARGE = 0.25  # A face that spans this share of its photo fills a portrait, even from the thumbnail.

# The light on each record's crop is remembered for as long as those records are in use.
_lighting: WeakKeyDictionary[Recognition, dict[int, float]] = WeakKeyDictionary()


class Portrait(NamedTuple):
    photo: int
    box: Box | None  # This is the person's face, if it is known.


def portraits(state: OpenLibrary, rows_of: Mapping[int, Ints]) -> dict[int, Portrait]:
    """Return each person's portrait, with its box as displayed, given their rows in order of time."""
    allowed = {person: _allowed_rows(state, person, rows) for person, rows in rows_of.items()}
    found = recognition(state)
    chosen = _from_detections(state, found, allowed) if found and allowed else {}
    chosen |= _from_boxes(state, {person: rows for person, rows in allowed.items() if person not in chosen})
    details = stored.details(state.db, {photo for photo, box in chosen.values() if box})
    return {
        person: Portrait(
            photo,
            box and details[photo].transform.shown_box(box, (details[photo].width, details[photo].height)),
        )
        for person, (photo, box) in chosen.items()
    }


def _allowed_rows(state: OpenLibrary, person: int, rows: Ints) -> Ints:
    """Return only the row of the cover that the user chose, if it is still among the person's rows."""
    cover = state.index.people.facts(person).cover
    if cover is None:
        return rows
    chosen = rows[state.index.photos.ids[rows] == cover]
    return chosen if len(chosen) else rows


def _from_detections(
    state: OpenLibrary, found: Recognition, rows_of: Mapping[int, Ints]
) -> dict[int, Portrait]:
    """Return the portraits of those people who have a detected face in their rows."""
    owners = _owners(found)
    persons = np.repeat(list(rows_of), [len(rows) for rows in rows_of.values()])
    wanted = pack(np.concatenate(list(rows_of.values())), persons)
    faces = np.flatnonzero(np.isin(owners, list(rows_of)))
    faces = faces[np.isin(pack(found.faces.row[faces], owners[faces]), wanted)]
    merits = _merits(state, found, faces)
    shortlisted = np.flatnonzero(ranks_within(owners[faces], merits) < _SHORTLIST)
    shortlists: dict[int, dict[int, float]] = {}
    for at in shortlisted[np.argsort(-merits[shortlisted], kind="stable")].tolist():
        shortlists.setdefault(int(owners[faces[at]]), {})[int(faces[at])] = float(merits[at])
    chosen = {}
    for person, shortlist in shortlists.items():
        photo, box, _ = found.cell(_best_lit(found, shortlist))
        chosen[person] = Portrait(photo, box)
    return chosen


def _owners(found: Recognition) -> Ints:
    """Return the person who is named on each face or surely recognized in it, or a negative number."""
    faces, beliefs = found.faces, found.beliefs
    if not beliefs:
        return faces.named
    sure = beliefs.claimed & (beliefs.chance >= SURE) & (faces.quality >= GOOD)
    return np.where(sure & (faces.named < 0), beliefs.person, faces.named)


def _merits(state: OpenLibrary, found: Recognition, faces: Ints) -> Floats:
    """Return how good a portrait each face would make in perfect light."""
    records, boxes = found.store.take(found.record[faces]), found.box[faces]
    span = face_sizes(boxes)
    margin = np.minimum(boxes[:, :2], 1 - boxes[:, 2:]).min(axis=1)
    factors = (
        np.interp(span, (0, _LARGE / 2, _LARGE), (0, 0.8, 1)),
        np.interp(records["pixels"], (12, 100), (0.3, 1)),
        np.interp(records["sharpness"], (0.2, 0.45, 0.65), (0.3, 0.8, 1)),
        np.interp(records["turn"], (0.1, 0.3, 0.6), (1, 0.4, 0.1)),
        np.interp(records["score"], (0.7, 0.94), (0.2, 1)),  # A covered or bowed face scores low.
        np.interp(margin, (0, 0.02), (0.4, 1)),  # A face at the edge may be cut off.
        np.interp(state.index.columns.rating[found.faces.row[faces]], (REJECTED, 0, 5), (0.2, 0.8, 1)),
        np.sqrt(found.faces.quality[faces]),
        np.interp(found.fit[faces], (-1, 0), (0.75, 1)),  # A face unlike its group may have a wrong name.
    )
    return np.asarray(np.prod(factors, axis=0))


def _best_lit(found: Recognition, shortlist: dict[int, float]) -> int:
    """Return the best face once the light is counted, given each face's merit, highest first.

    Light can only lower a merit, so the search ends early, and most crops are never read.
    """
    best, best_merit = next(iter(shortlist)), 0.0
    if len(shortlist) == 1:
        return best
    measured = _lighting.setdefault(found, {})
    for face, merit in shortlist.items():
        if merit <= best_merit * _CLEAR_GAIN:
            break
        record = int(found.record[face])
        if record not in measured:
            measured[record] = _read_lighting(found, record)
        if merit * measured[record] > best_merit:
            best, best_merit = face, merit * measured[record]
    return best


def _read_lighting(found: Recognition, record: int) -> float:
    try:
        return face_lighting(found.store.attachment(record))
    except OSError:  # The results of analysis may be deleted at any time.
        return 0


def _from_boxes(state: OpenLibrary, rows_of: Mapping[int, Ints]) -> dict[int, Portrait]:
    """Return a well rated, recent photo of each person alone, or one in which they have a large box."""
    index, photos_of = state.index, {}
    for person, rows in rows_of.items():
        order = np.lexsort((index.columns.rating[rows], -index.names.names_in_photo[rows]))[::-1]
        photos_of[person] = index.photos.ids[rows[order[:_PHOTOS_SEARCHED]]].tolist()
    searched = {photo for photos in photos_of.values() for photo in photos}
    boxes = {(photo, person): box for photo, person, box in people.boxes(state.db, searched)}
    return {
        person: max((Portrait(photo, boxes.get((photo, person))) for photo in photos), key=_face_area)
        for person, photos in photos_of.items()
    }


def _face_area(portrait: Portrait) -> float:
    return min(portrait.box.area, _LARGE**2) if portrait.box else 0
