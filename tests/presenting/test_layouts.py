from itertools import combinations

import pytest
from hypothesis import given, settings, strategies
from PySide6.QtCore import QPointF, QRectF

from photodesk.model.photo import Box
from photodesk.model.transform import WHOLE
from photodesk.presenting import framing
from photodesk.presenting.book import book
from photodesk.presenting.contact_sheet import contact_sheet
from photodesk.presenting.papers import PAPERS
from tests.presenting.stories import holds, slide, slides, story_of

chapters = strategies.lists(strategies.lists(slides, min_size=1, max_size=9), min_size=1, max_size=3)


@settings(max_examples=40)
@given(chapters, strategies.sampled_from(list(PAPERS.values())))
def test_a_book_shows_every_photo_in_order_undistorted_and_with_every_face(chapters, paper):
    story = story_of(*chapters)
    document = book(story, paper)
    assert [placed.slide for page in document.pages[1:] for placed in page.photos] == story.slides
    for page in document.pages:
        assert 1 <= len(page.photos) <= 6
        for each, area, crop in page.photos:
            assert QRectF(QPointF(), document.size).adjusted(-0.1, -0.1, 0.1, 0.1).contains(area)
            assert area.width() / area.height() == pytest.approx(each.aspect * crop.width / crop.height)
            assert all(holds(crop, face) for face in (each.faces if each.is_analysed else [WHOLE]))
        areas = [placed.area for placed in page.photos]
        assert not any(one.intersects(other) for one, other in combinations(areas, 2))
        assert not any(text.area.intersects(area) for text in page.texts for area in areas)


def test_each_chapter_starts_a_page_and_the_best_photo_gets_the_cover_and_the_most_room():
    best = slide(merit=0.9)
    pages = book(story_of([slide()] * 8 + [best] + [slide()] * 8, [slide()]), PAPERS["a4"]).pages
    assert [page.texts[0].words for page in (pages[0], pages[1], pages[-1])] == ["Title", "Day 0", "Day 1"]
    assert pages[0].photos[0].slide is best
    assert [best] in [[placed.slide for placed in page.photos] for page in pages[1:]]
    assert max(len(page.photos) for page in pages) >= 4


def test_small_pictures_share_pages_instead_of_printing_blurred():
    pages = book(story_of([slide((500, 375))] * 12), PAPERS["a4"]).pages
    assert all(placed.area.width() / 72 <= 500 / 149 for page in pages[1:] for placed in page.photos)


def test_the_contact_sheet_has_a_page_for_each_twelve():
    assert [len(page.photos) for page in contact_sheet(story_of([slide()] * 13), PAPERS["a4"]).pages] == [
        12,
        1,
    ]


@given(slides, strategies.sampled_from([16 / 9, 4 / 3, 9 / 16]))
def test_a_move_stays_on_the_picture_and_never_loses_the_main_face(each, screen):
    move = framing.move(each, screen)
    for part in map(move.at, (0, 0.5, 1)):
        assert holds(WHOLE, part)
        assert each.aspect * part.width / part.height == pytest.approx(
            screen * move.area.width / move.area.height
        )
        assert not each.faces or holds(part, max(each.faces, key=lambda face: face.height))


def test_a_move_goes_towards_the_faces():
    move = framing.move(slide(faces=[Box(0.7, 0.2, 0.8, 0.35)]), 16 / 9)
    assert move.area == WHOLE and move.end.width < move.start.width and move.end.right == 1
