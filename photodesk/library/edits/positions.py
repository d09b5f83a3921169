"""These edits correct where photos were taken."""

from pathlib import Path

import numpy as np

from photodesk.engine import geo, locating
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys
from photodesk.media.metadata.merging import zone_offset
from photodesk.media.tracks import read_track
from photodesk.model.arrays import Floats, Ints, PhotoIds
from photodesk.model.capture import MINUTE, CaptureTime, TimeSource, wall_time
from photodesk.model.change import Change, Row, RowChange, Table
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Position
from photodesk.model.text import shown


def set_position(state: OpenLibrary, photos: PhotoIds, position: Position | None) -> Change | None:
    changes = state.changes(
        Table.POSITIONS, dict.fromkeys(keys(state, photos), _row(position) if position else (None, None))
    )
    label = tr("Placed {}") if position else tr("Took the position off {}")
    return state.edit(label.format(how_many(state, changes)), changes)


def revert(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    changes = state.changes(Table.POSITIONS, dict.fromkeys(keys(state, photos)))
    return state.edit(tr("Took back the position of {}", how_many(state, changes)), changes)


def accept_proposals(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    rows = state.index.with_twins(photos)
    if not (changes := _move_to(state, rows, locating.proposals(state.index.photos, rows))):
        raise PhotodeskError(
            tr("None of these lacks a position and was taken within minutes of a photo that has one.")
        )
    return state.edit(tr("Placed {} by their neighbours", how_many(state, changes)), changes)


def load_tracks(library: Library, paths: list[Path], photos: PhotoIds | None) -> Change | None:
    """Place these photos, or all, on GPS tracks if they have no position. This blocks until it is done."""
    tracks = []
    for path in paths:
        try:
            tracks.append(library.decoders.run(read_track, path))
        except UnreadableFile as error:
            raise PhotodeskError(tr("{0} cannot be used: {1}.", shown(path.name), cause(error))) from error
    return library.call(_follow_tracks, tracks, photos)


def _follow_tracks(state: OpenLibrary, tracks: list[Floats], chosen: PhotoIds | None) -> Change | None:
    photos = state.index.photos
    rows = np.arange(len(photos)) if chosen is None else state.index.with_twins(chosen)
    rows = rows[photos.timed[rows] & ~photos.located[rows]]
    points = np.full((len(rows), 3), np.nan)
    for track in tracks:
        start = CaptureTime(wall_time(track[0, 0]), TimeSource.GPS, utc=True)
        zone = zone_offset(Position(*track[0, 1:].tolist()), start) or 0
        # A camera that knows no zone is taken to show the local time where the track starts.
        known = ~np.isnan(photos.offset[rows]) | photos.utc[rows]
        instants = np.where(known, photos.instant[rows], photos.wall[rows] - zone * MINUTE)
        found = locating.along(track[:, 0], geo.points(track[:, 1], track[:, 2]), instants)
        points = np.where(np.isnan(points), found, points)
    if not (changes := _move_to(state, rows, points)):
        first = wall_time(min(track[0, 0] for track in tracks))
        last = wall_time(max(track[-1, 0] for track in tracks))
        raise PhotodeskError(
            tr(
                "No photo without a position was taken during the track, which runs from"
                " {0:%Y-%m-%d %H:%M} to {1:%Y-%m-%d %H:%M} UTC. Is the camera's clock right?",
                first,
                last,
            )
        )
    return state.edit(tr("Placed {} on the track", how_many(state, changes)), changes)


def _row(position: Position) -> Row:
    return round(position.lat, 7), round(position.lon, 7)


def _move_to(state: OpenLibrary, rows: Ints, points: Floats) -> list[RowChange]:
    found = ~np.isnan(points[:, 0])
    placed = zip(state.index.photos.ids[rows[found]].tolist(), points[found], strict=True)
    return state.changes(Table.POSITIONS, {(photo,): _row(geo.position(point)) for photo, point in placed})
