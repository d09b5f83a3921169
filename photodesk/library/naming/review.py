"""A review shows many faces or photos at once. Its methods are operations for the library's worker."""

from typing import NamedTuple

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.naming.choices import Choice
from photodesk.model.face import Face
from photodesk.model.photo import Box


class Cell(NamedTuple):
    photo: int
    box: Box | None = None  # It is on the upright picture, before the user's rotation.
    face: int = -1
    person: int = -1  # This is the person whose name is in question.
    note: str = ""
    group: int = -1

    @property
    def place(self) -> Face:
        assert self.box
        return Face(self.photo, self.box)


class Screenful(NamedTuple):
    title: str
    detail: str
    cells: tuple[Cell, ...] = ()
    names: tuple[Choice, ...] = ()  # The user chooses one of these.
    verb: str = ""  # This says what Enter does. If it is empty, Enter asks for a name.


class Review:
    def __init__(self) -> None:
        self.skipped: set[tuple[int, int]] = set()

    def screenful(self, state: OpenLibrary, room: int) -> Screenful:
        raise NotImplementedError

    def confirm(
        self, state: OpenLibrary, kept: list[Cell], dropped: list[Cell], person: int | None
    ) -> object:
        raise NotImplementedError

    def skip(self, state: OpenLibrary, cells: list[Cell]) -> None:
        self.skipped.update((cell.photo, cell.face) for cell in cells)

    def go_back(self, state: OpenLibrary, photos: list[int]) -> None:
        """Show these photos again, because an edit to them was undone or redone."""
