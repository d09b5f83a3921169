"""A transform is all that the user has done to a picture. Everything that shows the picture follows it."""

import json
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from photodesk.model.arrays import Floats
from photodesk.model.photo import ORIENTATION_BY_TURNS, Box, Description, combined_orientation

WHOLE = Box(0, 0, 1, 1)
MOST_TILT = 45
_MIRROR = 2  # This EXIF orientation exchanges left and right.
_SLACK = 1e-4  # A crop may reach this far out of the picture, since its stored edges are rounded.

Size = tuple[int, int]


class Transform(NamedTuple):
    """The steps apply in the order of these fields, to the picture as its own file shows it upright."""

    orientation: int = 1  # Quarter turns and flips together are one EXIF orientation.
    angle: float = 0  # The picture turns clockwise by these degrees about its middle, within a fixed frame.
    crop: Box = WHOLE  # This is a part of that frame.
    repaired: bool = False  # The colours of a faded print are restored.

    @classmethod
    def from_text(cls, text: str | None) -> "Transform":
        if not text:
            return cls()
        fields = json.loads(text)
        return cls(**(fields | {"crop": Box(*fields.get("crop", WHOLE))}))

    def text(self) -> str:
        """Return JSON with the fields that differ from the untouched picture's."""
        rounded = self._replace(angle=round(self.angle, 2), crop=Box(*(round(edge, 5) for edge in self.crop)))
        changed = {
            name: value for name, value in rounded._asdict().items() if value != self._field_defaults[name]
        }
        return json.dumps(changed, separators=(",", ":"))

    @property
    def is_edited(self) -> bool:
        return self != UNTOUCHED

    @property
    def changes_pixels(self) -> bool:
        """This is true if an EXIF orientation alone cannot give the result."""
        return self != Transform(self.orientation)

    def turned(self, quarters: int) -> "Transform":
        """Return the transform that shows the same, turned clockwise."""
        orientation = combined_orientation(self.orientation, ORIENTATION_BY_TURNS[quarters % 4])
        return self._replace(orientation=orientation, crop=self.crop.turned(quarters))

    def flipped(self) -> "Transform":
        """Return the transform that shows the same, with left and right exchanged."""
        orientation = combined_orientation(self.orientation, _MIRROR)
        return self._replace(orientation=orientation, angle=-self.angle, crop=self.crop.oriented(_MIRROR))

    def frame(self, original: Size) -> Size:
        """Return the size of the picture before the crop."""
        return original[::-1] if self.orientation >= 5 else original

    def size(self, original: Size) -> Size:
        (width, height), crop = self.frame(original), self.crop
        return max(round(width * (crop.right - crop.left)), 1), max(
            round(height * (crop.bottom - crop.top)), 1
        )

    def source_side(self, side: int, original: Size) -> int:
        """Return the longer side at which the original gives a result with this one."""
        return math.ceil(side * max(original) / max(self.size(original)))

    def matrix(self, original: Size) -> Floats:
        """Return the affine matrix from a point of the original to one of the result, both in fractions."""
        origin, across, down = (
            Box(x, y, x, y).oriented(self.orientation)[:2] for x, y in ((0, 0), (1, 0), (0, 1))
        )
        orienting = np.vstack(
            [np.column_stack([np.subtract(across, origin), np.subtract(down, origin), origin]), [0, 0, 1]]
        )
        left, top, right, bottom = self.crop
        uncropping = np.array([[right - left, 0, left], [0, bottom - top, top], [0, 0, 1]])
        return np.asarray(np.linalg.inv(uncropping) @ self._tilt(original, self.angle) @ orienting)

    def shown_box(self, box: Box, original: Size) -> Box | None:
        """Return where a box on the original is in the result, or None if its middle is cropped away."""
        if not self.angle and self.crop == WHOLE:
            return box.oriented(self.orientation)
        return self._mapped(box, self.matrix(original), self._replace(angle=0).matrix(original))

    def original_box(self, box: Box, original: Size) -> Box | None:
        """Return where a box that was drawn on the result is on the original."""
        if not self.angle and self.crop == WHOLE:
            return box.stored(self.orientation)
        return self._mapped(
            box, *(np.linalg.inv(each.matrix(original)) for each in (self, self._replace(angle=0)))
        )

    def described(self, description: Description) -> Description:
        """Return the description of the result, given that of the original."""
        people = {
            name: box and self.shown_box(box, description.size) for name, box in description.people.items()
        }
        orientation = combined_orientation(description.orientation, self.orientation)
        return replace(description, size=self.size(description.size), orientation=orientation, people=people)

    def has_no_gaps(self, original: Size) -> bool:
        """Return whether the crop lies wholly on the tilted picture."""
        left, top, right, bottom = self.crop
        corners = np.array([[left, right, left, right], [top, top, bottom, bottom], [1, 1, 1, 1]])
        points = np.vstack([corners[:2], (self._tilt(original, -self.angle) @ corners)[:2]])
        return bool((abs(points - 0.5) <= 0.5 + _SLACK).all())

    def towards(self, crop: Box, original: Size) -> "Transform":
        """Move the crop, which must have no gaps, as far towards another as it can go without any."""
        if (wanted := self._replace(crop=crop)).has_no_gaps(original):
            return wanted
        possible, impossible = np.array(self.crop), np.array(crop)
        for _ in range(16):  # The crops without gaps are a convex set, so bisection finds its edge.
            middle = (possible + impossible) / 2
            if self._replace(crop=Box(*middle.tolist())).has_no_gaps(original):
                possible = middle
            else:
                impossible = middle
        return self._replace(crop=Box(*possible.tolist()))

    def without_gaps(self, original: Size) -> "Transform":
        """Shrink the crop towards the middle of the picture until the tilt leaves no gaps in it."""
        return self._replace(crop=Box(0.5, 0.5, 0.5, 0.5)).towards(self.crop, original)

    def _tilt(self, original: Size, degrees: float) -> Floats:
        width, height = self.frame(original)
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        turning = np.array([[cos, -sin * height / width], [sin * width / height, cos]])
        return np.vstack([np.column_stack([turning, 0.5 - turning @ [0.5, 0.5]]), [0, 0, 1]])

    @staticmethod
    def _mapped(box: Box, matrix: Floats, untilted: Floats) -> Box | None:
        """A box stays upright, so only its middle follows the tilt, and its size follows the rest."""
        x, y, _ = (matrix @ [(box.left + box.right) / 2, (box.top + box.bottom) / 2, 1]).tolist()
        width, height = abs(untilted[:2, :2] @ [box.right - box.left, box.bottom - box.top]).tolist()
        return Box.at(x - width / 2, y - height / 2, width, height) if 0 <= x <= 1 and 0 <= y <= 1 else None


UNTOUCHED = Transform()
