"""This module makes up slides, for the tests of layouts."""

from types import SimpleNamespace

from hypothesis import strategies

from photodesk.library.exporting import Chapter, Slide, Story
from photodesk.model.photo import Box, Kind

SIZES = (4000, 3000), (3000, 4000), (6000, 4000), (9000, 2000), (500, 500), (1080, 2400), (40, 9000)


def slide(size=SIZES[0], faces=(), is_analysed=True, words="", merit=0.5, number=0):
    record = SimpleNamespace(id=number, size=size, width=size[0], height=size[1], kind=Kind.PHOTO)
    return Slide(record, tuple(faces), is_analysed, words, "", merit)


def story_of(*chapters):
    return Story("Title", "", tuple(Chapter(f"Day {n}", "", tuple(each)) for n, each in enumerate(chapters)))


def holds(outer, inner):
    return all(o <= i + 1e-6 for o, i in zip((*outer[:2], *inner[2:]), (*inner[:2], *outer[2:]), strict=True))


faces = strategies.builds(Box.at, *[strategies.floats(0, 0.9)] * 2, *[strategies.floats(0.02, 0.4)] * 2)
slides = strategies.builds(
    slide,
    strategies.sampled_from(SIZES),
    strategies.lists(faces, max_size=3),
    strategies.booleans(),
    strategies.sampled_from(["", "", "A caption"]),
    strategies.floats(0, 1),
    strategies.integers(0, 7),
)
