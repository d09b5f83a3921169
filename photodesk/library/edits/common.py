"""All kinds of edit share these helpers."""

from collections.abc import Iterable

from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.arrays import PhotoIds, distinct
from photodesk.model.change import Row, RowChange, Verdict
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr
from photodesk.model.text import MAX_NAME_LENGTH, tidy


def keys(state: OpenLibrary, photos: PhotoIds) -> list[tuple[int]]:
    """Return the table keys of these photos and of the other files of the same shots."""
    return [(photo,) for photo in state.index.photos.ids[state.index.with_twins(photos)].tolist()]


def how_many(state: OpenLibrary, rows: Iterable[RowChange]) -> str:
    """Say how many photos these changes reach. The files of one shot count as one."""
    shots = state.index.stacks.shot[state.index.rows([row.key[0] for row in rows])]
    return counted(len(distinct(shots)), "photo")


def title(text: str) -> str:
    """Return the text as a tidy name, or raise if it is too long."""
    if len(text := tidy(text)) > MAX_NAME_LENGTH:
        raise PhotodeskError(tr("A name can have at most {} characters.", MAX_NAME_LENGTH))
    return text


def verdict(present: bool) -> Row:
    """Return the row that puts a photo into an album or gives it a keyword, or that takes that away."""
    return ((Verdict.CONFIRMED if present else Verdict.REMOVED).value,)
