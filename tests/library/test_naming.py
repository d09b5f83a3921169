import pytest

from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming, rating
from photodesk.library.suggestions import suggesting
from photodesk.model.errors import LibraryInUse, PhotodeskError
from tests.libraries import fill, found, listing, names, reading


def test_undo_and_redo_survive_a_restart(tmp_path):
    with Library(tmp_path) as library:
        fill(library, [reading(0, "Ben"), reading(1)])
        library.call(naming.tag, [1, 2], "Ada")
        library.call(naming.untag, [1], "Ben")
    with Library(tmp_path) as library:
        assert library.call(OpenLibrary.undo).label == "Removed Ben from 1 photo"
        library.call(OpenLibrary.undo)
        assert names(library) == [["Ben"], []]
        assert library.call(OpenLibrary.undo) is None
    with Library(tmp_path) as library:
        library.call(OpenLibrary.redo)
        assert names(library) == [["Ada", "Ben"], ["Ada"]]


def test_a_new_edit_ends_redo_and_an_empty_one_does_not(library):
    fill(library, [reading(0, "Ben")])
    library.call(rating.rate, [1], 4)
    library.call(OpenLibrary.undo)
    assert library.call(naming.tag, [1], "ben") is None
    assert library.call(OpenLibrary.next_steps) == (None, "Gave 1 photo 4 stars")
    library.call(rating.toggle_rejected, [1])
    assert library.call(OpenLibrary.redo) is None
    assert found(library, "is:rejected") == [1]


@pytest.mark.parametrize("name", ["Robert'); DROP TABLE people;--", "<b>Zoë</b> & 100%", "李 小龍", '"Q"'])
def test_a_name_stays_text(library, name):
    fill(library, [reading(0)])
    library.call(naming.tag, [1], f"  {name}\n")
    assert names(library) == [[name]]


@pytest.mark.parametrize("name", ["", " \t", "x" * 201])
def test_an_empty_or_endless_name_is_refused(library, name):
    fill(library, [reading(0)])
    with pytest.raises(PhotodeskError, match="name"):
        library.call(naming.tag, [1], name)


def test_a_rejected_person_is_not_suggested_there_but_is_next_door(library):
    fill(library, [reading(0, "Ada"), reading(1), reading(2)])
    library.call(naming.reject, [2], 1)
    assert library.call(suggesting.suggest, [2]) == [[]]
    assert [s.name for s in library.call(suggesting.suggest, [3])[0]] == ["Ada"]


def test_removing_a_name_makes_the_photo_unfinished_again(library):
    fill(library, [reading(0, "Ada")])
    library.call(naming.finish, [1])
    library.call(naming.untag, [1], "Ada")
    assert not listing(library)[0].done
    library.call(OpenLibrary.undo)
    assert listing(library)[0].done


def test_a_library_has_one_writer_and_any_number_of_readers(library):
    fill(library, [reading(0, "Ada")])
    with pytest.raises(LibraryInUse):
        Library(library.folder)
    with Library(library.folder, write=False) as reader:
        assert names(reader) == [["Ada"]]


@pytest.mark.parametrize("take_off", [naming.remove_name, naming.reject])
def test_a_keyword_that_repeats_a_name_goes_and_comes_with_it(library, take_off):
    fill(library, [reading(0, "Ada", keywords=["Ada"])])
    assert found(library, "keyword:Ada") == [1]
    library.call(take_off, [1], library.call(naming.person_exactly, "Ada"))
    assert found(library, "keyword:Ada") == []
    library.call(OpenLibrary.undo)
    assert found(library, "keyword:Ada") == [1]
