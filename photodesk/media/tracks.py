"""This module reads GPX tracks."""

import io
from pathlib import Path

import numpy as np
from lxml import etree

from photodesk.media.limits import MAX_INDEX_BYTES, read_limited
from photodesk.media.metadata import values
from photodesk.model.arrays import Floats
from photodesk.model.capture import MINUTE, TimeSource
from photodesk.model.errors import UnreadableFile, cause


def read_track(path: Path) -> Floats:
    """Return rows of UTC seconds, latitude and longitude, in order of time."""
    rows = []
    source = io.BytesIO(read_limited(path, MAX_INDEX_BYTES).lstrip())
    try:
        for _, point in etree.iterparse(source, tag=("{*}trkpt", "{*}rtept"), resolve_entities=False):
            time = values.parse_time(point.findtext("{*}time") or "", TimeSource.GPS)
            position = values.position(values.number(point.get("lat")), values.number(point.get("lon")))
            if time and position and not time.span:
                rows.append((time.seconds - (time.offset or 0) * MINUTE, *position))
            point.clear()
    except etree.XMLSyntaxError as error:
        raise UnreadableFile(f"the GPX is not well-formed: {cause(Exception(error.msg))}") from error
    if not rows:
        raise UnreadableFile("it has no points with a time")
    return np.array(sorted(rows))
