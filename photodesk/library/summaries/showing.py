"""This module lays a summary out for the grid."""

from dataclasses import replace

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.headings import when
from photodesk.library.queries.views import Arrangement, Heading, Note, View, plain_view
from photodesk.library.summaries.summary import Summary
from photodesk.model.i18n import counted, tr

KEYS = tr("P pins, Del leaves out, W swaps, G opens")


def summary_view(summary: Summary, selected: bool, state: OpenLibrary, arrangement: Arrangement) -> View:
    """Return the view of a summary. An opened pick gets a section with the photos that it stands for."""
    index, picks = state.index, summary.picks(state)
    ids: list[int] = []
    behind: list[int] = []
    starts: list[int] = []
    headings: list[Heading] = []
    total = counted(len(summary.ids), "selected photo") if selected else counted(len(summary.ids), "photo")
    days, _ = when(index, index.rows(summary.ids))
    title = Heading(tr("The best {0:,} of {1}", len(picks), total), "  ·  ".join(filter(None, [days, KEYS])))
    needs_heading = True
    for pick in picks:
        others = summary.represented_by(pick.photo).tolist() if arrangement.opened else []
        is_opened = not arrangement.opened.isdisjoint(others)
        if is_opened:
            starts.append(len(ids))
            stands_for = tr("One pick stands for these {:,}", len(others))
            headings.append(Heading(stands_for, tr("P takes another in its place, and G closes")))
            ids += others
            behind += [-1] * len(others)
        else:
            if needs_heading:
                starts.append(len(ids))
                headings.append(title)
            ids.append(pick.photo)
            behind.append(pick.stands_for - 1)
        needs_heading = is_opened
    return replace(
        plain_view(index, index.photos.rows(ids), np.array(starts, int)),
        behind=np.array(behind, int),
        matches=len(picks),
        headings=tuple(headings),
        notes={pick.photo: Note(pick.reason, pick.pinned) for pick in picks},
    )
