"""A story is some photos in order, with their faces and the words that may be shown beside them."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from photodesk.library.analysis import quality, scenes
from photodesk.library.analysis.recognition import detected_faces
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.headings import when
from photodesk.library.queries.records import Record, records
from photodesk.model.arrays import PhotoIds
from photodesk.model.capture import day_text
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.photo import Box
from photodesk.model.text import listed, tidy

MOST = 2000
# A slide's merit is its quality, plus these for a unit of appeal, a star, a favourite and a chosen cover.
_APPEAL, _STAR, _FAVOURITE, _COVER = 0.04, 0.06, 0.2, 0.5


class Wording(NamedTuple):
    """This says what a story may tell. By default that is only its title and the dates."""

    title: str = ""
    captions: bool = False  # An event's title counts as a caption, even if it is only a folder's name.
    names_and_places: bool = False


@dataclass(frozen=True)
class Slide:
    record: Record
    faces: tuple[Box, ...]  # These are on the picture as it is displayed.
    is_analysed: bool  # Otherwise the picture may have more faces than are known.
    words: str
    date: str
    merit: float

    @property
    def aspect(self) -> float:
        return self.record.width / self.record.height

    @property
    def legend(self) -> str:
        return " · ".join(filter(None, [self.words, self.date]))


@dataclass(frozen=True)
class Chapter:
    title: str
    details: str
    slides: tuple[Slide, ...]


@dataclass(frozen=True)
class Story:
    title: str
    dates: str
    chapters: tuple[Chapter, ...]

    @property
    def slides(self) -> list[Slide]:
        return [slide for chapter in self.chapters for slide in chapter.slides]


def story(state: OpenLibrary, photos: PhotoIds, wording: Wording) -> Story:
    """Tell these photos in their order. Each run of photos from one event is a chapter."""
    if len(photos) > MOST:
        raise PhotodeskError(tr("A page, a book or a movie can hold at most {:,} photos.", MOST))
    events = [
        tuple(run) for _, run in groupby(slides(state, photos, wording), lambda each: each.record.event)
    ]
    # Two events of one day would otherwise make two chapters with the same heading.
    chapters = tuple(
        Chapter(*heading, sum(alike, ()))
        for heading, alike in groupby(events, lambda event: _heading(state, event, wording))
    )
    if len(chapters) == 1 and chapters[0].title == tr("Undated"):
        chapters = (replace(chapters[0], title=""),)
    return Story(tidy(wording.title), known_days(state, photos), chapters)


def slides(state: OpenLibrary, photos: PhotoIds, wording: Wording) -> list[Slide]:
    detected, rows, found = detected_faces(state), state.index.rows(photos), []
    looked_at = scenes.scenes(state)
    appeals = np.nan_to_num(looked_at.appeal(rows)) if looked_at else np.zeros(len(rows))
    for record, row, appeal in zip(records(state, photos), rows.tolist(), appeals.tolist(), strict=True):
        boxes = [named.box for named in record.people]
        if detected:
            boxes += [Box(*box) for box in detected.box[detected.in_photo(row)].tolist()]
        merit = quality.USUAL if record.quality is None else record.quality
        merit += (
            _APPEAL * appeal + _STAR * record.rating + _FAVOURITE * record.favourite + _COVER * record.cover
        )
        faces = tuple(filter(None, map(record.shown_box, boxes)))
        is_analysed = bool(detected and detected.analysed[row])
        found.append(Slide(record, faces, is_analysed, _words(record, wording), _date(record), merit))
    return found


def known_days(state: OpenLibrary, photos: PhotoIds) -> str:
    """Return the days of these photos in words. A guess is not worth putting in print."""
    rows = state.index.rows(photos)
    return when(state.index, rows[~state.index.columns.guessed[rows]])[0]


def _heading(state: OpenLibrary, event: tuple[Slide, ...], wording: Wording) -> tuple[str, str]:
    index, parts, photos = state.index, [], [slide.record.id for slide in event]
    rows = index.photos.rows(photos)
    if wording.captions:
        parts.append(index.events.shown_titles.get(int(index.events.of_row[rows[0]]), ""))
    if wording.names_and_places and np.any(index.photos.located[rows]):
        parts.append(index.places.describe(rows))
    title, *details = [*filter(None, [*parts, when(index, rows)[0] or tr("Undated")])]
    return title, " · ".join(details)


def _words(record: Record, wording: Wording) -> str:
    parts: list[str | None] = []
    if wording.captions:
        parts += dict.fromkeys(" ".join((text or "").split()) for text in (record.title, record.caption))
    if wording.names_and_places:
        parts += [listed([named.name for named in record.people]), record.place]
    return " · ".join(filter(None, parts))


def _date(record: Record) -> str:
    if not record.taken or record.taken.source.is_guess:
        return ""
    return str(record.taken) if record.taken.span else day_text(record.taken.wall)
