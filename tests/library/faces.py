"""These helpers fill a library with made-up faces, and answer its reviews."""

from photodesk.library.edits import naming
from photodesk.library.naming.review import Answer, Room
from photodesk.library.suggestions import suggesting
from tests.libraries import fill, reading
from tests.models import show_faces

DAY = 24 * 60


def album(library, *photos, apart=DAY):
    """Fill the library. Each photo is two texts: a word for each face, and a word for each name."""
    fill(library, [reading(at * apart, *named.split()) for at, (_, named) in enumerate(photos)])
    show_faces(library, {at: faces.split() for at, (faces, _) in enumerate(photos, 1)})


def scores(library, photo, method="best"):
    return {s.name: s.score for s in library.call(suggesting.suggest, [photo], 9, method)[0]}


def person(library, name):
    return library.call(naming.person_exactly, name)


def screenful(library, review, room=50):
    while (screen := library.call(review.screenful, Room(room, room))).is_interim:
        pass
    return screen


def answer(library, screen, command="confirm", name=None, toggled=(), current=0):
    """Give a command on a screenful, after crossing out or ticking the cells at these positions."""
    chosen, others = (
        [cell for at, cell in enumerate(screen.cells) if (cell.chosen != (at in toggled)) == side]
        for side in (True, False)
    )
    given = Answer(chosen, others, screen.cells[current])
    if name:
        return library.call(screen.review.name, given, person(library, name))
    return library.call(getattr(screen.review, command), given)


def photos_of(screen):
    return sorted(cell.photo for cell in screen.cells)
