"""Writing XMP."""

from lxml import etree

from photodesk.media.rdf import NAMESPACES, tag


def packet(names: list[str], caption: str) -> bytes:
    root = etree.Element(tag("x:xmpmeta"), nsmap=NAMESPACES)
    about = etree.SubElement(etree.SubElement(root, tag("rdf:RDF")), tag("rdf:Description"))
    for name, kind, texts in (
        ("Iptc4xmpExt:PersonInImage", "rdf:Bag", names),
        ("dc:description", "rdf:Alt", [caption]),
    ):
        items = etree.SubElement(etree.SubElement(about, tag(name)), tag(kind))
        for text in texts:
            etree.SubElement(items, tag("rdf:li")).text = text
    return bytes(etree.tostring(root, encoding="utf-8"))
