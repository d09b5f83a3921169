"""These values say when a photo was taken, and these functions write times as text."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum

import numpy as np

from photodesk.model.arrays import Floats, Ints

EPOCH = datetime(1970, 1, 1)
MINUTE, HOUR, DAY = 60, 3600, 86400


class TimeSource(Enum):
    """This says where a time came from, with the most trusted first.

    Each value is shown to the user, with the name of the organizer in its braces.
    """

    USER = "your correction"
    ORGANIZER = "{}"  # The user may have set this time there, so it beats the camera's.
    SIDECAR = "the XMP sidecar"
    VIDEO = "the video's own date"
    EXIF = "the camera"
    XMP = "XMP in the file"
    IPTC = "IPTC in the file"
    EXIF_DIGITIZED = "the time it was digitized"
    XMP_CREATED = "the creation date in the file"
    VIDEO_HEADER = "the video's header"
    # This time counts only where the file has none. Its braces have a number since values must differ.
    ORGANIZER_FALLBACK = "{0}"
    FILE_NAME = "the file's name"
    PNG_CREATED = "when the PNG file was made"
    GPS = "the GPS clock"
    ORGANIZER_GUESS = "{}, which may only know when the file was made or sent"
    MODIFIED = "when the camera last wrote the file"
    FOLDER_NAME = "the folder's name"  # This is never stored, so it follows the folder when that is renamed.

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def is_guess(self) -> bool:
        return self.rank >= TimeSource.FILE_NAME.rank


_RANKS = {source: rank for rank, source in enumerate(TimeSource)}


@dataclass(frozen=True)
class CaptureTime:
    """This is the time that a clock on the wall showed. It never depends on this computer's zone."""

    wall: datetime
    source: TimeSource
    offset: int | None = None  # The offset is in minutes east of UTC.
    span: float = 0  # For a rough date, this is the number of seconds from `wall` to its end.
    utc: bool = False  # If this is true, only the instant is known, and `wall` is in UTC.
    organizer: str = ""  # This names the program that gave the time, if it came from one.

    @property
    def origin(self) -> str:
        """This says in words where the time came from."""
        return self.source.value.format(self.organizer)

    @property
    def stored_source(self) -> str:
        """The catalog stores this, such as 'EXIF' or 'ORGANIZER:Name'. `parse_source` reads it back."""
        return f"{self.source.name}:{self.organizer}" if self.organizer else self.source.name

    @property
    def seconds(self) -> float:
        return (self.wall - EPOCH).total_seconds()

    @property
    def is_guess(self) -> bool:
        return self.source.is_guess or self.span > DAY

    def in_zone(self, offset: int) -> "CaptureTime":
        shift = timedelta(minutes=offset if self.utc else 0)
        return replace(self, wall=self.wall + shift, offset=offset, utc=False)

    def __str__(self) -> str:
        return span_text(self.wall, self.span) if self.span else f"{day_text(self.wall)}, {self.wall:%H:%M}"


def parse_source(stored: str) -> tuple[TimeSource, str]:
    """Return the source and the organizer's name, which may be empty."""
    name, _, organizer = stored.partition(":")
    return TimeSource[name], organizer


def wall_time(seconds: float) -> datetime:
    return EPOCH + timedelta(seconds=seconds)


def years(seconds: Floats) -> Ints:
    return np.floor(seconds).astype("datetime64[s]").astype("datetime64[Y]").astype(np.int64) + 1970


def offset_text(minutes: int) -> str:
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def day_text(day: datetime) -> str:
    return f"{day.day} {day:%B} {day.year}"


def days_text(first: datetime, last: datetime) -> str:
    """Write a range of days, such as '12 May 2024', '12–15 May 2024' or '30 April – 2 May 2024'."""
    if first.date() == last.date():
        return day_text(first)
    if first.year != last.year:
        return f"{day_text(first)} – {day_text(last)}"
    if first.month != last.month:
        return f"{first.day} {first:%B} – {day_text(last)}"
    return f"{first.day}–{day_text(last)}"


def span_text(start: datetime, seconds: float) -> str:
    """Write a rough date in as few words as it takes, such as '1974', '1980–1985' or 'May 1974'."""
    end, last = start + timedelta(seconds=seconds), start + timedelta(seconds=seconds - 1)
    if start.day != 1 or end.day != 1 or start.date() == end.date():
        return days_text(start, last)
    form = "%Y" if start.month == end.month == 1 else "%B %Y"
    return "–".join(dict.fromkeys([f"{start:{form}}", f"{last:{form}}"]))


def duration_text(seconds: float) -> str:
    """Write a duration such as '0:07' or '1:02:03'."""
    minutes, rest = divmod(max(round(seconds), 1), MINUTE)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def period_text(start: float, end: float) -> str:
    first, last = wall_time(start), wall_time(end - 1)
    if start % DAY or end % DAY:
        return f"{days_text(first, last)}, {first:%H:%M}–{last:%H:%M}"
    return span_text(first, end - start)
