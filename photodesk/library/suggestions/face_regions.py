"""This module lists the faces of one photo, as the viewer shows them."""

from typing import NamedTuple

import numpy as np

from photodesk.catalog import people
from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.engine.faces.evidence import STRANGER, UNKNOWN
from photodesk.engine.faces.fusion import Fusion
from photodesk.engine.names.ask import Ask
from photodesk.library.analysis.models import FACES
from photodesk.library.analysis.recognition import recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.suggestions import suggesting
from photodesk.media.face_crops import brightened
from photodesk.model.photo import Box

WORTH_A_GUESS = 0.5


class FaceRegion(NamedTuple):
    box: Box  # It is on the upright picture, before the user's transform.
    name: str
    confirmed: bool
    ignored: bool = False


def face_regions(state: OpenLibrary, photo: int) -> list[FaceRegion]:
    """Return the faces from left to right. A detection under a name's box is not listed a second time."""
    index, rows = state.index, state.index.rows([photo])
    shown = [
        FaceRegion(box, index.people.names[person], True)
        for _, person, box in people.boxes(state.db, [photo])
    ]
    if len(rows) and (found := recognition(state)):
        fusion = suggesting.method_called(state)
        guesses = {}
        if isinstance(fusion, Fusion) and index.names.person_count:
            ask = Ask(index.names, rows)
            matched = fusion.match(ask)
            probabilities = matched.probabilities * (ask.eligible | ask.table(*ask.known))
            guesses = {
                face: index.people.names[each.argmax()]
                for face, each in zip(matched.faces.tolist(), probabilities, strict=True)
                if each.max() >= WORTH_A_GUESS
            }
        faces = found.in_photo(rows[0])
        unnamed = faces[np.isin(found.faces.named[faces], (UNKNOWN, STRANGER))]
        shown += [
            FaceRegion(
                Box(*found.box[face].tolist()),
                guesses.get(face, ""),
                False,
                bool(found.faces.named[face] == STRANGER),
            )
            for face in unnamed.tolist()
        ]
    return sorted(shown)


def face_crops(state: OpenLibrary, records: list[int]) -> dict[int, bytes]:
    store = AnalysisStore(state.folder, FACES)
    return {record: brightened(store.attachment(record)) for record in records if record < len(store)}
