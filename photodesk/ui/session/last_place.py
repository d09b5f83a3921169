"""The library remembers the query and the photo at which the user left the window."""

from photodesk.library import opening
from photodesk.ui.session.session import Session


def restore(session: Session) -> None:
    """Go back to the saved place, unless the user has already gone somewhere else."""

    def go(place: tuple[str, int]) -> None:
        query, photo = place
        if photo and not (session.query or session.selection.touched or session.page):
            session.resume(query, photo)

    session.bridge.read(opening.preference, "place", ("", 0)).then(go)


def save(session: Session) -> None:
    if session.views.has_loaded:
        place = session.shown_query, session.selection.current or 0
        session.bridge.write(opening.set_preference, "place", place)
