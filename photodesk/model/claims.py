"""What one source of metadata says of a photo, in a form that can be compared with what it said before."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

# Texts by the property that lists them. A property that is there but empty has an entry too.
Lists = dict[str, list[str]]

# Programs rebuild this property from their own face boxes, and drop the names in it that have none.
MICROSOFT_REGIONS = "MP:RegionInfo"


class Source(str):
    """This is the name under which a source's claims are stored. Each organizer declares its own."""

    LONG_SIDECAR: ClassVar["Source"]
    BASE_SIDECAR: ClassVar["Source"]
    FILE: ClassVar["Source"]

    @property
    def is_sidecar(self) -> bool:
        return self in (Source.LONG_SIDECAR, Source.BASE_SIDECAR)


Source.LONG_SIDECAR = Source("long_sidecar")  # This is photo.jpg.xmp.
Source.BASE_SIDECAR = Source("base_sidecar")  # This is photo.xmp.
Source.FILE = Source("file")  # This is the metadata inside the photo's file.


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
