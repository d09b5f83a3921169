"""The sidebar's tree. Only the branches that are open are ever worked out."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.library.search import matching
from photodesk.library.state import State
from photodesk.library.views import event_title
from photodesk.model.arrays import Ints
from photodesk.model.capture import wall_time, years
from photodesk.model.query import parse, term_text
from photodesk.model.text import fold, shown

TO_NAME = "is:unnamed -is:done -is:rejected"
PEOPLE_SHOWN = 8

Key = tuple[str, ...]  # a branch's name, then what identifies each level within it
ROOT: Key = ()


class Node(NamedTuple):
    key: Key
    title: str
    photos: int | None = None
    query: str | None = None
    has_children: bool = False


def outline(state: State, opened: Iterable[Key]) -> dict[Key, list[Node]]:
    """The children of the root and of each of these nodes."""
    return {ROOT: list(_top(state))} | {key: list(_BRANCHES[key[0]](state, key)) for key in opened}


def _top(state: State) -> Iterator[Node]:
    memory = state.memory
    yield Node(("all",), "All photos", len(memory.photos), "")
    yield Node(("to-name",), "To name", int(matching(state, parse(TO_NAME)).sum()), TO_NAME)
    yield Node(("people",), "People", has_children=bool(memory.index.named_photos))
    yield Node(("events",), "Events", has_children=bool(len(memory.photos)))
    yield Node(("places",), "Places", has_children=bool(memory.places.places))
    yield Node(("albums",), "Albums", has_children=bool(memory.albums))
    yield Node(("folders",), "Folders", has_children=bool(memory.folders))
    if missing := int(memory.missing.sum()):
        yield Node(("missing",), "Missing", missing, "is:missing")


def _albums(state: State, key: Key) -> Iterator[Node]:
    for name, rows in sorted(state.memory.albums.items(), key=lambda item: fold(item[0])):
        yield Node((*key, name), name, len(rows), term_text("album", name))


def _people(state: State, key: Key) -> Iterator[Node]:
    """Of a crowd, only the most photographed show at first, so that the branches below stay in sight."""
    counts, names = state.memory.index.photos_of_person, state.memory.people()
    crowd = len(key) == 1 and len(names) > PEOPLE_SHOWN + 1
    chosen = sorted(names, key=lambda person: -counts[person])[: PEOPLE_SHOWN if crowd else None]
    for person in sorted(chosen, key=lambda person: fold(names[person])):
        yield Node(
            (*key, str(person)), names[person], int(counts[person]), term_text("person", names[person])
        )
    if crowd:
        yield Node((*key, "everyone"), f"All {len(names):,} people", has_children=True)


def _events(state: State, key: Key) -> Iterator[Node]:
    memory = state.memory
    dated = np.flatnonzero(memory.event >= 0)
    year_of = years(memory.photos.wall[dated])
    if len(key) == 1:
        for year, count in zip(*np.unique(year_of, return_counts=True), strict=True):
            yield Node((*key, str(year)), str(year), int(count), f"date:{year}", True)
        if undated := len(memory.photos) - len(dated):
            yield Node((*key, "undated"), "Undated", undated, "is:undated")
        return
    inside = dated[np.isin(memory.event[dated], memory.event[dated[year_of == int(key[1])]])]
    for rows in _runs(inside, memory.event[inside]):
        number, day = memory.event_ids[memory.event[rows[0]]], wall_time(memory.photos.wall[rows[0]])
        name = memory.places.describe(rows) or event_title(memory, rows).details
        title = f"{day.day} {day:%b}  {name}".strip()
        yield Node((*key, str(number)), title, len(rows), f"event:{number}")


def _runs(rows: Ints, values: Ints) -> list[Ints]:
    return np.split(rows, np.flatnonzero(np.diff(values)) + 1) if len(rows) else []


def _places(state: State, key: Key) -> Iterator[Node]:
    tree = state.memory.places
    level = (tree.country, tree.cluster, tree.leaf)[len(key) - 1]
    counts = np.bincount(level[level >= 0], minlength=len(tree.places))
    parents = {place.parent for place in tree.places}
    for number, place in sorted(enumerate(tree.places), key=lambda item: fold(item[1].name)):
        if (tree.label(place.parent) == key[-1]) if place.parent >= 0 else len(key) == 1:
            label = tree.label(number)
            yield Node(
                (*key, label), place.name, int(counts[number]), term_text("place", label), number in parents
            )


def _folders(state: State, key: Key) -> Iterator[Node]:
    """A chain of folders that hold nothing but each other is one row."""
    folders = state.memory.folders
    above = Path(key[-1]).parts if len(key) > 1 else ()
    below = [f for f in folders if f.parts[: len(above)] == above and len(f.parts) > len(above)]
    if not above and len({folder.anchor for folder in below}) == 1:
        # Nobody wants a row for the root of the file system, unless photos lie in it.
        common = Path(os.path.commonpath(below))
        above = common.parts if common.parent == common and common not in folders else ()
    groups: dict[str, list[Path]] = {}
    for folder in below:
        groups.setdefault(folder.parts[len(above)], []).append(folder)
    for _, members in sorted(groups.items(), key=lambda item: fold(shown(item[0]))):
        top = Path(os.path.commonpath(members))
        title = str(Path(*top.parts[len(above) :])) if len(key) > 1 else top.name or str(top)
        count = len(np.unique(np.concatenate([folders[folder] for folder in members])))
        yield Node((*key, str(top)), shown(title), count, term_text("path", str(top)), members != [top])


_BRANCHES: dict[str, Callable[[State, Key], Iterator[Node]]] = {
    "people": _people,
    "events": _events,
    "places": _places,
    "albums": _albums,
    "folders": _folders,
}
