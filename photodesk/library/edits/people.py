"""These edits change a person, and these questions lead to them."""

from collections.abc import Callable, Iterator
from typing import Any

from photodesk.catalog import journal, people
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.library.edits.questions import Option
from photodesk.library.edits.references import follow_rename
from photodesk.library.queries import lookup
from photodesk.library.queries.typed_names import people_called
from photodesk.model.arrays import PhotoIds
from photodesk.model.capture import DAY, period_text, wall_time
from photodesk.model.change import Change, FaceMark, Row, RowChange, Table, Verdict
from photodesk.model.i18n import counted, tr
from photodesk.model.periods import parse_period
from photodesk.model.person import PersonFacts
from photodesk.model.text import fold, person_name, tidy
from photodesk.model.typed_times import readings


def merge(state: OpenLibrary, person: int, into: int) -> Change | None:
    """Merge one person into another, who gets all their names, boxes and facts."""
    db, index = state.db, state.index
    if person == into:
        return None
    photos = people.of_person(db, person)
    named = set(zip(*(column.tolist() for column in people.confirmed(db, photos)), strict=True))
    boxes = {(photo, who): box.text() for photo, who, box in people.boxes(db, photos)}
    before = journal.rows_of(db, Table.DECISIONS, photos)
    wanted: dict[Row, Row | None] = {}
    for photo in photos:
        old, new = (photo, person), (photo, into)
        if old in named:
            wanted[old] = Verdict.REMOVED.value, None
            wanted[new] = (
                Verdict.CONFIRMED.value,
                boxes.get(new) or boxes.get(old) or before.get(old, (None, None))[1],
            )
        elif before[old][0] == Verdict.REJECTED:
            wanted[old] = Verdict.REMOVED.value, None  # A later namesake must not inherit the rejection.
            if new not in named:
                wanted[new] = before[old]
        elif new not in named and new not in before:
            wanted[new] = before[old]
    earlier = [key for key, (now,) in journal.rows_of(db, Table.ALIASES).items() if now == person]
    aliases: dict[Row, Row | None] = dict.fromkeys([*earlier, (person,)], (into,))
    marks, refused = journal.rows_of(db, Table.FACE_MARKS), FaceMark.REFUSED.value
    refusals = {key: (refused, into) for key, mark in marks.items() if mark == (refused, person)}
    one, other = index.people.facts(person), index.people.facts(into)
    both = PersonFacts(
        tuple(dict.fromkeys(other.nicknames + one.nicknames)),
        other.born or one.born,
        other.hidden,
        other.cover or one.cover,
        other.kept_out or one.kept_out,
    )
    return state.edit(
        tr("Merged {0} into {1}", index.people.names[person], index.people.names[into]),
        state.changes(Table.DECISIONS, wanted)
        + state.changes(Table.FACE_MARKS, refusals)
        + _mentions(state, person, index.people.names[into])
        + state.changes(Table.ALIASES, aliases | {(into,): None})
        + state.changes(Table.PERSON_FACTS, {(person,): None, (into,): both.row()}),
    )


def _mentions(state: OpenLibrary, person: int, new: str) -> list[RowChange]:
    """Rename the person in saved searches, summaries and owners, which all refer to them by name."""
    old = state.index.people.names[person]
    owners = {key: (new,) for key, (name,) in journal.rows_of(state.db, Table.OWNERS).items() if name == old}
    queries = follow_rename(
        state, ("person", "maybe", "only"), old, new, lambda value: person in people_called(state, value)
    )
    return queries + state.changes(Table.OWNERS, owners)


def rename(state: OpenLibrary, person: int, text: str) -> Change | None:
    """Rename a person, who keeps their id. Taking another person's exact name merges the two."""
    db, names = state.db, state.index.people.names
    name = person_name(text)
    if name == names[person]:
        return None
    if same := [other for other, known in names.items() if known == name and people.is_named(db, other)]:
        return merge(state, person, same[0])
    earlier = journal.rows_of(db, Table.PERSON_NAMES, [person])
    wanted = {key: (caseless, 0) for key, (caseless, _) in earlier.items()} | {
        (person, name): (name.casefold(), 1)
    }
    return state.edit(
        tr("Renamed {0} to {1}", names[person], name),
        state.changes(Table.PERSON_NAMES, wanted) + _mentions(state, person, name),
    )


