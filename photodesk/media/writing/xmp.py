"""This module puts a photo's description into XMP."""

from lxml import etree

from photodesk.media.decoding.geometry import upright_size
from photodesk.media.metadata import xmp as reading
from photodesk.media.metadata.rdf import Element, Struct, parse
from photodesk.media.writing import rdf
from photodesk.model.capture import CaptureTime, offset_text
from photodesk.model.claims import MICROSOFT_REGIONS, PERSON_IN_IMAGE, SUBJECT
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import REJECTED, Amendment, Box, Description, Position
from photodesk.model.text import tidy

_EMPTY = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="photodesk">'
    b'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/></x:xmpmeta>'
)
_IDENTITY = "photodesk:PhotoDigest", "photodesk:PhotoTime", "photodesk:PhotoPrint", "photodesk:PhotoSize"
_MAIN_TREE = "lr:hierarchicalSubject"  # Every program that knows keyword trees reads this one.
_SAME_BOX = 0.001
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def packet(description: Description) -> bytes:
    return amended(None, description, Amendment())


def amended(existing: bytes | None, description: Description, amendment: Amendment) -> bytes:
    """Merge the description into a packet. Return `existing` itself if it already says all this."""
    root = parse(_EMPTY if existing is None else existing)
    if not (xmp := Struct.of_packet(root)).holders:
        raise UnreadableFile("it is XML, but not XMP")
    before = etree.tostring(root)
    _drop_people(xmp, amendment)
    _add_people(xmp, description)
    _put_keywords(xmp, description, amendment)
    _put_values(xmp, description, amendment.overwrite)
    if (identity := amendment.identity) and (existing is not None or len(xmp.holders) > 1):
        texts = ("" if value is None else str(value) for value in identity)
        _set(xmp, dict(zip(_IDENTITY, texts, strict=True)))
        if amendment.extension:
            _set(xmp, {"photoshop:SidecarForExtension": amendment.extension})
    if existing is not None and etree.tostring(root) == before:
        return existing
    if existing is None:
        etree.indent(root, " ")
    return bytes(etree.tostring(root.getroottree(), encoding="utf-8")) + b"\n"


def _name_key(name: str) -> str:
    return tidy(name).casefold()


def _put_keywords(xmp: Struct, description: Description, amendment: Amendment) -> None:
    """Write the keywords flat, and their paths into Lightroom's tree and each other that the packet has."""
    gone = set(map(tidy, amendment.drop_keywords))
    rdf.drop_texts(xmp, SUBJECT, [text for text in xmp.texts(SUBJECT) if tidy(text) in gone])
    rdf.add_texts(xmp, SUBJECT, description.keywords, tidy)
    for field, separator in reading.KEYWORD_TREES.items():
        if field != _MAIN_TREE and not xmp.has(field):
            continue
        left = {separator.join(path) for path in amendment.drop_paths}
        entries = [text for text in xmp.texts(field) if not reading.person_in_tree(text, separator)]
        stale = [
            text
            for text in entries
            if not gone.isdisjoint({tidy(text), tidy(text.rpartition(separator)[2])}) or tidy(text) in left
        ]
        # A branch needs no entry of its own where one of the photo's keywords lies below it.
        branches = {path[:length] for path in description.keyword_paths for length in range(len(path))}
        wanted = (
            path
            for path in description.keyword_paths
            if path not in branches and separator not in "".join(path)
        )
        texts = [text for text in map(separator.join, wanted) if not reading.person_in_tree(text, separator)]
        rdf.add_texts(xmp, field, texts, tidy)
        rdf.drop_texts(xmp, field, stale)


