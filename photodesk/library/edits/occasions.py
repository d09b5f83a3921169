"""This question asks what kind of occasion an event was."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from photodesk.library.analysis import scenes
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.questions import Option
from photodesk.library.queries.lookup import event_rows
from photodesk.library.queries.occasions import number, of_photos, tree
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Row, Table
from photodesk.model.i18n import tr
from photodesk.model.text import fold


def occasion_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    def choose(name: str | None, state: OpenLibrary, photos: PhotoIds) -> None:
        index = state.index
        rows = event_rows(state, photos)
        wanted: dict[Row, Row | None] = dict.fromkeys((photo,) for photo in index.photos.ids[rows].tolist())
        if name:
            firsts = rows[np.unique(index.events.of_row[rows], return_index=True)[1]]
            wanted |= {(photo,): (name,) for photo in index.photos.ids[firsts].tolist()}
        state.edit(tr("Changed the event's type"), state.changes(Table.EVENT_TYPES, wanted))

    wanted = fold(text).strip()
    rows = event_rows(state, photos[:1])
    kinds = of_photos(state, rows, scenes.classes(state, rows)["occasion"])
    now = int(np.bincount(kinds + 1).argmax()) - 1
    for name, occasion in sorted(
        tree().items(), key=lambda item: (not fold(item[1].title).startswith(wanted), number(item[0]) != now)
    ):
        if wanted in fold(f"{occasion.title} {occasion.words}"):
            above = tree()[occasion.parent].title if occasion.parent in tree() else ""
            yield Option(
                occasion.title,
                tr("its type now") if number(name) == now else above,
                partial(choose, name),
            )
    if wanted in "automatic":
        yield Option(tr("Automatic"), "", partial(choose, None))
