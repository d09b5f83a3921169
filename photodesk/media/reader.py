"""Reading one file with its sidecars, and deciding which source wins."""

import hashlib
from dataclasses import replace
from pathlib import Path

from PIL import Image

from photodesk.media import exif, xmp
from photodesk.media.pictures import open_picture, stored_size
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import FoundFile, FoundName, Metadata, Problem, Reading
from photodesk.model.text import MAX_NAME_LENGTH, tidy

MAX_SIDECAR_BYTES = 32 * 2**20


def read_file(file: FoundFile) -> Reading:
    problems: list[Problem] = []
    sources: list[Metadata] = []
    with open_picture(file.path) as image:
        width, height = stored_size(image)
        orientation = 1
        try:
            orientation = exif.orientation(image.getexif())
            sources.append(exif.read_exif(image.getexif()))
        except Exception as error:  # Pillow raises many kinds on damaged EXIF, and the picture is still good
            problems.append(Problem(file.path, f"its EXIF was left out: {cause(error)}"))
        if packet := _embedded_xmp(image):
            try:
                sources.append(xmp.read_xmp(packet, orientation, in_sidecar=False))
            except UnreadableFile as error:
                problems.append(Problem(file.path, cause(error)))
    for sidecar in reversed(file.sidecars):
        try:
            sources.insert(0, xmp.read_xmp(_sidecar_bytes(sidecar), orientation, in_sidecar=True))
        except (OSError, UnreadableFile) as error:
            problems.append(Problem(sidecar, cause(error)))
    if orientation >= 5:
        width, height = height, width
    with file.path.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").digest()
    return Reading(file, digest, width, height, _merge(sources), problems)


def _embedded_xmp(image: Image.Image) -> bytes:
    packet = image.info.get("xmp", b"")
    return (packet.encode() if isinstance(packet, str) else bytes(packet)).rstrip(b"\0 \r\n")


def _sidecar_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_SIDECAR_BYTES:
        raise UnreadableFile(f"larger than the limit of {MAX_SIDECAR_BYTES // 2**20} MB for a sidecar")
    return path.read_bytes()


def _merge(sources: list[Metadata]) -> Metadata:
    """The first source that has a value wins. Names and keywords are the union of all."""
    merged = Metadata(times=[time for source in sources for time in source.times])
    for single in ("position", "rating", "caption", "camera"):
        found = (getattr(source, single) for source in sources)
        setattr(merged, single, next((value for value in found if value is not None), None))
    merged.keywords = list(dict.fromkeys(word for source in sources for word in source.keywords if word))
    names: dict[str, FoundName] = {}
    for found_name in (name for source in sources for name in source.names):
        name = tidy(found_name.name)[:MAX_NAME_LENGTH].strip()
        first = names.get(name.casefold(), found_name._replace(name=name))
        names[name.casefold()] = first._replace(box=first.box or found_name.box)
    merged.names = [name for name in names.values() if name.name]
    if best := merged.taken:
        # A sidecar often repeats the camera's time without its offset or fraction.
        same = [time for time in merged.times if abs(time.seconds - best.seconds) < 1]
        offset = next((time.offset for time in same if time.offset is not None), None)
        merged.times = [replace(best, wall=max(time.wall for time in same), offset=offset)]
    return merged
