"""A person's page shows a few of their faces, so that a wrong one is noticed without opening a review."""

from photodesk.library.analysis.recognition import recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.naming.named_faces import least_sure_faces
from photodesk.library.naming.review import Cell

_MOST_SHOWN = 12


def doubtful_faces(state: OpenLibrary, person: int) -> tuple[list[Cell], int]:
    """Return the least sure of this person's faces, and how many faces they have in all."""
    if not (found := recognition(state)):
        return [], 0
    faces = least_sure_faces(found, person)
    return [Cell(*found.cell(face), person) for face in faces[:_MOST_SHOWN].tolist()], len(faces)
