"""These queries read and store people, and the names on photos."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.model.arrays import Floats, Ids, Ints
from photodesk.model.photo import Box

_EDGES = "box_left, box_top, box_right, box_bottom"


class _Person(NamedTuple):
    person: int
    name: str
    merged_into: int | None


def all_people(db: Database) -> dict[int, str]:
    return dict(db.execute("SELECT person, name FROM current_names"))


def person_exactly(db: Database, name: str) -> int:
    """Return the person who now has exactly this name, and add them if they are new.

    A person who was merged into another no longer counts.
    """
    same = [known.person for known in _ever_called(db, name) if known.name == name and not known.merged_into]
    return _first_named(db, same) or next(iter(same), None) or _add_person(db, name)


class NameResolver:
    """A resolver finds the person whom a file means by a name.

    Programs disagree about case, and files keep old names. The resolver caches its answers, so it must not
    outlive the transaction in which it was made.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._candidates: dict[str, list[_Person]] = {}
        self._usual: dict[str, int | None] = {}

    def find(self, photo: int, name: str) -> int | None:
        """Return the person whom this name means in this photo, or None.

        A candidate who is already in the photo wins over the one who usually goes by this name.
        """
        if not self._candidates.get(name):
            self._candidates[name] = sorted(_ever_called(self._db, name), key=lambda each: each.name != name)
        candidates = self._candidates[name]
        if not candidates:
            return None
        if len(candidates) == 1 and not candidates[0].merged_into:
            return candidates[0].person
        for known in candidates:
            if _was_in_photo(self._db, photo, known.person):
                return known.person
        if name not in self._usual:
            current = [known.person for known in candidates if known.name.casefold() == name.casefold()]
            successors = [known.merged_into or known.person for known in candidates]
            self._usual[name] = _first_named(self._db, current + successors) or successors[0]
        return self._usual[name]

    def find_or_add(self, photo: int, name: str) -> int:
        return self.find(photo, name) or _add_person(self._db, name)


def former_names(db: Database, persons: Iterable[int]) -> dict[int, list[str]]:
    """Return the earlier names of those of these people who were renamed."""
    select = "SELECT person, spellings.name FROM spellings JOIN current_names USING (person)"
    select += f" WHERE spellings.name != current_names.name AND person {IN_LIST}"
    found: dict[int, list[str]] = {}
    for person, name in db.execute(select, [id_list(persons)]):
        found.setdefault(person, []).append(name)
    return found


def add_found(db: Database, photo: int, person: int, source: str) -> bool:
    """Store a name that was read from a file. Return whether it is new to the photo."""
    insert = (
        "INSERT INTO found_names (photo, person, source) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET source = excluded.source WHERE source IS NULL"
    )
    return bool(db.execute(insert, [photo, person, source]).rowcount)


def found_boxes(db: Database, photo: int) -> dict[int, Box]:
    rows = db.execute(
        f"SELECT person, {_EDGES} FROM found_names WHERE photo = ? AND box_left NOTNULL", [photo]
    )
    return {person: Box(*edges) for person, *edges in rows}


def set_found_boxes(db: Database, photo: int, boxes: Mapping[int, Box | None]) -> None:
    """Store face boxes from a file.

    A box counts only once a file or the user says that the person is there.
    """
    db.executemany(
        f"INSERT INTO found_names (photo, person, {_EDGES}) VALUES (?, ?, ?, ?, ?, ?)"
        f" ON CONFLICT DO UPDATE SET ({_EDGES}) = ({_EDGES.replace('box_', 'excluded.box_')})",
        [(photo, person, *(box or [None] * 4)) for person, box in boxes.items()],
    )


def confirmed(db: Database, photos: Iterable[int] | None = None) -> tuple[Ids, Ints]:
    """Return the photo and the person of each confirmed name, in these photos or in all."""
    return _pairs(db, "SELECT photo, person FROM confirmed_names WHERE true", photos)


def rejected(db: Database, photos: Iterable[int] | None = None) -> tuple[Ids, Ints]:
    return _pairs(db, "SELECT photo, person FROM decisions WHERE verdict = 'rejected'", photos)


def boxes(db: Database, photos: Iterable[int] | None = None) -> Iterator[tuple[int, int, Box]]:
    """Yield the boxes of confirmed names, on the upright picture before any transform.

    A box that the user drew or removed outranks the one from a file.
    """
    for photo, person, *edges in _box_rows(db, photos):
        yield photo, person, Box(*edges)


