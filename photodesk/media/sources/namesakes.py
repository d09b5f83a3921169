"""This source completes a video's time from its thumbnail file, or from the still of its shot."""

from contextlib import suppress
from pathlib import Path

from photodesk.media.companions import Folder
from photodesk.media.decoding.opening import open_media
from photodesk.media.metadata.values import zone_between
from photodesk.media.shot_names import shot_name
from photodesk.media.sources.protocol import MetadataSource
from photodesk.model.capture import MINUTE, TimeSource
from photodesk.model.claims import NO_CLAIMS, Source
from photodesk.model.photo import VIDEO_SUFFIXES, Companion, Metadata, Reading, Statement

_THUMBNAIL = ".thm"
_PICTURES = _THUMBNAIL, ".heic", ".jpg", ".jpeg"
_SAME_MOMENT = MINUTE / 2


class Namesakes(MetadataSource):
    name = Source.NAMESAKE

    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        if name[name.rfind(".") :].lower() not in VIDEO_SUFFIXES:
            return None
        picture = folder.cached(_pictures_by_shot).get(shot_name(name))
        return Companion(self, folder.path / picture) if picture else None

    def statement(self, photo: Reading, path: Path, companion: Companion) -> Statement | None:
        return Statement(self.name, path, [self.read(photo, path, companion)], NO_CLAIMS)

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        own = photo.own_time
        if path.suffix.lower() == _THUMBNAIL:
            found = _exif_of(path)
            return Metadata(times=found.times, position=found.position, camera=found.camera)
        # A phone stamps its clip in UTC and its still in local time. Only the same moment shows the zone.
        if own and own.utc and (still := _exif_of(path).taken) and still.source == TimeSource.EXIF:
            offset = zone_between(still.seconds, own.seconds, _SAME_MOMENT)
            if offset is not None and still.offset in (None, offset):
                return Metadata(times=[own.in_zone(offset)])
        return Metadata()


SOURCES = [Namesakes()]


def _pictures_by_shot(folder: Folder) -> dict[str, str]:
    """Return a picture for each shot. Its thumbnail wins over a still."""
    return {
        shot_name(name): name
        for suffix in reversed(_PICTURES)
        for key, name in folder.names.items()
        if key.endswith(suffix)
    }


def _exif_of(path: Path) -> Metadata:
    """Return nothing for a damaged picture, which is reported when it is read for its own sake."""
    with suppress(Exception), open_media(path) as media:
        return media.blocks["EXIF"]()
    return Metadata()
