"""A rename keeps a person's id, and the photos of every saved search."""

import pytest

from photodesk.catalog import journal
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import albums, events, keywords, naming, organizing, people
from photodesk.model.change import Table
from tests.libraries import PARIS, fill, found, listing, names, reading


def saved(library):
    return library.call(lambda state: journal.rows_of(state.db, Table.SEARCHES))["Mine",][0]


@pytest.fixture(autouse=True)
def family(library):
    fill(
        library,
        [
            reading(0, "Ada", "Ben", albums=["Summer trip"], keywords=["sea"], position=PARIS),
            reading(1, "Ada", albums=["Winter trip"]),
            reading(9000, "Ben", "Cleo Smith"),
            reading(9001, "Dan Smith"),
        ],
    )
    library.call(events.rename_event, [1], "Reunion"), library.call(events.name_place, [1], "Home")


def rename(library, old, new):
    library.call(people.rename, library.call(naming.person_exactly, old), new)


RENAMES = {
    "Ada": lambda library: rename(library, "Ada", 'Zoë "Z" O'),
    "Cleo": lambda library: rename(library, "Cleo Smith", "Clio Jones"),
    "album": lambda library: library.call(albums.rename_album, "Summer trip", "Lisbon 2019"),
    "keyword": lambda library: library.call(keywords.rename_keyword, ("sea",), "ocean"),
    "event": lambda library: library.call(events.rename_event, [1], "Wedding"),
    "place": lambda library: library.call(events.name_place, [1], "Flat", whole=True),
}


@pytest.mark.parametrize(
    ("what", "query"),
    [
        ("Ada", "person:Ada person:Ben"),
        ("Ada", "person:ada OR (person:Dan -person:ADA)"),
        ("Ada", "-person:Ada"),
        ("Ada", "only:Ada,Ben"),
        ("Ada", "only:Ada"),
        ("Ada", "ada ben"),
        ("Cleo", "person:Smith"),
        ("Cleo", "person:Cleo"),
        ("album", 'album:"summer trip" person:Ada'),
        ("album", "album:trip"),
        ("keyword", "keyword:sea"),
        ("event", "event:Reunion"),
        ("place", "place:Home"),
    ],
)
def test_a_saved_search_keeps_its_photos(library, what, query):
    library.call(organizing.save_search, "Mine", query)
    before, text = found(library, query), saved(library)
    RENAMES[what](library)
    assert found(library, saved(library)) == before != []
    library.call(OpenLibrary.undo)
    assert saved(library) == text


def test_a_person_keeps_their_id_and_their_old_names_lead_to_them(library):
    ada = listing(library)[1].people[0].person
    rename(library, "Ada", "Ada B"), rename(library, "Ada B", "Ada Byron")
    fill(library, [reading(20_000, "ada"), reading(20_001, "Ada B")])
    assert [(p.person, p.name) for r in listing(library, "only:Byron") for p in r.people] == [
        (ada, "Ada Byron")
    ] * 3


def test_a_merged_name_costs_an_import_no_more_in_a_larger_library(library, monkeypatch):
    def sqlite_steps_of_an_import():
        ticks = []
        library.call(lambda state: state.db.set_progress_handler(lambda: ticks.append(1), 100))
        fill(library, [reading(0, "Ada") for _ in range(100)])
        return len(ticks)

    ada, ben = (library.call(naming.person_exactly, name) for name in ("Ada", "Ben"))
    library.call(people.merge, ada, ben)
    monkeypatch.setattr(OpenLibrary, "reload", lambda state: None)
    small = sqlite_steps_of_an_import()
    fill(library, [reading(0, "Cleo Smith") for _ in range(1000)])
    assert sqlite_steps_of_an_import() < 1.5 * small


def test_an_old_name_is_free_for_someone_else(library):
    rename(library, "Ada", "Zoe"), library.call(naming.tag, [4], "Ada")
    fill(library, [reading(20_000, "Ada")])
    assert names(library)[1:] == [["Zoe"], ["Ben", "Cleo Smith"], ["Ada", "Dan Smith"], ["Ada"]]