def set_facts(state: OpenLibrary, person: int, label: str, **facts: Any) -> Change | None:
    row = state.index.people.facts(person)._replace(**facts).row()
    return state.edit(
        label.format(state.index.people.names[person]), state.changes(Table.PERSON_FACTS, {(person,): row})
    )


def toggle_person_hidden(state: OpenLibrary, person: int) -> Change | None:
    hidden = not state.index.people.facts(person).hidden
    return set_facts(state, person, tr("Hid {}") if hidden else tr("Showed {} again"), hidden=hidden)


def new_name_question(
    person: int, renamed: Callable[[str], object], state: OpenLibrary, photos: PhotoIds, text: str
) -> Iterator[Option]:
    """Offer the typed name. Taking another person's name is a merge only if the user picks that."""
    index, name = state.index, person_name(text)
    # Someone whose photos are all removed may come back with them.
    absent = (p for p, known in index.people.names.items() if known == name and people.is_named(state.db, p))
    others = [other for other in lookup.spelled_like(state, name) or absent if other != person]
    if any(index.people.names[other].casefold() == name.casefold() for other in others):
        distinct_name = naming.namesake(state, name, people.of_person(state.db, person))
        yield _becoming(person, distinct_name, tr("another person of that name"), renamed)
    else:
        yield _becoming(person, name, "", renamed)
    yield from _merges(state, person, others, renamed)


def merge_question(
    person: int, renamed: Callable[[str], object], state: OpenLibrary, photos: PhotoIds, text: str
) -> Iterator[Option]:
    index = state.index
    others = [
        p for p in index.people.in_photos() if p != person and fold(tidy(text)) in index.people.spellings(p)
    ]
    yield from _merges(state, person, sorted(others, key=lambda p: -index.names.photos_of_person[p]), renamed)


def nicknames_question(person: int, state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    names = tuple(dict.fromkeys(person_name(name) for name in text.split(",") if tidy(name)))
    yield Option(
        ", ".join(names) or tr("No nicknames"),
        "",
        lambda state, _: set_facts(state, person, tr("Changed the nicknames of {}"), nicknames=names),
    )


def birth_question(person: int, state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    theirs = state.index.names.with_any([person])
    ends = state.index.photos.wall[theirs] + state.index.photos.span[theirs]

    def option(title: str, born: str) -> Option:
        early = int((ends < parse_period(born)[0]).sum()) if born else 0
        return Option(
            title,
            tr("but they are in {}", counted(early, "earlier photo")) if early else "",
            lambda state, _: set_facts(state, person, tr("Changed the birth date of {}"), born=born),
        )

    if not text.strip():
        yield option(tr("No birth date"), "")
        return
    for start, span in readings(text):
        day = f"{wall_time(start):%Y-%m-%d}"
        if span > 31 * DAY:
            born = day[: len("2000")]
        elif span > DAY:
            born = day[: len("2000-01")]
        else:
            born = day
        yield option(period_text(*parse_period(born)), born)


def _merges(
    state: OpenLibrary, person: int, others: list[int], renamed: Callable[[str], object]
) -> Iterator[Option]:
    for other in others:
        counts = state.index.names.photos_of_person
        photos = int(counts[other]) if other < len(counts) else 0
        detail = tr("merge with their {}", counted(photos, "photo"))
        yield _becoming(person, state.index.people.names[other], detail, renamed)


def _becoming(person: int, name: str, detail: str, renamed: Callable[[str], object]) -> Option:
    def apply(state: OpenLibrary, photos: PhotoIds) -> None:
        rename(state, person, name)
        renamed(name)

    return Option(name, detail, apply)
