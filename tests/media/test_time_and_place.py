from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from PIL.ExifTags import IFD, Base
from PIL.TiffImagePlugin import IFDRational

from photodesk.media.metadata import values, video_tags
from photodesk.model.capture import DAY, TimeSource, offset_text
from tests.files import picture, read, write_json, write_photo, write_video, xmp

walls = st.datetimes(datetime(1971, 1, 1), datetime(2049, 1, 1)).map(lambda wall: wall.replace(microsecond=0))


def when(path):
    taken = read(path).metadata.taken
    return taken and (f"{taken.wall:%Y-%m-%d %H:%M}", "UTC" if taken.utc else taken.offset, taken.is_guess)


def with_tags(path, gps=None, taken=None, **main):
    exif = Image.Exif()
    exif.update({Base[name]: value for name, value in main.items()})
    exif[IFD.GPSInfo], exif[IFD.Exif] = gps or {}, {Base.DateTimeOriginal: taken or ""}
    picture(0).save(path, exif=exif)
    return path


def test_a_videos_header_is_utc_and_its_position_gives_the_zone(folder):
    header = {"creation_time": "2019-07-01T22:30:00Z"}
    assert when(write_video(folder / "a.mp4", tags=header)) == ("2019-07-01 22:30", "UTC", False)
    located = write_video(folder / "b.mp4", tags=header | {"location": "+35.6800+139.7600/"})
    assert when(located) == ("2019-07-02 07:30", 540, False)
    assert when(write_video(folder / "VID_20190701_182958.mp4", tags=header)) == (
        "2019-07-01 18:30",
        -240,
        False,
    )


@pytest.mark.parametrize(("name", "key"), [("a.mov", "com.apple.quicktime.creationdate"), ("a.m4v", "date")])
def test_a_videos_own_date_beats_its_header(folder, name, key):
    path = write_video(
        folder / name, tags={"creation_time": "2019-09-09T09:09:09Z", key: "2019-07-01T10:00:00+0300"}
    )
    assert when(path) == ("2019-07-01 10:00", 180, False)


def test_takeouts_instant_is_not_taken_for_wall_time(folder):
    write_json(folder / "a.jpg.json", 1561989300)
    assert when(write_photo(folder / "a.jpg", "2019:07:01 21:55:00")) == ("2019-07-01 21:55", 480, False)
    assert when(write_photo(folder / "a.jpg")) == ("2019-07-01 13:55", "UTC", False)


def test_the_gps_clock_shows_that_a_camera_kept_the_time_of_home(folder):
    gps = {1: "N", 2: (35, 40, 0), 3: "E", 4: (139, 45, 0)}
    assert when(with_tags(folder / "a.jpg", gps, "2019:07:01 12:00:00"))[1] == 540
    assert (
        when(with_tags(folder / "a.jpg", gps | {7: (10, 0, 50), 29: "2019:07:01"}, "2019:07:01 12:00:00"))[1]
        == 120
    )


def test_a_z_in_xmp_gives_way_to_the_position(folder):
    packet = xmp(attributes='exif:DateTimeOriginal="2019-07-01T12:00:00Z"')
    assert when(write_photo(folder / "a.jpg", gps=(35.7, 139.7), xmp=packet)) == (
        "2019-07-01 12:00",
        540,
        False,
    )


def test_a_bare_date_in_a_sidecar_keeps_the_cameras_time_of_day(folder):
    (folder / "a.xmp").write_bytes(xmp(attributes='photoshop:DateCreated="2019-07-01"'))
    assert when(write_photo(folder / "a.jpg", "2019:07:01 12:00:00"))[0] == "2019-07-01 12:00"


