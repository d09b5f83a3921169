import io
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence, PngImagePlugin
from PIL.ExifTags import Base

from photodesk.library.core.jobs import Job
from photodesk.library.edits import adjusting, naming
from photodesk.library.exports.exporting import ExportOptions, Folders, export
from tests.files import (
    bag,
    people,
    picture,
    read,
    region,
    tags_of,
    tone,
    write_dng,
    write_photo,
    write_video,
    xmp,
)
from tests.libraries import add, found, listing

SECRET = "Zebedee"


def exported(library, target, **options):
    report = export(library, found(library), target, ExportOptions(**options), Job())
    assert not report.failure
    return report


def write_with_secrets(path):
    """Write a file that has the secret name in every metadata block of its format."""
    packet = xmp(people(SECRET) + region(SECRET, 0.25, 0.2, 0.3, 0.2) + bag("dc:subject", SECRET))
    if path.suffix in (".mp4", ".mov", ".mkv"):
        tags = {"title": SECRET, "location": "+48.8000+002.3000/", "creation_time": "2019-07-01T08:00:00Z"}
        return write_video(
            path,
            tags=tags | {"com.apple.quicktime.author": SECRET} if path.suffix == ".mov" else tags,
            rotation=90,
        )
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", SECRET)
    text.add_itxt("XML:com.adobe.xmp", packet.decode())
    blocks = {"xmp": packet, "comment": SECRET, "pnginfo": text, "tags": {Base.MakerNote: SECRET.encode()}}
    if path.suffix == ".gif":
        blocks |= {"save_all": True, "append_images": [picture(2)]}
    write_photo(
        path, "2019:07:01 10:00:00", gps=(48.8, 2.3), orientation=6 if path.suffix != ".png" else 1, **blocks
    )
    if path.suffix == ".jpg":
        path.write_bytes(path.read_bytes() + SECRET.encode())
    return path


@pytest.mark.parametrize("side", [None, 30])
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "gif", "tif", "heic", "avif", "mp4", "mov", "mkv"])
def test_by_default_no_name_or_position_gets_out(library, folder, tmp_path, suffix, side):
    source = write_with_secrets(folder / f"a.{suffix}")
    assert SECRET.encode() in source.read_bytes()
    add(library, folder)
    exported(library, tmp_path / "out", side=side)
    [copy] = (tmp_path / "out").iterdir()
    before, after = read(source), read(copy)
    assert SECRET.encode() not in copy.read_bytes()
    assert after.width / after.height == pytest.approx(before.width / before.height)
    assert (after.metadata.position, bool(after.metadata.taken)) == (None, suffix != "gif")
    assert not [tag for tag in tags_of(copy) if "GPS" in tag or "Location" in tag]


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_keeps_its_very_pixels(library, folder, tmp_path, progressive):
    add(library, source := write_photo(folder / "a.jpg", progressive=progressive, restart_marker_blocks=1))
    [copy] = exported(library, tmp_path / "out").copies
    assert np.array_equal(Image.open(copy), Image.open(io.BytesIO(source.read_bytes())))


@pytest.mark.parametrize("side", [None, 30])
@pytest.mark.parametrize("suffix", ["jpg", "png", "heic"])
def test_on_request_names_and_position_are_embedded(library, folder, tmp_path, suffix, side):
    add(library, write_with_secrets(folder / f"a.{suffix}"))
    library.call(naming.tag, [1], "Ada")
    exported(library, tmp_path / "out", side=side, with_metadata=True)
    [copy] = (tmp_path / "out").iterdir()
    assert read(copy).metadata.names[0].box == pytest.approx(listing(library)[0].people[0].box)
    tags = tags_of(copy)
    assert (tags["PersonInImage"], tags["GPSLatitude"], tags["GPSLatitudeRef"]) == (
        [SECRET, "Ada"],
        48.8,
        "N",
    )


def test_raw_is_converted(library, folder, tmp_path):
    write_dng(folder / "a.dng", "2019:07:01 10:00:00")
    add(library, folder)
    assert not exported(library, tmp_path / "out").skipped
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["a.jpg"]


