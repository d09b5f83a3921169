"""This module says what a drop on a row of the sidebar does."""

from collections.abc import Callable
from functools import partial

from photodesk.library import editing, tagging
from photodesk.library.browsing import Node
from photodesk.model.tree import TOP
from photodesk.ui.session.session import Session

ROW = "application/x-photodesk-sidebar-row"  # By this MIME type, the sidebar knows a drag of its own rows.
Drop = Callable[[], object]


def can_be_dragged(node: Node) -> bool:
    return len(node.key) > 1 and node.key[0] in ("albums", "keywords")


def drop_of_photos(session: Session, target: Node) -> Drop | None:
    """Return the edit that puts the selected photos where the target says, if it takes photos."""
    branch = target.key[0]
    if branch == "favourite":
        return partial(session.edit, editing.set_favourite, True)
    if branch == "albums" and target.query is None:
        return partial(session.action_requested.emit, "album")
    if target.query is None:
        return None
    if branch == "people":
        return partial(session.edit, tagging.confirm, [int(target.key[-1])])
    if branch == "albums":
        return partial(session.edit, editing.set_in_album, target.title, True)
    if branch == "keywords":
        return partial(session.edit, editing.set_keywords, [target.key[1:]], True)
    return None


def drop_of_row(session: Session, dragged: Node, target: Node) -> Drop | None:
    """Return the edit that files one row under another, if it can go there."""
    is_inside_itself = target.key[: len(dragged.key)] == dragged.key
    if target.key[0] != dragged.key[0] or is_inside_itself:
        return None
    parent = target.title if len(target.key) > 1 else TOP
    if dragged.key[0] == "keywords":
        return partial(session.bridge.write, editing.move_keyword, dragged.key[1:], target.key[1:])
    if target.query is not None:  # An album holds no albums.
        return None
    move = editing.move_album_folder if dragged.query is None else editing.move_album
    return partial(session.bridge.write, move, dragged.title, parent)
