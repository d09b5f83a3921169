"""Claims are what one source of metadata says of a photo, in a form that can be compared over time."""

from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar, NamedTuple

# This maps each property to the texts that it lists. A property that is there but empty has an entry too.
Lists = dict[str, list[str]]

# Programs rebuild this property from their own face boxes, and drop the names in it that have none.
MICROSOFT_REGIONS = "MP:RegionInfo"
PERSON_IN_IMAGE = "Iptc4xmpExt:PersonInImage"
SUBJECT = "dc:subject"
# An organizer takes these fields back by leaving them out of the photo's entry.
MARKS = ("rotation", "archived", "hidden", "favourite")
_SAME_BOX = 0.01  # The edges of one box may differ by this much after another program has rounded them.


class Source(str):
    """This is the name under which a source's claims are stored. Each organizer declares its own."""

    LONG_SIDECAR: ClassVar["Source"]
    BASE_SIDECAR: ClassVar["Source"]
    FILE: ClassVar["Source"]
    NAMESAKE: ClassVar["Source"]

    @property
    def is_sidecar(self) -> bool:
        return self in (Source.LONG_SIDECAR, Source.BASE_SIDECAR)

    @property
    def is_organizer(self) -> bool:
        return not self.is_sidecar and self not in (Source.FILE, Source.NAMESAKE)


Source.LONG_SIDECAR = Source("long_sidecar")  # This is photo.jpg.xmp.
Source.BASE_SIDECAR = Source("base_sidecar")  # This is photo.xmp.
Source.FILE = Source("file")  # This is the metadata inside the photo's file.
Source.NAMESAKE = Source("namesake")  # This is a picture that goes with a video.


class Claims(NamedTuple):
    names: Lists
    keywords: Lists
    boxes: dict[str, str]  # The boxes are by name, and on the stored pixels.
    rating: int | None = None
    caption: str | None = None
    checksum: str = ""  # It covers everything that a companion file says of the photo.
    marks: Sequence[str] = ()  # These are the MARKS that are set.
    title: str | None = None


NO_CLAIMS = Claims({}, {}, {})


def texts(lists: Lists) -> list[str]:
    return list(dict.fromkeys(text for listed in lists.values() for text in listed))


def added(before: Lists, now: Lists) -> Lists:
    """Return the texts that each property has gained."""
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


def renamed_regions(before: Claims, now: Claims) -> set[str]:
    """Return the names whose Microsoft region now has a new name, with the same box or again with none."""
    new_names = added(before.names, now.names).get(MICROSOFT_REGIONS, [])
    return {
        old
        for old in added(now.names, before.names).get(MICROSOFT_REGIONS, [])
        for new in new_names
        if _is_same_box(before.boxes.get(old) or now.boxes.get(old), now.boxes.get(new))
    }


def _is_same_box(one: str | None, other: str | None) -> bool:
    if one is None or other is None:
        return one == other
    return all(abs(float(a) - float(b)) < _SAME_BOX for a, b in zip(one.split(), other.split(), strict=True))


def withdrawn(before: Lists, now: Lists, ours: Lists, renamed: Collection[str] = ()) -> list[str]:
    """Return the texts that another program has taken out.

    A program that drops whole properties and lists nothing in their place has no opinion on their texts.
    One that takes a text out of the properties that it knows is not outvoted by the copies that photodesk
    put into others, which are `ours`. A name that has left only the Microsoft regions counts if it is among
    the `renamed`, since programs rebuild that property.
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
            is_withdrawn = text not in theirs and (text in renamed or bool(dropped_by - {MICROSOFT_REGIONS}))
        if is_withdrawn:
            found.append(text)
    return found
