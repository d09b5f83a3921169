"""These tests press every key of the name popup in the real window."""

import threading

import pytest
from PySide6.QtCore import QPoint

from photodesk.library.edits import naming
from photodesk.library.naming.choices import Standing
from photodesk.ui.panes.grid.widget import ROW_HEIGHTS
from tests.libraries import fill, found, listing, reading

LAST_WEEK = -10_000


@pytest.fixture
def user(user):
    """The cursor is on photo 3, just after one of Ada and Ben. Photos 3 to 6 have no names."""
    user.fill(reading(LAST_WEEK, "Zoë Adams"), reading(0, "Ada", "Ben"), *map(reading, range(1, 5)))
    user.press("Home Right Right")
    return user


def standings(user):
    return [choice.standing for choice in user.window.popup.choices.offer.choices]


@pytest.mark.parametrize("key", ["n", "t"])
def test_it_opens_with_suggestions_that_say_why(user, key):
    user.press(key)
    choices = user.window.popup.choices.offer.choices
    assert [(c.number, c.name, c.reason) for c in choices] == [
        (1, "Ada", "1 minute earlier"),
        (2, "Ben", "1 minute earlier"),
        (3, "Zoë Adams", "in 1 photo of this album or folder"),
    ]


def test_naming_two_people_and_moving_on_takes_three_keys(user):
    user.press("n")
    user.press("1 2 Space")
    assert user.names[2] == ["Ada", "Ben"]
    assert found(user.library, "is:done") == [3]
    assert user.selected == [4]


def test_a_number_confirms_keeps_its_place_and_removes_again(user):
    user.press("n 2")
    assert (user.names[2], user.offered[:2]) == (["Ben"], ["Ada", "Ben"])
    assert standings(user)[:2] == [Standing.SUGGESTED, Standing.CONFIRMED]
    user.press("2 9")
    assert user.names[2] == []


def test_letters_filter_by_any_part_whatever_the_case_or_accents(user):
    user.press("n")
    user.type("OE")
    assert user.offered == ["Zoë Adams", "OE"]
    user.press("Backspace Backspace a d")
    assert user.offered == ["Ada", "Zoë Adams", "ad"]


def test_enter_takes_the_match_and_adds_only_without_one(user):
    user.press("n a Return C l e o Enter")
    assert user.names[2] == ["Ada", "Cleo"]


def test_shift_enter_adds_exactly_what_was_typed(user):
    user.press("n A d Shift+Return")
    assert user.names[2] == ["Ad"]


def test_with_text_in_the_field_digits_spaces_stops_and_arrows_are_text(user):
    user.press("n J . Space 2 Left r Return")
    assert (user.names[2], user.selected) == (["J. r2"], [3])


@pytest.mark.parametrize(
    ("keys", "name"), [("Down", "Ben"), ("Tab Tab", "Zoë Adams"), ("Down Down Up", "Ben")]
)
def test_the_highlight_moves(user, keys, name):
    user.press(f"n {keys} Return")
    assert user.names[2] == [name]


def test_space_accepts_the_ticked_names_and_no_others(user):
    user.fill(*(reading(0.5, "Ada") for _ in range(40)))
    user.library.call(naming.finish, found(user.library, "person:Ada"))
    user.press("n")
    assert standings(user)[:2] == [Standing.SURE, Standing.SUGGESTED]
    user.press("Space")
    assert user.names[-4:-2] == [["Ada"], []]


def test_full_stop_repeats_the_photo_before(user):
    user.press("n . .")
    assert (user.names[2:5], user.selected) == ([["Ada", "Ben"], ["Ada", "Ben"], []], [5])


def test_left_and_right_decide_nothing(user):
    user.press("n Right Right Left")
    assert (user.selected, user.names[2:], found(user.library, "is:done")) == ([4], [[]] * 4, [])


def test_alt_and_a_number_is_remembered(user):
    user.press("n Alt+1 Right Left")
    assert (user.offered, standings(user)[-1]) == (["Ben", "Zoë Adams", "Ada"], Standing.REJECTED)


def test_escape_closes_and_gives_the_keys_back_to_the_grid(user):
    user.press("n Esc 3")
    assert user.window.popup.isHidden()
    assert (user.names[2], listing(user.library)[2].rating) == ([], 3)


def test_a_click_picks(user):
    user.press("n")
    choices = user.window.popup.choices
    user.click(choices, QPoint(60, choices.row_height + 5))
    assert user.names[2] == ["Ben"]


