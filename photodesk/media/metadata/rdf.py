"""This module reads XMP's RDF syntax, in which one value can be spelled several ways."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lxml import etree

from photodesk.model.errors import UnreadableFile, cause

NAMESPACES = {
    "x": "adobe:ns:meta/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "exifEX": "http://cipa.jp/exif/1.0/",
    "aux": "http://ns.adobe.com/exif/1.0/aux/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "mwg-rs": "http://www.metadataworkinggroup.com/schemas/regions/",
    "stArea": "http://ns.adobe.com/xmp/sType/Area#",
    "stDim": "http://ns.adobe.com/xap/1.0/sType/Dimensions#",
    "MP": "http://ns.microsoft.com/photo/1.2/",
    "MPRI": "http://ns.microsoft.com/photo/1.2/t/RegionInfo#",
    "MPReg": "http://ns.microsoft.com/photo/1.2/t/Region#",
    "MicrosoftPhoto": "http://ns.microsoft.com/photo/1.0/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "acdsee-rs": "http://ns.acdsee.com/regions/",
    "acdsee-stArea": "http://ns.acdsee.com/sType/Area#",
    "expressionmedia": "http://ns.microsoft.com/expressionmedia/1.0/",
    "mediapro": "http://ns.iview-multimedia.com/mediapro/1.0/",
    "xmpDM": "http://ns.adobe.com/xmp/1.0/DynamicMedia/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "photodesk": "urn:photodesk:xmp:1#",
}

Element = Any  # lxml has no types of its own.


@cache
def tag(name: str) -> str:
    prefix, local = name.split(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


def parse(packet: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, strip_cdata=False)
    try:
        return etree.fromstring(packet.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableFile(f"the XMP is not well-formed: {cause(Exception(error.msg))}") from error


def _items(field: Element) -> list[Element]:
    return [item for container in field for item in container.iterchildren(tag("rdf:li"))]


class Struct:
    """A struct finds named fields, whether they are attributes or children, also in an rdf:Description."""

    def __init__(self, elements: list[Element]) -> None:
        self.holders = [
            holder
            for element in elements
            for holder in (element, *element.iterchildren(tag("rdf:Description")))
        ]

    @classmethod
    def of_packet(cls, root: Element) -> "Struct":
        return cls(list(root.iter(tag("rdf:RDF"))))

    def fields(self, name: str) -> list[Element]:
        wanted = tag(name)
        return [child for holder in self.holders for child in holder.iterchildren(wanted)]

    def has(self, name: str) -> bool:
        """Return whether the field is there, even if it is empty."""
        return bool(self.fields(name)) or any(tag(name) in holder.attrib for holder in self.holders)

    def items(self, name: str) -> Iterator[Element]:
        for field in self.fields(name):
            yield from _items(field)

    def texts(self, name: str) -> list[str]:
        """Return the items of a list, or a plain value as a list of one."""
        wanted = tag(name)
        found = [holder.get(wanted) for holder in self.holders]
        for field in self.fields(name):
            found += [field.text, *(item.text for item in _items(field))]
        return [text.strip() for text in found if text and text.strip()]

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def struct(self, name: str) -> "Struct":
        return Struct(self.fields(name))

    def structs(self, name: str) -> list["Struct"]:
        return [Struct([item]) for item in self.items(name)]
