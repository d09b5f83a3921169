"""When a photo was taken."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum

import numpy as np

from photodesk.model.arrays import Floats, Ints

EPOCH = datetime(1970, 1, 1)
MINUTE, HOUR, DAY = 60, 3600, 86400


class TimeSource(Enum):
    """Where a time came from, most trusted first. The catalog stores the member's name."""

    SIDECAR = "the XMP sidecar"
    EXIF = "the camera"
    XMP = "XMP in the file"
    EXIF_DIGITIZED = "the time it was digitized"
    XMP_CREATED = "the file's creation date in XMP"

    @property
    def rank(self) -> int:
        return list(TimeSource).index(self)


@dataclass(frozen=True)
class CaptureTime:
    """What the clock on the wall showed. It never depends on this computer's zone."""

    wall: datetime
    source: TimeSource
    offset: int | None = None  # minutes east of UTC

    @property
    def seconds(self) -> float:
        return (self.wall - EPOCH).total_seconds()


def wall_time(seconds: float) -> datetime:
    return EPOCH + timedelta(seconds=seconds)


def years(seconds: Floats) -> Ints:
    return np.floor(seconds).astype("datetime64[s]").astype("datetime64[Y]").astype(np.int64) + 1970


def offset_text(minutes: int) -> str:
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def day_text(day: datetime) -> str:
    return f"{day.day} {day:%B} {day.year}"


def days_text(first: datetime, last: datetime) -> str:
    """'12 May 2024', '12–15 May 2024', '30 April – 2 May 2024'."""
    if first.date() == last.date():
        return day_text(first)
    if first.year != last.year:
        return f"{day_text(first)} – {day_text(last)}"
    if first.month != last.month:
        return f"{first.day} {first:%B} – {day_text(last)}"
    return f"{first.day}–{day_text(last)}"
