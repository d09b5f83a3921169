"""This edit merges likely duplicates into their best copy. The others leave the library, but not the disk."""

from collections import defaultdict

import numpy as np

from photodesk.catalog import journal
from photodesk.engine.grouping.duplicates import MOST_BITS_APART
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import verdict
from photodesk.library.edits.organizing import MAX_CAPTION_LENGTH
from photodesk.library.queries.records import Record, records
from photodesk.model.arrays import Ints, PhotoIds, members
from photodesk.model.change import AlbumOrKeyword, Change, Row, Table, Verdict
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr
from photodesk.model.keywords import stored_path
from photodesk.model.photo import REJECTED
from photodesk.model.transform import Transform

_Facts = dict[Table, dict[Row, Row]]  # The keys leave out the photo's id.
# These rows of a lesser copy go to the best as they are, unless it has its own.
_INHERITED = (
    Table.DECISIONS,
    Table.FACE_MARKS,
    Table.ALBUM_ORDER,
    Table.COVERS,
    Table.REACTIONS,
    Table.EVENT_TYPES,
)


def merge_copies(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Merge each set of likely duplicates that one of these photos belongs to."""
    index, copies = state.index, state.index.stacks.copies
    chosen = copies[index.rows(photos)]
    # A hidden copy takes no part, since merging would show what it says or hide the others.
    rows = index.best_copies_first(
        np.flatnonzero(np.isin(copies, chosen[chosen >= 0]) & index.columns.listed)
    )
    groups = (rows[at] for at in members(np.unique(copies[rows], return_inverse=True)[1]))
    sets = [some for group in groups if len(some := _copies_of_first(state, group)) > 1]
    if not sets:
        raise PhotodeskError(
            tr("There are no likely copies to merge. Of identical files, trash the extra copies.")
        )
    wanted: dict[Table, dict[Row, Row]] = defaultdict(dict)
    for rows in sets:
        best, *lesser = records(state, index.photos.ids[rows])
        keepers = index.photos.ids[index.with_twins([best.id])].tolist()
        for table, facts in _gathered(state, best, lesser).items():
            wanted[table] |= {(photo, *key): row for key, row in facts.items() for photo in keepers}
        wanted[Table.REMOVED] |= {(record.id,): () for record in lesser}
        for album, about in index.labels.album_facts.items():
            if about.cover in [record.id for record in lesser]:
                wanted[Table.ALBUMS][album,] = tuple(about._replace(cover=best.id))
    label = tr("Merged {0} into {1:,}", counted(sum(map(len, sets)), "copy", "copies"), len(sets))
    return state.edit(label, [row for table, facts in wanted.items() for row in state.changes(table, facts)])


def _copies_of_first(state: OpenLibrary, rows: Ints) -> Ints:
    """Keep the rows that are copies of the first. An undated copy can chain distinct photos together."""
    shots, hashes = state.index.columns.shots, state.index.stacks.perceptual_hashes
    seconds = np.floor(shots.shot_at[rows])
    dated = seconds[~np.isnan(seconds)]
    is_same_shot = np.isnan(seconds) | np.isin(seconds, dated[:1])
    copies: Ints = rows[
        is_same_shot & (np.bitwise_count((hashes[rows] ^ hashes[rows[0]]).view(np.uint64)) <= MOST_BITS_APART)
    ]
    return copies


def _gathered(state: OpenLibrary, best: Record, lesser: list[Record]) -> _Facts:
    """Return the rows that give the best copy all that is known of the lesser ones."""
    facts: _Facts = defaultdict(dict)
    for table in _INHERITED:
        own = {key[1:] for key in journal.rows_of(state.db, table, [best.id])}
        theirs = journal.rows_of(state.db, table, [record.id for record in lesser])
        facts[table] = {key[1:]: row for key, row in theirs.items() if key[1:] not in own}
    boxes = {named.person: named.box for named in best.people}
    for person in boxes:  # A name on the best copy stands, whatever was said of another.
        facts[Table.DECISIONS].pop((person,), None)
    for named in (named for record in lesser for named in record.people):
        if named.person not in boxes or (named.box and not boxes[named.person]):
            boxes[named.person] = named.box
            facts[Table.DECISIONS][named.person,] = Verdict.CONFIRMED.value, named.box and named.box.text()
    albums = {name for record in lesser for name in record.albums} - set(best.albums)
    paths = {
        path[-1]: path for record in lesser for path in record.keyword_paths if path[-1] not in best.keywords
    }
    gained = [(AlbumOrKeyword.ALBUM.value, name) for name in albums] + [
        (AlbumOrKeyword.KEYWORD.value, word) for word in paths
    ]
    facts[Table.LABEL_EDITS] = dict.fromkeys(gained, verdict(True))
    facts[Table.KEYWORD_PLACES] = {(word,): (stored_path(path[:-1]),) for word, path in paths.items()}
    if best.rating == REJECTED and any(record.rating != REJECTED for record in lesser):
        _, earlier = journal.rows_of(state.db, Table.RATINGS, [best.id]).get((best.id,), (0, 0))
        facts[Table.RATINGS] = {(): (max(earlier, *(record.rating for record in lesser)), 0)}
    return facts | {table: {(): row} for table, row in _single_values(best, lesser).items()}


def _single_values(best: Record, lesser: list[Record]) -> dict[Table, Row]:
    found: dict[Table, Row] = {}
    stars = max(record.rating for record in lesser)
    if stars > best.rating >= 0:
        found[Table.RATINGS] = stars, 0
    if not best.favourite and any(record.favourite for record in lesser):
        found[Table.FAVOURITES] = (1,)
    if not best.done and any(record.done for record in lesser):
        found[Table.DONE] = ()
    if not best.title and (title := next((record.title for record in lesser if record.title), None)):
        found[Table.TITLES] = (title,)
    captions = list(dict.fromkeys(filter(None, (record.caption for record in (best, *lesser)))))
    if captions and captions != [best.caption]:
        found[Table.CAPTIONS] = ("\n".join(captions)[:MAX_CAPTION_LENGTH],)
    if not best.position and (position := next(filter(None, (each.position for each in lesser)), None)):
        found[Table.POSITIONS] = tuple(position)
    times = [each.recorded for each in (best, *lesser) if each.recorded and not each.recorded.source.is_guess]
    # The most trusted time wins, which is one that the user has set on any copy.
    if times and (time := min(times, key=lambda each: each.source.rank)) != best.recorded and not time.utc:
        found[Table.TIMES] = time.seconds, time.offset, time.span
    # A crop or a repair was made for that copy's pixels, so only a turn carries over.
    turns = [record.transform.orientation for record in lesser if record.transform.orientation != 1]
    if turns and not best.transform.is_edited:
        found[Table.TRANSFORMS] = (Transform(turns[0]).text(),)
    return found
