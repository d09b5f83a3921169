import pytest
from PySide6.QtCore import QPointF

from tests.libraries import reading


@pytest.fixture(autouse=True)
def photos(user):
    user.fill(
        *(reading(n / 2, *(["Ada", "Ben"] if n % 4 == 0 else [])) for n in range(12)), reading(9000, "Cleo")
    )


def test_the_graph_filters_by_a_person_or_a_pair(user):
    graph = user.window.central_view.people.graph
    for people, query in (([2], "person:Cleo"), ([0, 1], "person:Ada person:Ben")):
        user.press("Ctrl+3")
        user.click(graph, QPointF(*graph.points[people].mean(axis=0)).toPoint())
        assert (user.session.query, user.window.central_view.currentWidget()) == (
            query,
            user.window.central_view.grid,
        )


def test_from_a_persons_card_to_confirming_their_likely_photos_by_keyboard(user):
    user.press("Ctrl+3")
    user.press("Return")
    assert user.window.header.person.company.text() == "Often with Ben"
    user.press("v")
    cells = user.window.central_view.board.cells.cells
    shown = [cell.photo for cell in cells]
    user.type("AC")
    user.press("Return Return")
    ticked = [cell.photo for at, cell in enumerate(cells) if cell.chosen != (at in (0, 2))]
    assert [photo for photo in shown if "Ada" in user.names[photo - 1]] == ticked != []
    user.press("Ctrl+Z")
    assert {cell.photo for cell in user.window.central_view.board.cells.cells} >= set(ticked)
    user.press("Esc")
    assert user.window.central_view.grid.hasFocus()


def test_the_page_follows_a_rename(user):
    user.search("person:Ada")
    user.press_button("Rename")
    user.type("<b>Ida")
    user.press("Return")
    assert user.window.header.person.name.text() == "<b>Ida"
    assert len(user.session.view) == 3

    user.press("Ctrl+Z")
    assert (user.session.query, len(user.session.view)) == ("person:Ada", 3)


@pytest.mark.parametrize("name", ["chloe", "Chloe"])
def test_a_name_typed_on_whole_photos_goes_to_the_current_one_and_ticks_nothing(user, name):
    user.search("person:Ada")
    user.press("v")
    cells, before = user.window.central_view.board.cells, user.names
    for letter in name:
        user.type(letter)
    user.press("Return")
    changed = [photo for photo, names in enumerate(user.names, 1) if names != before[photo - 1]]
    assert (changed, cells.toggled) == ([cells.cells[0].photo], set())
    assert name in user.names[changed[0] - 1]
