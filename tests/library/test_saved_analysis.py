"""What a large library saves of its faces and scenes gives the answers that working afresh would."""

from unittest.mock import Mock

import numpy as np
import pytest

from photodesk.catalog import change_log
from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.library.analysis import believing, face_guesses, recognition, running
from photodesk.library.analysis.face_guesses import update_face_guesses
from photodesk.library.core import backups
from photodesk.library.core.jobs import Cancelled, Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.edits import naming, organizing
from photodesk.library.index import snapshot
from photodesk.model.face import Face
from tests.libraries import fill, reading
from tests.library.faces import album, person, scores
from tests.models import show_faces, slot


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot, "WORTH_KEEPING", 1)
    monkeypatch.setattr(recognition, "AT_ONCE", 0)
    with Library(tmp_path) as library:
        album(library, *[("a", "Ada"), ("b", "Ben")] * 3, ("a", ""), ("c", ""), ("c", ""), ("", ""))
        library.call(face_edits.name_face, 1, slot(0), person(library, "Ada"))
        update_face_guesses(library, Job())
    return tmp_path


def caches(folder):
    return list((folder / "findings").rglob("*.arrays"))


def answers(folder):
    with Library(folder, write=False) as library:
        found = library.call(recognition.detected_faces)
        return (
            found.faces.named.tolist(),
            found.boxed.tolist(),
            [scores(library, photo) for photo in (7, 9, 10)],
        )


def test_an_unchanged_library_works_nothing_out_again(saved, monkeypatch):
    monkeypatch.setattr(believing, "believe", lambda *arguments: pytest.fail("beliefs were worked out"))
    monkeypatch.setattr(recognition, "place_faces", lambda *arguments: pytest.fail("the store was read"))
    assert answers(saved)[2][0]["Ada"] > 0.9


CHANGES = {
    "a face is named": lambda library: library.call(face_edits.name_face, 8, slot(0), person(library, "Ben")),
    "a name is added": lambda library: library.call(naming.tag, [8], "Cleo"),
    "a box is undone": lambda library: library.call(OpenLibrary.undo),
    "a face is ignored": lambda library: library.call(
        face_edits.answer_guesses, strangers=[Face(8, slot(0))]
    ),
    "a photo is hidden": lambda library: library.call(organizing.toggle_hidden, [1]),
    "a photo is added": lambda library: fill(library, [reading(99, "Ben")]),
    "a face is found": lambda library: show_faces(library, {10: ["b"]}),
}


@pytest.mark.parametrize("log_kept", [0, 100])
@pytest.mark.parametrize("change", CHANGES)
def test_after_a_change(saved, monkeypatch, change, log_kept):
    monkeypatch.setattr(change_log, "KEPT", log_kept)
    before, old = answers(saved), {path: path.read_bytes() for path in caches(saved)}
    with Library(saved) as library:
        CHANGES[change](library)
    for path, data in old.items():  # A short command leaves the saved faces as they were.
        path.write_bytes(data)
    after = answers(saved)
    for path in caches(saved):
        path.unlink()
    assert after == answers(saved) != before


def test_damage_is_noticed(saved):
    before = answers(saved)
    for path in (*caches(saved), saved / snapshot.FILE):
        data = np.fromfile(path, np.uint8)
        data[len(data) // 2 :: 97] ^= 1
        data.tofile(path)
    assert answers(saved) == before


def test_deleting_the_faces_deletes_what_was_saved_of_them(saved):
    assert caches(saved)
    with Library(saved) as library:
        scores(library, 7)
        library.call(running.forget_analysis, "faces")
    assert not caches(saved)


def test_beliefs_from_before_a_restore_do_not_pass_to_whoever_gets_the_number(saved, monkeypatch):
    with Library(saved) as library:
        backup = backups.back_up(saved)
        library.call(face_edits.name_face, 8, slot(0), person(library, "Cleo"))
        update_face_guesses(library, Job())
    backups.restore(saved, backup)
    monkeypatch.setattr(face_guesses, "conclude", Mock(side_effect=Cancelled))
    with Library(saved) as library:
        update_face_guesses(library, Job())
        assert library.call(recognition.detected_faces).beliefs is None


def test_older_beliefs_serve_until_the_new_ones_are_worked_out(saved, monkeypatch):
    with Library(saved) as library:
        library.call(naming.tag, [8], "Cleo")
    monkeypatch.setattr(face_guesses, "conclude", Mock(side_effect=Cancelled))
    with Library(saved) as library:
        update_face_guesses(library, Job())
        found = library.call(recognition.detected_faces)
        assert found.beliefs and found.is_behind


def test_a_cache_is_not_saved_beside_records_that_were_made_again(tmp_path):
    old, new = AnalysisStore(tmp_path, "scenes"), AnalysisStore(tmp_path, "scenes")
    old.begin({"model": "a"}, np.dtype([("key", "<i8")]))
    new.begin({"model": "other"}, np.dtype([("key", "<i8")]))
    old.save_cache("rows", {"rows": np.arange(3)})
    assert not new.load_cache("rows")
