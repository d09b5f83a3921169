"""This module reduces a source's metadata to the claims that the three-way merge compares."""

from blake3 import blake3

from photodesk.media.metadata.merging import clean, distinct
from photodesk.model.claims import MARKS, Claims, Lists, united
from photodesk.model.photo import Metadata


def checksum(data: bytes) -> str:
    return blake3(data).hexdigest(12)


def claims_of(parts: list[Metadata], packet: bytes | None = None) -> Claims:
    """Return the claims of the blocks in a photo's own file, or those of a sidecar with its `packet`."""
    names = [found for part in parts for found in part.names]
    boxes = {clean(found.name): found.box for found in reversed(names) if found.box}  # The first box wins.
    claims = Claims(
        _cleaned(united(part.name_lists for part in parts)),
        _cleaned(united(part.keyword_lists for part in parts)),
        {name: box.text() for name, box in boxes.items() if name},
    )
    if packet is None:
        return claims
    return _with_values(claims, parts[0])._replace(checksum=checksum(packet))


def organizer_claims(entry: Metadata, stamp: str = "") -> Claims:
    """Return an organizer's claims.

    An organizer's file changes with each of its photos, so the checksum is of this photo's entry, unless
    that has a `stamp` already.
    """
    # How far a time is trusted depends on the photo, while a left-behind entry must be known by itself.
    fields = vars(entry) | {"times": [time.seconds for time in entry.times]}
    said = {name: value for name, value in fields.items() if value and value != [""]}
    return _with_values(claims_of([entry]), entry)._replace(
        checksum=(stamp or checksum(ascii(said).encode())) if said else "",
        marks=tuple(filter(said.get, MARKS)),
    )


def _with_values(claims: Claims, found: Metadata) -> Claims:
    return claims._replace(rating=found.rating, caption=found.caption, title=found.title)


def _cleaned(lists: Lists) -> Lists:
    return {name: distinct(texts) for name, texts in lists.items()}
