"""A tree arranges names under each other, as the folders of albums are."""

from collections.abc import Iterable, Mapping

from photodesk.model.text import fold

TOP = ""  # This is the parent of the names at the top.


class Tree:
    def __init__(self, parents: Mapping[str, str]) -> None:
        self._parents = parents

    def parent(self, name: str) -> str:
        return self._parents.get(name, TOP)

    def path(self, name: str) -> tuple[str, ...]:
        """Return the names from the top down to this one."""
        names = []
        while name != TOP:
            names.append(name)
            name = self.parent(name)
        return tuple(reversed(names))

    def children(self, parent: str, among: Iterable[str]) -> list[str]:
        """Return those of these names that lie directly under the parent, in alphabetical order."""
        return sorted((name for name in among if self.parent(name) == parent), key=fold)
