"""Picasa's .picasa.ini and contacts.xml."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from photodesk.media.limits import read_limited
from photodesk.media.metadata import rdf, values
from photodesk.media.organizers.cached import until_changed
from photodesk.media.organizers.takeout import FAVOURITE_STARS, key
from photodesk.model.photo import Box, FoundName, Metadata

SOURCE = "Picasa's files"
INI_NAMES = (".picasa.ini", "picasa.ini")
ADDRESS_BOOK = "contacts.xml"
_FACE = re.compile(r"rect64\(([0-9a-f]{1,16})\),([0-9a-f]+)", re.IGNORECASE)
_NOBODY = ("", "ffffffffffffffff")

Sections = dict[str, dict[str, str]]


def parse_ini(text: str) -> Sections:
    """Not configparser: Picasa repeats sections, indents nothing on purpose, and leaves stray lines."""
    sections: Sections = defaultdict(dict)
    current: dict[str, str] = {}
    for line in map(str.strip, text.split("\n")):
        if line.startswith("[") and line.endswith("]"):
            current = sections[key(line[1:-1])]
        elif "=" in line:
            name, _, value = line.partition("=")
            current[name.strip().lower()] = value.strip()
    return dict(sections)


@until_changed
def _ini(path: Path) -> Sections:
    return parse_ini(read_limited(path).decode("utf-8-sig", "replace"))


@until_changed
def contacts(path: Path) -> dict[str, str]:
    """Names by id, from either kind of file."""
    if path.name.lower() == ADDRESS_BOOK:
        pairs = [(c.get("id", ""), c.get("name", "")) for c in rdf.parse(read_limited(path)).iter("contact")]
    else:
        pairs = [(id_, entry.partition(";")[0]) for id_, entry in _ini(path).get("contacts2", {}).items()]
    return {_plain(id_): name for id_, name in pairs if name.strip()}


def read_photo(
    ini: Path, name: str, books: Iterable[dict[str, str]], to_stored: Callable[[Box], Box]
) -> tuple[Metadata, int]:
    """With the number of faces whose person none of these address books lists."""
    sections, books = _ini(ini), list(books)
    entry, names, unknown = sections.get(key(name), {}), [], 0
    for edges, id_ in _FACE.findall(entry.get("faces", "")):
        if person := next((book[_plain(id_)] for book in books if _plain(id_) in book), None):
            names.append(FoundName(person, SOURCE, (box := _rect64(edges)) and to_stored(box)))
        elif _plain(id_) not in _NOBODY:
            unknown += 1
    rotation = re.fullmatch(r"rotate\(([0-3])\)", entry.get("rotate", ""))
    albums = (sections.get(f".album:{token.lower()}", {}) for token in entry.get("albums", "").split(","))
    lat, _, lon = entry.get("geotag", "").partition(",")
    keywords, is_hidden = entry.get("keywords", "").split(","), entry.get("hidden") == "yes"
    return Metadata(
        position=values.position(values.number(lat), values.number(lon)),
        names=names,
        # A name that is lost with its address book was not taken off.
        name_lists={"faces": [found.name for found in names]} if "faces" in entry and not unknown else {},
        keywords=keywords,
        keyword_lists={"keywords": keywords} if "keywords" in entry else {},
        albums=[album.get("name", "") for album in albums],
        rating=FAVOURITE_STARS if entry.get("star") == "yes" else None,
        caption=values.caption(entry.get("caption", "")),
        rotation=int(rotation[1]) if rotation else None,
        archived=is_hidden or None,
        hidden=is_hidden or None,
    ), unknown


def _plain(id_: str) -> str:
    """Picasa drops leading zeros in some places and not in others."""
    return id_.lower().lstrip("0")


def _rect64(digits: str) -> Box | None:
    padded = digits.rjust(16, "0")
    left, top, right, bottom = (int(padded[at : at + 4], 16) / 65535 for at in range(0, 16, 4))
    return Box.at(left, top, right - left, bottom - top)
