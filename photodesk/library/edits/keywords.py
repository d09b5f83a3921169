"""These edits give keywords to photos, and rename, move and delete the branches of their tree."""

from photodesk.catalog import photos as stored
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, title, verdict
from photodesk.library.edits.references import follow_rename
from photodesk.library.queries.typed_names import keywords_called
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import AlbumOrKeyword, Change, Row, RowChange, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.keywords import (
    KeywordPath,
    is_within,
    path_from_stored,
    path_from_typed,
    path_text,
    stored_path,
)

_KEYWORD = AlbumOrKeyword.KEYWORD.value


def typed_keyword(state: OpenLibrary, text: str) -> KeywordPath:
    """Return the keyword that a typed text means. A word that is in the tree keeps its place there."""
    labels, text = state.index.labels, title(text)
    if (text,) in labels.keyword_branches:
        return (text,)
    if len(path := path_from_typed(text)) != 1:
        return path
    namesakes = [known for known in labels.keyword_branches if known[-1] == text]
    return max(sorted(namesakes), key=lambda known: len(labels.under_keyword(known)), default=path)


def set_keywords(
    state: OpenLibrary, photos: PhotoIds, paths: list[KeywordPath], present: bool
) -> Change | None:
    ids = state.index.photos.ids[state.index.with_twins(photos)].tolist()
    now = stored.keyword_paths(state.db, ids)
    wanted = {
        (photo, path[-1]): path if present else None
        for photo in ids
        for path in filter(None, paths)
        if present or now.get((photo, path[-1])) == path
    }
    changes, which = placing(state, now, wanted), ", ".join(path[-1] for path in paths if path)
    label = tr("Gave {0} the keyword {1}") if present else tr("Took the keyword {1} off {0}")
    return state.edit(label.format(how_many(state, changes), which), changes)


def move_keyword(state: OpenLibrary, keyword: KeywordPath, parent: KeywordPath) -> Change | None:
    """Put a keyword and all below it under another, which may be new, or with no parent at the top."""
    if is_within(parent, keyword):
        raise PhotodeskError(tr("{} cannot go under itself.", keyword[-1]))
    label = (
        tr("Moved {0} under {1}", keyword[-1], parent[-1])
        if parent
        else tr("Moved {} to the top", keyword[-1])
    )
    return state.edit(label, _regrafting(state, keyword, (*parent, keyword[-1])))


def rename_keyword(state: OpenLibrary, keyword: KeywordPath, text: str) -> Change | None:
    """Rename a keyword. A sibling's name merges the two. With no name it goes, and its branches move up."""
    if new := title(text):
        label = tr("Renamed {0} to {1}", keyword[-1], new)
        queries = follow_rename(
            state, [_KEYWORD], keyword[-1], new, lambda value: keyword in keywords_called(state, value)
        )
        return state.edit(label, _regrafting(state, keyword, (*keyword[:-1], new)) + queries)
    return state.edit(tr("Deleted the keyword {}", keyword[-1]), _regrafting(state, keyword, None))


def placing(
    state: OpenLibrary,
    now: dict[tuple[int, str], KeywordPath],
    wanted: dict[tuple[int, str], KeywordPath | None],
) -> list[RowChange]:
    """Return the changes that give each photo's word this path, or with None take the word off."""
    verdicts: dict[Row, Row | None] = {}
    places: dict[Row, Row | None] = {}
    for (photo, word), path in wanted.items():
        if (path is None) == ((photo, word) in now):
            verdicts[photo, _KEYWORD, word] = verdict(path is not None)
        # A word that comes back needs its place too, or it would return to where it once was.
        if path is not None and path != now.get((photo, word)):
            places[photo, word] = (stored_path(path[:-1]),)
    return state.changes(Table.LABEL_EDITS, verdicts) + state.changes(Table.KEYWORD_PLACES, places)


def _regrafting(state: OpenLibrary, old: KeywordPath, new: KeywordPath | None) -> list[RowChange]:
    """Return the changes that move a branch. They reach removed photos too, which would bring it back."""
    members = stored.members(state.db, AlbumOrKeyword.KEYWORD)
    moved = {
        path: ids.tolist() for key, ids in members.items() if is_within(path := path_from_stored(key), old)
    }
    if not moved:
        raise PhotodeskError(tr("There is no keyword called {}.", path_text(old)))
    wanted: dict[tuple[int, str], KeywordPath | None] = {}
    for path, photos in moved.items():
        wanted |= {(photo, path[-1]): None for photo in photos}
    for path, photos in moved.items():
        below = path[len(old) :]
        if target := (*(new or old[:-1]), *below) if new or below else ():
            wanted |= {(photo, target[-1]): target for photo in photos}
    return placing(state, stored.keyword_paths(state.db, {photo for photo, _ in wanted}), wanted)
