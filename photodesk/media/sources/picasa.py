"""This source reads Picasa's .picasa.ini and contacts.xml."""

import re
from collections import defaultdict
from functools import partial
from pathlib import Path

from photodesk.media import disk
from photodesk.media.companions import Folder, name_key
from photodesk.media.limits import read_limited
from photodesk.media.metadata import rdf, values
from photodesk.media.sources.protocol import (
    FAVOURITE_STARS,
    MetadataSource,
    attempt,
    cached_until_changed,
)
from photodesk.media.text import decoded
from photodesk.model.claims import Source
from photodesk.model.photo import Box, Companion, FoundName, Kind, Metadata, Problem, Reading

_TITLE = "Picasa's files"
_INI_NAMES = (".picasa.ini", "Picasa.ini")
_ADDRESS_BOOK = "contacts.xml"
_FACE = re.compile(r"rect64\(([0-9a-f]{1,16})\),([0-9a-f]+)", re.IGNORECASE)
_NOBODY = ("", "ffffffffffffffff")

Sections = dict[str, dict[str, str]]


class Picasa(MetadataSource):
    name = Source("picasa")
    suffixes = (".ini", ".xml")
    folder_files = _INI_NAMES
    adopts_found_files = True

    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        """Only the folder's own file describes its photos. Those above it can name their faces."""
        inis = folder.cached(_inis)
        if not inis or inis[0].parent != folder.path:
            return None
        return Companion(self, inis[0], (*inis[1:], *central))

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        # A name in an address book wins over its copies in the folders' files.
        files = sorted((path, *companion.extra_files), key=lambda file: not self.is_central_file(file))
        books = [attempt(photo, file, partial(_contacts, file)) for file in files]
        return _metadata(path, photo, [book for book in books if book])

    def outside_files(self, folder: Folder, central: tuple[Path, ...]) -> tuple[Path, ...]:
        return (*folder.cached(_inis), *central)

    def is_central_file(self, path: Path) -> bool:
        return path.name.lower() == _ADDRESS_BOOK and not disk.is_folder(path)


SOURCES = [Picasa()]


def _inis(folder: Folder) -> tuple[Path, ...]:
    """Return the folder's own file, and then those of the folders above it."""
    above = folder.above.cached(_inis) if folder.above else ()
    own = folder.file_named(*_INI_NAMES)
    return (own, *above) if own else above


def parse_ini(text: str) -> Sections:
    """Parse a .picasa.ini by hand.

    Picasa repeats sections and leaves stray lines, which configparser refuses.
    """
    sections: Sections = defaultdict(dict)
    current: dict[str, str] = {}
    for line in map(str.strip, text.split("\n")):
        if line.startswith("[") and line.endswith("]"):
            current = sections[name_key(line[1:-1])]
        elif "=" in line:
            name, _, value = line.partition("=")
            current[name.strip().lower()] = value.strip()
    return dict(sections)


@cached_until_changed
def _ini(path: Path) -> Sections:
    return parse_ini(decoded(read_limited(path)))


@cached_until_changed
def _contacts(path: Path) -> dict[str, str]:
    """Return people's names by id, from an address book or from a folder's file."""
    if path.name.lower() == _ADDRESS_BOOK:
        pairs = [(c.get("id", ""), c.get("name", "")) for c in rdf.parse(read_limited(path)).iter("contact")]
    else:
        pairs = [(id_, entry.partition(";")[0]) for id_, entry in _ini(path).get("contacts2", {}).items()]
    return {_contact_id(id_): name for id_, name in pairs if name.strip()}


def _metadata(ini: Path, photo: Reading, books: list[dict[str, str]]) -> Metadata:
    sections = _ini(ini)
    entry = sections.get(name_key(photo.file.path.name), {})
    names, has_unknown_face = [], False
    for edges, id_ in _FACE.findall(entry.get("faces", "")):
        if person := next((book[_contact_id(id_)] for book in books if _contact_id(id_) in book), None):
            box = _rect64(edges)
            if box and photo.kind == Kind.RAW:  # Picasa draws a RAW file's boxes on the upright picture.
                box = box.stored(photo.orientation)
            names.append(FoundName(person, _TITLE, box))
        elif _contact_id(id_) not in _NOBODY:
            has_unknown_face = True
    if has_unknown_face:
        advice = "it has faces whose names are in Picasa's contacts.xml; add that file too"
        photo.problems.append(Problem(ini, advice))
    rotation = re.fullmatch(r"rotate\(([0-3])\)", entry.get("rotate", ""))
    albums = (sections.get(f".album:{token.lower()}", {}) for token in entry.get("albums", "").split(","))
    lat, _, lon = entry.get("geotag", "").partition(",")
    keywords, is_hidden = entry.get("keywords", "").split(","), entry.get("hidden") == "yes"
    return Metadata(
        position=values.position(values.number(lat), values.number(lon)),
        names=names,
        # A name that is missing only because its address book is gone does not count as taken off.
        name_lists={"faces": [found.name for found in names]}
        if "faces" in entry and not has_unknown_face
        else {},
        keywords=keywords,
        keyword_lists={"keywords": keywords} if "keywords" in entry else {},
        albums=[album.get("name", "") for album in albums],
        rating=FAVOURITE_STARS if entry.get("star") == "yes" else None,
        favourite=True if entry.get("star") == "yes" else None,
        caption=values.caption(entry.get("caption", "")),
        rotation=int(rotation[1]) if rotation else None,
        archived=is_hidden or None,
        hidden=is_hidden or None,
    )


def _contact_id(id_: str) -> str:
    """Normalize a contact's id, since Picasa drops leading zeros in some places and not in others."""
    return id_.lower().lstrip("0")


def _rect64(digits: str) -> Box | None:
    padded = digits.rjust(16, "0")
    left, top, right, bottom = (int(padded[at : at + 4], 16) / 65535 for at in range(0, 16, 4))
    return Box.at(left, top, right - left, bottom - top)
