import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from photodesk.media.sources import picasa, takeout
from photodesk.model.capture import TimeSource
from tests.files import read, write_json, write_photo
from tests.libraries import add, found, listing, names

LONG = "a" * 36


@pytest.mark.parametrize(
    ("photo", "sidecar"),
    [
        ("a.jpg", "a.jpg.json"),
        ("a.jpg", "a.jpg.supplemental-metadata.json"),
        ("a.jpg", "a.json"),
        ("a(1).jpg", "a.jpg(1).json"),
        ("a(1).jpg", "a.jpg.supplemental-metadata(1).json"),
        ("a(1).jpg", "a(1).jpg.supplemental-metadata.json"),
        ("a-modifie\u0301.JPG", "a.JPG.json"),
        (f"{LONG}.jpg", f"{LONG}.jpg.suppl.json"),
        (f"{LONG}bbbbb-bearb(1).jpg", f"{LONG}bbbbb.jpg.(1).json"),
    ],
)
def test_takeouts_json_is_found(folder, photo, sidecar):
    write_json(folder / sidecar, people=[{"name": "Ada"}])
    write_json(folder / "b.jpg.json", people=[{"name": "Ben"}])
    assert [name.name for name in read(write_photo(folder / photo)).metadata.names] == ["Ada"]


def test_a_numbered_photo_does_not_take_its_namesakes_json(folder):
    write_json(folder / "a.jpg.json", people=[{"name": "Ada"}])
    assert not read(write_photo(folder / "a(1).jpg")).metadata.names


@given(
    st.text("abé_ 1.", min_size=1, max_size=60).map("x{}x".format),
    st.sampled_from(["", "(2)"]),
    st.sampled_from(["", "-edited"]),
    st.sampled_from(["", ".supplemental-metadata"]),
)
def test_any_name_that_takeout_makes_is_a_candidate(stem, number, edited, supplement):
    assert f"{f'{stem}.jpg{supplement}'[:46]}{number}.json" in takeout.json_names(
        f"{stem}{edited}{number}.jpg"
    )


junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["name", "timestamp", "latitude", "text", "contentOwnerName"]), inner
        )
    ),
    max_leaves=5,
)


@given(
    st.fixed_dictionaries(
        dict.fromkeys(["photoTakenTime", "people", "geoData", "description", "sharedAlbumComments"], junk)
    )
)
def test_json_of_any_shape_gives_text_or_nothing(tmp_path_factory, data):
    photo = write_photo(tmp_path_factory.getbasetemp() / "shape" / "a.jpg")
    photo.with_name("a.jpg.json").write_text(json.dumps(data))
    reading = read(photo)
    found = reading.metadata
    assert not reading.problems
    assert all(isinstance(text, str) for text in (found.caption or "", *(name.name for name in found.names)))


def test_a_takeout_in_two_parts_with_an_album_a_favourite_the_archive_and_the_trash(library, folder):
    year, album = folder / "Takeout" / "Photos from 2019", folder / "Takeout 2" / "Trip"
    for place in (year, album):
        write_photo(place / "a.jpg")
        write_json(place / "a.jpg.json", favorited=True, description="Hello")
    (album / "métadonnées.json").write_text('{"title": "Trip 6/10"}')
    write_photo(year / "old.jpg"), write_photo(year / "bad.jpg")
    write_json(folder / "Takeout 2" / year.name / "old.jpg.json", archived=True, people=[{"name": "Ada"}])
    write_json(year / "bad.jpg.json", trashed=True)
    report = add(library, folder)
    assert [(problem.path.name, "trash" in problem.cause) for problem in report.skipped] == [
        ("bad.jpg", True)
    ]
    assert report.summary().endswith("Names found: 1 in Google Takeout. Found 1 album.")
    [favourite] = listing(library, 'album:"trip 6/10"')
    assert (len(favourite.files), favourite.rating, favourite.caption) == (2, 5, "Hello")
    assert names(library, "is:archived") == [["Ada"]]


