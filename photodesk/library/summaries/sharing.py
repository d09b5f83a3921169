"""This module knows who owns each photo of a shared collection, who reacted to it, and who are friends."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from urllib.parse import quote, unquote

import numpy as np

from photodesk.catalog import files, journal
from photodesk.catalog import photos as stored
from photodesk.engine.names.sparse_counts import pack
from photodesk.engine.summary.pool import Pairs
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.questions import Option
from photodesk.library.queries.records import records
from photodesk.media.tables import read_table
from photodesk.model.arrays import Ints, PhotoIds, position_in, segment_sum
from photodesk.model.change import Row, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr
from photodesk.model.text import fold, listed, person_name, shown

KINDS = ("like", "comment", "friend")
TOGETHER = 3  # Two people count as friends when they are together in this many photos.


class Circle(NamedTuple):
    """These are the social facts of some photos.

    People are numbered by name, whether or not they are in photos.
    """

    names: list[str]
    owner: Ints
    reacting_people: Pairs
    reactions: Ints
    friends: frozenset[tuple[int, int]]
    friends_shown: Ints  # This counts the owner's friends in each photo.


def circle(state: OpenLibrary, rows: Ints) -> Circle:
    """Return the owners, reactions and friendships that bear on these rows."""
    index = state.index
    numbers: dict[str, tuple[int, str]] = {}

    def number(name: str) -> int:
        return numbers.setdefault(fold(name), (len(numbers), name))[0]

    owner = np.full(len(index.photos), -1)
    for name, photos in stored.by_text(state.db, "artist", index.photos.ids[rows]).items():
        owner[index.rows(photos)] = number(name)
    cameras = {name: at for at, name in index.cameras.items()}
    # A folder outranks a camera, and a folder within it outranks that.
    for (kind, source), (name,) in sorted(journal.rows_of(state.db, Table.OWNERS).items()):
        theirs = (
            index.columns.camera == cameras.get(source, -2)
            if kind == "camera"
            else index.rows(files.photos_under(state.db, Path(unquote(source, errors="surrogateescape"))))
        )
        owner[theirs] = number(name)
    owners = len(numbers)
    all_reactions = stored.reactions(state.db)
    at = position_in(index.photos.ids[rows], np.array([photo for photo, _, _ in all_reactions], np.uint32))
    reacting_people = np.array([number(name) for _, name, _ in all_reactions], int)[at >= 0]
    amounts = np.array([amount for _, _, amount in all_reactions], int)[at >= 0]
    pairs = [(number(one), number(other)) for one, other in journal.rows_of(state.db, Table.FRIENDSHIPS)]
    persons = {
        person: numbers[fold(name)][0]
        for person, name in index.people.in_photos().items()
        if fold(name) in numbers
    }
    for person, each in persons.items():
        if each < owners:
            close = (
                other
                for other in index.names.by_photo.friends(person)
                if index.names.by_photo.weight(person, other) >= TOGETHER
            )
            pairs += [(each, number(index.people.names[other])) for other in close]
    friends = frozenset(pairs + [pair[::-1] for pair in pairs])
    shown_at, people = index.names.by_photo.people.listed(rows)
    known = np.array(
        [numbers.get(fold(index.people.names.get(p, "")), (-1,))[0] for p in range(index.names.person_count)],
        int,
    )
    tagged = np.isin(
        pack(owner[rows][shown_at], known[people]), pack(*np.array(list(friends), int).reshape(-1, 2).T)
    )
    reactions = segment_sum(at[at >= 0], amounts.astype(float), len(rows)).astype(int)
    return Circle(
        [name for _, name in numbers.values()],
        owner[rows],
        (at[at >= 0], reacting_people),
        reactions,
        friends,
        np.bincount(shown_at[tagged], minlength=len(rows)),
    )


def owner_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    def assign(key: Row, name: str, state: OpenLibrary, photos: PhotoIds) -> None:
        state.edit(
            tr("Changed whose photos these are"),
            state.changes(Table.OWNERS, {key: (name,) if name else None}),
        )

    [record] = records(state, photos[:1])
    typed = person_name(text) if text.strip() else ""
    known = [
        name
        for name in state.index.people.in_photos().values()
        if typed and fold(name).startswith(fold(typed))
    ]
    sources = (
        {tr("all from the camera {}", record.camera): ("camera", record.camera)} if record.camera else {}
    )
    for file in record.files[:1]:
        sources[tr("all in the folder {}", shown(file.path.parent.name))] = (
            "folder",
            quote(bytes(file.path.parent)),
        )
    for name in dict.fromkeys([*known[:2], typed]):
        yield from (
            Option(name or "Nobody's", detail, partial(assign, key, name)) for detail, key in sources.items()
        )


def load_sharing_table(state: OpenLibrary, path: Path) -> str:
    """Load likes, comments and friendships from a table, and return a sentence on what was read.

    If one line cannot be used, nothing is loaded.
    """
    lines = [
        line for line in read_table(path, ("kind", "person", "target")) if fold(line.cells["kind"]) != "kind"
    ]
    # A Windows path accepts both kinds of slash.
    ends = {number: PureWindowsPath(cells["target"]) for number, cells in lines}
    known: dict[str, list[tuple[Path, int]]] = defaultdict(list)
    for file, photo in files.by_name(state.db, {fold(end.name) for end in ends.values()}):
        known[fold(shown(file.name))].append((file, photo))
    counts: dict[tuple[int, str], list[int]] = defaultdict(lambda: [0, 0])
    friends = set()
    for number, cells in lines:
        kind, where = fold(cells["kind"]), tr("Line {0} of {1}", number, shown(path))
        if kind not in KINDS or not (cells["person"] and cells["target"]):
            raise PhotodeskError(
                tr("{0} needs a person, a target and one of the kinds {1}.", where, listed(KINDS))
            )
        if kind == "friend":
            friends.add((cells["person"], cells["target"]))
            continue
        end = fold(f"/{ends[number].as_posix().lstrip('./')}")
        photos = {
            photo
            for file, photo in known[fold(ends[number].name)]
            if f"/{fold(shown(file.as_posix()))}".endswith(end)
        }
        if len(photos) != 1:
            trouble = (
                tr("could be several photos; give its folder too") if photos else tr("is not in the library")
            )
            raise PhotodeskError(f"{where}: {cells['target']} {trouble}.")
        counts[photos.pop(), cells["person"]][KINDS.index(kind)] += 1
    reactions = state.changes(Table.REACTIONS, {key: tuple(each) for key, each in counts.items()})
    state.edit(
        tr("Loaded {}", shown(path.name)),
        reactions + state.changes(Table.FRIENDSHIPS, dict.fromkeys(friends, ())),
    )
    likes, comments = (sum(each[at] for each in counts.values()) for at in (0, 1))
    return tr(
        "Read {0}, {1} and {2}.",
        counted(likes, "like"),
        counted(comments, "comment"),
        counted(len(friends), "friendship"),
    )
