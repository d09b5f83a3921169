"""This source reads KPhotoAlbum's index.xml, in its readable and its compressed form."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from photodesk.media.companions import Folder, name_key
from photodesk.media.decoding.geometry import upright_size
from photodesk.media.limits import MAX_INDEX_BYTES, read_limited
from photodesk.media.metadata import values
from photodesk.media.metadata.rdf import Element
from photodesk.media.metadata.vocabulary import is_people_branch
from photodesk.media.sources.protocol import (
    MetadataSource,
    cached_until_changed,
)
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import ORIENTATION_BY_TURNS, Box, Companion, FoundName, Metadata, Reading
from photodesk.model.text import fold

_TITLE = "KPhotoAlbum"
_INDEX = "index.xml"
_INTERNAL_CATEGORIES = {"tokens", "folder", "media type"}


class _Tag(NamedTuple):
    category: str
    value: str
    area: str


class _Entry(NamedTuple):
    fields: dict[str, str]
    tags: list[_Tag]


class KPhotoAlbum(MetadataSource):
    name = Source("kphotoalbum")
    suffixes = (".xml",)
    folder_files = (_INDEX,)

    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        index = folder.cached(_nearest_index)
        return Companion(self, index) if index else None

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        entry = _entries(path).get(name_key(photo.file.path.relative_to(path.parent).as_posix()))
        return _metadata(entry, photo) if entry else Metadata()

    def outside_files(self, folder: Folder, central: tuple[Path, ...]) -> list[Path]:
        index = folder.cached(_nearest_index)
        return [index] if index else []


SOURCES = [KPhotoAlbum()]


def _nearest_index(folder: Folder) -> Path | None:
    if (index := folder.file_named(_INDEX)) and _is_index(index):
        return index
    return folder.above.cached(_nearest_index) if folder.above else None


def _is_index(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b"<KPhotoAlbum" in file.read(512)
    return False


def _metadata(entry: _Entry, photo: Reading) -> Metadata:
    orientation = photo.orientation
    # Swapping the sides once more gives the size of the stored pixels.
    size = upright_size((photo.width, photo.height), orientation)
    fields, angle = entry.fields, values.number(entry.fields.get("angle", 0))
    # The angle is from the stored pixels, so it includes whatever EXIF asks for.
    rotation = round(angle / 90) % 4 if abs(angle) < 1e4 else 0
    extra = (
        (rotation - ORIENTATION_BY_TURNS.index(orientation)) % 4
        if rotation and orientation in ORIENTATION_BY_TURNS
        else None
    )
    people = [tag for tag in entry.tags if is_people_branch(tag.category)]
    keywords = [
        tag.value
        for tag in entry.tags
        if tag not in people and fold(tag.category) not in _INTERNAL_CATEGORIES
    ]
    return Metadata(
        times=list(_times(fields, photo.has_camera_time)),
        position=values.position(values.number(fields.get("gpsLat")), values.number(fields.get("gpsLon"))),
        names=[FoundName(tag.value, _TITLE, _box(tag.area, size, rotation)) for tag in people],
        name_lists={"people": [tag.value for tag in people]},
        keywords=keywords,
        keyword_lists={"categories": keywords},
        rating=values.rating(half_stars / 2 + 0.01)
        if (half_stars := values.number(fields.get("rating"))) > 0
        else None,
        title=values.caption(label) if (label := fields.get("label", "")) != photo.file.path.stem else None,
        caption=values.caption(fields.get("description", "")),
        rotation=extra,
    )


def _times(fields: dict[str, str], has_camera_time: bool) -> Iterator[CaptureTime]:
    start = values.parse_time(fields.get("startDate", ""), TimeSource.ORGANIZER)
    end = values.parse_time(fields.get("endDate", ""), TimeSource.ORGANIZER)
    if not start:
        return
    start = replace(start, organizer=_TITLE)
    if end and end.seconds > start.seconds:
        yield replace(start, span=end.seconds - start.seconds + (end.span or 1))
    elif has_camera_time:
        yield start
    else:
        # KPhotoAlbum gives a photo without a time the date of its file, and does not say so.
        yield replace(start, source=TimeSource.ORGANIZER_GUESS)


def _box(area: str, size: tuple[int, int], rotation: int) -> Box | None:
    if len(corner := list(map(values.number, area.split()))) != 4:
        return None
    width, height = size[::-1] if rotation % 2 else size
    box = Box.at(corner[0] / width, corner[1] / height, corner[2] / width, corner[3] / height)
    return box and box.turned(-rotation)


@cached_until_changed
def _entries(index: Path) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    # The compressed form has an attribute for each category. This gives its name, and its values by id.
    by_attribute: dict[str, tuple[str, dict[str, str]]] = {}
    # KPhotoAlbum uses these tags for its own ends, such as to mark untagged photos.
    marks: set[tuple[str, str]] = set()
    source = io.BytesIO(read_limited(index, MAX_INDEX_BYTES))
    try:
        for _, element in etree.iterparse(source, tag=("Category", "image"), resolve_entities=False):
            if element.tag == "Category":
                name = "tokens" if element.get("meta") == "tokens" else element.get("name", "")
                category = name, {value.get("id"): value.get("value", "") for value in element}
                by_attribute[f"tags_{element.get('id')}"] = category
                by_attribute |= dict.fromkeys(_attribute_names(element.get("name", "")), category)
                marks |= {(name, value.get("value")) for value in element if value.get("meta")}
            else:
                tags = [tag for tag in _tags(element, by_attribute) if tag[:2] not in marks]
                entries[name_key(element.get("file", ""))] = _Entry(dict(element.attrib), tags)
            element.clear()
    except etree.XMLSyntaxError as error:
        raise UnreadableFile(f"the XML is not well-formed: {cause(Exception(error.msg))}") from error
    return entries


def _tags(image: Element, by_attribute: dict[str, tuple[str, dict[str, str]]]) -> Iterator[_Tag]:
    for option in image.iter("option"):
        for value in option.iter("value"):
            yield _Tag(option.get("name", ""), value.get("value", ""), value.get("area", ""))
    for attribute, ids in image.attrib.items():
        category, names = by_attribute.get(attribute, ("", {}))
        for id_, _, area in (item.partition("+a=") for item in ids.split(",")):
            if id_ in names:
                yield _Tag(category, names[id_], area)


def _attribute_names(category: str) -> set[str]:
    """Return the names that a category's attribute has had in KPhotoAlbum's versions.

    They escape a character by its Latin-1 code, such as '_.20' for a space. Most take that code for a signed
    byte, so that an accent gets a row of Fs, and a character outside Latin-1 gets 0.
    """

    def escaped(code_of: Callable[[int], int]) -> str:
        return re.sub(r"[^A-Za-z0-9:_]", lambda match: f"_.{code_of(ord(match[0])):X}", category)

    def signed(code: int) -> int:
        if code > 0xFF:
            return 0
        return code if code < 0x80 else code | 0xFFFFFF00

    return {category, category.replace(" ", "_"), escaped(int), escaped(signed)}