def _drop_people(xmp: Struct, amendment: Amendment) -> None:
    gone, absent = set(map(_name_key, amendment.drop_names)), set(map(_name_key, amendment.absent))
    if not gone and not absent:
        return

    def named(field: str, item: Element) -> bool:
        return _name_key(Struct([item]).text(field)) in gone

    rdf.drop_items(xmp, PERSON_IN_IMAGE, lambda item: _name_key(item.text or "") in gone)
    for field, separator in reading.KEYWORD_TREES.items():
        people = {
            text for text in xmp.texts(field) if _name_key(reading.person_in_tree(text, separator)) in gone
        }
        rdf.drop_texts(xmp, field, people)
    rdf.drop_items(
        xmp.struct("mwg-rs:Regions"),
        "mwg-rs:RegionList",
        lambda item: named("mwg-rs:Name", item) and reading.is_face(Struct([item])),
    )
    rdf.drop_items(
        xmp.struct(MICROSOFT_REGIONS), "MPRI:Regions", lambda item: named("MPReg:PersonDisplayName", item)
    )
    rdf.drop_items(xmp, "photodesk:Absent", lambda item: _name_key(item.text or "") in gone - absent)
    rdf.add_texts(xmp, "photodesk:Absent", amendment.absent, _name_key)


def _add_people(xmp: Struct, description: Description) -> None:
    here = set(map(_name_key, description.people))
    rdf.drop_items(xmp, "photodesk:Absent", lambda item: _name_key(item.text or "") in here)
    rdf.add_texts(xmp, PERSON_IN_IMAGE, description.people, _name_key)
    for name, shown in description.people.items():
        if not (box := shown and shown.stored(description.orientation)):
            _drop_box(xmp, name)
        moved = bool(
            box and _put_mwg_face(xmp, name, box, upright_size(description.size, description.orientation))
        )
        _put_microsoft_face(xmp, name, box, moved)


def _drop_box(xmp: Struct, name: str) -> None:
    """Remove this person's box. The library has read this sidecar, so a box that it lacks was taken away."""

    def is_their_face(item: Element) -> bool:
        face = Struct([item])
        is_theirs = reading.is_face(face) and _name_key(face.text("mwg-rs:Name")) == _name_key(name)
        return is_theirs and bool(reading.region_box(face))

    rdf.drop_items(xmp.struct("mwg-rs:Regions"), "mwg-rs:RegionList", is_their_face)
    for face in xmp.struct(MICROSOFT_REGIONS).structs("MPRI:Regions"):
        if _name_key(face.text("MPReg:PersonDisplayName")) == _name_key(name):
            rdf.clear(face, "MPReg:Rectangle")


def _put_mwg_face(xmp: Struct, name: str, box: Box, size: tuple[int, int]) -> bool:
    """Give the person this MWG face region. Return whether that changed anything."""
    regions = rdf.inner_struct(xmp, "mwg-rs:Regions")
    faces = [
        face
        for face in regions.structs("mwg-rs:RegionList")
        if reading.is_face(face) and _name_key(face.text("mwg-rs:Name")) == _name_key(name)
    ]
    for old in filter(None, map(reading.region_box, faces)):
        if max(abs(a - b) for a, b in zip(old, box, strict=True)) < _SAME_BOX:
            return False
    if not regions.fields("mwg-rs:AppliedToDimensions"):
        fields = {"stDim:w": str(size[0]), "stDim:h": str(size[1]), "stDim:unit": "pixel"}
        rdf.new_struct(rdf.holder(regions), "mwg-rs:AppliedToDimensions", fields)
    if not faces:
        items = rdf.bag(regions, "mwg-rs:RegionList")
        made = rdf.new_struct(items, "rdf:li", {"mwg-rs:Name": name, "mwg-rs:Type": "Face"})
        items.insert(0, made)  # Some readers stop at the first region without a name.
        faces = [Struct([made])]
    area = (box.left + box.right) / 2, (box.top + box.bottom) / 2, box.right - box.left, box.bottom - box.top
    fields = {f"stArea:{key}": f"{value:.6f}" for key, value in zip("xywh", area, strict=True)}
    rdf.clear(faces[0], "mwg-rs:Area")
    rdf.new_struct(rdf.holder(faces[0]), "mwg-rs:Area", fields | {"stArea:unit": "normalized"})
    return True


