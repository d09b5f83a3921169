"""What a review shows, and what it can be told. Its methods are operations for the library's worker."""

from typing import NamedTuple

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.naming.choices import Choice
from photodesk.model.face import Face
from photodesk.model.photo import Box


class Cell(NamedTuple):
    photo: int
    box: Box | None = None  # on the upright picture, before any rotation
    face: int = -1
    person: int = -1  # the name that is in question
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
    names: tuple[Choice, ...] = ()  # to choose from
    verb: str = ""  # what Enter does; with none, it asks for a name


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
        """An edit to these photos was undone or redone."""