def test_picasas_faces_stars_albums_and_turns(library, folder):
    write_photo(folder / "2004" / "A.jpg")
    (folder / "Picasa.ini").write_text("[Contacts2]\n00a1=Zoë 100%;;\n", "utf-8-sig")
    (folder / "2004" / ".picasa.ini").write_bytes(
        b"stray\r\n[a.JPG]\r\nfaces=rect64(800200040006000),a1;rect64(1),ffffffffffffffff\r\nstar=yes\r\n"
        b"[.album:f0]\r\nname=Best\r\n[A.jpg]\r\nalbums=f0\r\nrotate=rotate(1)\r\n"
    )
    assert not add(library, folder / "2004").warnings
    [record] = listing(library)
    assert (record.rating, record.albums, record.width, record.people[0].name) == (
        5,
        ("Best",),
        40,
        "Zoë 100%",
    )
    assert record.shown_box(record.people[0].box) == pytest.approx((5 / 8, 1 / 32, 7 / 8, 1 / 4), abs=1e-3)


def test_contacts_xml_names_the_faces_of_photos_that_came_before_it(library, folder, tmp_path):
    write_photo(folder / "a.jpg")
    (folder / ".picasa.ini").write_text("[a.jpg]\nfaces=rect64(800200040006000),b2\n")
    assert "contacts.xml" in add(library, folder).warnings[0].cause
    (tmp_path / "contacts.xml").write_text('<contacts><contact id="00b2" name="Ben &amp; co"/></contacts>')
    add(library, tmp_path / "contacts.xml")
    assert names(library) == [["Ben & co"]]


words = st.text("abc[]=;%# é", min_size=1).map("x{}x".format)


@given(
    st.dictionaries(words, st.dictionaries(st.sampled_from(["faces", "caption"]), words)),
    st.sampled_from(["\n", "\r\n\r\n  "]),
)
def test_any_ini_reads_back(sections, newline):
    lines = [
        line for name, entry in sections.items() for line in (f"[{name}]", *map("=".join, entry.items()))
    ]
    assert picasa.parse_ini(newline.join(lines)) == sections


INDEX = """<KPhotoAlbum version="8"><Categories>
<Category name="People"><value value="Ada" id="1"/><value value="Ben" id="2"/></Category>
<Category name="Old places"><value value="Odense" id="1"/>
<value value="untagged" id="2" meta="mark-untagged"/></Category>
</Categories><images>
<image file="scans/a.jpg" startDate="1989-01-01T00:00:00" endDate="1990-12-31T23:59:59" angle="90" rating="8"
  People="2" Old_.20places="1,2">
  <options><option name="People"><value value="Ada" area="4 6 20 30"/></option></options></image>
<image file="b.jpg" startDate="2004-05-06T07:08:09" angle="90"/>
</images></KPhotoAlbum>"""


def test_kphotoalbums_ranges_angles_and_areas(library, folder):
    write_photo(folder / "scans" / "a.jpg", "2003:01:01 10:00:00")
    write_photo(folder / "b.jpg", orientation=6)
    (folder / "index.xml").write_text(INDEX)
    add(library, folder / "index.xml")
    scan, other = listing(library)
    assert (str(scan.taken), scan.rating, scan.keywords, scan.width) == ("1989–1990", 4, ("Odense",), 40)
    assert {named.name: scan.shown_box(named.box) for named in scan.people} == {
        "Ada": pytest.approx((0.1, 0.1, 0.6, 0.6)),
        "Ben": None,
    }
    assert (other.transform.orientation, other.width, other.taken.source) == (
        1,
        40,
        TimeSource.ORGANIZER_GUESS,
    )
    assert found(library, "date:1989") == [scan.id]


def test_a_photo_never_takes_the_json_of_its_namesake_in_another_takeout(folder):
    write_json(folder / "Takeout-mum" / "a.jpg.json", people=[{"name": "Mum"}])
    write_photo(folder / "Takeout-mum" / "a.jpg")
    assert not read(write_photo(folder / "Takeout-dad" / "a.jpg")).metadata.names
