"""These functions work out a crop from a drag or a key. All crops are in fractions of the picture's frame."""

from typing import NamedTuple

from photodesk.model.photo import Box

SMALLEST = 0.05


class Grip(NamedTuple):
    """A grip is the edge or corner that is held: -1 for the left or top, and 1 for the right or bottom.

    With neither, the whole crop is held.
    """

    across: int
    down: int


def moved(crop: Box, dx: float, dy: float) -> Box:
    dx, dy = min(max(dx, -crop.left), 1 - crop.right), min(max(dy, -crop.top), 1 - crop.bottom)
    return Box(crop.left + dx, crop.top + dy, crop.right + dx, crop.bottom + dy)


def resized(crop: Box, grip: Grip, dx: float, dy: float, keeps_shape: bool) -> Box:
    """Move the held edges. The opposite ones stay, and the other two grow evenly to keep the shape."""
    width, height = crop.right - crop.left, crop.bottom - crop.top
    new_width, new_height = max(width + grip.across * dx, SMALLEST), max(height + grip.down * dy, SMALLEST)
    if keeps_shape:
        held = [
            growth
            for growth, side in ((new_width / width, grip.across), (new_height / height, grip.down))
            if side
        ]
        growth = max(sum(held) / len(held), SMALLEST / min(width, height))
        new_width, new_height = width * growth, height * growth
    left = crop.left + (width - new_width) * (1 - grip.across) / 2
    top = crop.top + (height - new_height) * (1 - grip.down) / 2
    edges = left, top, left + new_width, top + new_height
    return Box(*edges) if keeps_shape else Box(*(min(max(edge, 0), 1) for edge in edges))


def shaped(crop: Box, ratio: float) -> Box:
    """Return a crop with this ratio of width to height, as near to this one as the frame allows."""
    longest = max(crop.right - crop.left, crop.bottom - crop.top)
    width, height = (longest, longest / ratio) if ratio > 1 else (longest * ratio, longest)
    centred = Box(0, 0, width, height)
    return moved(centred, (crop.left + crop.right - width) / 2, (crop.top + crop.bottom - height) / 2)
