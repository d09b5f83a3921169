"""People, and the names on photos."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.model.arrays import Ints
from photodesk.model.photo import Box, FoundName


def all_people(db: Database) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM people"))


def person_exactly(db: Database, name: str) -> int:
    """The person spelled just so, added if new."""
    db.execute("INSERT OR IGNORE INTO people (name, caseless) VALUES (?, ?)", [name, name.casefold()])
    return int(db.execute("SELECT id FROM people WHERE name = ?", [name]).fetchone()[0])


def _person_in_file(db: Database, photo: int, name: str) -> int:
    """A name that was changed or merged leads to its successor, unless this photo had it before that."""
    person = _spelled_alike(db, name)
    had = "SELECT 1 FROM found_names WHERE photo = ?1 AND person = ?2"
    successor = db.execute(
        f"SELECT now FROM aliases WHERE person = ?2 AND NOT EXISTS ({had})", [photo, person]
    )
    return int(next(successor, [person])[0])


def _spelled_alike(db: Database, name: str) -> int:
    """Programs disagree about case, so 'ada' in a file is the Ada who is already in some photo."""
    spellings = dict(
        db.execute("SELECT name, id FROM people WHERE caseless = ? ORDER BY id", [name.casefold()])
    )
    if name not in spellings:
        for person in spellings.values():
            if is_named(db, person):
                return int(person)
    return spellings.get(name) or person_exactly(db, name)


def add_found(db: Database, photo: int, names: list[FoundName]) -> list[FoundName]:
    """Keep names that were read from files. Gives those that are new to the photo."""
    insert = (
        "INSERT INTO found_names (photo, person, source) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET source = excluded.source WHERE source IS NULL"
    )
    new = [
        n for n in names if db.execute(insert, [photo, _person_in_file(db, photo, n.name), n.source]).rowcount
    ]
    add_boxes(db, photo, names)
    return new


def add_boxes(db: Database, photo: int, names: list[FoundName]) -> None:
    edges = "box_left, box_top, box_right, box_bottom"
    db.executemany(
        f"INSERT INTO found_names (photo, person, {edges}) VALUES (?, ?, ?, ?, ?, ?)"
        f" ON CONFLICT DO UPDATE SET ({edges}) = ({edges.replace('box_', 'excluded.box_')})",
        [(photo, _person_in_file(db, photo, found.name), *found.box) for found in names if found.box],
    )


def confirmed(db: Database, photos: Iterable[int] | None = None) -> tuple[Ints, Ints]:
    """The photo and the person of each confirmed name, in these photos or in all."""
    return _pairs(db, "SELECT photo, person FROM confirmed_names WHERE true", photos)


def rejected(db: Database, photos: Iterable[int] | None = None) -> tuple[Ints, Ints]:
    return _pairs(db, "SELECT photo, person FROM decisions WHERE verdict = 'rejected'", photos)


def boxes(db: Database, photos: Iterable[int] | None = None) -> Iterator[tuple[int, int, Box]]:
    """Of confirmed names, on the upright picture before any turns. The user's outrank the files'."""
    some, ids = ("", []) if photos is None else (f" AND photo {IN_LIST}", [id_list(photos)])
    for photo, person, text in db.execute(
        f"SELECT photo, person, box FROM decisions WHERE box != ''{some}", ids
    ):
        yield photo, person, Box.from_text(text)
    select = "SELECT photo, person, box_left, box_top, box_right, box_bottom FROM found_names"
    select += " LEFT JOIN decisions USING (photo, person) WHERE box_left NOTNULL AND box ISNULL"
    select += " AND iif(verdict ISNULL, source NOTNULL, verdict = 'confirmed')"
    for photo, person, *edges in db.execute(select + some, ids):
        yield photo, person, Box(*edges)


def of_person(db: Database, person: int) -> list[int]:
    """Every photo that has this name or a verdict on it, removed ones too."""
    select = (
        "SELECT photo FROM decisions WHERE person = ?1 UNION SELECT photo FROM confirmed_names WHERE"
        " person = ?1"
    )
    return [photo for (photo,) in db.execute(select, [person])]


def _pairs(db: Database, select: str, photos: Iterable[int] | None) -> tuple[Ints, Ints]:
    rows = (
        db.execute(select)
        if photos is None
        else db.execute(f"{select} AND photo {IN_LIST}", [id_list(photos)])
    )
    pairs = np.fromiter(chain.from_iterable(rows), np.int64)
    return pairs[::2], pairs[1::2]


def found(db: Database, photos: Iterable[int]) -> set[tuple[int, str]]:
    """The names that files gave these photos, whatever the user made of them."""
    select = "SELECT photo, name FROM found_names JOIN people ON id = person"
    select += f" WHERE source NOTNULL AND photo {IN_LIST}"
    return set(db.execute(select, [id_list(photos)]))


def last_face_part(db: Database) -> int:
    return int(db.execute("SELECT coalesce(max(part), 0) FROM face_marks").fetchone()[0])


def is_named(db: Database, person: int) -> bool:
    return bool(db.execute("SELECT 1 FROM confirmed_names WHERE person = ? LIMIT 1", [person]).fetchone())
