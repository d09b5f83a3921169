"""This question asks who some faces of a review are. Names are matched in the same way as in the popup."""

from collections.abc import Iterator
from functools import partial

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.library.edits.questions import Option
from photodesk.library.naming.choices import Evidence, FaceEvidence
from photodesk.library.naming.review import Answer, Review
from photodesk.model.arrays import PhotoIds
from photodesk.model.text import person_name


def name_question(
    review: Review, answer: Answer, state: OpenLibrary, photos: PhotoIds, text: str
) -> Iterator[Option]:
    def apply(name: str, state: OpenLibrary, photos: PhotoIds) -> None:
        review.name(state, answer, naming.person_exactly(state, name))

    if text.strip():
        cell = answer.current
        evidence = (
            FaceEvidence(state, [cell.photo], cell.box)
            if cell.box and cell.face >= 0
            else Evidence(state, [cell.photo])
        )
        for choice in evidence.matching(person_name(text)):
            yield Option(choice.name, choice.reason, partial(apply, choice.name))