@pytest.mark.parametrize(
    ("own", "muxer", "picture_codec", "sound_codec", "suffix"),
    [
        (".mts", "mpegts", "mpeg2video", "mp2", ".mp4"),
        (".mts", "mpegts", "libx264", "ac3", ".mp4"),
        (".mp4", "mov", "mpeg4", "pcm_mulaw", ".mp4"),
        (".avi", "avi", "mpeg4", "pcm_s16le", ".avi"),
    ],
)
def test_any_video_is_exported_with_its_sound_and_its_date(
    library, folder, tmp_path, own, muxer, picture_codec, sound_codec, suffix
):
    (folder / f"a{own}.xmp").write_bytes(xmp(attributes='exif:DateTimeOriginal="2019-07-01T10:00:00"'))
    with av.open(folder / f"a{own}", "w", muxer) as clip:
        video = clip.add_stream(picture_codec, 25, width=64, height=48)
        sound = clip.add_stream(sound_codec, 32_000, layout="mono")
        samples = av.AudioFrame.from_ndarray(tone(4, 100, 0.5), "fltp", "mono")
        samples.sample_rate, samples.pts = 32_000, 0
        for _ in range(25):
            clip.mux(video.encode(av.VideoFrame.from_image(picture(1, (64, 48)))))
        clip.mux([*sound.encode(samples), *video.encode(), *sound.encode()])
    add(library, folder)
    assert not exported(library, tmp_path / "out").skipped
    [copy] = (tmp_path / "out").iterdir()
    assert str(read(copy).metadata.taken.wall) == "2019-07-01 10:00:00"
    with av.open(copy.with_suffix(suffix)) as made:
        frames = list(made.decode())
    assert sum(isinstance(frame, av.VideoFrame) for frame in frames) == 25
    assert sum(frame.samples / frame.rate for frame in frames if isinstance(frame, av.AudioFrame)) > 0.9


def test_nothing_is_overwritten_and_no_name_steers_a_path(library, folder, tmp_path):
    add(library, source := write_photo(folder / "a.jpg"))
    before = source.read_bytes()
    assert exported(library, folder).copies == [str(folder / "a (2).jpg")]
    for name in ("../../up", "..", "/etc", "C:\\x", "NUL"):
        library.call(naming.tag, [1], name)
    copies = exported(library, tmp_path / "out", folders=Folders.PERSON).copies
    assert sorted(copies) == sorted(map(str, (tmp_path / "out").glob("*/*.jpg")))
    assert (len(copies), source.read_bytes()) == (5, before)


def test_a_folder_that_cannot_be_written_gives_one_error(library, folder):
    add(library, source := write_photo(folder / "a.jpg"))
    report = export(library, [1], source / "inside", ExportOptions(), Job())
    assert "cannot be written" in report.failure
    assert report.skipped == []


def test_a_videos_local_time_and_a_rough_date_survive(library, folder, tmp_path):
    write_video(folder / "a.mov", tags={"com.apple.quicktime.creationdate": "2019-07-01T20:30:00-0700"})
    add(library, folder, write_photo(folder / "b.jpg", xmp=xmp(attributes='photoshop:DateCreated="1974"')))
    copies = exported(library, tmp_path / "out").copies
    assert [str(read(Path(copy)).metadata.taken) for copy in copies] == ["1974", "1 July 2019, 20:30"]


@pytest.mark.parametrize("suffix", ["gif", "webp", "png"])
@pytest.mark.parametrize("changed", [False, True], ids=["as it is", "turned and smaller"])
def test_an_animation_keeps_its_timing_and_its_loops(library, folder, tmp_path, suffix, changed):
    first, *rest = (Image.new("RGB", (40, 20), colour) for colour in ("red", "green", "blue"))
    first.save(folder / f"a.{suffix}", save_all=True, append_images=rest, duration=[100, 500, 900], loop=2)
    add(library, folder)
    if changed:
        library.call(adjusting.rotate, [1], 1)
    [copy] = exported(library, tmp_path / "out", side=20 if changed else None).copies
    with Image.open(copy) as image:
        frames = [
            (frame.convert("RGB").getpixel((5, 5)), frame.info["duration"])
            for frame in ImageSequence.Iterator(image)
        ]
        assert (image.size, image.info["loop"]) == ((10, 20) if changed else (40, 20), 2)
    assert [(colour.index(max(colour)), duration) for colour, duration in frames] == [
        (0, 100),
        (1, 500),
        (2, 900),
    ]
