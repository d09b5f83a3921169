"""Thumbnails and full pictures. These calls block, so views make them from threads of their own."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from photodesk.catalog.database import DatabaseError
from photodesk.media.decoding.pictures import Thumbnail, embedded_preview, make_thumbnail, read_pixels
from photodesk.media.decoding.processes import Decoders
from photodesk.media.thumbnails import ThumbnailCache
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.photo import Pixels, StoredFile
from photodesk.model.words import tr


def present(files: Iterable[StoredFile]) -> Path | None:
    """A copy that is still there. Another size means another content, not to be shown as this photo."""
    for file in files:
        with suppress(OSError):
            if file.path.stat().st_size == file.size:
                return file.path
    return None


class Pictures:
    def __init__(self, cache: Path, decoders: Decoders) -> None:
        self.cache = ThumbnailCache(cache)
        self._decoders = decoders

    def thumbnail(self, digest: bytes, files: Iterable[StoredFile]) -> Thumbnail:
        try:
            if jpeg := self.cache.get(digest):
                return Thumbnail(jpeg, None)
            made = self._decoders.run(make_thumbnail, _source(files))
            self.cache.put(digest, made.jpeg)
        except DatabaseError as error:
            raise PhotodeskError(tr("Thumbnails cannot be stored: {}.", cause(error))) from error
        return made

    def stand_in(self, digest: bytes, files: Iterable[StoredFile]) -> bytes | None:
        """For a photo that has no thumbnail yet."""
        with suppress(DatabaseError, UnreadableFile):
            return None if digest in self.cache else embedded_preview(_source(files))
        return None

    def pixels(self, files: Iterable[StoredFile], side: int) -> Pixels:
        return self._decoders.run(read_pixels, _source(files), side)

    def close(self) -> None:
        self.cache.close()


def _source(files: Iterable[StoredFile]) -> Path:
    if path := present(files):
        return path
    raise UnreadableFile(tr("the file has been moved, changed or unplugged"))
