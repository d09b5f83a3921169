"""These functions tell what stands at a position in a view, so that no widget indexes the view's arrays."""

from collections.abc import Iterable

import numpy as np

from photodesk.library.browsing import Grouping, Heading, View
from photodesk.model.arrays import Ids, Ints


def photo_at(view: View, position: int) -> int:
    return int(view.ids[position])


def photos_at(view: View, positions: Ints | range) -> Ids:
    if isinstance(positions, range):
        return view.ids[positions.start : positions.stop]
    return view.ids[positions]


def find(view: View, photo: int) -> int | None:
    found = np.flatnonzero(view.ids == photo)
    return int(found[0]) if len(found) else None


def shown_for(view: View, photo: int) -> int:
    """Return the photo that stands for this one: itself, or the top of the closed stack that hides it."""
    return int(next(iter(view.hidden_under[view.hidden == photo]), photo))


def find_all(view: View, photos: Iterable[int]) -> Ints:
    return np.flatnonzero(np.isin(view.ids, list(photos)))


def is_in_stack(view: View, position: int) -> bool:
    """Return whether the photo is on top of a closed stack, or is part of an opened one."""
    return bool(view.behind[position])


def hidden_under(view: View, position: int) -> int:
    """Count the photos that a closed stack hides at this position."""
    return max(int(view.behind[position]), 0)


def given_heading(view: View, section: int) -> Heading | None:
    """Return the heading that came with the view. Most headings are fetched only when they are painted."""
    return view.headings[section] if section < len(view.headings) else None


def section_photos(view: View, first_photos: list[int]) -> dict[int, Ids]:
    """Map each of these photos that starts a section to all the photos of that section."""
    sections = np.flatnonzero(np.isin(view.ids[view.sections], first_photos)).tolist()
    return {photo_at(view, span.start): photos_at(view, span) for span in map(view.span, sections)}


def time_span(view: View, positions: Ints | range) -> tuple[float, float] | None:
    """Return the first and the last wall time of these photos, or None if none has a date."""
    times = (
        view.wall[positions.start : positions.stop] if isinstance(positions, range) else view.wall[positions]
    )
    times = times[~np.isnan(times)]
    return (float(times.min()), float(times.max())) if len(times) else None


def find_by_time(view: View, time: float, period: tuple[float, float]) -> int | None:
    """Find the first photo taken in the period or, failing that, the one nearest to the time."""
    if np.isnan(view.wall).all():
        return None
    inside = (view.wall >= period[0]) & (view.wall < period[1])
    return int(inside.argmax() if inside.any() else np.nanargmin(abs(view.wall - time)))


def same_event(view: View, position: int) -> Ints:
    """Return the positions of the photos that share this one's event, or else its section."""
    if view.grouping in (Grouping.COPIES, Grouping.IMPORTS) or view.events[position] < 0:
        return np.array(view.span(view.section_of(position)))
    return np.flatnonzero(view.events == view.events[position])
