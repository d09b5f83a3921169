"""This module decides which part of a picture to show, so that no face is cut."""

from collections.abc import Sequence
from typing import NamedTuple

from photodesk.library.exporting import Slide
from photodesk.model.photo import Box, Kind
from photodesk.model.transform import WHOLE

# A face's box leaves out the hair, the ears and the neck, which take these shares of it on each side.
_BESIDE, _ABOVE, _BELOW = 0.3, 0.5, 0.3
_MAIN_FACE = 0.4  # A face with less than this share of the largest one's height is in the background.
_MOST_LOST_ON_SCREEN = 0.26  # This lets a 4:3 picture fill a 16:9 screen.
_ZOOM, _BLIND_ZOOM = 1.14, 1.06
_USUAL_SUBJECT = Box(0.5, 0.45, 0.5, 0.45)  # Without faces, the subject is mostly a little above the middle.
_DRIFTS = Box(0.44, 0.42, 0.44, 0.42), _USUAL_SUBJECT, Box(0.56, 0.46, 0.56, 0.46), _USUAL_SUBJECT


class Move(NamedTuple):
    """A slow move across a picture. The area is a part of the screen, and the others of the picture."""

    area: Box
    start: Box
    end: Box

    def at(self, progress: float) -> Box:
        return Box(*(a + (b - a) * progress for a, b in zip(self.start, self.end, strict=True)))


def heads(faces: Sequence[Box]) -> Box | None:
    """Return the smallest part of the picture that holds all of these heads."""
    if not faces:
        return None
    return Box(
        max(min(face.left - _BESIDE * face.width for face in faces), 0),
        max(min(face.top - _ABOVE * face.height for face in faces), 0),
        min(max(face.right + _BESIDE * face.width for face in faces), 1),
        min(max(face.bottom + _BELOW * face.height for face in faces), 1),
    )


def aspect_range(slide: Slide, most_lost: float) -> tuple[float, float]:
    """Return the narrowest and the widest shape to which a picture can be cropped.

    A picture that was never searched for faces could have one anywhere, so it keeps its shape.
    """
    return _aspect_range(slide, heads(slide.faces), most_lost)


def crop_to(slide: Slide, aspect: float) -> Box:
    """Return the largest part of the picture that has this shape, around its faces."""
    return _crop(slide.aspect, aspect, heads(slide.faces) or _USUAL_SUBJECT)


def move(slide: Slide, screen_aspect: float) -> Move:
    """Plan a move towards the main faces. A picture that cannot fill the screen is shown whole."""
    tallest = max((face.height for face in slide.faces), default=0)
    kept = heads([face for face in slide.faces if face.height >= _MAIN_FACE * tallest])
    narrowest, widest = _aspect_range(slide, kept, _MOST_LOST_ON_SCREEN)
    if narrowest * 0.99 <= screen_aspect <= widest * 1.01:
        area, wide = WHOLE, _crop(slide.aspect, screen_aspect, kept or _USUAL_SUBJECT)
    else:
        area, wide = _crop(screen_aspect, slide.aspect, WHOLE), WHOLE
    if slide.record.kind == Kind.VIDEO:
        return Move(area, wide, wide)

    zoom = _ZOOM if slide.is_analysed else _BLIND_ZOOM
    if kept:
        zoom = max(min(zoom, wide.width / kept.width, wide.height / kept.height), 1)
        return Move(area, wide, _around(kept, wide.width / zoom, wide.height / zoom))
    # Pictures without faces differ in their direction, so that a run of them does not pulse.
    close = _around(_DRIFTS[slide.record.id % len(_DRIFTS)], wide.width / zoom, wide.height / zoom)
    return Move(area, close, wide) if slide.record.id % 2 else Move(area, wide, close)


def _aspect_range(slide: Slide, kept: Box | None, most_lost: float) -> tuple[float, float]:
    if not slide.is_analysed:
        return slide.aspect, slide.aspect
    width, height = (kept.width, kept.height) if kept else (0, 0)
    return slide.aspect * max(width, 1 - most_lost), slide.aspect / max(height, 1 - most_lost)


def _crop(own_aspect: float, aspect: float, kept: Box) -> Box:
    """Keep as near to the middle as the kept part allows, since the photographer framed the picture."""
    width, height = min(aspect / own_aspect, 1), min(own_aspect / aspect, 1)
    left = _start((1 - width) / 2, width, kept.left, kept.right)
    top = _start((1 - height) * 0.4, height, kept.top, kept.bottom)
    return _inside(left, top, width, height)


def _start(wanted: float, length: float, first: float, last: float) -> float:
    """Return the start nearest to the wanted one from which this length holds both points."""
    if last - first > length:
        return (first + last - length) / 2
    return min(max(wanted, last - length), first)


def _around(subject: Box, width: float, height: float) -> Box:
    left, top = (subject.left + subject.right - width) / 2, (subject.top + subject.bottom - height) / 2
    return _inside(left, top, width, height)


def _inside(left: float, top: float, width: float, height: float) -> Box:
    left, top = min(max(left, 0), 1 - width), min(max(top, 0), 1 - height)
    return Box(left, top, left + width, top + height)
