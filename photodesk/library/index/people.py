"""The people of the library: their names, and what the user has said about them."""

import numpy as np

from photodesk.catalog import journal, people
from photodesk.catalog.database import Database
from photodesk.engine.names.index import NameIndex
from photodesk.library.index.columns import Columns
from photodesk.library.index.stacks import Stacks
from photodesk.library.index.update import Update
from photodesk.model.arrays import Ints
from photodesk.model.change import Table
from photodesk.model.person import PersonFacts
from photodesk.model.text import fold


class People:
    def __init__(self, db: Database, name_index: NameIndex, columns: Columns, stacks: Stacks) -> None:
        self._name_index, self._columns, self._stacks = name_index, columns, stacks
        self.names: dict[int, str] = {}  # People who are in no photo are here too.
        self.with_facts: dict[int, PersonFacts] = {}
        self._load(db)

    def follow(self, db: Database, update: Update) -> None:
        if update.imported or update.writes(Table.PERSON_NAMES, Table.PERSON_FACTS):
            self._load(db)

    def _load(self, db: Database) -> None:
        self.names, self._spellings = people.all_people(db), dict[int, str]()
        rows = journal.rows_of(db, Table.PERSON_FACTS)
        self.with_facts = {person: PersonFacts.from_row(row) for (person,), row in rows.items()}
        self._name_index.born = {person: facts.suggested_from for person, facts in self.with_facts.items()}

    def in_photos(self) -> dict[int, str]:
        """Return the name of everyone who is in some photo."""
        present = np.flatnonzero(self._name_index.photos_of_person)
        return {person: self.names[person] for person in present.tolist()}

    def listed_photos(self) -> Ints:
        """Return in how many photos each person is, without the hidden ones and the clips of Live Photos."""
        counts = self._name_index.photos_of_person
        hidden = self._name_index.by_photo.people.entries(
            np.flatnonzero(self._columns.hidden | self._stacks.is_clip)
        )[1]
        return counts - np.bincount(hidden, minlength=len(counts))

    def facts(self, person: int) -> PersonFacts:
        return self.with_facts.get(person, PersonFacts())

    def spellings(self, person: int) -> str:
        """Return the name and the nicknames as one folded text, for searching."""
        if person not in self._spellings:
            self._spellings[person] = fold(" ".join([self.names[person], *self.facts(person).nicknames]))
        return self._spellings[person]
