"""Names, time, position and descriptions from an XMP packet."""

import math
from collections.abc import Iterator

from photodesk.media import boxes, rdf, values
from photodesk.media.rdf import Struct
from photodesk.model.capture import TimeSource
from photodesk.model.photo import REJECTED, FoundName, Metadata
from photodesk.model.text import tidy

_TIMES = {
    "exif:DateTimeOriginal": TimeSource.XMP,
    "photoshop:DateCreated": TimeSource.XMP,
    "xmp:CreateDate": TimeSource.XMP_CREATED,
}


def read_xmp(packet: bytes, orientation: int, in_sidecar: bool) -> Metadata:
    xmp = Struct.of_packet(rdf.parse(packet))
    origin = "XMP sidecars" if in_sidecar else "XMP in the file"
    times = (
        values.parse_time(xmp.text(name), TimeSource.SIDECAR if in_sidecar else source)
        for name, source in _TIMES.items()
    )
    lat, lon = (
        values.parse_coordinate(xmp.text(f"exif:GPS{axis}"), xmp.text(f"exif:GPS{axis}Ref"))
        for axis in ("Latitude", "Longitude")
    )
    rating = _number(xmp.text("xmp:Rating"))
    return Metadata(
        times=[time for time in times if time],
        position=values.position(lat, lon),
        names=[
            *_mwg_faces(xmp, orientation, origin),
            *(FoundName(name, origin) for name in xmp.texts("Iptc4xmpExt:PersonInImage")),
        ],
        keywords=[tidy(keyword) for keyword in xmp.texts("dc:subject")],
        rating=round(rating) if REJECTED <= rating <= 5 else None,
        caption=xmp.text("dc:description") or None,
    )


def _mwg_faces(xmp: Struct, orientation: int, origin: str) -> Iterator[FoundName]:
    for region in xmp.struct("mwg-rs:Regions").structs("mwg-rs:RegionList"):
        if region.text("mwg-rs:Type").lower() == "face":
            x, y, w, h = (_number(region.struct("mwg-rs:Area").text(f"stArea:{key}")) for key in "xywh")
            box = boxes.displayed(x - w / 2, y - h / 2, w, h, orientation)
            yield FoundName(region.text("mwg-rs:Name"), origin, box)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
