"""Photos that belong together: the files of one shot, stacks, and duplicates."""

from functools import cached_property

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.catalog.database import Database
from photodesk.engine.grouping.duplicates import find_copies
from photodesk.engine.grouping.stacks import StackGrouping
from photodesk.engine.photos import Photos
from photodesk.library.index.columns import SHOT_COLUMNS, Columns
from photodesk.library.index.update import Update
from photodesk.model.arrays import Arrays, Ints, Mask, distinct, mask_of, ranks_within
from photodesk.model.caching import clear_cached
from photodesk.model.photo import Kind


class Stacks:
    def __init__(self, db: Database, photos: Photos, columns: Columns, saved: Arrays | None) -> None:
        self._db, self._photos, self._columns = db, photos, columns
        self.grouping = StackGrouping(saved)

    def follow(self, update: Update) -> None:
        changed = update.changed
        rows = distinct(
            np.concatenate([update.moves.retimed, *(changed[name] for name in (*SHOT_COLUMNS, "removed"))])
        )
        if len(rows):
            columns = self._columns
            self.grouping.update(self._photos, columns.shots, ~columns.removed, rows, changed["shot_at"])
            clear_cached(self)
        if update.changes("hidden", "missing", "is_long"):
            clear_cached(self, Stacks.is_clip, Stacks._clip_of_shot)
        if update.imported:
            self.forget_copies()

    def forget_copies(self) -> None:
        """Duplicates also depend on the photos' files and perceptual hashes, which no column holds."""
        clear_cached(self, Stacks.copies, Stacks.perceptual_hashes)

    @property
    def shot(self) -> Ints:
        """A number for each photo that it shares with the other files of its shot, such as its RAW."""
        return self.grouping.shot

    @property
    def stack(self) -> Ints:
        """A number for each photo that it shares with its shot, its edits and its burst."""
        return self.grouping.stack

    def with_twins(self, rows: Ints) -> Ints:
        """Return these rows and those of the other files of the same shots, in order of time."""
        shots = self.shot[rows]
        twins = self._followers[np.isin(self.shot[self._followers], shots)]
        return self._photos.by_time(distinct(np.concatenate([shots, twins])))

    def main_rows(self, rows: Ints) -> Ints:
        """Keep one of these rows for each shot: the still before its RAW or its video."""
        kind = self._columns.shots.kind[rows].astype(float)
        return np.asarray(rows[ranks_within(self.shot[rows], -kind) == 0])

    def without_clips(self, rows: Ints) -> Ints:
        return rows[~self.is_clip[rows]]

    def clip_of(self, row: int) -> int | None:
        """Return the row of the video that belongs to this still, if it is a Live Photo."""
        return None if self.is_clip[row] else self._clip_of_shot.get(int(self.shot[row]))

    @cached_property
    def is_clip(self) -> Mask:
        """The videos that are the moving half of a Live Photo, and so no photos of their own."""
        return mask_of(np.array(list(self._clip_of_shot.values()), int), len(self.shot))

    @property
    def moving(self) -> Mask:
        """The stills that have a clip, beside them or inside their file."""
        has_clip = mask_of(self.shot[self.is_clip], len(self.shot))[self.shot] & ~self.is_clip
        return np.asarray(has_clip | self._columns.holds_clip)

    @cached_property
    def _clip_of_shot(self) -> dict[int, int]:
        """A clip counts as one only while it shares its still's fate, or it could be found in no view."""
        columns, paired = self._columns, distinct(np.append(self._followers, self.shot[self._followers]))
        is_video, fate = (
            columns.of_kind(Kind.VIDEO)[paired],
            2 * columns.hidden[paired] + columns.missing[paired],
        )
        keys = 4 * self.shot[paired] + fate
        clips = paired[is_video & ~columns.is_long[paired] & np.isin(keys, keys[~is_video])]
        return dict(zip(self.shot[clips].tolist(), clips.tolist(), strict=True))

    @cached_property
    def perceptual_hashes(self) -> Ints:
        """Each photo's hash, or 0 if it has none yet."""
        ids, bits = stored.perceptual_hashes(self._db)
        rows, hashes = self._photos.rows(ids), np.zeros(len(self._photos), np.int64)
        hashes[rows[rows >= 0]] = bits[rows >= 0]
        return hashes

    @cached_property
    def copies(self) -> Ints:
        """The group of each photo with an exact or a likely copy, or -1. Groups are in order of time."""
        photos, order, size = self._photos, self._photos.order, len(self._photos)
        in_order = self._columns.shots.only(order)
        group = find_copies(in_order, self.perceptual_hashes[order], ~self._columns.removed[order])[
            photos.rank
        ]
        exact = photos.rows(stored.with_copies(self._db))
        return np.where((np.bincount(group)[group] > 1) | mask_of(exact[exact >= 0], size), group, -1)

    @cached_property
    def _followers(self) -> Ints:
        """The rows of the files that are not the first of their shot."""
        return np.flatnonzero(self.shot != np.arange(len(self.shot)))