def test_the_day_of_copying_or_editing_is_no_date(folder):
    edited = with_tags(folder / "b.jpg", DateTime="2020:01:01 10:00:00", Model="X", Software="GIMP 2.10")
    assert when(write_photo(folder / "a.jpg")) is when(edited) is None
    assert when(with_tags(folder / "c.jpg", DateTime="2020:01:01 10:00:00", Model="X"))[2]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("IMG_20190701_102030", ("2019-07-01 10:20:30", 0)),
        ("IMG-20190701-WA0012", ("2019-07-01 00:00:00", DAY)),
        ("Screenshot 2019-07-01 at 1.20.30 PM", ("2019-07-01 13:20:30", 0)),
        ("20190701102030123", ("2019-07-01 10:20:30", 0)),
        ("DSC_2019", None),
        ("4420190701_o", None),
        ("3a20190701bc", None),
        ("20191301", None),
    ],
)
def test_a_date_in_a_name_is_a_guess(name, expected):
    time = values.time_in_name(name)
    assert (time and (str(time.wall), time.span)) == expected
    assert not time or time.is_guess


def test_positions_that_other_programs_get_wrong(folder):
    nothing = IFDRational(0, 0)
    assert read(write_photo(folder / "a.jpg", gps=(0, 0))).metadata.position is None
    found = read(
        with_tags(folder / "b.jpg", {1: "S", 2: (10, 30, nothing), 3: "E", 4: (20, 15, nothing)})
    ).metadata
    assert (found.position, found.position_doubtful) == ((-10.5, 20.25), False)
    assert read(with_tags(folder / "c.jpg", {2: (10, 0, 0), 4: (20, 0, 0)})).metadata.position_doubtful
    (folder / "a.xmp").write_bytes(
        xmp(attributes='exif:GPSLatitude="44.6" exif:GPSLongitude="63.5" exif:GPSLongitudeRef="W"')
    )
    assert read(folder / "a.jpg").metadata.position == (44.6, -63.5)


@given(
    walls,
    st.integers(-14 * 60, 14 * 60),
    st.sampled_from(["%Y:%m:%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S"]),
    st.sampled_from(["", "GMT"]),
)
def test_any_time_reads_back(wall, offset, form, lead):
    time = values.parse_time(f"{wall:{form}}{lead}{offset_text(offset)}", TimeSource.EXIF)
    assert (time.wall, time.offset) == (wall, offset)
    assert values.time_in_name(f"IMG_{wall:%Y%m%d_%H%M%S}").wall == wall


@given(st.floats(-89, 89), st.floats(1, 179))
def test_any_iso_6709_position_reads_back(lat, lon):
    assert video_tags.parse_iso_6709(f"{lat:+08.4f}{lon:+09.4f}+012.3/") == pytest.approx(
        (lat, lon), abs=1e-4
    )
    sign = "-" if lat < 0 else "+"
    minutes = f"{sign}{int(abs(lat)):02}{abs(lat) % 1 * 60:06.3f}+{int(lon):03}{lon % 1 * 60:06.3f}/"
    assert video_tags.parse_iso_6709(minutes) == pytest.approx((lat, lon), abs=1e-4)


@given(walls, st.integers(-12, 12))
def test_any_avchd_date_reads_back(wall, hours):
    digits = bytes.fromhex(f"{wall:%Y%m%d%H%M%S}")
    block = (
        b"MDPM\2\x18"
        + bytes([abs(hours) * 2 | (0x20 if hours < 0 else 0)])
        + digits[:3]
        + b"\x19"
        + digits[3:]
    )
    [time] = video_tags.read_maker_data(block.replace(b"\0\0", b"\0\0\3")).times
    assert (time.wall, time.offset) == (wall, hours * 60)


@given(st.text("0123456789:-+.,/ TZNSEW\0é", max_size=30))
def test_no_text_upsets_the_parsers(text):
    for time in (values.parse_time(text, TimeSource.EXIF, text, text), values.time_in_name(text)):
        assert time is None or time.wall.year in values.YEARS
    for position in (video_tags.parse_iso_6709(text), values.position(values.parse_coordinate(text), 1)):
        assert position is None or (abs(position.lat) <= 90 and abs(position.lon) <= 180)
