"""These tests cover where the viewer puts the labels of faces."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtTest import QTest

from photodesk.presenting.images import box_in
from photodesk.ui.panes.viewer.labels import GAP, place_labels
from tests.libraries import reading
from tests.models import show_faces, slot

ROOM, LABEL = QRectF(0, 0, 800, 530), QSizeF(100, 20)
squares = st.builds(
    lambda x, y, side: QRectF(x, y, side, side), st.integers(0, 700), st.integers(0, 430), st.integers(8, 100)
)


def rows_of_faces(across, down, step_x, step_y):
    return [QRectF(60 + x * step_x, 100 + y * step_y, 30, 36) for y in range(down) for x in range(across)]


def place(faces, essential=()):
    return place_labels(faces, dict.fromkeys(range(len(faces)), LABEL), ROOM, essential)


@given(st.lists(squares, min_size=2, max_size=30))
def test_labels_stay_inside_and_cover_no_face_and_no_label(faces):
    placed = place(faces, essential=[0, 1])
    assert {0, 1} <= placed.keys()
    assert all(map(ROOM.contains, placed.values()))
    assert not any(one.intersects(other) for one, other in combinations(placed.values(), 2))
    assert not any(spot.intersects(face) for at, spot in placed.items() if at > 1 for face in faces)


def test_a_lone_label_is_centred_under_its_face():
    assert place([QRectF(300, 100, 60, 60)]) == {0: QRectF(280, 160 + GAP, 100, 20)}


def test_all_twenty_in_a_group_photo_get_a_label():
    assert len(place(rows_of_faces(10, 2, 68, 70))) == 20


def test_a_face_deep_in_a_crowd_gets_its_label_on_demand_and_the_others_stay():
    faces, middle = rows_of_faces(15, 9, 40, 42), 67
    usual, pointed = place(faces), place(faces, essential=[middle])
    assert middle not in usual
    assert pointed.pop(middle) and pointed.items() <= usual.items()


def test_pointing_at_a_face_marks_its_label_and_draws_no_box(user):
    user.fill(reading(0))
    show_faces(user.library, {1: ["a", "b"]})
    user.press("Home Return Tab n A d a Return Esc Esc")
    viewer = user.window.central_view.viewer
    photo = viewer.photo_area()
    QTest.mouseMove(viewer, photo.bottomRight())
    before = viewer.grab().toImage()
    QTest.mouseMove(viewer, box_in(slot(0), photo.toRectF()).center().toPoint())
    assert viewer.grab().toImage() != before
    assert viewer.faces.drawing is None
