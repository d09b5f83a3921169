"""This module reads names, time, position and descriptions from an XMP packet."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from photodesk.media.metadata import rdf, values
from photodesk.media.metadata.rdf import Struct
from photodesk.media.metadata.vocabulary import is_nobody, is_people_branch
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.claims import MICROSOFT_REGIONS, PERSON_IN_IMAGE, SUBJECT, texts
from photodesk.model.keywords import KeywordPath
from photodesk.model.photo import REJECTED, Box, FoundName, Identity, Metadata
from photodesk.model.text import fold

_SIDECARS = "XMP sidecars"
_TIMES = {
    "exif:DateTimeOriginal": TimeSource.XMP,
    "photoshop:DateCreated": TimeSource.XMP,
    "xmp:CreateDate": TimeSource.XMP_CREATED,
}
# Each property that holds a keyword tree comes with the character that separates its levels.
KEYWORD_TREES = {"lr:hierarchicalSubject": "|", "digiKam:TagsList": "/", "MicrosoftPhoto:LastKeywordXMP": "/"}
_INTERNAL = {"darktable", "_digikam_internal_tags_"}  # Programs keep notes of their own in these branches.
# These list people without boxes.
_NAME_LISTS = PERSON_IN_IMAGE, "mediapro:People", "expressionmedia:People"
# Each property that flags a photo comes with its values for a pick and for a rejection.
_FLAGS = {"digiKam:PickLabel": ("3", "1"), "xmpDM:pick": ("1", "-1"), "xmpDM:good": ("true", "false")}


def read_embedded(packet: bytes) -> Metadata:
    packet = packet.rstrip(b"\0 \r\n")
    return _read(Struct.of_packet(rdf.parse(packet)), "XMP in the file", None) if packet else Metadata()


def read_sidecar(packet: bytes) -> Metadata:
    return _read(Struct.of_packet(rdf.parse(packet)), _SIDECARS, TimeSource.SIDECAR)


def read_claimed(packet: bytes) -> Metadata:
    """Read only the fields that become a sidecar's claims, which is quicker than reading all."""
    return _claimed(Struct.of_packet(rdf.parse(packet)), _SIDECARS)


def read_title(packet: bytes) -> str | None:
    return values.caption(Struct.of_packet(rdf.parse(packet)).text("dc:title"))


def is_meant_for(packet: bytes, suffix: str) -> bool:
    """Return whether the sidecar may describe this file.

    One with a base name can record its file's extension.
    """
    extension = Struct.of_packet(rdf.parse(packet)).text("photoshop:SidecarForExtension")
    meant, own = (text.lower().replace("jpeg", "jpg") for text in (extension, suffix[1:]))
    return not meant or not own or meant == own


def written_for(packet: bytes) -> Identity | None:
    """Return the identity of the photo that the sidecar was written for, if it has one.

    Renaming photos leaves their sidecars behind, so those that photodesk makes record whose they are.
    """
    if b"PhotoDigest" not in packet:
        return None
    xmp = Struct.of_packet(rdf.parse(packet))
    shot_at, bits = values.number(xmp.text("photodesk:PhotoTime")), xmp.text("photodesk:PhotoPrint")
    return Identity(
        xmp.text("photodesk:PhotoDigest"),
        shot_at if math.isfinite(shot_at) else None,
        int(bits) if re.fullmatch(r"-?[0-9]{1,20}", bits) else None,
        xmp.text("photodesk:PhotoSize"),
    )


def person_in_tree(keyword: str, separator: str) -> str:
    """Return 'Ada' for 'People|Family|Ada', and an empty text for any other branch."""
    branch, *levels = (level.strip() for level in keyword.split(separator))
    return levels[-1] if levels and is_people_branch(branch) and not is_nobody(levels[-1]) else ""


def region_box(region: Struct) -> Box | None:
    return _centred_box(region.struct("mwg-rs:Area"), "stArea")


def rejecting_flags(xmp: Struct) -> list[str]:
    """Return the properties in which another program has flagged the photo as rejected."""
    return [field for field, (_, rejected) in _FLAGS.items() if xmp.text(field).lower() == rejected]


def is_face(region: Struct) -> bool:
    return region.text("mwg-rs:Type").lower() == "face"


def _read(xmp: Struct, origin: str, source: TimeSource | None) -> Metadata:
    lat, lon = (
        values.parse_coordinate(xmp.text(f"exif:GPS{axis}"), xmp.text(f"exif:GPS{axis}Ref"))
        for axis in ("Latitude", "Longitude")
    )
    found = _claimed(xmp, origin)
    listed = {name.casefold() for name in texts(found.name_lists)}
    return replace(
        found,
        times=list(_times(xmp, source)),
        position=values.position(lat, lon),
        # Another program may have put a name back, without knowing of this property.
        absent=[name for name in xmp.texts("photodesk:Absent") if name.casefold() not in listed],
        title=values.caption(xmp.text("dc:title")),
        artist=xmp.text("dc:creator") or None,
        lens=xmp.text("exifEX:LensModel") or xmp.text("aux:Lens") or None,
        favourite={"True": True, "False": False}.get(
            xmp.text("photodesk:Favourite"), _is_picked(xmp) or None
        ),
    )


