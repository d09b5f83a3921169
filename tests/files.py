"""Making photo files and sidecars."""

import random
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest
from PIL import Image
from PIL.ExifTags import IFD, Base

from photodesk.media.rdf import NAMESPACES

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real data sets are not on this machine")


def picture(seed, size=(60, 40)):
    return Image.frombytes("RGB", (12, 8), random.Random(str(seed)).randbytes(288)).resize(size)


def write_photo(path, taken=None, *, image=None, offset=None, orientation=None, gps=None, tags=None, **save):
    """The picture depends on the file's name, unless one is given."""
    exif = Image.Exif()
    if orientation:
        exif[Base.Orientation] = orientation
    details = {Base.DateTimeOriginal: taken, Base.OffsetTimeOriginal: offset} | (tags or {})
    if details := {tag: value for tag, value in details.items() if value}:
        exif[IFD.Exif] = details
    if gps:
        lat, lon = gps
        exif[IFD.GPSInfo] = {1: "NS"[lat < 0], 2: (abs(lat), 0, 0), 3: "EW"[lon < 0], 4: (abs(lon), 0, 0)}
    path.parent.mkdir(parents=True, exist_ok=True)
    (image or picture(path.name)).save(path, exif=exif.tobytes(), **save)
    return path


def xmp(body="", attributes=""):
    spaces = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return (
        f"<x:xmpmeta {spaces}><rdf:RDF><rdf:Description {attributes}>{body}"
        "</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def bag(field, *texts):
    return f"<{field}><rdf:Bag>{''.join(f'<rdf:li>{escape(t)}</rdf:li>' for t in texts)}</rdf:Bag></{field}>"


def people(*names):
    return bag("Iptc4xmpExt:PersonInImage", *names)


def region(name, x, y, w, h, kind="Face"):
    return (
        '<mwg-rs:Regions rdf:parseType="Resource"><mwg-rs:RegionList><rdf:Bag><rdf:li>'
        f'<rdf:Description mwg-rs:Name={quoteattr(name)} mwg-rs:Type="{kind}">'
        f'<mwg-rs:Area stArea:x="{x}" stArea:y="{y}" stArea:w="{w}" stArea:h="{h}"/>'
        "</rdf:Description></rdf:li></rdf:Bag></mwg-rs:RegionList></mwg-rs:Regions>"
    )