def box_table(db: Database, photos: Iterable[int] | None = None) -> Floats:
    """Return the same as rows of a photo, a person and four edges."""
    return np.fromiter(chain.from_iterable(_box_rows(db, photos)), float).reshape(-1, 6)


def _box_rows(db: Database, photos: Iterable[int] | None) -> Iterator[tuple[Any, ...]]:
    some, ids = ("", []) if photos is None else (f" AND photo {IN_LIST}", [id_list(photos)])
    drawn = db.execute(f"SELECT photo, person, box FROM decisions WHERE box != ''{some}", ids)
    select = "SELECT photo, person, box_left, box_top, box_right, box_bottom FROM found_names"
    select += " LEFT JOIN decisions USING (photo, person) WHERE box_left NOTNULL AND box ISNULL"
    select += " AND iif(verdict ISNULL, source NOTNULL, verdict = 'confirmed')"
    return chain(
        ((photo, person, *Box.from_text(text)) for photo, person, text in drawn),
        db.execute(select + some, ids),
    )


def of_person(db: Database, person: int) -> list[int]:
    """Return every photo that has this name or a verdict on it, including removed photos."""
    select = (
        "SELECT photo FROM decisions WHERE person = ?1 UNION SELECT photo FROM confirmed_names WHERE"
        " person = ?1"
    )
    return [photo for (photo,) in db.execute(select, [person])]


def _pairs(db: Database, select: str, photos: Iterable[int] | None) -> tuple[Ids, Ints]:
    rows = (
        db.execute(select)
        if photos is None
        else db.execute(f"{select} AND photo {IN_LIST}", [id_list(photos)])
    )
    pairs = np.fromiter(chain.from_iterable(rows), np.int64)
    return pairs[::2].astype(np.uint32), pairs[1::2]


def found(db: Database, photos: Iterable[int]) -> set[tuple[int, int]]:
    """Return the pairs of photo and person that files name, including those that the user overruled."""
    select = f"SELECT photo, person FROM found_names WHERE source NOTNULL AND photo {IN_LIST}"
    return set(db.execute(select, [id_list(photos)]))


def last_face_part(db: Database) -> int:
    return int(db.execute("SELECT coalesce(max(part), 0) FROM face_marks").fetchone()[0])


def is_named(db: Database, person: int) -> bool:
    return bool(db.execute("SELECT 1 FROM confirmed_names WHERE person = ? LIMIT 1", [person]).fetchone())


def _ever_called(db: Database, name: str) -> list[_Person]:
    """Return everyone who has or had this name, in any case."""
    select = "SELECT person, name, now FROM current_names LEFT JOIN aliases USING (person)"
    select += " WHERE person IN (SELECT person FROM spellings WHERE caseless = ?) ORDER BY person"
    return list(map(_Person._make, db.execute(select, [name.casefold()])))


def _first_named(db: Database, persons: list[int]) -> int | None:
    """Return the first of these who is in some photo. A lone candidate needs no search."""
    return next((person for person in persons if len(persons) == 1 or is_named(db, person)), None)


def _was_in_photo(db: Database, photo: int, person: int) -> bool:
    select = "SELECT 1 FROM found_names WHERE photo = ?1 AND person = ?2"
    select += " UNION ALL SELECT 1 FROM decisions WHERE photo = ?1 AND person = ?2 AND verdict = 'confirmed'"
    return bool(db.execute(select, [photo, person]).fetchone())


def _add_person(db: Database, name: str) -> int:
    insert = "INSERT INTO people (name, caseless) VALUES (?, ?) RETURNING id"
    return int(db.execute(insert, [name, name.casefold()]).fetchall()[0][0])


def forget_found(db: Database, photo: int, is_wrong: Callable[[str], bool]) -> None:
    """Forget the wrong names that files gave this photo, with the keywords that repeat them."""
    select = "SELECT person, name FROM found_names JOIN people ON id = person WHERE photo = ?"
    wrong = [(photo, person) for person, name in db.execute(select, [photo]).fetchall() if is_wrong(name)]
    db.executemany("DELETE FROM found_names WHERE photo = ? AND person = ?", wrong)
    db.executemany("DELETE FROM found_labels WHERE photo = ? AND repeats = ?", wrong)
