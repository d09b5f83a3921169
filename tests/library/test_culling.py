import pytest
from PIL import ImageEnhance

from photodesk.library import browsing, editing, tagging
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Box, Position
from photodesk.model.transform import Transform
from tests.files import bag, picture, region, sidecar, write_photo, xmp
from tests.libraries import add, fill, found, listing, reading


def test_a_run_is_a_burst_or_shots_that_look_alike_moments_apart(library, folder):
    scene = picture("scene", (300, 200))
    shots = {
        "10:00:00": scene,
        "10:00:20": picture("other", (300, 200)),
        "10:00:40": ImageEnhance.Brightness(scene.crop((3, 2, 300, 200))).enhance(0.9),
        "11:00:00": scene.crop((1, 1, 300, 200)),
    }
    for at, (time, image) in enumerate(shots.items()):
        add(library, write_photo(folder / f"{at}.jpg", f"2020:01:01 {time}", image=image))
    fill(library, [reading(second / 60, camera="Fast") for second in range(3)])
    assert library.call(browsing.undecided_runs, found(library)) == [[1, 3], [5, 6, 7]]

    library.call(editing.toggle_favourite, [7])
    library.call(editing.keep_only, 3, [1, 3])
    library.call(editing.keep_only, 6, [5, 6, 7])
    assert found(library, "is:rejected") == [1, 5]
    assert library.call(browsing.undecided_runs, [1, 2, 3, 4]) == []
    assert library.call(browsing.rivals_of, 3) == [1, 3]
    library.call(editing.keep_only, 1, [1, 3])
    assert found(library, "is:rejected") == [3, 5]


def test_merged_duplicates_leave_the_best_copy_with_all_their_facts(library, folder):
    original = picture("one", (1200, 800))
    best = write_photo(folder / "scan.jpg", image=original)
    small = write_photo(folder / "chat.jpg", image=original.resize((600, 400)))
    sidecar(small).write_bytes(xmp(region("Ada", 0.5, 0.5, 0.2, 0.2) + bag("dc:subject", "sea")))
    dated = write_photo(
        folder / "old.jpg", "2019:07:01 10:00:00", image=original.resize((900, 600)), gps=(1, 2)
    )
    for path in (best, small, dated):
        add(library, path)
    library.call(tagging.tag, [1], "Ben")
    library.call(editing.set_caption, [1], "At sea")
    library.call(editing.set_caption, [2], "Ahoy")
    library.call(editing.rate, [3], 4)
    library.call(editing.toggle_favourite, [2])
    library.call(editing.set_in_album, [2], "Best", True)
    before = listing(library)

    assert library.call(editing.merge_copies, [2]).label == "Merged 3 copies into 1"
    [kept] = listing(library)
    assert (kept.id, kept.rating, kept.favourite, kept.caption) == (1, 4, True, "At sea\nAhoy")
    assert (kept.keywords, kept.albums, kept.position, kept.taken.wall.year) == (
        ("sea",),
        ("Best",),
        Position(1, 2),
        2019,
    )
    assert {named.name: named.box for named in kept.people} == {
        "Ada": pytest.approx((0.4, 0.4, 0.6, 0.6)),
        "Ben": None,
    }
    assert small.exists() and dated.exists()
    with pytest.raises(PhotodeskError, match="no likely copies"):
        library.call(editing.merge_copies, [1])
    library.call(OpenLibrary.undo)
    assert listing(library) == before


def test_an_undated_copy_does_not_merge_two_photos_of_different_days(library, folder):
    scene = picture("one", (1200, 800))
    add(library, write_photo(folder / "a.jpg", "2019:07:01 10:00:00", image=scene))
    add(library, write_photo(folder / "b.jpg", "2022:07:01 10:00:00", image=scene.reduce(2)))
    add(library, write_photo(folder / "c.jpg", image=scene.reduce(3)))
    library.call(editing.crop, [3], Transform(crop=Box(0, 0, 0.5, 0.5)))
    library.call(editing.merge_copies, [3])
    assert [(record.id, record.width) for record in listing(library)] == [(1, 1200), (2, 600)]
