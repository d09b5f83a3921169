"""These small reads fill in a question before the user edits a photo, an event or a person."""

from typing import NamedTuple

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.headings import event_title
from photodesk.library.queries.lookup import event_rows
from photodesk.library.queries.persons import person_in
from photodesk.library.queries.records import records
from photodesk.model.person import PersonFacts


class PersonDetails(NamedTuple):
    id: int
    name: str
    facts: PersonFacts


def person_details(state: OpenLibrary, query: str) -> PersonDetails | None:
    """Describe the person whose page this query shows, if it shows one."""
    person = person_in(state, query)
    if person is None:
        return None
    return PersonDetails(person, state.index.people.names[person], state.index.people.facts(person))


def title_of(state: OpenLibrary, photo: int) -> str:
    return records(state, [photo])[0].title or ""


def caption_of(state: OpenLibrary, photo: int) -> str:
    return records(state, [photo])[0].caption or ""


def given_event_title(state: OpenLibrary, photo: int) -> str:
    """Return the title that the user gave this photo's event, or "" if it has none."""
    index = state.index
    return index.events.titles.get(index.events.of_row[index.rows([photo])[0]], "")


def shown_event_title(state: OpenLibrary, photo: int) -> str:
    """Return the heading of this photo's event, which is its place or day when it has no title."""
    return event_title(state, event_rows(state, [photo])).title
