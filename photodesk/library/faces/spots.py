"""The faces of one photo, as the viewer shows them."""

from typing import NamedTuple

from photodesk.catalog import people
from photodesk.catalog.findings import Findings
from photodesk.engine.faces.evidence import UNKNOWN
from photodesk.engine.names.ask import Ask
from photodesk.library import learning
from photodesk.library.analysis.models import FACES
from photodesk.library.faces.recognition import recognition
from photodesk.library.state import State
from photodesk.model.photo import Box

WORTH_A_GUESS = 0.5


class Spot(NamedTuple):
    box: Box  # on the upright picture, before any turns
    name: str
    confirmed: bool


def spots(state: State, photo: int) -> list[Spot]:
    """From the left. A detection under a name's box is that name's, and does not show again."""
    memory, rows = state.memory, state.memory.rows([photo])
    shown = [Spot(box, memory.names[person], True) for _, person, box in people.boxes(state.db, [photo])]
    if len(rows) and (found := recognition(state)):
        fusion, guesses = found.fusion(learning.context(state)), {}
        if fusion and memory.index.everyone:
            matched = fusion.match(ask := Ask(memory.index, rows))
            chances = matched.chances * (ask.open | ask.table(*ask.known))
            guesses = {
                face: memory.names[each.argmax()]
                for face, each in zip(matched.faces.tolist(), chances, strict=True)
                if each.max() >= WORTH_A_GUESS
            }
        faces = found.in_photo(rows[0])
        unnamed = faces[
            (found.faces.named[faces] == UNKNOWN) | (found.ignored[faces] & (found.faces.named[faces] < 0))
        ]
        shown += [
            Spot(Box(*found.box[face].tolist()), guesses.get(face, ""), False) for face in unnamed.tolist()
        ]
    return sorted(shown)


def crops(state: State, records: list[int]) -> dict[int, bytes]:
    findings = Findings(state.folder, FACES)
    return {record: findings.attachment(record) for record in records if record < len(findings)}
