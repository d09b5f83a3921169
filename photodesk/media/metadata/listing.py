"""This module lists all of a file's metadata as text, for someone who asks to see it."""

from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree
from PIL import Image
from PIL.ExifTags import GPSTAGS, IFD, TAGS

from photodesk.media.metadata import rdf
from photodesk.model.photo import Tag
from photodesk.model.text import tidy

LONGEST_VALUE = 500
_POINTERS = {IFD.Exif, IFD.GPSInfo, IFD.Interop}


def of_exif(exif: Image.Exif) -> Iterator[Tag]:
    yield from of_directory("EXIF", {**exif, **exif.get_ifd(IFD.Exif)}, TAGS)
    yield from of_directory("GPS", exif.get_ifd(IFD.GPSInfo), GPSTAGS)


def of_directory(group: str, tags: Mapping[Any, Any], names: Mapping[Any, str]) -> Iterator[Tag]:
    for key, value in tags.items():
        if key not in _POINTERS and (text := _text(value)):
            yield Tag(group, names.get(key, str(key)), text[:LONGEST_VALUE])


def of_xmp(group: str, packet: bytes) -> Iterator[Tag]:
    """Yield each value of the packet, under the names of the properties that lead to it."""
    for element in rdf.parse(packet.rstrip(b"\0 \r\n")).iter(etree.Element):
        above = [each.tag for each in reversed([element, *element.iterancestors()])]
        for names, value in (
            *(([*above, key], text) for key, text in element.items()),
            (above, element.text),
        ):
            if (
                (text := tidy(value or ""))
                and (path := _property_names(names))
                and not _is_syntax(names[-1], above)
            ):
                yield Tag(group, " › ".join(path), text[:LONGEST_VALUE])


def _property_names(names: list[str]) -> list[str]:
    syntax = rdf.NAMESPACES["rdf"], rdf.NAMESPACES["x"]
    return [name.localname for name in map(etree.QName, names) if name.namespace not in syntax]


def _is_syntax(name: str, elements: list[str]) -> bool:
    """Return whether this is an attribute such as rdf:parseType or xml:lang."""
    return name not in elements and name.startswith("{http://www.w3.org/")


def _text(value: Any) -> str:
    if isinstance(value, bytes):
        text = value.rstrip(b"\0").decode(errors="replace")
        return text if text.isprintable() else f"({len(value):,} bytes)"
    if isinstance(value, tuple | list):
        return ", ".join(map(_text, value[:LONGEST_VALUE]))
    return tidy(str(value))
