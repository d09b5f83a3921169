"""These functions edit an XMP tree, and leave the rest of it as it was."""

import re
from collections.abc import Callable, Collection, Iterable

from lxml import etree

from photodesk.media.metadata.rdf import NAMESPACES, Element, Struct, tag

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def child(parent: Element, name: str, text: str | None = None) -> Element:
    prefix = name.partition(":")[0]
    made = etree.SubElement(parent, tag(name), nsmap={prefix: NAMESPACES[prefix]})
    made.text = text and _NOT_XML.sub("", text)
    return made


def new_struct(parent: Element, name: str, fields: dict[str, str] | None = None) -> Element:
    made = child(parent, name)
    made.set(tag("rdf:parseType"), "Resource")
    for field, text in (fields or {}).items():
        child(made, field, text)
    return made


def holder(struct: Struct) -> Element:
    """Return the element that a new field goes into, and make one if need be."""
    if described := [element for element in struct.holders if element.tag == tag("rdf:Description")]:
        return described[0]
    first = struct.holders[0]
    if first.tag == tag("rdf:RDF"):
        first = child(first, "rdf:Description")
        first.set(tag("rdf:about"), "")
        struct.holders.append(first)
    elif first.get(tag("rdf:parseType")) is None:  # Its fields are attributes, which allows no children.
        fields = dict(first.attrib)
        first.attrib.clear()
        first = child(first, "rdf:Description")
        first.attrib.update(fields)
        struct.holders.append(first)
    return first


def clear(struct: Struct, *names: str) -> None:
    for name in names:
        for element in struct.holders:
            element.attrib.pop(tag(name), None)
        for field in struct.fields(name):
            field.getparent().remove(field)


def put(struct: Struct, name: str, text: str) -> None:
    clear(struct, name)
    child(holder(struct), name, text)


def inner_struct(struct: Struct, name: str) -> Struct:
    return Struct(struct.fields(name) or [new_struct(holder(struct), name)])


def bag(struct: Struct, name: str) -> Element:
    """Return the list of this name. It is made if need be, also from a plain value."""
    for field in struct.fields(name):
        for kind in ("rdf:Bag", "rdf:Seq"):
            if (found := field.find(tag(kind))) is not None:
                return found
    texts = struct.texts(name)
    clear(struct, name)
    made = child(child(holder(struct), name), "rdf:Bag")
    for text in texts:
        child(made, "rdf:li", text)
    return made


def add_texts(struct: Struct, name: str, texts: Iterable[str], same: Callable[[str], str]) -> None:
    present = set(map(same, struct.texts(name)))
    for text in texts:
        if same(text) not in present:
            child(bag(struct, name), "rdf:li", text)


def drop_items(struct: Struct, name: str, unwanted: Callable[[Element], bool]) -> None:
    if struct.texts(name):
        bag(struct, name)
    if not (dropped := list(filter(unwanted, struct.items(name)))):
        return
    for item in dropped:
        item.getparent().remove(item)
    if next(struct.items(name), None) is None:
        clear(struct, name)


def drop_texts(struct: Struct, name: str, texts: Collection[str]) -> None:
    if texts:
        drop_items(struct, name, lambda item: (item.text or "").strip() in texts)
