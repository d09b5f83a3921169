"""This module builds a fresh EXIF block for a copy. That of an original is never rebuilt."""

import piexif

from photodesk.model.capture import CaptureTime, offset_text
from photodesk.model.photo import Position


def exif_block(
    orientation: int, taken: CaptureTime | None, position: Position | None, camera: str = ""
) -> bytes:
    def degrees(value: float) -> list[tuple[int, int]]:
        return [(round(abs(value) * 10**7), 10**7), (0, 1), (0, 1)]

    tags: dict[str, dict[int, object]] = {"0th": {piexif.ImageIFD.Orientation: orientation}, "Exif": {}}
    if camera:
        tags["0th"][piexif.ImageIFD.Model] = camera
    if taken and not taken.is_guess:
        tags["Exif"][piexif.ExifIFD.DateTimeOriginal] = f"{taken.wall:%Y:%m:%d %H:%M:%S}"
        if taken.offset is not None:
            tags["Exif"][piexif.ExifIFD.OffsetTimeOriginal] = offset_text(taken.offset)
    if position:
        tags["GPS"] = {
            piexif.GPSIFD.GPSLatitudeRef: "S" if position.lat < 0 else "N",
            piexif.GPSIFD.GPSLatitude: degrees(position.lat),
            piexif.GPSIFD.GPSLongitudeRef: "W" if position.lon < 0 else "E",
            piexif.GPSIFD.GPSLongitude: degrees(position.lon),
        }
    return bytes(piexif.dump(tags))
