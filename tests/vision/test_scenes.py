import os

import numpy as np
import pytest

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.library.analysis import models, running, scenes
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import occasions
from photodesk.library.queries import headings
from photodesk.library.summaries.summary import Summary
from photodesk.model.errors import PhotodeskError
from photodesk.vision import siglip, tuning
from photodesk.vision.scene_model import SceneModel
from photodesk.vision.scenes import PictureEncoder, TextEncoder
from tests.files import picture, write_photo
from tests.libraries import add, fill, found, reading
from tests.models import show_faces, write_scene_model


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("PHOTODESK_MODELS", str(tmp_path))
    return write_scene_model(tmp_path / "scenes")


def test_more_like_this_and_a_new_model_rebuilds_only_its_own(library, folder, model):
    for number in range(5):
        write_photo(folder / f"{number}.jpg", image=picture(number % 4, (60 + number, 40)))
    add(library, folder)
    show_faces(library, {1: ["a"]})
    assert [running.analyze(library, ["scenes"], Job()).analysed for _ in range(2)] == [5, 0]
    assert found(library, "like:1")[:2] == [1, 5]
    write_scene_model(model, seed=1)
    assert running.analyze(library, ["scenes"], Job()).analysed == 5
    library.call(running.forget_analysis, "scenes")
    assert [len(AnalysisStore(library.folder, kind)) for kind in ("faces", "looks", "scenes")] == [1, 5, 0]
    with pytest.raises(PhotodeskError, match="needs the scene model"):
        found(library, "looks:dog")


def test_a_photo_added_later_joins_the_loaded_embeddings(library, folder, model):
    for number in range(2):
        write_photo(folder / f"{number}.jpg", image=picture(number, (60, 40)))
    add(library, folder)
    running.analyze(library, ["scenes"], Job())
    loaded = library.call(scenes.scenes)
    assert found(library, "like:1")[0] == 1
    kinds = library.call(lambda state: loaded.kinds()).tolist()
    write_photo(folder / "2.jpg", image=picture(2, (60, 40)))
    add(library, folder)
    assert library.call(scenes.scenes) is loaded
    assert loaded.record[2] == -1
    np.testing.assert_array_equal(loaded.kinds(), [*kinds, np.nan])
    assert 3 not in found(library, "like:1")


def test_descriptions_rank_combine_and_feed_titles_and_summaries(library, model, monkeypatch):
    """Each photo's embedding is made from a text's, as a perfect model would."""
    encoder = TextEncoder(SceneModel.read(models.prepared("scenes", Job())))
    wedding, receipt = scenes.prompts()["occasion"]["wedding"][0], scenes.prompts()["kind"]["document"][1]
    texts = [*[wedding] * 4, receipt, "a photo of dog", "a photo of dog"]
    monkeypatch.setitem(scenes.prompts()["kind"], "photo", ["a photo", wedding, "a photo of dog"])
    fill(library, [reading(at + (9000 if at > 3 else 0), rating=at % 2) for at in range(7)])
    stored = np.zeros(7, [("key", "<i8"), ("step", "<f4"), ("vector", "i1", (64,))])
    stored["key"], stored["vector"] = (
        library.call(lambda state: state.index.columns.key),
        [np.round(encoder.encode(t) * 250) for t in texts],
    )
    stored["step"] = np.array([1, 1, 1, 1, 1, 0.999, 1]) / 250
    (store := AnalysisStore(library.folder, "scenes")).begin(
        {"model": models.about("scenes")["model"], "scale": 3000, "bias": -2980}, stored.dtype
    )
    store.append(stored)
    library.call(OpenLibrary.analysis_changed, "scenes")
    assert [found(library, query) for query in ("looks:dog", "looks:dog rating:1", "looks:zzz")] == [
        [7, 6],
        [6],
        [],
    ]
    assert found(library, "is:document") == [5]
    assert library.call(Summary, found(library), 9).ids.tolist() == [1, 2, 3, 4, 6, 7]
    assert library.call(headings.event_title, np.arange(4)).title == "Wedding"
    library.call(lambda state: next(occasions.occasion_question(state, [1], "birthd")).apply(state, [1]))
    assert library.call(headings.event_title, np.arange(4)).title == "Birthday"


def test_a_folder_without_the_model_names_the_cause(model):
    (model / "model.safetensors").write_bytes(b"junk")
    with pytest.raises(PhotodeskError, match="cannot be prepared"):
        models.prepared("scenes", Job())


@pytest.mark.skipif(
    not os.environ.get("PHOTODESK_TEST_DOWNLOADS"), reason="set PHOTODESK_TEST_DOWNLOADS to fetch 813 MB"
)
def test_the_real_model_agrees_with_the_reference(monkeypatch):
    """The values are from transformers 5.27.1, in 32 bits."""
    monkeypatch.setattr(models, "_tune", lambda folder: None)
    try:
        models.download_model("scenes", Job())
    except PhotodeskError as error:
        if "cannot be downloaded" not in str(error):
            raise
        pytest.skip(str(error))
    model = SceneModel.read(models.ready("scenes"))
    y, x = np.mgrid[:224, :224]
    pixels = np.dstack([x, y, (x // 28 + y // 28) % 2 * 255]).astype(np.uint8)
    pattern = PictureEncoder(model).encode(pixels)
    tuning.tune(model.folder)
    assert PictureEncoder(model).encode(pixels) @ pattern > 0.9
    encoder = TextEncoder(model)
    models.remove_model("scenes")
    texts = np.array(
        list(map(encoder.encode, ["a photo of a dog on a beach", "Crème brûlée, please!", "two red stripes"]))
    )
    assert encoder.tokens("two red stripes")[:5] == [395, 1226, 17256, 1, 1]
    assert texts[0, :6] == pytest.approx([0.0145, -0.0002, -0.0084, -0.0477, -0.0171, -0.0033], abs=0.004)
    assert pattern[:6] == pytest.approx([0.0085, -0.0047, 0.0084, 0.0017, -0.017, 0.0044], abs=0.004)
    assert texts @ pattern == pytest.approx([-0.0855, -0.0484, -0.0017], abs=0.012)


def test_a_model_that_the_release_prepared_is_tuned_and_its_embeddings_stay_in_use(model):
    (folder := models.store() / "scenes").mkdir()
    siglip.prepare(model, folder, lambda *progress: None)
    before = SceneModel.read(folder)
    pixels = np.asarray(picture(1, (before.side, before.side)))
    exact = PictureEncoder(before).encode(pixels)
    after = SceneModel.read(models.prepared("scenes", Job()))
    assert after == before._replace(is_tuned=True)
    assert 0.98 < PictureEncoder(after).encode(pixels) @ exact < 1 - 1e-6
