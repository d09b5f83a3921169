"""This module merges the metadata of several sources, and decides which wins where they disagree."""

from dataclasses import replace
from datetime import UTC
from zoneinfo import ZoneInfo

from photodesk.media.metadata.values import MAX_OFFSET
from photodesk.media.metadata.vocabulary import is_nobody
from photodesk.model.capture import MINUTE, CaptureTime, TimeSource
from photodesk.model.claims import MARKS
from photodesk.model.photo import FoundName, Metadata, Position, Reading, Statement
from photodesk.model.text import MAX_NAME_LENGTH, tidy

_CLOCK_SLACK = 2  # Two clocks may differ by this many minutes and still tell the UTC offset.
_FILLS_IN_UTC = (TimeSource.SIDECAR, TimeSource.XMP, TimeSource.XMP_CREATED, TimeSource.IPTC)


def merge_statements(reading: Reading, statements: list[Statement]) -> Metadata:
    parts = [part for statement in statements for part in statement.parts]
    return merge(parts, reading.orientation, reading.duration or 0)


def merge(sources: list[Metadata], orientation: int, duration: float = 0) -> Metadata:
    """Merge the sources.

    The first source that has a value wins. Names, keywords and albums are the union of all.
    """
    merged = Metadata(names=_names(sources, orientation))
    for single in (
        "rating",
        "original_name",
        "title",
        "caption",
        "camera",
        "lens",
        "artist",
        "exposure",
        *MARKS,
    ):
        found = (getattr(source, single) for source in sources)
        setattr(merged, single, next((value for value in found if value is not None), None))
    if located := next((source for source in sources if source.position), None):
        merged.position, merged.position_doubtful = located.position, located.position_doubtful
    # Programs repeat the name of each face as a keyword, even where it only says that the face is unknown.
    markers = {clean(found.name) for source in sources for found in source.names if is_nobody(found.name)}
    merged.keywords = distinct(
        [word for source in sources for word in source.keywords if word not in markers]
    )
    # The most trusted source comes last, since a later path overrules an earlier one.
    paths = (tuple(distinct(list(path))) for source in reversed(sources) for path in source.keyword_paths)
    merged.keyword_paths = [path for path in paths if path]
    merged.albums = distinct([album for source in sources for album in source.albums])
    places = (place for source in sources for place in source.album_places)
    merged.album_places = [place._replace(path=tuple(map(clean, place.path))) for place in places]
    merged.reactions = [reaction for source in sources for reaction in source.reactions]
    if times := [time for source in sources for time in source.times]:
        where = None if merged.position_doubtful else merged.position
        merged.times = [_with_offset(_best(times), times, where, duration)]
    return merged


def zone_offset(position: Position, time: CaptureTime) -> int | None:
    """Return the minutes east of UTC that were in force at this place and time."""
    import tzfpy

    if not (name := tzfpy.get_tz(position.lon, position.lat)):
        return None
    zone = ZoneInfo(name)
    local = time.wall.replace(tzinfo=UTC).astimezone(zone) if time.utc else time.wall.replace(tzinfo=zone)
    offset = local.utcoffset()
    return None if offset is None else round(offset.total_seconds() / MINUTE)


def clean(text: str) -> str:
    return tidy(text[: 4 * MAX_NAME_LENGTH])[:MAX_NAME_LENGTH].strip()


def distinct(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(clean, texts))))


def _names(sources: list[Metadata], orientation: int) -> list[FoundName]:
    absent = {clean(name).casefold() for source in sources for name in source.absent}
    names: dict[str, FoundName] = {}
    for found in (found for source in sources for found in source.names):
        if (name := clean(found.name)) and name.casefold() not in absent and not is_nobody(name):
            first = names.get(name.casefold(), FoundName(name, found.source))
            names[name.casefold()] = first._replace(
                box=first.box or (found.box and found.box.oriented(orientation))
            )
    return list(names.values())


def _best(times: list[CaptureTime]) -> CaptureTime:
    ranked = sorted(times, key=lambda time: time.source.rank)
    best = ranked[0]
    # A bare date gives way to an exact time on that day, unless an organizer set it.
    if best.span and best.source != TimeSource.ORGANIZER:
        exact = (time for time in ranked if not time.span and 0 <= time.seconds - best.seconds < best.span)
        best = next((time for time in exact if not time.source.is_guess), best)
    # A sidecar often repeats the camera's time without its offset or fraction, or a video's without its UTC.
    same = [time for time in ranked if abs(time.seconds - best.seconds) < 1 and not time.span]
    if best.utc or best.span:
        return best
    instants = {time.source for time in same if time.utc}
    if best.source in _FILLS_IN_UTC and (
        (best.offset is None and TimeSource.VIDEO_HEADER in instants)
        or (best.offset == 0 and instants & {TimeSource.VIDEO_HEADER, TimeSource.ORGANIZER_FALLBACK})
    ):
        return replace(best, offset=None, utc=True)
    offsets = (time.offset for time in same if time.offset or time.source not in _FILLS_IN_UTC)
    offset = next((offset for offset in offsets if offset is not None), None)
    return replace(best, wall=max(time.wall for time in same), offset=offset)


def _with_offset(
    best: CaptureTime, times: list[CaptureTime], position: Position | None, duration: float
) -> CaptureTime:
    """Add the UTC offset to a time that has none recorded.

    The position's time zone gives it, unless a UTC clock shows that the camera was set to another.
    """
    if best.offset is not None or best.span:
        return best
    zone = position and zone_offset(position, best)
    others = [time for time in times if time.utc != best.utc and not time.span]
    for other in others:
        local, utc = (other, best) if best.utc else (best, other)
        # A video is named when it starts, and stamped when it ends.
        for apart in ((local.seconds - utc.seconds + lag) / MINUTE for lag in (0, duration)):
            offset = round(apart / 30) * 30
            plausible = zone is None or (other.source == TimeSource.GPS and (offset - zone) % 60 == 0)
            # Some cameras fill the GPS time with the local one, so a difference of zero says nothing.
            if plausible and 0 < abs(offset) <= MAX_OFFSET and abs(apart - offset) <= _CLOCK_SLACK:
                return best.in_zone(offset)
    return best if zone is None else best.in_zone(zone)
