"""A review shows many faces or photos at once. Its methods are operations for the library's worker."""

from enum import Enum, auto
from typing import NamedTuple

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.naming.choices import Choice
from photodesk.model.face import Face
from photodesk.model.photo import Box

LIKELY = 0.5  # Enter confirms no guess below this probability, unless the user has ticked it.


class Cell(NamedTuple):
    photo: int
    box: Box | None = None  # It is on the upright picture, before the user's transform.
    face: int = -1  # This is the record of the face's crop, or -1 to show the whole photo.
    person: int = -1  # This is the person whose name is guessed or in question.
    note: str = ""
    reason: str = ""
    chosen: bool = True  # The cell starts as chosen. If not, the user has to tick it.
    names: tuple[Choice, ...] = ()  # These are offered for this cell alone.

    @property
    def place(self) -> Face:
        assert self.box
        return Face(self.photo, self.box)


class Room(NamedTuple):
    """This many cells of each kind fit on the screen."""

    faces: int
    photos: int


class Naming(Enum):
    """This says what a name that the user types or picks is given to."""

    NOTHING = auto()
    CHOSEN = auto()
    # Ticked faces without a guess get the name, or else the current cell. The screenful then stays.
    CURRENT = auto()
    CROSSED_OUT = auto()  # If none is crossed out, the current cell gets the name.


class Answer(NamedTuple):
    """This is the state of the cells at the moment of a command."""

    chosen: list[Cell]
    others: list[Cell]
    current: Cell

    def subjects(self, naming: Naming) -> list[Cell]:
        """Return the cells that a name would go to."""
        if naming == Naming.CURRENT:
            return [cell for cell in self.chosen if cell.person < 0] or [self.current]
        return (self.others if naming == Naming.CROSSED_OUT else self.chosen) or [self.current]


class Screenful(NamedTuple):
    title: str
    detail: str
    review: "Review | None" = None  # This takes the answer. An empty screenful has none.
    cells: tuple[Cell, ...] = ()
    names: tuple[Choice, ...] = ()  # The user chooses one of these.
    verb: str = ""  # This says what Enter does. If it is empty, Enter asks for a name.
    naming: Naming = Naming.NOTHING
    ignore: str = ""  # This says what ignoring does, if it is offered.
    can_split: bool = False
    worth: float = 0  # Each key is expected to give this many names.
    progress: tuple[int, int] | None = None  # This many of that many photos with people are fully named.
    is_interim: bool = False  # The search for a question is long, and goes on at the next call.
    onward: str = ""  # On an empty screenful, Enter goes to this query.


class Review:
    """Each subclass asks one kind of question, and overrides the commands that its screenfuls offer."""

    def __init__(self) -> None:
        self.skipped: set[int] = set()  # These are records of faces, or ids of photos.

    def screenful(self, state: OpenLibrary, room: Room) -> Screenful:
        raise NotImplementedError

    def confirm(self, state: OpenLibrary, answer: Answer) -> object:
        raise NotImplementedError

    def name(self, state: OpenLibrary, answer: Answer, person: int) -> object:
        raise NotImplementedError

    def ignore(self, state: OpenLibrary, answer: Answer) -> object:
        raise NotImplementedError

    def split(self, state: OpenLibrary, answer: Answer) -> object:
        raise NotImplementedError

    def skip(self, state: OpenLibrary, answer: Answer) -> None:
        self.skipped.update(
            cell.photo if cell.face < 0 else cell.face for cell in answer.chosen + answer.others
        )

    def go_back(self, state: OpenLibrary, photos: list[int]) -> None:
        """Show these photos again, because an edit to them was undone."""
