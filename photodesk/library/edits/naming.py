"""These edits change the names in photos. Each is one step of undo, however many photos it touches."""

from collections.abc import Sequence
from itertools import chain, count

import numpy as np

from photodesk.catalog import journal, people
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys
from photodesk.library.queries.lookup import spelled_like
from photodesk.model.arrays import Ints, PhotoIds
from photodesk.model.capture import years
from photodesk.model.change import Change, RowChange, Table, Verdict
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.text import listed, person_name


def tag(state: OpenLibrary, photos: PhotoIds, name: str) -> Change | None:
    """Name someone in these photos. The person is new unless one has this name, ignoring case."""
    name = person_name(name)
    same = [
        person
        for person in spelled_like(state, name)
        if state.index.people.names[person].casefold() == name.casefold()
    ]
    return confirm(state, photos, same[:1]) if same else add_person(state, photos, name)


def untag(state: OpenLibrary, photos: PhotoIds, name: str) -> Change | None:
    name = person_name(name)
    found = spelled_like(state, name)
    if not found:
        raise PhotodeskError(tr("Nobody is named {}.", name))
    if len(found) > 1:
        raise PhotodeskError(
            tr(
                "{0} could be {1}.",
                name,
                tr(" or ").join(state.index.people.names[person] for person in found),
            )
        )
    return remove_name(state, photos, found[0])


def add_person(state: OpenLibrary, photos: PhotoIds, name: str) -> Change | None:
    return confirm(state, photos, [person_exactly(state, name)])


def person_exactly(state: OpenLibrary, name: str) -> int:
    """Return the person whose name is spelled exactly so, and add them if they are new."""
    name = person_name(name)
    person = people.person_exactly(state.db, name)
    state.index.people.names[person] = name
    return person


def namesake(state: OpenLibrary, name: str, photos: PhotoIds) -> str:
    """Return a name for a second person of this name, told apart by where or when these photos were taken."""
    index = state.index
    rows, taken = index.rows(photos), set(index.people.in_photos().values())
    dated = index.photos.wall[rows][~np.isnan(index.photos.wall[rows])]
    labels = chain([index.places.describe(rows)], map(str, years(dated[:1])), map(str, count(2)))
    return next(text for label in labels if label and (text := f"{name} ({label})") not in taken)


def confirm(state: OpenLibrary, photos: PhotoIds, persons: Sequence[int]) -> Change | None:
    rows = decide(state, photos, persons, Verdict.CONFIRMED, where_named=False)
    return state.edit(tr("Named {0} in {1}", _who(state, rows), how_many(state, rows)), rows)


def remove_name(state: OpenLibrary, photos: PhotoIds, person: int) -> Change | None:
    rows = decide(state, photos, [person], Verdict.REMOVED, where_named=True)
    # Whoever was taken for this person still needs a name.
    marks = state.changes(Table.DONE, {row.key[:1]: None for row in rows})
    return state.edit(tr("Removed {0} from {1}", _who(state, rows), how_many(state, rows)), rows + marks)


def reject(state: OpenLibrary, photos: PhotoIds, person: int) -> Change | None:
    """Mark a person as not here. Photos where they are confirmed are spared, unless that is all of them."""
    named = _named(state, state.index.rows(photos), person)
    rows = decide(state, photos, [person], Verdict.REJECTED, where_named=bool(named.all()))
    return state.edit(tr("Marked {0} as not in {1}", _who(state, rows), how_many(state, rows)), rows)


def finish(state: OpenLibrary, photos: PhotoIds, persons: Sequence[int] = ()) -> Change | None:
    """Confirm these people, and mark that everyone in the photos is named."""
    names = decide(state, photos, persons, Verdict.CONFIRMED, where_named=False)
    marks = state.changes(Table.DONE, dict.fromkeys(keys(state, photos), ()))
    amount = how_many(state, names + marks)
    return state.edit(
        tr("Named {0} in {1}", _who(state, names), amount) if names else tr("Marked {} as done", amount),
        names + marks,
    )


def confirm_and_reject(state: OpenLibrary, person: int, present: PhotoIds, absent: PhotoIds) -> Change | None:
    """Confirm someone in some photos and reject them in others, as one step."""
    yes = decide(state, present, [person], Verdict.CONFIRMED, where_named=False)
    twins = {row.key for row in yes}
    no = [
        row
        for row in decide(state, absent, [person], Verdict.REJECTED, where_named=False)
        if row.key not in twins
    ]
    name = state.index.people.names[person]
    if yes:
        label = tr("Named {0} in {1}", name, how_many(state, yes))
        if no:
            label += tr(", and rule out {:,}", len(no))
    else:
        label = tr("Marked {0} as not in {1}", name, how_many(state, no))
    return state.edit(label, yes + no)


def reopen(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    marks = state.changes(Table.DONE, dict.fromkeys(keys(state, photos)))
    return state.edit(tr("Marked {} as not done", how_many(state, marks)), marks)


def _named(state: OpenLibrary, rows: Ints, person: int) -> np.ndarray:
    return state.index.names.by_photo.people.has(rows, np.full(len(rows), person))


def decide(
    state: OpenLibrary, photos: PhotoIds, persons: Sequence[int], verdict: Verdict, where_named: bool
) -> list[RowChange]:
    """Return the changes that give these people a verdict in these shots.

    They reach only the photos where the person is confirmed if `where_named` is set, and otherwise only the
    others.
    """
    rows = state.index.with_twins(photos)
    wanted: journal.Wanted = {
        (photo, person): (verdict.value, None)
        for person in persons
        for photo in state.index.photos.ids[rows[_named(state, rows, person) == where_named]].tolist()
    }
    return state.changes(Table.DECISIONS, wanted)


def _who(state: OpenLibrary, rows: list[RowChange]) -> str:
    return listed([state.index.people.names[person] for person in dict.fromkeys(row.key[1] for row in rows)])
