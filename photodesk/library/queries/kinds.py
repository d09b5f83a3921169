"""This module matches the kinds of photo that `is:` asks for."""

from collections.abc import Callable

import numpy as np

from photodesk.catalog import imports
from photodesk.engine import locating
from photodesk.library.analysis import quality, scenes
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries.kept_out import kept_out
from photodesk.library.queries.to_name import to_name
from photodesk.model.arrays import Mask
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.photo import REJECTED, Kind
from photodesk.model.text import fold


def _placeable(index: LibraryIndex) -> Mask:
    return np.asarray(~np.isnan(locating.proposals(index.photos, np.arange(len(index.photos)))[:, 0]))


def _poor(state: OpenLibrary) -> Mask:
    """Match the stills of poor quality, but for those that the user has shown a liking for."""
    columns = state.index.columns
    is_poor = quality.of_rows(state, np.arange(len(state.index.photos))) < quality.POOR
    is_liked = columns.favourite | (columns.rating >= 3)
    return np.asarray(is_poor & ~is_liked & ~columns.screenshot & ~columns.of_kind(Kind.VIDEO))


def _last_import(state: OpenLibrary) -> Mask:
    return np.asarray(state.index.photos.ids >= max(imports.times(state.db), default=np.inf))


KINDS: dict[str, Callable[[OpenLibrary], Mask]] = {
    "unnamed": lambda state: state.index.names.names_in_photo == 0,
    "toname": to_name,
    "done": lambda state: state.index.columns.done,
    "favourite": lambda state: state.index.columns.favourite,
    "lastimport": _last_import,
    "rejected": lambda state: state.index.columns.rating == REJECTED,
    "photo": lambda state: ~state.index.columns.of_kind(Kind.VIDEO),
    "video": lambda state: state.index.columns.of_kind(Kind.VIDEO),
    "live": lambda state: state.index.stacks.moving,
    "raw": lambda state: state.index.columns.of_kind(Kind.RAW),
    "screenshot": lambda state: state.index.columns.screenshot | scenes.of_kind(state, "screenshot"),
    "document": lambda state: scenes.of_kind(state, "document"),
    "poor": _poor,
    "keptout": kept_out,
    "undated": lambda state: np.isnan(state.index.photos.wall),
    "guessed": lambda state: state.index.columns.guessed,
    "unplaced": lambda state: ~state.index.photos.located,
    "placeable": lambda state: _placeable(state.index),
    "stacked": lambda state: np.bincount(stack := state.index.stacks.stack)[stack] > 1,
    "duplicate": lambda state: state.index.stacks.copies >= 0,
    "missing": lambda state: state.index.columns.missing,
    "archived": lambda state: state.index.columns.archived,
    "hidden": lambda state: state.index.columns.hidden,
    "removed": lambda state: state.index.columns.removed,
}


def of_kind_called(state: OpenLibrary, kind: str) -> Mask:
    if fold(kind) not in KINDS:
        raise PhotodeskError(tr("There is no 'is:{0}'; use {1}.", kind, ", ".join(KINDS)))
    return KINDS[fold(kind)](state).copy()
