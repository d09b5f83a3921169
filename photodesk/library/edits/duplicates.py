"""This edit merges likely duplicates into their best copy. The others leave the library, but not the disk."""

from collections import defaultdict

import numpy as np

from photodesk.catalog import journal
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.records import Record, records
from photodesk.model.arrays import PhotoIds, members
from photodesk.model.change import AlbumOrKeyword, Change, Row, Table, Verdict
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import REJECTED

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
    sets = [rows[at] for at in members(np.unique(copies[rows], return_inverse=True)[1]) if len(at) > 1]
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
    label = tr("Merged {0} into {1:,}", counted(sum(map(len, sets)), "copy", "copies"), len(sets))
    return state.edit(label, [row for table, facts in wanted.items() for row in state.changes(table, facts)])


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
    for record in lesser:
        gained = [(AlbumOrKeyword.ALBUM.value, name) for name in record.albums if name not in best.albums]
        gained += [
            (AlbumOrKeyword.KEYWORD.value, name) for name in record.keywords if name not in best.keywords
        ]
        facts[Table.LABEL_EDITS] |= dict.fromkeys(gained, (Verdict.CONFIRMED.value,))
    return facts | {table: {(): row} for table, row in _single_values(best, lesser).items()}


def _single_values(best: Record, lesser: list[Record]) -> dict[Table, Row]:
    found: dict[Table, Row] = {}
    stars = max(record.rating for record in lesser)
    if stars > best.rating and (stars > 0 or best.rating == REJECTED):
        found[Table.RATINGS] = stars, 0
    if not best.favourite and any(record.favourite for record in lesser):
        found[Table.FAVOURITES] = (1,)
    if not best.done and any(record.done for record in lesser):
        found[Table.DONE] = ()
    captions = list(dict.fromkeys(filter(None, (record.caption for record in (best, *lesser)))))
    if captions and captions != [best.caption]:
        found[Table.CAPTIONS] = ("\n".join(captions),)
    if not best.position and (position := next(filter(None, (each.position for each in lesser)), None)):
        found[Table.POSITIONS] = tuple(position)
    times = [each.recorded for each in (best, *lesser) if each.recorded and not each.recorded.source.is_guess]
    # The most trusted time wins, which is one that the user has set on any copy.
    if times and (time := min(times, key=lambda each: each.source.rank)) != best.recorded and not time.utc:
        found[Table.TIMES] = time.seconds, time.offset, time.span
    edits = [record.transform for record in lesser if record.transform.is_edited]
    if edits and not best.transform.is_edited:
        found[Table.TRANSFORMS] = (edits[0].without_gaps(best.original_size).text(),)
    return found
