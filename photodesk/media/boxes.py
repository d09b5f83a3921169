"""Face boxes between the stored pixels, where XMP keeps them, and the picture as displayed."""

import math

from photodesk.model.photo import Box


def displayed(left: float, top: float, width: float, height: float, orientation: int) -> Box | None:
    """None for a box that is empty or off the picture."""
    if not all(map(math.isfinite, (left, top, width, height))) or min(width, height) <= 0:
        return None
    box = _turn(Box(*(min(max(edge, 0), 1) for edge in (left, top, left + width, top + height))), orientation)
    return box if box.left < box.right and box.top < box.bottom else None


def _turn(box: Box, orientation: int) -> Box:
    left, top, right, bottom = box
    if orientation >= 5:
        left, top, right, bottom = top, left, bottom, right
    if orientation in (2, 3, 6, 7):
        left, right = 1 - right, 1 - left
    if orientation in (3, 4, 7, 8):
        top, bottom = 1 - bottom, 1 - top
    return Box(left, top, right, bottom)
