"""The selection holds the cursor and the selected photos of one view."""

import numpy as np

from photodesk.library.browsing import View
from photodesk.model.arrays import Ids, Ints


class Selection:
    """Unless the view is empty, the cursor is on a photo and something is selected."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.cursor = self._anchor = 0
        self.mask = np.zeros(len(view), bool)
        self.mask[:1] = True
        self.touched = False

    @property
    def ids(self) -> Ids:
        return self.view.ids[self.mask]

    @property
    def with_stacks(self) -> Ids:
        """These ids include the hidden photos, for edits that would otherwise tear a stack apart."""
        return self.view.with_stacks(self.ids)

    @property
    def positions(self) -> Ints:
        return np.flatnonzero(self.mask)

    @property
    def in_stacks(self) -> frozenset[int]:
        """These are the selected photos that top a closed stack or belong to an opened one."""
        return frozenset(self.view.ids[self.mask & (self.view.behind != 0)].tolist())

    @property
    def has_closed_stack(self) -> bool:
        return bool((self.view.behind[self.mask] > 0).any())

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.mask))

    @property
    def current(self) -> int | None:
        return int(self.view.ids[self.cursor]) if len(self.view) else None

    @property
    def span(self) -> range:
        """The span runs from the first selected position to the last."""
        chosen = self.positions
        return range(int(chosen[0]), int(chosen[-1]) + 1) if len(chosen) else range(0)

    def includes(self, position: int) -> bool:
        return bool(self.mask[position])

    def move(self, position: int, extend: bool = False) -> None:
        self.cursor = max(min(position, len(self.view) - 1), 0)
        if not extend:
            self._anchor = self.cursor
        self.mask[:] = False
        self.mask[min(self._anchor, self.cursor) : max(self._anchor, self.cursor) + 1] = True
        self.touched = True

    def toggle(self, position: int) -> None:
        self.mask[position] = not self.mask[position] or self.count == 1
        self.cursor = self._anchor = position if self.mask[position] else self._nearest_selected(position)
        self.touched = True

    def choose(self, indices: Ints | range) -> None:
        """Select just these. The cursor stays if it is among them."""
        if len(indices):
            self.mask[:] = False
            self.mask[slice(indices.start, indices.stop) if isinstance(indices, range) else indices] = True
            self.cursor = self._anchor = self._nearest_selected(self.cursor)
            self.touched = True

    def carried_to(self, view: View, same_query: bool) -> "Selection":
        """Select the same photos in another view or, if they left this query's view, the next photo."""
        carried = Selection(view)
        if not (self.touched and len(view) and len(self.view)):
            return carried
        place = np.full(max(view.ids.max(), view.hidden.max(initial=0), self.view.ids.max()) + 1, -1)
        place[view.ids] = np.arange(len(view))
        if same_query:  # When a stack closes over a photo, its top takes the photo's place.
            place[view.hidden] = place[view.hidden_under]
        moved = place[self.view.ids]
        if (kept := moved[self.mask & (moved >= 0)]).size:
            carried.cursor = max(int(moved[self.cursor]), 0)
            carried.choose(kept)
            carried._anchor = int(moved[self._anchor]) if moved[self._anchor] >= 0 else carried.cursor
        elif same_query:
            later = moved[self.cursor :]
            carried.move(int(later[later >= 0][0]) if (later >= 0).any() else len(view))
        return carried

    def _nearest_selected(self, position: int) -> int:
        chosen = self.positions
        return int(chosen[abs(chosen - position).argmin()])
