"""A summary can be saved as an album, which takes in new photos while the old ones stay."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from photodesk.catalog import journal
from photodesk.library.analysis import image_features
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import title
from photodesk.library.edits.questions import Option
from photodesk.library.queries.search import find
from photodesk.library.summaries.summary import Summary
from photodesk.library.summaries.traits import eligible
from photodesk.model.arrays import Ids, PhotoIds
from photodesk.model.change import AlbumOrKeyword, Table, Verdict
from photodesk.model.i18n import tr
from photodesk.model.query import parse


class Newcomers(NamedTuple):
    photos: Ids
    room: int


def save_question(
    summary: Summary, query: str, state: OpenLibrary, photos: PhotoIds, text: str
) -> Iterator[Option]:
    def save(state: OpenLibrary, photos: PhotoIds) -> None:
        picks = [pick.photo for pick in summary.picks(state)]
        _grow(state, tr("Saved the summary as {}", name), name, picks, query, len(picks) / len(summary.ids))

    if name := title(text):
        yield Option(
            name, tr("add to that album") if name in state.index.labels.album_names else tr("new album"), save
        )


def newcomers(state: OpenLibrary, album: str) -> Newcomers | None:
    """Return the photos that came after the album was made and match its query, if there are any."""
    for query, share, newest in journal.rows_of(state.db, Table.SUMMARIES, [album]).values():
        found = find(state, parse(query))
        if len(rows := eligible(state, found[found > newest])):
            return Newcomers(state.index.photos.ids[rows], math.ceil(share * len(rows)))
    return None


def take_in_newcomers(library: Library, album: str, job: Job) -> bool:
    """Add the best of the new photos to the album, and return whether there were any. This blocks."""

    def add(state: OpenLibrary, new: Newcomers) -> None:
        [(query, share, _)] = journal.rows_of(state.db, Table.SUMMARIES, [album]).values()
        members = state.index.photos.ids[state.index.labels.albums.get(album, [])]
        summary = Summary(state, np.append(members, new.photos), None)
        picks = summary.add_to(state, members, new.photos, new.room)
        _grow(
            state,
            tr("Added the best {0:,} of the new photos to {1}", len(picks), album),
            album,
            picks,
            query,
            share,
        )

    if found := library.call(newcomers, album):
        image_features.measure_missing(library, found.photos, job)
        library.call(add, found)
    return bool(found)


def _grow(state: OpenLibrary, label: str, album: str, photos: list[int], query: str, share: float) -> None:
    members = state.changes(
        Table.LABEL_EDITS,
        {(photo, AlbumOrKeyword.ALBUM.value, album): (Verdict.CONFIRMED.value,) for photo in photos},
    )
    recipe = (query, share, int(state.index.photos.ids.max()))
    state.edit(label, members + state.changes(Table.SUMMARIES, {(album,): recipe}))
