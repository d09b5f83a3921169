"""These tests cover which of a person's faces becomes their portrait."""

import io

import numpy as np
import pytest
from PIL import Image

from photodesk.catalog.analysis_store import AnalysisStore, key_of
from photodesk.library.analysis import running
from photodesk.library.core.jobs import Job
from photodesk.library.edits import faces, naming, people
from photodesk.library.queries import persons, portraits
from photodesk.model.face import Face
from photodesk.model.photo import Box
from tests.libraries import fill, listing, reading
from tests.models import FACE, THRESHOLD, look_of, slot


def crop(left, right=None):
    picture = Image.new("RGB", (128, 128), left)
    picture.paste(right or left, (64, 0, 128, 128))
    file = io.BytesIO()
    picture.save(file, "JPEG")
    return file.getvalue()


GOOD_FACE = {"box": slot(1), "pixels": 120, "sharpness": 0.7, "turn": 0, "distinct": 1.5, "score": 0.94}


def show_ada(library, *shots):
    """Give Ada one photo for each shot, which says how her face in it differs from a good one."""
    fill(library, [reading(at * 2000) for at in range(len(shots))])
    store, named = AnalysisStore(library.folder, "faces"), []
    store.begin({"model": "none", "threshold": THRESHOLD}, FACE)
    for record, shot in zip(listing(library), shots, strict=True):
        found, fields = np.zeros(1, FACE), GOOD_FACE | shot
        found["key"], found["vector"] = key_of(record.digest), look_of("a")
        for name in GOOD_FACE:
            found[name] = fields[name]
        store.append(found, [shot.get("crop", crop("tan"))])
        named.append(Face(record.id, fields["box"]))
    running.publish_results(library, {"faces": store}, Job())
    ada = library.call(naming.person_exactly, "Ada")
    library.call(faces.answer_guesses, [(face, ada) for face in named])
    return ada


def portrait(library, person):
    """Return the portrait, which must be the same on the People page, in the graph and in the header."""
    shelves, graph = library.call(persons.everyone)
    card = library.call(persons.profile, person).card
    assert shelves["People"] == graph.people == [card]
    return card.cover, card.box


@pytest.mark.parametrize(
    "flaw",
    [
        {"turn": 0.25},
        {"sharpness": 0.3},
        {"pixels": 55},
        {"score": 0.89},
        {"box": Box(0.5, 0.5, 0.55, 0.56)},
        {"box": slot(0)},
        {"crop": crop("#302018")},
        {"crop": crop("white")},
        {"crop": crop("tan", "#302018")},
        {"crop": crop("#8080f0")},
        {"crop": crop("#f07020")},
        {"crop": b"damaged"},
    ],
    ids=[
        *("turned", "blurred", "coarse", "covered", "small", "at the edge"),
        *("dark", "burnt out", "half in shadow", "blue lamp", "orange lamp", "damaged crop"),
    ],
)
def test_a_flawed_face_is_passed_over(library, flaw):
    ada = show_ada(library, flaw, {}, flaw)
    assert portrait(library, ada) == (2, pytest.approx(slot(1)))


def test_the_users_cover_wins_while_the_person_is_in_it(library):
    ada = show_ada(library, {}, {"turn": 0.6, "crop": crop("black"), "box": slot(2)})
    library.call(lambda state: people.set_facts(state, ada, "Choose the cover of {}", cover=2))
    assert portrait(library, ada) == (2, pytest.approx(slot(2)))
    library.call(naming.untag, [2], "Ada")
    assert portrait(library, ada)[0] == 1


def test_without_analysis_a_photo_with_a_box_beats_one_without(library):
    fill(library, [reading(0, "Ada"), reading(1, "Ada"), reading(2, "Ada")])
    ada = library.call(naming.person_exactly, "Ada")
    assert portrait(library, ada) == (3, None)
    library.call(faces.name_face, 2, slot(1), ada)
    assert portrait(library, ada) == (2, pytest.approx(slot(1)))


def test_few_crops_are_read_and_none_twice(library, monkeypatch):
    read, measure = [], portraits.face_lighting
    monkeypatch.setattr(portraits, "face_lighting", lambda jpeg: read.append(jpeg) or measure(jpeg))
    ada = show_ada(library, {"crop": crop("black")}, *[{"pixels": 90}] * 20)
    assert portrait(library, ada)[0] != 1
    assert len(read) == 2
