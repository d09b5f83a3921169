"""These tests read downloads from iCloud and Facebook."""

import json
from datetime import datetime

import pytest

from tests.files import write_photo
from tests.libraries import add, listing

HEADING = "imgName,fileChecksum,favorite,hidden,deleted,originalCreationDate,viewCount,importDate"
UPLOAD = '"Monday June 1,2020 9:00 AM GMT"'


def write_part(folder, number, rows, encoding="utf-8"):
    photos = folder / f"iCloud Photos Part {number} of 2" / "Photos"
    lines = [HEADING]
    for name, marks, created in rows:
        write_photo(photos / name)
        lines.append(f'{name},sum{number}{name},{marks},"{created}",0,{UPLOAD}')
    (photos / "Photo Details.csv").write_text("\r\n".join(lines), encoding)
    return photos.parent


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_icloud_gives_times_marks_and_albums_across_its_parts(library, folder, encoding):
    when = "Friday May 3,2019 12:15 AM GMT"
    rows = [("é.jpg", "yes,no,no", when), ("hidden.jpg", "no,yes,no", when), ("gone.jpg", "no,no,yes", when)]
    write_part(folder, 1, rows, encoding)
    albums = write_part(folder, 2, [("upload.jpg", "no,no,no", UPLOAD.strip('"'))], encoding) / "Albums"
    albums.mkdir()
    (albums / "Rome.csv").write_text("Images\né.jpg\n", encoding)
    (albums / "Damaged.csv").touch()
    report = add(library, folder)
    assert [problem.path.name for problem in report.skipped] == ["gone.jpg"]
    assert "Damaged.csv" in report.warnings[0].cause
    records = {record.name: record for record in listing(library)}
    assert sorted(records) == ["upload.jpg", "é.jpg"]
    record = records["é.jpg"]
    assert (record.recorded.wall, record.favourite, record.albums) == (
        datetime(2019, 5, 3, 0, 15),
        True,
        ("Rome",),
    )
    assert (record.recorded.is_guess, records["upload.jpg"].recorded.is_guess) == (False, True)


def test_a_date_that_icloud_would_not_write_is_reported_and_not_guessed(library, folder):
    write_part(folder, 1, [("a.jpg", "yes,no,no", "03/05/2019 11:15")])
    [problem] = add(library, folder).warnings
    assert "03/05/2019" in problem.cause
    assert [(record.taken, record.favourite) for record in listing(library)] == [(None, True)]


@pytest.mark.parametrize("part", ["one", "two"])
def test_facebook_gives_albums_captions_names_and_the_cameras_time(library, folder, part):
    def garbled(text):
        return text.encode().decode("latin-1")

    posts, media = (folder / each / "your_facebook_activity" / "posts" for each in ("one", part))
    camera = {"exif_data": [{"taken_timestamp": 1262347200, "latitude": 38.7, "longitude": -9.1}]}
    items = [
        {"uri": f"your_facebook_activity/posts/media/Trip_1/{n}.jpg", "creation_timestamp": 1500000000}
        for n in (1, 2)
    ]
    items[0] |= {
        "description": garbled("@[1:2048:Café] ☕"),
        "tags": [{"name": garbled("Zoë")}],
        "media_metadata": {"photo_metadata": camera},
    }
    for number in (1, 2):
        write_photo(media / "media" / "Trip_1" / f"{number}.jpg")
    (posts / "album").mkdir(parents=True)
    (posts / "album" / "0.json").write_text(json.dumps({"name": garbled("Été"), "photos": items}))
    add(library, folder)
    first, second = sorted(listing(library, "album:Été"), key=lambda record: record.name)
    assert (first.caption, [named.name for named in first.people]) == ("Café ☕", ["Zoë"])
    assert (first.taken.wall.year, first.position) == (2010, pytest.approx((38.7, -9.1)))
    assert (first.taken.is_guess, second.taken.is_guess) == (False, True)
