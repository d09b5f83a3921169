import pytest

from photodesk.library import browsing, editing
from photodesk.library.browsing import sidebar_tree
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.errors import PhotodeskError
from photodesk.model.query import parse
from tests.files import bag, sidecar, tags_of, write_photo, xmp
from tests.libraries import add, fill, found, listing, reading, rescan, sync


def sequence(library, album):
    return library.call(browsing.view, parse(f'album:"{album}"')).ids.tolist()


def shelves(library):
    return {
        title: [card.title for card in cards] for title, cards in library.call(browsing.album_shelves).items()
    }


@pytest.fixture
def trip(library):
    fill(library, [reading(day * 2000) for day in range(5)])
    library.call(editing.set_in_album, [1, 2, 3, 4], "Rome trip", True)
    return library


def test_an_album_may_be_empty_and_outlives_its_last_photo(trip):
    trip.call(editing.new_album, "Rome")
    assert found(trip, "album:Rome") == []
    trip.call(editing.take_out_of_album, [1, 2, 3, 4], "Rome trip")
    assert shelves(trip) == {"": ["Rome", "Rome trip"]}
    with pytest.raises(PhotodeskError, match="already one called"):
        trip.call(editing.new_album, "rome")
    trip.call(editing.rename_album, "Rome", "")
    assert shelves(trip) == {"": ["Rome trip"]}


def test_an_album_is_one_sequence_that_keeps_its_order_through_a_rename(trip):
    assert trip.call(browsing.view, parse("album:rome")).sections.tolist() == [0]
    trip.call(editing.place_in_album, [3, 4], "Rome trip", 1)
    trip.call(editing.place_in_album, [1], "Rome trip", None)
    trip.call(editing.choose_album_cover, [1], "Rome trip")
    trip.call(editing.set_in_album, [5], "Rome trip", True)
    trip.call(editing.rename_album, "Rome trip", "Italy")
    assert sequence(trip, "Italy") == [3, 4, 2, 1, 5]
    assert trip.call(browsing.album_shelves)[""][0].cover == 1
    for _ in range(4):
        trip.call(OpenLibrary.undo)
    assert sequence(trip, "Rome trip") == [3, 4, 1, 2]


def test_folders_nest_and_deleting_one_keeps_what_it_held(trip):
    trip.call(editing.move_album, "Rome trip", "Italy")
    trip.call(editing.move_album_folder, "Italy", "Travel")
    with pytest.raises(PhotodeskError, match="inside itself"):
        trip.call(editing.move_album_folder, "Travel", "Italy")
    trip.call(editing.rename_album_folder, "Travel", "Trips")
    assert shelves(trip) == {"Trips  ›  Italy": ["Rome trip"]}
    trip.call(editing.rename_album_folder, "Italy", "")
    assert shelves(trip) == {"Trips": ["Rome trip"]}


def paths(library):
    return [sorted("|".join(path) for path in record.keyword_paths) for record in listing(library)]


@pytest.fixture
def pets(library, folder):
    photo = write_photo(folder / "a.jpg", "2020:01:01 10:00:00")
    tree = bag("digiKam:TagsList", "Animals/Dogs", "People/Ada", "AC/DC", "Places/Porto")
    sidecar(photo).write_bytes(xmp(bag("dc:subject", "Dogs", "AC/DC") + tree))
    add(library, photo, write_photo(folder / "b.jpg", "2021:01:01 10:00:00"))
    return library


def test_a_keyword_tree_is_read_and_a_branch_finds_all_below_it(pets):
    pets.call(editing.set_keywords, [2], [("Animals", "Cats")], True)
    assert paths(pets) == [["AC/DC", "Animals|Dogs", "Places|Porto"], ["Animals|Cats"]]
    assert found(pets, "keyword:animals") == found(pets, "animals") == [1, 2]
    below = pets.call(sidebar_tree, [("keywords", "Animals")])["keywords", "Animals"]
    assert [node.title for node in below] == ["Cats", "Dogs"]


def test_a_moved_keyword_is_written_to_every_tree_and_undo_moves_it_back(pets, folder):
    pets.call(editing.move_keyword, ("Animals",), ("Nature",))
    sync(pets)
    written = sidecar(folder / "a.jpg").read_text()
    assert ">Nature|Animals|Dogs<" in written and ">Nature/Animals/Dogs<" in written
    assert ">Animals/Dogs<" not in written and ">People/Ada<" in written
    rescan(pets)
    pets.call(OpenLibrary.undo)
    sync(pets)
    rescan(pets)
    assert paths(pets)[0] == ["AC/DC", "Animals|Dogs", "Places|Porto"]
    assert "Nature" not in sidecar(folder / "a.jpg").read_text()


def test_exiftool_reads_the_tree_that_was_written(pets, folder):
    pets.call(editing.set_keywords, [2], [("Animals", "Cats", "Tom")], True)
    sync(pets)
    tags = tags_of(sidecar(folder / "b.jpg"))
    assert (tags["HierarchicalSubject"], tags["Subject"]) == (["Animals|Cats|Tom"], ["Tom"])


def test_a_branch_can_be_renamed_or_deleted_but_not_put_under_itself(pets):
    with pytest.raises(PhotodeskError, match="under itself"):
        pets.call(editing.move_keyword, ("Animals",), ("Animals", "Dogs"))
    pets.call(editing.rename_keyword, ("Animals",), "Pets")
    pets.call(editing.rename_keyword, ("Places",), "")
    pets.call(editing.rename_keyword, ("Pets", "Dogs"), "Hounds")
    assert paths(pets)[0] == ["AC/DC", "Pets|Hounds", "Porto"]


def test_a_keyword_that_a_flat_program_removes_is_not_kept_alive_by_the_tree(pets, folder):
    path = sidecar(folder / "a.jpg")
    path.write_text(path.read_text().replace("<rdf:li>Dogs</rdf:li>", ""))
    rescan(pets)
    assert paths(pets)[0] == ["AC/DC", "Places|Porto"]


def test_one_word_in_two_branches_is_two_keywords(library, folder):
    for name, path in (("a", "Food|Fruit|Orange"), ("b", "Places|France|Orange")):
        photo = write_photo(folder / f"{name}.jpg")
        sidecar(photo).write_bytes(
            xmp(bag("dc:subject", *path.split("|")[1:]) + bag("lr:hierarchicalSubject", path))
        )
    add(library, folder)
    assert paths(library)[0] == ["Food|Fruit", "Food|Fruit|Orange"]
    by_word, by_path = found(library, "keyword:orange"), found(library, 'keyword:"places > france > orange"')
    assert (by_word, by_path, found(library, "keyword:food")) == ([1, 2], [2], [1])
    library.call(editing.move_keyword, ("Places",), ("World",))
    library.call(editing.rate, [1], 3)
    sync(library)
    trees = [tags_of(sidecar(folder / f"{name}.jpg"))["HierarchicalSubject"] for name in "ab"]
    assert trees == [["Food|Fruit|Orange"], ["World|Places|France|Orange"]]


def test_a_keyword_that_another_program_moves_is_followed(pets, folder):
    path = sidecar(folder / "a.jpg")
    path.write_text(path.read_text().replace("Animals/Dogs", "Dogs").replace("Places/", "Towns/"))
    rescan(pets)
    assert paths(pets)[0] == ["AC/DC", "Dogs", "Towns|Porto"]


def test_a_typed_word_keeps_its_place_in_the_tree(pets):
    pets.call(lambda state: next(editing.keywords_question(state, [2], "dogs")).apply(state, [2]))
    assert paths(pets)[1] == ["Animals|Dogs"]
