import threading

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageFilter
from PIL.ExifTags import Base

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.library import editing
from photodesk.library.analysis import image_features, quality
from photodesk.library.analysis.models import SCENES
from photodesk.library.core.library import Library
from photodesk.library.queries.best_frame import best_frame
from photodesk.library.queries.covers import cover_of
from photodesk.library.queries.records import records
from photodesk.library.queries.views import view
from photodesk.media.decoding.image_features import measure
from photodesk.model.query import parse
from photodesk.model.resources import resource
from tests.files import region, scenery, write_photo, xmp
from tests.libraries import add, found, rescan


def blurred(image):
    return image.filter(ImageFilter.GaussianBlur(5))


def dark(image):
    return ImageEnhance.Brightness(image).enhance(0.1)


@pytest.fixture
def burst(library, folder):
    """A blurred frame, a dark one and a good one, in that order."""
    good = scenery(1)
    for at, image in enumerate((blurred(good), dark(good), good)):
        write_photo(folder / f"{at}.jpg", f"2024:05:12 10:00:0{at}", image=image, tags={Base.Model: "A"})
    add(library, folder)
    return found(library)


def qualities(library):
    return [record.quality for record in library.call(records, found(library))]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("spoil", [blurred, dark])
def test_a_spoiled_picture_scores_lower(seed, spoil):
    [good], [spoiled] = (measure([image])[1]["quality"] for image in (scenery(seed), spoil(scenery(seed))))
    assert 0 <= spoiled < good - 0.1 <= 1


@pytest.mark.parametrize("size", [(1, 1), (400, 1), (3, 400)])
def test_the_smallest_pictures_get_a_score(size):
    assert 0 <= measure([Image.new("RGB", size, "red")])[1]["quality"] <= 1


def test_stars_do_not_change_the_quality(library, burst):
    before = qualities(library)
    library.call(editing.rate, burst, 5)
    assert None not in before and qualities(library) == before


def test_the_finest_picture_is_the_cover_until_another_is_rated(library, burst):
    def cover(state):
        return cover_of(state, state.index.rows(burst))

    assert library.call(cover) == burst[2]
    library.call(editing.rate, burst[:1], 3)
    assert library.call(cover) == burst[0]


def test_the_finest_frame_is_on_top_of_its_burst(library, burst):
    assert library.call(view, parse("")).ids.tolist() == [burst[2]]


def test_poor_shots_leave_out_what_the_user_likes(library, burst):
    assert found(library, "poor shots") == burst[:2]
    library.call(editing.toggle_favourite, burst[:1])
    assert found(library, "is:poor") == burst[1:2]


def test_a_library_with_older_features_gains_quality_at_its_next_rescan(tmp_path, folder):
    write_photo(folder / "a.jpg", image=scenery(1))
    with Library(tmp_path / "old") as library:
        add(library, folder)
        [measured] = qualities(library)
    older = AnalysisStore(tmp_path / "old", image_features.KIND)
    older.begin({"model": "pixels 1"}, fields := np.dtype([("key", "<i8"), ("sharpness", "<f2")]))
    older.append(np.zeros(1, fields))
    with Library(tmp_path / "old") as library:
        assert qualities(library) == [None]
        rescan(library)
        assert qualities(library) == [pytest.approx(measured, abs=0.05)]


@pytest.mark.parametrize("is_fitted_model", [True, False])
def test_only_the_fitted_scene_model_changes_the_score(library, burst, is_fitted_model):
    before = qualities(library)
    with np.load(resource(quality.COEFFICIENTS)) as shipped:
        model, weights = str(shipped["model"]), shipped["weights"]
    embedded = np.zeros(1, [("key", "<i8"), ("step", "<f4"), ("vector", "i1", weights.shape)])
    embedded["key"] = library.call(lambda state: state.index.columns.key[state.index.rows(burst[:1])])
    embedded["step"], embedded["vector"] = 0.01, np.sign(weights)
    store = AnalysisStore(library.folder, SCENES)
    store.begin({"model": model if is_fitted_model else "another"}, embedded.dtype)
    store.append(embedded)
    library.call(lambda state: state.index.attachments.drop(SCENES))

    after = qualities(library)
    assert after[1:] == before[1:]
    assert after[0] > before[0] if is_fitted_model else after[0] == before[0]


def write_frames(folder, *images):
    for at, image in enumerate(images):
        write_photo(folder / f"{at}.jpg", f"2024:05:12 10:00:0{at}", image=image, quality=95)


def test_blur_that_only_shows_at_full_size_loses_the_proposal(library, folder):
    sharp = scenery(1, (2400, 1800))
    soft = sharp.filter(ImageFilter.GaussianBlur(1))
    write_frames(folder, soft, sharp, soft.filter(ImageFilter.GaussianBlur(1)))
    add(library, folder)
    photos = found(library)
    assert best_frame(library, photos) == photos[1]
    library.call(editing.rate, photos[2:], 2)
    assert best_frame(library, photos) == photos[2]


def test_the_frame_with_the_sharp_face_is_proposed(library, folder):
    whole, face = scenery(1, (1200, 900)), (480, 360, 720, 540)
    soft_face, soft_behind = whole.copy(), whole.filter(ImageFilter.GaussianBlur(1))
    soft_face.paste(whole.filter(ImageFilter.GaussianBlur(3)).crop(face), face)
    soft_behind.paste(whole.crop(face), face)
    write_frames(folder, soft_face, soft_behind)
    add(library, folder)
    photos = found(library)
    assert best_frame(library, photos) == photos[0]

    for at in range(2):
        (folder / f"{at}.jpg.xmp").write_bytes(xmp(region("Ada", 0.5, 0.5, 0.18, 0.18)))
    rescan(library)
    assert best_frame(library, photos) == photos[1]


def test_frames_whose_files_are_gone_are_judged_by_quality(library, folder, burst):
    for path in folder.glob("*.jpg"):
        path.unlink()
    assert best_frame(library, burst) == burst[2]
    assert best_frame(library, burst[:1]) is None


def test_a_disk_that_hangs_does_not_hold_up_the_proposal(library, burst, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(library.pictures, "sharpness", lambda *_: released.wait())
    monkeypatch.setattr("photodesk.library.queries.best_frame._LONGEST_WAIT", 0.05)
    try:
        assert best_frame(library, burst) == burst[2]
    finally:
        released.set()