def test_five_show_at_first_and_companions_take_the_next_numbers(user):
    user.fill(reading(2 * LAST_WEEK, "Kit", "Lou"), reading(0.5, "Cleo", "Dev", "Eve"))
    user.press("n")
    first = user.offered
    assert len(first) == 5
    user.press("k Return")
    assert user.offered[:6] == [*first, "Kit"]
    assert "Lou" in user.offered


def test_a_selection_is_named_in_one_step(user):
    user.press("Shift+End n 1")
    assert user.names[2:] == [["Ada"]] * 4
    user.press("Ctrl+Z")
    assert user.names[2:] == [[]] * 4
    assert standings(user)[0] == Standing.SUGGESTED


def test_keys_typed_while_the_library_is_busy_reach_the_right_photos(user):
    free = threading.Event()
    user.library.submit(lambda state: free.wait())
    user.press("n C y Return Space b Return Right . z Return", wait=False)
    free.set()
    user.wait()
    assert user.names[2:] == [["Cy"], ["Ben"], ["Ben"], ["Zoë Adams"]]


def test_a_key_typed_straight_after_undo_goes_to_the_photo_that_undo_shows(user):
    user.press("n 1 Right Right")
    user.press("Ctrl+Z b Return")
    assert user.names[2:] == [["Ben"], [], [], []]


def test_photos_stay_in_to_name_until_the_popup_closes(user):
    user.press("Ctrl+2 n 1 Space")
    assert user.session.view.ids.tolist() == [3, 4, 5, 6]
    user.press("Esc")
    assert (user.session.view.ids.tolist(), user.selected) == ([4, 5, 6], [4])


def test_an_import_does_not_move_the_popup_to_another_photo(user):
    user.press("n C")
    fill(user.library, [reading(2 * LAST_WEEK)])
    user.wait()
    user.press("y Return")
    assert found(user.library, "person:Cy") == [3]


@pytest.mark.parametrize("size", [(1280, 720), (800, 480)])
@pytest.mark.parametrize("level", [0, 4, len(ROW_HEIGHTS) - 1])
@pytest.mark.parametrize("viewer", ["", "Return"])
def test_it_never_covers_the_photo(user, size, level, viewer):
    central_view = user.window.central_view
    user.window.resize(*size)
    central_view.grid.set_level(level)
    user.press(f"Home {viewer} n")
    for _ in range(6):
        photo = central_view.pane.photo_area()
        assert photo.intersects(central_view.rect())
        assert not central_view.popup.geometry().intersects(photo)
        assert central_view.rect().contains(central_view.popup.geometry())
        user.press("Right")


@pytest.mark.parametrize("pauses", [False, True])
@pytest.mark.parametrize(
    ("keys", "ratings"),
    [("x Right x", [-1, -1, 0, 0]), ("x x", [0, 0, 0, 0]), ("n 1 Esc Right 5", [0, 0, 5, 0])],
)
def test_the_speed_of_typing_never_changes_which_photo_a_key_reaches(user, keys, ratings, pauses):
    user.press("Ctrl+2")
    for key in keys.split():
        user.press(key, wait=pauses)
    user.wait()
    assert [record.rating for record in listing(user.library)[2:]] == ratings


def test_undo_on_the_same_photo_keeps_the_numbers(user):
    user.press("n 3 2")
    before = user.offered
    user.press("Ctrl+Z")
    assert (user.offered, standings(user)[1:3]) == (before, [Standing.SUGGESTED, Standing.CONFIRMED])


def test_an_edit_made_elsewhere_shows_and_a_click_elsewhere_closes(user):
    user.press("n")
    user.library.call(naming.tag, [3], "Ben")
    user.wait()
    assert standings(user)[1] == Standing.CONFIRMED
    user.window.toolbar.search.setFocus()
    assert user.window.popup.isHidden()


def test_shift_held_over_space_types_no_name(user):
    user.press("n Shift+Space 2")
    assert user.names[2:4] == [[], ["Ben"]]


def test_a_second_enter_is_harmless_when_all_numbers_are_taken(user):
    user.press("n")
    for name in ["Cc", "Dd", "Ee", "Ff", "Gg", "Hh", "Ii"]:
        user.press(f"{' '.join(name)} Shift+Return")
    user.press("Return")
    assert "Ada" not in user.names[2]
