"""What one source of metadata says of a photo, in a form that can be compared with what it said before."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

# Texts by the property that lists them. A property that is there but empty has an entry too.
Lists = dict[str, list[str]]

# Programs rebuild this property from their own face boxes, and drop the names in it that have none.
MICROSOFT_REGIONS = "MP:RegionInfo"


class Source(StrEnum):
    LONG_SIDECAR = auto()  # photo.jpg.xmp
    BASE_SIDECAR = auto()  # photo.xmp
    KPHOTOALBUM = auto()
    PICASA = auto()
    TAKEOUT = auto()
    FILE = auto()  # the metadata inside the photo's file

    @property
    def is_sidecar(self) -> bool:
        return self in (Source.LONG_SIDECAR, Source.BASE_SIDECAR)


class Claims(NamedTuple):
    names: Lists
    keywords: Lists
    boxes: dict[str, str]  # by name, on the stored pixels
    rating: int | None = None
    caption: str | None = None
    checksum: str = ""  # of everything that a companion file says of the photo


NO_CLAIMS = Claims({}, {}, {})


def texts(lists: Lists) -> list[str]:
    return list(dict.fromkeys(text for listed in lists.values() for text in listed))


def added(before: Lists, now: Lists) -> Lists:
    """The texts that each property has gained."""
    gained = {
        name: [text for text in listed if text not in before.get(name, ())] for name, listed in now.items()
    }
    return {name: listed for name, listed in gained.items() if listed}


def common(one: Lists, other: Lists) -> Lists:
    return added(added(other, one), one)


def united(every: Iterable[Lists]) -> Lists:
    union: Lists = {}
    for lists in every:
        for name, listed in lists.items():
            union[name] = list(dict.fromkeys([*union.get(name, ()), *listed]))
    return union


def withdrawn(before: Lists, now: Lists, ours: Lists) -> list[str]:
    """The texts that another program has taken out.

    A program that drops whole properties and lists nothing in their place has no opinion on their texts.
    One that takes a text out of the properties that it knows is not outvoted by the copies that photodesk
    put into others, which are `ours`.
    """
    anywhere, theirs = set(texts(now)), set(texts(added(ours, now)))
    found = []
    for text in texts(before):
        dropped_by = {
            name for name, listed in now.items() if text in before.get(name, ()) and text not in listed
        }
        if text not in anywhere:
            is_withdrawn = bool(dropped_by or anywhere)
        else:
            is_withdrawn = text not in theirs and bool(dropped_by - {MICROSOFT_REGIONS})
        if is_withdrawn:
            found.append(text)
    return found
