"""These edits arrange keywords in their tree."""

import re
from itertools import pairwise

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import title
from photodesk.model.change import Change, Row, RowChange, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr


def move_keyword(state: OpenLibrary, keyword: str, parent: str) -> Change | None:
    """Put a keyword under another, which is made if it is new, or with an empty name at the top."""
    parent = title(parent)
    label = tr("Moved {0} under {1}", keyword, parent) if parent else tr("Moved {} to the top", keyword)
    return state.edit(label, _linking(state, {keyword: parent}))


def from_typed(state: OpenLibrary, texts: list[str]) -> tuple[list[str], list[RowChange]]:
    """Return the keywords that these texts name, and the changes that put them where their paths say."""
    known = state.index.labels.keyword_names
    paths = [[text] if text in known else list(filter(None, re.split(r"\s*[>|]\s*", text))) for text in texts]
    links = {name: parent for path in paths for parent, name in pairwise(path)}
    return [path[-1] for path in paths if path], _linking(state, links)


def after_renaming(state: OpenLibrary, old: str, new: str) -> list[RowChange]:
    """Return the changes that keep the tree whole. The keywords under a deleted one move up."""
    labels, tree = state.index.labels, state.index.labels.keyword_tree
    parent = tree.parent(old)
    below = tree.children(old, tree.with_descendants(old))
    # A keyword that is merged into one below it must not end up under itself.
    links = {child: parent if not new or child in tree.path(new) else new for child in below}
    if new and new not in labels.keyword_names:
        links[new] = parent
    wanted = {(name,): (above,) for name, above in links.items() if above != tree.parent(name)}
    return state.changes(Table.KEYWORD_PARENTS, wanted)


def _linking(state: OpenLibrary, links: dict[str, str]) -> list[RowChange]:
    tree = state.index.labels.keyword_tree
    wanted: dict[Row, Row | None] = {}
    for name, parent in links.items():
        if name in tree.path(parent):
            raise PhotodeskError(tr("{} cannot go under itself.", name))
        if parent != tree.parent(name):
            wanted[name,] = (parent,)
    return state.changes(Table.KEYWORD_PARENTS, wanted)
