"""A book has a cover, and then a chapter for each event, with one to six photos on a page."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from photodesk.library.exporting import Chapter, Slide, Story
from photodesk.presenting import framing
from photodesk.presenting.images import fitted
from photodesk.presenting.page_layout import LEAST_SCALE, Wishes, paginate
from photodesk.presenting.pages import GREY, INK, Document, Page, Placed
from photodesk.presenting.papers import INCH, Paper
from photodesk.presenting.text import BOTTOM_CENTRE, BOTTOM_LEFT, CENTRED, TOP_CENTRE, Text

LEAST_DOTS_PER_INCH = 150
_MOST_LOST, _MOST_LOST_ON_COVER = 0.2, 0.25
_MOST_LOST_WITHOUT_FACES = 0.1  # Where the subject is no face, it may reach to any edge.
# Photos up to each of these ranks by merit, as shares of the book, deserve these shares of a page.
_RANKS, _AREAS = (0.14, 0.4), np.array([0.9, 0.4, 0.2])
_COVER_PICTURE = 0.74  # The cover's picture takes this share of its height.
_CAPTION = 24


class _Measures:
    """These are a page's measures. They grow with the paper, but for the small print."""

    def __init__(self, paper: QSizeF) -> None:
        self.paper, self.unit = paper, min(paper.width(), paper.height()) / 100
        margin = 7 * self.unit
        self.body = QRectF(QPointF(), paper).adjusted(margin, margin, -margin, -margin)
        self.gap, self.heading = 1.5 * self.unit, 9.5 * self.unit

    def heading_of(self, chapter: Chapter) -> float:
        return self.heading if chapter.title else 0


def book(story: Story, paper: Paper, cover: int = 0) -> Document:
    """Lay the story out. `cover` counts down from the photo that suits the cover best."""
    measures, slides = _Measures(QSizeF(paper.width, paper.height)), story.slides
    wishes, pages = _wishes(story, measures), [_cover(story, measures, cover)]
    for first, cells in paginate(wishes, measures.body.width(), measures.gap):
        heading = measures.body.height() - float(wishes.room[first])
        page = Page([], _heading(story.chapters[wishes.chapter[first]], measures) if heading else [])
        for slide, cell in zip(slides[first : first + len(cells)], cells.tolist(), strict=True):
            area = QRectF(*cell).translated(measures.body.left(), measures.body.top() + heading)
            page.photos.append(Placed(slide, area, framing.crop_to(slide, area.width() / area.height())))
            if slide.words:
                below = QRectF(area.left(), area.bottom() + 3, area.width(), _CAPTION - 2)
                page.texts.append(Text(slide.words, below, 7.5, GREY))
        foot = QRectF(0, measures.body.bottom() + 1, paper.width, paper.height - measures.body.bottom())
        page.texts.append(Text(str(len(pages) + 1), foot, 7, GREY, CENTRED))
        pages.append(page)
    return Document(measures.paper, pages)


def _wishes(story: Story, measures: _Measures) -> Wishes:
    slides, body = story.slides, measures.body
    aspect = np.array([slide.aspect for slide in slides])
    narrowest, widest = np.array(
        [
            framing.aspect_range(slide, _MOST_LOST if slide.faces else _MOST_LOST_WITHOUT_FACES)
            for slide in slides
        ]
    ).T
    greatest_height = np.array([_greatest_height(slide) for slide in slides])
    # A group needs room, or its faces would be specks.
    merit = np.array([slide.merit + 0.02 * min(len(slide.faces), 6) for slide in slides])
    rank = (-merit).argsort(kind="stable").argsort() / len(slides)
    sharp_area = aspect * greatest_height**2 / (body.width() * body.height())
    area = np.minimum(_AREAS[np.digitize(rank, _RANKS)], np.maximum(sharp_area, 0.12))

    sizes = [len(chapter.slides) for chapter in story.chapters]
    room = np.full(len(slides), body.height())
    room[np.cumsum(sizes) - sizes] -= [measures.heading_of(chapter) for chapter in story.chapters]
    caption = np.array([_CAPTION if slide.words else 0 for slide in slides], float)
    chapter = np.repeat(np.arange(len(sizes)), sizes)
    return Wishes(aspect, narrowest, widest, area, greatest_height, room, caption, chapter)


def _greatest_height(slide: Slide) -> float:
    return slide.record.height * INCH / LEAST_DOTS_PER_INCH


def _heading(chapter: Chapter, measures: _Measures) -> list[Text]:
    unit, body = measures.unit, measures.body
    title = QRectF(body.left(), body.top() - unit, body.width(), 5.4 * unit)
    details = QRectF(body.left(), title.bottom(), body.width(), 3.4 * unit)
    return [
        Text(chapter.title, title, 3.6 * unit, INK, BOTTOM_LEFT, is_heading=True),
        Text(chapter.details, details, 1.9 * unit, GREY),
    ]


def _cover(story: Story, measures: _Measures, rank: int) -> Page:
    """The best photo that can fill the top of the cover does so. Otherwise the best is shown whole."""
    paper, unit, body = measures.paper, measures.unit, measures.body
    top = QRectF(0, 0, paper.width(), _COVER_PICTURE * paper.height())
    shape = top.width() / top.height()

    def fills(slide: Slide) -> bool:
        narrowest, widest = framing.aspect_range(slide, _MOST_LOST_ON_COVER)
        is_sharp = _greatest_height(slide) >= 0.8 * max(top.height(), top.width() / slide.aspect)
        return narrowest <= shape <= widest and is_sharp

    ranked = sorted(story.slides, key=lambda slide: -slide.merit - (0.15 if fills(slide) else 0))
    slide = ranked[rank % len(ranked)]
    if fills(slide):
        placed = Placed(slide, top, framing.crop_to(slide, shape))
    else:
        room = QRectF(body.topLeft(), QPointF(body.right(), top.bottom()))
        spare = min(room.height() - _greatest_height(slide), (1 - LEAST_SCALE) * room.height()) / 2
        if spare > 0:
            room.adjust(0, spare, 0, -spare)
        placed = Placed(slide, fitted(QSizeF(*slide.record.size), room))
    band = paper.height() - top.bottom()
    title = QRectF(body.left(), top.bottom() + unit, body.width(), 0.55 * band - unit)
    dates = QRectF(body.left(), title.bottom() + unit, body.width(), 5 * unit)
    texts = [
        Text(story.title, title, 6.4 * unit, INK, BOTTOM_CENTRE, is_heading=True),
        Text(story.dates, dates, 2.6 * unit, GREY, TOP_CENTRE),
    ]
    return Page([placed], texts)
