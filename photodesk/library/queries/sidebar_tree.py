"""This module builds the sidebar's tree. Only the branches that are open are ever worked out."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.catalog import journal
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.albums import album_cover, album_rows, albums_in
from photodesk.library.queries.covers import cover_of
from photodesk.library.queries.headings import event_title, trip_title, when
from photodesk.library.queries.search import matching
from photodesk.library.queries.to_name import TO_NAME
from photodesk.model.capture import DAY, wall_time, years
from photodesk.model.change import Table
from photodesk.model.i18n import tr
from photodesk.model.keywords import path_text
from photodesk.model.query import parse, term_text
from photodesk.model.text import fold, shown
from photodesk.model.tree import TOP

PEOPLE_SHOWN = 5
_FOLDER_MARK = "\n"  # It keeps the key of a folder apart from that of an album of the same name.
_TO_TIDY = {
    "duplicate": tr("Duplicates"),
    "poor": tr("Poor shots"),
    "undated": tr("No date"),
    "guessed": tr("Guessed date"),
    "unplaced": tr("No position"),
    "placeable": tr("Position proposed"),
    "screenshot": tr("Screenshots"),
    "document": tr("Documents"),
    "rejected": tr("Rejected"),
    "hidden": tr("Hidden"),
    "removed": tr("Removed"),
}

Key = tuple[str, ...]  # A key is a branch's name, and then what identifies each level within it.
ROOT: Key = ()


class Node(NamedTuple):
    key: Key
    title: str
    photos: int | None = None
    query: str | None = None
    has_children: bool = False
    cover: int | None = None
    action: str = ""  # A click runs this action if there is no query.
    icon: str = ""  # It shows in place of a cover, if there is none.


def sidebar_tree(state: OpenLibrary, opened: Iterable[Key]) -> dict[Key, list[Node]]:
    """Return the children of the root and of each of these nodes."""
    return {ROOT: list(_top(state))} | {key: list(_BRANCHES[key[0]](state, key)) for key in opened}


def _top(state: OpenLibrary) -> Iterator[Node]:
    index = state.index
    yield _counted(state, ("all",), tr("All photos"), "")
    if len(index.photos):
        yield Node(("overview",), tr("Overview"), action="overview")
    for key, title in (("favourite", tr("Favourites")), ("lastimport", tr("Last import"))):
        if (node := _counted(state, (key,), title, f"is:{key}")).photos:
            yield node
    yield _counted(state, ("to-name",), tr("To name"), TO_NAME)
    if len(index.photos):
        yield Node(("faces",), tr("Faces"), action="faces")
    yield Node(("people",), tr("People"), has_children=bool(index.names.named_photos), action="people")
    yield Node(("events",), tr("Events"), has_children=bool(len(index.photos)))
    if (index.events.trip_of_row >= 0).any():
        yield Node(("trips",), tr("Trips"), has_children=True)
    yield Node(("places",), tr("Places"), has_children=bool(index.places.places))
    yield Node(
        ("albums",),
        tr("Albums"),
        has_children=bool(index.labels.album_names or index.labels.album_folders),
        action="albums",
    )
    if index.labels.keywords:
        yield Node(("keywords",), tr("Keywords"), has_children=True)
    if journal.rows_of(state.db, Table.SEARCHES):
        yield Node(("searches",), tr("Saved searches"), has_children=True)
    yield Node(("folders",), tr("Folders"), has_children=bool(len(index.photos)))
    yield Node(("tidy",), tr("To tidy"), has_children=bool(len(index.photos)))
    if (
        index.columns.missing.any()
        and (missing := _counted(state, ("missing",), tr("Missing"), "is:missing")).photos
    ):
        yield missing


def _counted(state: OpenLibrary, key: Key, title: str, query: str) -> Node:
    return Node(key, title, state.index.count(matching(state, parse(query))), query)


def _albums(state: OpenLibrary, key: Key) -> Iterator[Node]:
    """Yield the folders and the albums within one folder, or those at the top."""
    labels, inside = state.index.labels, key[-1].removesuffix(_FOLDER_MARK) if len(key) > 1 else TOP
    for folder in labels.album_tree.children(inside, labels.album_folders):
        holds_any = bool(albums_in(state, folder)) or folder in labels.album_folders.values()
        yield Node((*key, folder + _FOLDER_MARK), folder, has_children=holds_any, icon="folders")
    for name in albums_in(state, inside):
        rows = album_rows(state, name)
        cover = album_cover(state, name, rows)
        yield Node((*key, name), name, len(rows), term_text("album", name), cover=cover, icon="albums")


def _keywords(state: OpenLibrary, key: Key) -> Iterator[Node]:
    labels = state.index.labels
    namesakes = Counter(fold(path[-1]) for path in labels.keyword_branches)
    for path in sorted(
        (path for path in labels.keyword_branches if path[:-1] == key[1:]), key=lambda p: fold(p[-1])
    ):
        if len(rows := state.index.only_listed(labels.under_keyword(path))):
            # A word that is in several places needs its path, which starts with '>' if it is at the top.
            value = (
                path[-1]
                if namesakes[fold(path[-1])] == 1
                else path_text(path if path[:-1] else ("", *path)).strip()
            )
            has_children = labels.keyword_branches[path] != [path]
            yield Node((*key, path[-1]), path[-1], len(rows), term_text("keyword", value), has_children)


def _searches(state: OpenLibrary, key: Key) -> Iterator[Node]:
    saved = journal.rows_of(state.db, Table.SEARCHES)
    for (name,), (query,) in sorted(saved.items(), key=lambda item: fold(item[0][0])):
        yield Node((*key, name), name, None, query)


def _tidy(state: OpenLibrary, key: Key) -> Iterator[Node]:
    yield Node((*key, "similar"), tr("Similar shots"), action="all-similar")
    for kind, title in _TO_TIDY.items():
        node = _counted(state, (*key, kind), title, f"is:{kind}")
        if node.photos or kind == "duplicate":
            yield node


def _trips(state: OpenLibrary, key: Key) -> Iterator[Node]:
    index = state.index
    for rows in index.events.trips:
        number, start = index.photos.ids[rows].min(), wall_time(index.photos.wall[rows[0]])
        title = f"{trip_title(index, rows).title}, {start:%Y}"
        yield Node(
            (*key, str(number)),
            title,
            len(index.only_listed(rows)),
            f"trip:{number}",
            cover=cover_of(state, rows),
        )


def _people(state: OpenLibrary, key: Key) -> Iterator[Node]:
    """Yield the people.

    If there are many, only the most photographed show, to keep later branches in sight.
    """
    index = state.index
    counts = index.people.listed_photos()
    names = {
        p: name
        for p, name in index.people.in_photos().items()
        if counts[p] and not index.people.facts(p).hidden
    }
    crowd = len(key) == 1 and len(names) > PEOPLE_SHOWN + 1
    chosen = sorted(names, key=lambda person: -counts[person])[: PEOPLE_SHOWN if crowd else None]
    for person in sorted(chosen, key=lambda person: fold(names[person])):
        yield Node(
            (*key, str(person)), names[person], int(counts[person]), term_text("person", names[person])
        )
    if crowd:
        yield Node((*key, "everyone"), tr("All {:,} people", len(names)), has_children=True)


def _events(state: OpenLibrary, key: Key) -> Iterator[Node]:
    index, photos = state.index, state.index.photos
    dated = ~np.isnan(photos.wall)
    if len(key) == 1:
        for year in np.unique(years(photos.wall[dated & index.columns.listed])).tolist():
            yield _counted(state, (*key, str(year)), str(year), f"date:{year}")._replace(has_children=True)
        if (undated := _counted(state, (*key, "undated"), tr("Undated"), "is:undated")).photos:
            yield undated._replace(has_children=bool((index.events.of_row[~dated] >= 0).any()))
        return
    inside = (
        ~dated & index.columns.listed if key[1] == "undated" else matching(state, parse(f"date:{key[1]}"))
    ) & ~index.stacks.is_clip
    for event in np.unique(index.events.of_row[inside & (index.events.of_row >= 0)]).tolist():
        rows, number = index.only_listed(index.events.rows(event)), index.events.ids[event]
        title = index.events.shown_titles.get(event) or index.places.describe(rows)
        if photos.span[rows[0]] <= DAY and dated[rows[0]]:
            day = wall_time(photos.wall[rows[0]])
            title = f"{day.day} {day:%b}  {title or when(index, rows)[1]}".strip()
        title = title or event_title(state, rows).title
        yield Node((*key, str(number)), title, len(rows), f"event:{number}", cover=cover_of(state, rows))


def _places(state: OpenLibrary, key: Key) -> Iterator[Node]:
    """Yield the places within one place, or those at the top. The user's own come first."""
    index, tree = state.index, state.index.places
    parents = {place.parent for number, place in enumerate(tree.places) if tree.sizes[number]}
    ordered = sorted(enumerate(tree.places), key=lambda item: (item[0] < tree.own, fold(item[1].name)))
    for number, place in ordered:
        if not tree.sizes[number]:
            continue
        is_child = tree.label(place.parent) == key[-1] if place.parent >= 0 else len(key) == 1
        if not is_child:
            continue
        label = tree.label(number)
        step, cover = label, None
        if number >= tree.own:
            step = f"{label} "  # The space keeps its key apart from that of a country of the same name.
            rows = np.flatnonzero((tree.leaf == number) & index.columns.listed)
            cover = cover_of(state, rows) if len(rows) else None
        query = term_text("place", label)
        yield Node(
            (*key, step),
            place.name,
            index.count(tree.within([number]) & index.columns.listed),
            query,
            number in parents,
            cover,
        )


