"""This module places the faces' labels so that they cover neither a face nor each other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF

GAP = 3
_TIERS = 4  # A label lies at most this many of its own heights away from its face.


def place_labels(
    faces: Sequence[QRectF], sizes: Mapping[int, QSizeF], room: QRectF, essential: Sequence[int] = ()
) -> dict[int, QRectF]:
    """Place the labels greedily, in the order of `sizes`. Its keys are positions in `faces`.

    A label that finds no free place is left out, unless it is `essential`. Such a label takes its place last,
    from those that lie there, so that pointing at a face never makes the other labels move.
    """
    placed: dict[int, QRectF] = {}
    # Every label tries its nearest places before any goes farther, where it could take another's best place.
    for tier in range(_TIERS):
        for face, size in sizes.items():
            if face not in placed:
                taken = [*faces, *placed.values()]
                for spot in _spots(faces[face], size, room, tier):
                    if not any(map(spot.intersects, taken)):
                        placed[face] = spot
                        break
    for face in essential:
        if face in sizes and face not in placed:
            kept = [spot for other, spot in placed.items() if other in essential]
            spots = [spot for tier in range(_TIERS) for spot in _spots(faces[face], sizes[face], room, tier)]
            best = min(spots, key=lambda spot: (_covered(spot, kept), _covered(spot, faces)))
            placed = {other: spot for other, spot in placed.items() if not spot.intersects(best)}
            placed[face] = best
    return placed


def nearest_point(area: QRectF, point: QPointF) -> QPointF:
    return QPointF(
        min(max(point.x(), area.left()), area.right()), min(max(point.y(), area.top()), area.bottom())
    )


def _spots(face: QRectF, size: QSizeF, room: QRectF, tier: int) -> Iterator[QRectF]:
    """Yield the places around a face at one distance, best first, each pushed inside the room."""
    width, height = size.width(), size.height()
    distance = GAP + tier * (height + GAP)
    below, above = face.bottom() + distance, face.top() - distance - height
    level = face.center().y() - height / 2
    lefts = face.center().x() - width / 2, face.left(), face.right() - width
    corners = [(x, y) for x in lefts for y in (below, above)]
    corners += [(face.right() + distance, level), (face.left() - distance - width, level)]
    allowed = room.adjusted(0, 0, -width, -height)
    for x, y in corners:
        yield QRectF(nearest_point(allowed, QPointF(x, y)), size)


def _covered(spot: QRectF, others: Iterable[QRectF]) -> float:
    return sum(common.width() * common.height() for common in map(spot.intersected, others))
