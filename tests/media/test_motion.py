import pytest

from photodesk.media.tags import read_tags
from tests.files import bag, picture, sidecar, write_dng, write_photo, write_video, xmp
from tests.libraries import add, found, listing

MARK = xmp(attributes='xmlns:GCamera="http://ns.google.com/photos/1.0/camera/" GCamera:MotionPhoto="1"')


@pytest.mark.parametrize(("marks", "trailer"), [({"xmp": MARK}, b""), ({}, b"SEFH....SEFT")])
def test_the_video_inside_a_motion_photo_is_found(library, folder, tmp_path, marks, trailer):
    still, clip = write_photo(folder / "a.jpg", **marks), write_video(tmp_path / "clip.mp4").read_bytes()
    still.write_bytes(still.read_bytes() + clip + trailer)
    write_photo(folder / "edited.jpg", xmp=MARK)
    add(library, folder)
    [record] = listing(library, "is:live")
    assert still.read_bytes()[record.motion.offset :].startswith(clip)


def test_only_a_gif_of_several_frames_is_an_animation(library, folder):
    picture(1).save(folder / "a.gif", save_all=True, append_images=[picture(2)])
    picture(3).save(folder / "b.gif")
    add(library, folder)
    moving = {record.files[0].path.name: bool(record.motion) for record in listing(library)}
    assert (moving, found(library, "is:live")) == ({"a.gif": True, "b.gif": False}, [])


def test_all_metadata_is_listed_for_each_kind_of_file(folder):
    photo = write_photo(folder / "a.jpg", "2020:01:02 03:04:05", xmp=xmp(bag("dc:subject", "sea")))
    sidecar(photo).write_bytes(xmp(attributes='xmp:Rating="4"'))
    assert {
        ("EXIF", "DateTimeOriginal", "2020:01:02 03:04:05"),
        ("XMP", "subject", "sea"),
        ("a.jpg.xmp", "Rating", "4"),
    } <= set(read_tags(photo))
    assert ("Video", "title", "Sea") in read_tags(write_video(folder / "a.mp4", tags={"title": "Sea"}))
    write_dng(folder / "a.dng", "2020:01:02 03:04:05")
    assert "DNGVersion" in [tag.name for tag in read_tags(folder / "a.dng")]
