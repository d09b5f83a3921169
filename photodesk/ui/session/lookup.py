"""A lookup is a bounded cache of the library's answers, for code that paints and so cannot wait."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from photodesk.library.operations import OpenLibrary
from photodesk.ui.session.bridge import Bridge

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Lookup(QObject, Generic[K, V]):
    """A missing key gives None, and is fetched along with the others that the same repaint missed.

    An outdated answer stays in use until it is replaced.
    """

    arrived = Signal()

    def __init__(
        self, bridge: Bridge, fetch: Callable[[OpenLibrary, list[K]], dict[K, V]], capacity: int
    ) -> None:
        """`fetch` runs on the library's thread."""
        super().__init__(bridge)
        self._bridge, self._operation, self._capacity = bridge, fetch, capacity
        self._answers: OrderedDict[K, V] = OrderedDict()
        self._asked: set[K] = set()  # These keys are fresh, or on their way.
        self._misses: list[K] = []
        self._in_use: set[K] = set()  # These keys were wanted since the last answers came.

    def get(self, key: K) -> V | None:
        self._in_use.add(key)
        if key not in self._asked:
            self._asked.add(key)
            if not self._misses:
                QTimer.singleShot(0, self, self._fetch)
            self._misses.append(key)
        if key in self._answers:
            self._answers.move_to_end(key)
        return self._answers.get(key)

    def invalidate(self, keys: Iterable[K] | None = None) -> None:
        self._asked = set() if keys is None else self._asked.difference(keys)
        self.arrived.emit()  # The widgets that show them will ask again.

    def _fetch(self) -> None:
        keys, self._misses = self._misses, []
        self._bridge.read(self._operation, keys).then(self._store)

    def _store(self, answers: dict[K, V]) -> None:
        self._answers.update(answers)
        # A screen that needs more than the capacity would otherwise fetch and evict for ever.
        while len(self._answers) > self._capacity and next(iter(self._answers)) not in self._in_use:
            self._asked.discard(self._answers.popitem(last=False)[0])
        self._in_use = set()
        self.arrived.emit()

    def clear(self) -> None:
        self._answers.clear()
        self._asked.clear()
