"""A summary as the grid shows it."""

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.views import Arrangement, Heading, Note, View, when
from photodesk.library.summaries.summary import Summary
from photodesk.model.i18n import counted, tr

KEYS = tr("P pins, Del leaves out, W swaps, G opens")


def summary_view(summary: Summary, selected: bool, state: OpenLibrary, arrangement: Arrangement) -> View:
    """A pick that is opened gets a section of its own, with the photos that it stands for."""
    index, picks = state.index, summary.picks(state)
    ids, behind, starts, headings = list[int](), list[int](), list[int](), list[Heading]()
    title, opened = (
        Heading(
            tr(
                "The best {0:,} of {1}",
                len(picks),
                counted(len(summary.ids), "selected photo")
                if selected
                else counted(len(summary.ids), "photo"),
            ),
            "  ·  ".join(filter(None, [when(index, index.rows(summary.ids))[0], KEYS])),
        ),
        True,
    )
    for pick in picks:
        others = summary.stood_for(pick.photo).tolist() if arrangement.opened else []
        if (opening := not arrangement.opened.isdisjoint(others)) or opened:
            starts.append(len(ids))
            headings.append(
                Heading(
                    tr("One pick stands for these {:,}", len(others)),
                    tr("P takes another in its place, and G closes"),
                )
                if opening
                else title
            )
        ids += others if opening else [pick.photo]
        behind += [-1] * len(others) if opening else [pick.stands_for - 1]
        opened = opening
    rows, notes = index.photos.rows(ids), {pick.photo: Note(pick.reason, pick.pinned) for pick in picks}
    return View(
        np.array(ids, np.int64),
        index.columns.aspect[rows],
        index.photos.wall[rows],
        np.array(behind, int),
        np.array(starts, int),
        len(picks),
        int(np.count_nonzero(index.columns.listed)),
        headings=tuple(headings),
        notes=notes,
    )