def _folders(state: OpenLibrary, key: Key) -> Iterator[Node]:
    """Yield the folders within one folder. A chain of folders that hold only each other is one node."""
    folders = state.index.labels.folders
    above = Path(key[-1]).parts if len(key) > 1 else ()
    below = [f for f in folders if f.parts[: len(above)] == above and len(f.parts) > len(above)]
    if not above and len({folder.anchor for folder in below}) == 1:
        # Nobody wants a row for the root of the file system, unless photos lie in it.
        common = Path(os.path.commonpath(below))
        above = common.parts if common.parent == common and common not in folders else ()
    groups: dict[str, list[Path]] = {}
    for folder in below:
        groups.setdefault(folder.parts[len(above)], []).append(folder)
    for _, inside in sorted(groups.items(), key=lambda item: fold(shown(item[0]))):
        top = Path(os.path.commonpath(inside))
        title = str(Path(*top.parts[len(above) :])) if len(key) > 1 else top.name or str(top)
        count = len(state.index.only_listed(np.unique(np.concatenate([folders[f] for f in inside]))))
        yield Node((*key, str(top)), shown(title), count, term_text("path", str(top)), inside != [top])


_BRANCHES: dict[str, Callable[[OpenLibrary, Key], Iterator[Node]]] = {
    "people": _people,
    "events": _events,
    "places": _places,
    "trips": _trips,
    "albums": _albums,
    "keywords": _keywords,
    "searches": _searches,
    "tidy": _tidy,
    "folders": _folders,
}
