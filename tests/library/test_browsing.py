import numpy as np
import pytest

from photodesk.library import browsing
from photodesk.library.queries import views
from photodesk.library.queries.sidebar_tree import sidebar_tree
from photodesk.model.query import parse
from tests.libraries import LISBON, PARIS, SINTRA, fill, found, oldest_first, reading

YEAR = 366 * 24 * 60


@pytest.fixture(autouse=True)
def photos(library):
    fill(
        library,
        [
            reading(0, "Ada Byron", "Zoë", position=LISBON, path="/pics/trip/a.jpg"),
            reading(90, "Zoë", position=SINTRA, path="/pics/trip/day 2/b.jpg", caption="100% Crème"),
            reading(YEAR, "Adam", position=PARIS, path="/pics/trip too/c.jpg"),
            reading(None, path="/pics/scans/d_1.jpg"),
        ],
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("person:ZOE", [1, 2]),
        ("person:Ada", [1]),
        ("person:zoe -person:ada", [2]),
        ("(place:Sintra OR place:France) -is:unnamed", [2, 3]),
        ("place:Portugal", [1, 2]),
        ("date:2024-05", [1, 2]),
        ("date:2025..", [3]),
        ("creme", [2]),
        ("%", [2]),
        ("_", [4]),
        ("path:/pics/trip", [1, 2]),
        ("event:2", [1, 2]),
        ("is:undated", [4]),
    ],
)
def test_queries(library, query, expected):
    assert found(library, query) == expected


def test_a_view_has_a_section_for_each_event_and_the_undated_last(library):
    oldest_first(library)
    view = library.call(views.view, parse(""))
    headings = [
        library.call(browsing.heading, view, view.ids[view.span(n)]) for n in range(len(view.sections))
    ]
    assert [heading.title for heading in headings] == ["Lisbon and Sintra", "Paris", "scans"]
    assert headings[0].details == "12 May 2024  ·  2 photos  ·  Zoë, Ada Byron"


def test_a_view_keeps_what_it_is_told_to(library):
    assert library.call(views.view, parse("is:unnamed"), views.View(np.array([2]))).ids.tolist() == [2, 4]


def test_every_count_in_the_sidebar_is_what_its_query_finds(library):
    opened, seen = [], []
    for _ in range(5):
        seen = [node for nodes in library.call(sidebar_tree, opened).values() for node in nodes]
        opened = [node.key for node in seen if node.has_children]
    assert {"Zoë", "2024", "Portugal", "Paris", "pics", "trip", "day 2"} <= {node.title for node in seen}
    for node in seen:
        assert node.query is None or len(found(library, node.query)) == node.photos, node
