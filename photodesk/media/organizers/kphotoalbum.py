"""KPhotoAlbum's index.xml, in its readable and its compressed form."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from photodesk.media.limits import MAX_INDEX_BYTES, read_limited
from photodesk.media.metadata import values
from photodesk.media.metadata.rdf import Element
from photodesk.media.organizers.cached import until_changed
from photodesk.media.organizers.takeout import key
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import TURNED, Box, FoundName, Metadata
from photodesk.model.text import fold

SOURCE = "KPhotoAlbum"
INDEX = "index.xml"
_PEOPLE = {"people", "persons", "personen", "personnes", "personas", "persone", "personer"}
_ITS_OWN = {"tokens", "folder", "media type"}


class _Tag(NamedTuple):
    category: str
    value: str
    area: str


class _Entry(NamedTuple):
    fields: dict[str, str]
    tags: list[_Tag]


def is_index(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b"<KPhotoAlbum" in file.read(512)
    return False


def read_photo(index: Path, photo: Path, size: tuple[int, int], orientation: int, dated: bool) -> Metadata:
    """`size` is of the stored pixels, and `dated` says whether the camera recorded a time."""
    if not (entry := _entries(index).get(key(photo.relative_to(index.parent).as_posix()))):
        return Metadata()
    fields, angle = entry.fields, values.number(entry.fields.get("angle", 0))
    # The angle is from the stored pixels, so it includes whatever EXIF asks for.
    rotation = round(angle / 90) % 4 if abs(angle) < 1e4 else 0
    extra = (rotation - TURNED.index(orientation)) % 4 if rotation and orientation in TURNED else None
    people = [tag for tag in entry.tags if fold(tag.category) in _PEOPLE]
    keywords = [tag.value for tag in entry.tags if fold(tag.category) not in _PEOPLE | _ITS_OWN]
    return Metadata(
        times=list(_times(fields, dated)),
        position=values.position(values.number(fields.get("gpsLat")), values.number(fields.get("gpsLon"))),
        names=[FoundName(tag.value, SOURCE, _box(tag.area, size, rotation)) for tag in people],
        name_lists={"people": [tag.value for tag in people]},
        keywords=keywords,
        keyword_lists={"categories": keywords},
        rating=values.rating(half_stars / 2 + 0.01)
        if (half_stars := values.number(fields.get("rating"))) > 0
        else None,
        caption=values.caption(fields.get("description", "")),
        rotation=extra,
    )


def _times(fields: dict[str, str], dated: bool) -> Iterator[CaptureTime]:
    start, end = (
        values.parse_time(fields.get(f"{e}Date", ""), TimeSource.KPHOTOALBUM) for e in ("start", "end")
    )
    if start and end and end.seconds > start.seconds:
        yield replace(start, span=end.seconds - start.seconds + (end.span or 1))
    elif start:
        yield start if dated else replace(start, source=TimeSource.KPHOTOALBUM_UNBACKED)


def _box(area: str, size: tuple[int, int], rotation: int) -> Box | None:
    if len(corner := list(map(values.number, area.split()))) != 4:
        return None
    width, height = size[::-1] if rotation % 2 else size
    box = Box.at(corner[0] / width, corner[1] / height, corner[2] / width, corner[3] / height)
    return box and box.turned(-rotation)


@until_changed
def _entries(index: Path) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    by_attribute: dict[str, tuple[str, dict[str, str]]] = {}  # a category's name, and its values by id
    marks: set[tuple[str, str]] = set()
    source = io.BytesIO(read_limited(index, MAX_INDEX_BYTES))
    try:
        for _, element in etree.iterparse(source, tag=("Category", "image"), resolve_entities=False):
            if element.tag == "Category":
                name = "tokens" if element.get("meta") == "tokens" else element.get("name", "")
                category = name, {value.get("id"): value.get("value", "") for value in element}
                by_attribute[_letters(element.get("name", ""))] = by_attribute[f"tags{element.get('id')}"] = (
                    category
                )
                marks |= {(name, value.get("value")) for value in element if value.get("meta")}
            else:
                tags = [tag for tag in _tags(element, by_attribute) if tag[:2] not in marks]
                entries[key(element.get("file", ""))] = _Entry(dict(element.attrib), tags)
            element.clear()
    except etree.XMLSyntaxError as error:
        raise UnreadableFile(f"the XML is not well-formed: {cause(Exception(error.msg))}") from error
    return entries


def _tags(image: Element, by_attribute: dict[str, tuple[str, dict[str, str]]]) -> Iterator[_Tag]:
    for option in image.iter("option"):
        for value in option.iter("value"):
            yield _Tag(option.get("name", ""), value.get("value", ""), value.get("area", ""))
    for attribute, ids in image.attrib.items():
        category, names = by_attribute.get(_letters(attribute), ("", {}))
        for id_, _, area in (item.partition("+a=") for item in ids.split(",")):
            if id_ in names:
                yield _Tag(category, names[id_], area)


def _letters(name: str) -> str:
    """As an attribute, a category's name has its other characters escaped, such as '_.20' for a space."""
    return re.sub(r"_\.[0-9A-F]{2}|[^A-Za-z0-9]", "", name)
