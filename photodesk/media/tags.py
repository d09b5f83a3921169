"""This module gathers every tag of a photo's file and of its sidecars."""

from contextlib import suppress
from pathlib import Path

from photodesk.media.decoding.opening import open_media
from photodesk.media.limits import read_limited
from photodesk.media.metadata import listing
from photodesk.model.photo import Tag

MOST_TAGS = 5000


def read_tags(path: Path) -> list[Tag]:
    """Return what can be read. A damaged block ends early, and the import has already reported it."""
    found: list[Tag] = []
    with open_media(path) as media:
        for lister in media.listers:
            with suppress(Exception):
                found.extend(lister())
    for sidecar in (Path(f"{path}.xmp"), path.with_suffix(".xmp")):
        with suppress(Exception):
            found.extend(listing.of_xmp(sidecar.name, read_limited(sidecar)))
    return found[:MOST_TAGS]
