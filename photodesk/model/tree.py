"""A tree arranges names under each other, as keywords and the folders of albums are."""

from collections.abc import Iterable, Mapping

from photodesk.model.text import fold

TOP = ""  # This is the parent of the names at the top.


class Tree:
    def __init__(self, parents: Mapping[str, str]) -> None:
        """A link that would close a circle is left out, since files may contradict each other."""
        self._parents: dict[str, str] = {}
        for name, parent in parents.items():
            if name not in self.path(parent):
                self._parents[name] = parent

    def parent(self, name: str) -> str:
        return self._parents.get(name, TOP)

    def path(self, name: str) -> tuple[str, ...]:
        """Return the names from the top down to this one."""
        names = []
        while name != TOP:
            names.append(name)
            name = self.parent(name)
        return tuple(reversed(names))

    def with_ancestors(self, names: Iterable[str]) -> set[str]:
        return {level for name in names for level in self.path(name)}

    def with_descendants(self, name: str) -> list[str]:
        return [name, *(other for other in self._parents if name in self.path(self._parents[other]))]

    def children(self, parent: str, among: Iterable[str]) -> list[str]:
        """Return those of these names that lie directly under the parent, in alphabetical order."""
        return sorted((name for name in among if self.parent(name) == parent), key=fold)
