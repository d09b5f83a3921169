"""Del takes photos out of what is on show, and H hides them."""

import pytest

from tests.libraries import found, reading


def by_menu(user, title):
    menu = user.window.dispatcher.menus["Photo"]
    menu.aboutToShow.emit()
    [action] = (each for each in menu.actions() if each.isVisible() and each.text() == title)
    menu.aboutToHide.emit()
    action.trigger()
    user.wait()


@pytest.mark.parametrize("how", ["key", "menu"])
def test_in_an_album_it_removes_from_the_album_only(user, how):
    user.fill(*(reading(minute * 10, albums=["Trip"]) for minute in range(3)))
    user.search("album:trip")
    user.press("Home")

    def run(key, title):
        if how == "key":
            user.press(key)
        else:
            by_menu(user, title)

    run("Del", "Remove from the album")
    assert (user.session.view.ids.tolist(), found(user.library)) == ([2, 3], [1, 2, 3])
    run("Ctrl+Del", "Remove from the library, or put back")
    assert found(user.library) == [1, 3]


def test_in_a_summary_the_menu_leaves_out(user):
    user.fill(*(reading(minute * 500) for minute in range(30)))
    user.press("u")
    first = user.session.selection.current
    by_menu(user, "Leave out of the summary")
    assert (first in user.session.view.notes, len(found(user.library))) == (False, 30)


def test_elsewhere_the_menu_has_one_item_for_it(user):
    user.fill(reading(0), reading(10))
    by_menu(user, "Remove from the library, or put back")
    assert len(found(user.library)) == 1


def test_h_hides_and_unhides(user):
    user.fill(reading(0), reading(10))
    user.press("Home h")
    assert user.session.view.ids.tolist() == [2]
    user.search("is:hidden")
    user.press("h")
    user.search("")
    assert user.session.view.ids.tolist() == [1, 2]