def _claimed(xmp: Struct, origin: str) -> Metadata:
    stars = values.rating(values.number(xmp.text("xmp:Rating")))
    if stars is None and 0 < (percent := values.number(xmp.text("MicrosoftPhoto:Rating"))) <= 100:
        stars = round(percent / 25) + 1
    if rejecting_flags(xmp):
        stars = REJECTED
    people = {field: found for field, found in _people(xmp) if found or xmp.has(field)}
    paths = {field: _keyword_paths(xmp, field) for field in KEYWORD_TREES if xmp.has(field)}
    keywords = {SUBJECT: xmp.texts(SUBJECT)} if xmp.has(SUBJECT) else {}
    keywords |= {field: [path[-1] for path in found] for field, found in paths.items()}
    return Metadata(
        names=[FoundName(name, origin, box) for found in people.values() for name, box in found],
        name_lists={field: [name for name, _ in found] for field, found in people.items()},
        keywords=texts(keywords),
        keyword_lists=keywords,
        keyword_paths=[path for found in paths.values() for path in found if len(path) > 1],
        rating=stars,
        caption=values.caption(xmp.text("dc:description")),
    )


def _keyword_paths(xmp: Struct, field: str) -> list[KeywordPath]:
    """Return the paths in one keyword tree, without the branch for people."""
    flat = set(xmp.texts(SUBJECT))
    paths: list[KeywordPath] = []
    for text in xmp.texts(field):
        levels = tuple(filter(None, map(str.strip, text.split(KEYWORD_TREES[field]))))
        if text in flat:  # The slash of 'AC/DC' parts no levels.
            paths.append((text,))
        elif levels and not is_people_branch(levels[0]) and fold(levels[0]) not in _INTERNAL:
            paths.append(levels)
    return paths


def _times(xmp: Struct, source: TimeSource | None) -> Iterator[CaptureTime]:
    span = values.number(xmp.text("photodesk:DateSpan"))
    for name, usual in _TIMES.items():
        # Editors stamp a new sidecar with the day on which they made it.
        if time := values.parse_time(
            xmp.text(name), usual if usual == TimeSource.XMP_CREATED else source or usual
        ):
            if xmp.text("photodesk:DateIsUTC") == xmp.text(name):  # Other programs use Z as filler.
                time = replace(time, offset=None, utc=True)
            yield replace(time, span=span) if 0 < span < 1e10 else time
    if (gps := values.parse_time(xmp.text("exif:GPSTimeStamp"), TimeSource.GPS)) and not gps.span:
        yield replace(gps, offset=None, utc=True)


def _people(xmp: Struct) -> Iterator[tuple[str, list[tuple[str, Box | None]]]]:
    """Yield each property with its names and boxes. MWG comes first, since Microsoft's can be stale."""
    faces: Iterable[Struct] = filter(is_face, xmp.struct("mwg-rs:Regions").structs("mwg-rs:RegionList"))
    yield "mwg-rs:Regions", [(face.text("mwg-rs:Name"), region_box(face)) for face in faces]
    regions = xmp.struct(MICROSOFT_REGIONS).structs("MPRI:Regions")
    yield (
        MICROSOFT_REGIONS,
        [(each.text("MPReg:PersonDisplayName"), _microsoft_box(each)) for each in regions],
    )
    regions = xmp.struct("acdsee-rs:Regions").structs("acdsee-rs:RegionList")
    faces = (region for region in regions if region.text("acdsee-rs:Type").lower() == "face")
    yield "acdsee-rs:Regions", [(face.text("acdsee-rs:Name"), _acdsee_box(face)) for face in faces]
    for field in _NAME_LISTS:
        yield field, [(name, None) for name in xmp.texts(field)]
    for field, separator in KEYWORD_TREES.items():
        keywords = xmp.texts(field)
        groups = {keyword.rpartition(separator)[0] for keyword in keywords}
        yield field, [(person_in_tree(word, separator), None) for word in keywords if word not in groups]


def _is_picked(xmp: Struct) -> bool:
    return any(xmp.text(field).lower() == picked for field, (picked, _) in _FLAGS.items())


def _centred_box(area: Struct, prefix: str) -> Box | None:
    x, y, w, h = (values.number(area.text(f"{prefix}:{key}")) for key in "xywh")
    return Box.at(x - w / 2, y - h / 2, w, h)


def _acdsee_box(region: Struct) -> Box | None:
    """Prefer the box that ACDSee displays to the one that its detector found."""
    boxes = (
        _centred_box(region.struct(f"acdsee-rs:{name}"), "acdsee-stArea") for name in ("DLYArea", "ALGArea")
    )
    return next(filter(None, boxes), None)


def _microsoft_box(region: Struct) -> Box | None:
    numbers = [values.number(text) for text in region.text("MPReg:Rectangle").split(",")]
    return Box.at(*numbers[:4]) if len(numbers) >= 4 else None
