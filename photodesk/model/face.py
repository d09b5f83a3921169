"""This value identifies one face in one photo."""

from typing import NamedTuple

from photodesk.model.photo import Box


class Face(NamedTuple):
    photo: int
    box: Box  # The box is on the upright picture, before any transform.
