"""This experiment counts the keys that a simulated user, who makes no mistakes, needs to name every photo."""

import math
from contextlib import AbstractContextManager
from random import Random

import numpy as np

from photodesk.demo.family import made_up_names
from photodesk.engine.names.collection import Collection
from photodesk.lab.figure import Figure
from photodesk.lab.names import usable
from photodesk.lab.scratch import library_of
from photodesk.lab.table_row import TableRow
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.naming.choices import Standing
from photodesk.library.naming.prompt import Prompt
from photodesk.model.arrays import Ints
from photodesk.model.photo import Position
from photodesk.model.text import fold

CHORD = 2  # Alt with a number counts as two keys.


def figure(collections: list[Collection], source: str, job: Job) -> Figure:
    totals = np.zeros(3)
    for done, each in enumerate(usable(collections)):
        job.report("Naming", done, len(collections))
        names = made_up_names(each.truth.shape[1])
        # Without the shuffle, the most photographed people would each have an initial to themselves.
        Random(0).shuffle(names)
        truth = [{names[person] for person in np.flatnonzero(row)} for row in each.truth]
        with unnamed_copy(each) as state:
            totals += (
                with_popup(state, state.index.photos.rows(list(range(1, len(truth) + 1))), truth),
                with_recent_list(truth),
                each.truth.sum(),
            )
    rows = {"photodesk": [totals[0] / totals[2]], "recently used, with type-ahead": [totals[1] / totals[2]]}
    return Figure(
        "keys", "Keys per name, moving on and first spellings included", source, ["keys per name"], rows
    )


def unnamed_copy(collection: Collection) -> AbstractContextManager[OpenLibrary]:
    photos = collection.photos
    rows = [
        TableRow(
            "",
            None if math.isnan(wall) else wall,
            None if math.isnan(lat) else Position(lat, lon),
            str(album),
            (),
        )
        for wall, lat, lon, album in np.column_stack(
            [photos.wall, photos.lat, photos.lon, collection.album]
        ).tolist()
    ]
    return library_of(
        rows, [None if math.isnan(offset) else int(offset) for offset in photos.offset.tolist()]
    )


def with_popup(state: OpenLibrary, rows: Ints, truth: list[set[str]]) -> int:
    """Count the keys that name these rows through the popup. `truth` holds the people of each row."""
    prompt, keys, ids = Prompt(), 1, state.index.photos.ids[rows].tolist()
    for at, (photo, there) in enumerate(zip(ids, truth, strict=True)):
        offer = prompt.show(state, [photo])
        ticked = {
            choice.name for choice in offer.choices if choice.standing in (Standing.SURE, Standing.CONFIRMED)
        }
        before = truth[at - 1] if at else set()
        wrong = [choice.number or 0 for choice in offer.choices if choice.name in ticked - there]
        repeats = (
            before and before <= there and len(there - before) < len(there - ticked) + CHORD * len(wrong)
        )
        if not repeats:
            for number in wrong:
                offer, keys = prompt.reject(state, number), keys + CHORD
        missing = there - (before if repeats else ticked)
        while missing:
            listed = [choice for choice in offer.choices if choice.name in missing]
            if listed:
                name, offer, keys = listed[0].name, prompt.pick(state, listed[0].number or 0), keys + 1
            else:
                keys += _type(state, prompt, name := min(missing))
                offer = prompt.enter(state)
            missing.remove(name)
        if repeats:
            prompt.repeat(state, ids[at - 1])
        else:
            prompt.accept(state)
        keys += 1
        named = {
            state.index.people.names[person] for person in state.index.names.people_in(rows[at]).tolist()
        }
        assert named == there, "the keys must name the photo correctly"
    return keys


def with_recent_list(truth: list[set[str]]) -> int:
    """Count the keys for the baseline, which is a list of recent names that typing narrows.

    Each name takes some letters or none, Down until it is reached, and Enter. One key goes to the next photo.
    """
    recent: list[str] = []
    keys = 1
    for there in truth:
        for name in sorted(
            there, key=lambda name: (recent.index(name) if name in recent else len(recent), name)
        ):
            if name in recent:
                offered = [other for other in recent if other == name or other not in there]
                starting = (
                    [other for other in offered if fold(other).startswith(fold(name[:n]))]
                    for n in range(len(name) + 1)
                )
                # Typing highlights the first match. Without typing, one Down is needed to enter the list.
                keys += 1 + min(max(typed, 1) + found.index(name) for typed, found in enumerate(starting))
                recent.remove(name)
            else:
                keys += 1 + len(name)
            recent.insert(0, name)
        keys += 1
    return keys


def _type(state: OpenLibrary, prompt: Prompt, name: str) -> int:
    """Type until the name is first or second, and move to it. The count includes the caller's Enter."""
    known = name in state.index.people.in_photos().values()
    for typed in range(1 if known else len(name), len(name) + 1):
        names = [choice.name for choice in prompt.type(state, name[:typed]).choices]
        if name in names[:2] or typed == len(name):
            break
    prompt.move(state, steps := names.index(name))
    return typed + steps + 1