def _put_microsoft_face(xmp: Struct, name: str, box: Box | None, moved: bool) -> None:
    """Give the person a Microsoft face region, which is where digiKam looks for a person who has no box."""
    regions = rdf.inner_struct(xmp, MICROSOFT_REGIONS)
    faces = [
        f
        for f in regions.structs("MPRI:Regions")
        if _name_key(f.text("MPReg:PersonDisplayName")) == _name_key(name)
    ]
    if not faces:
        made = rdf.new_struct(rdf.bag(regions, "MPRI:Regions"), "rdf:li", {"MPReg:PersonDisplayName": name})
        faces, moved = [Struct([made])], True
    if box and moved:
        corner = box.left, box.top, box.right - box.left, box.bottom - box.top
        rdf.put(faces[0], "MPReg:Rectangle", ", ".join(f"{value:.6f}" for value in corner))


def _put_values(xmp: Struct, description: Description, overwrite: frozenset[str]) -> None:
    """Write the photo's single values, such as its rating and its caption.

    Another program's value is overwritten only where the user has set that field in photodesk.
    """
    rating, caption = xmp.text("xmp:Rating"), xmp.text("dc:description")
    if "rating" in overwrite or (description.rating and not rating):
        _set(
            xmp,
            {"xmp:Rating": "" if description.rating is None else str(description.rating)},
            stale=("MicrosoftPhoto:Rating",),
        )
    if "rating" in overwrite and description.rating != REJECTED:
        rdf.clear(xmp, *reading.rejecting_flags(xmp))
    if "favourite" in overwrite or (description.favourite and not xmp.text("photodesk:Favourite")):
        _set(
            xmp, {"photodesk:Favourite": "" if description.favourite is None else str(description.favourite)}
        )
    if ("caption" in overwrite or not caption) and caption != (description.caption or ""):
        _put_words(xmp, "dc:description", description.caption)
    if ("title" in overwrite or not xmp.text("dc:title")) and xmp.text("dc:title") != (
        description.title or ""
    ):
        _put_words(xmp, "dc:title", description.title)
    if "taken" in overwrite or (description.taken and not xmp.text("exif:DateTimeOriginal")):
        _put_time(xmp, description.taken)
    if "position" in overwrite or (description.position and not xmp.text("exif:GPSLatitude")):
        _put_position(xmp, description.position)


def _set(xmp: Struct, fields: dict[str, str], stale: tuple[str, ...] = ()) -> None:
    """An empty text clears its field. `stale` fields would contradict the new values."""
    if any(xmp.text(name) != text for name, text in fields.items()):
        rdf.clear(xmp, *fields, *stale)
        for name, text in fields.items():
            if text:
                rdf.put(xmp, name, text)


def _put_words(xmp: Struct, field: str, words: str | None) -> None:
    """Set a caption or a title in the default language. Its translations stay."""
    items = list(xmp.items(field))
    others = [item for item in items[1:] if words and item.get(_LANGUAGE, "x-default") != "x-default"]
    rdf.clear(xmp, field)
    if words:
        languages = rdf.child(rdf.child(rdf.holder(xmp), field), "rdf:Alt")
        rdf.child(languages, "rdf:li", words).set(_LANGUAGE, "x-default")
        languages.extend(others)


def _put_time(xmp: Struct, time: CaptureTime | None) -> None:
    text = span = ""
    if time:
        zone = "Z" if time.utc else "" if time.offset is None else offset_text(time.offset)
        text = time.wall.isoformat(timespec="milliseconds" if time.wall.microsecond else "seconds") + zone
        span = f"{time.span:.0f}" if time.span else ""
    _set(
        xmp,
        {
            "exif:DateTimeOriginal": text,
            "photoshop:DateCreated": text,
            "photodesk:DateSpan": span,
            "photodesk:DateIsUTC": text if time and time.utc else "",
        },
    )


def _put_position(xmp: Struct, position: Position | None) -> None:
    def text(degrees: float, positive: str, negative: str) -> str:
        whole, millionths = divmod(round(abs(degrees) * 60e6), 60_000_000)
        return f"{whole},{millionths / 1e6:.6f}{negative if degrees < 0 else positive}"

    lat, lon = (text(position.lat, "N", "S"), text(position.lon, "E", "W")) if position else ("", "")
    _set(
        xmp,
        {"exif:GPSLatitude": lat, "exif:GPSLongitude": lon},
        ("exif:GPSLatitudeRef", "exif:GPSLongitudeRef"),
    )
