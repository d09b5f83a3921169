"""Thumbnails and full pictures. These calls block, so views make them from threads of their own."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from photodesk.catalog.photos import Details
from photodesk.media.decoding import focus
from photodesk.media.decoding.pictures import (
    Measured,
    Thumbnail,
    embedded_preview,
    make_thumbnail,
    measure_thumbnails,
    read_pixels,
)
from photodesk.media.decoding.processes import Decoders
from photodesk.media.disk import verified
from photodesk.media.tags import read_tags
from photodesk.media.thumbnails import ThumbnailCache
from photodesk.model.errors import UnreadableFile
from photodesk.model.i18n import tr
from photodesk.model.photo import Box, Pixels, StoredFile, Tag
from photodesk.model.transform import Transform


class Pictures:
    def __init__(self, cache: ThumbnailCache, decoders: Decoders) -> None:
        self.cache, self._decoders = cache, decoders

    def thumbnail(self, digest: bytes, files: Iterable[StoredFile]) -> Thumbnail:
        if jpeg := self.cache.get(digest):
            return Thumbnail(jpeg, None)
        made = self._decoders.run(make_thumbnail, source_of(files))
        self.cache.put({digest: made.jpeg})
        return made

    def measure(self, photos: Sequence[Details]) -> list[Measured | UnreadableFile]:
        """Measure these photos' thumbnails, and make those that are missing."""
        cached = self.cache.get_all([photo.digest for photo in photos])
        sources = [cached.get(photo.digest) or verified(photo.files) for photo in photos]
        measured = iter(self._decoders.run_batch(measure_thumbnails, list(filter(None, sources))))
        results = [next(measured) if source else _gone() for source in sources]
        self.cache.put(
            {
                photo.digest: result.made.jpeg
                for photo, result in zip(photos, results, strict=True)
                if isinstance(result, Measured) and result.made
            }
        )
        return results

    def quick_preview(self, digest: bytes, files: Iterable[StoredFile]) -> bytes | None:
        """Return the file's embedded preview, to show while the photo has no thumbnail yet."""
        with suppress(UnreadableFile):
            return None if digest in self.cache else embedded_preview(source_of(files))
        return None

    def pixels(
        self, files: Iterable[StoredFile], side: int, transform: Transform, develop: bool = False
    ) -> Pixels:
        return self._decoders.run(read_pixels, source_of(files), side, transform, develop)

    def sharpness(self, files: Iterable[StoredFile], faces: list[Box]) -> float:
        return self._decoders.run(focus.sharpness, source_of(files), faces)

    def tags(self, files: Iterable[StoredFile]) -> list[Tag]:
        return self._decoders.run(read_tags, source_of(files))

    def close(self) -> None:
        self.cache.close()


def source_of(files: Iterable[StoredFile]) -> Path:
    """Return a copy that is still the photo. Another file at its path must not be shown or exported."""
    if path := verified(files):
        return path
    raise _gone()


def _gone() -> UnreadableFile:
    return UnreadableFile(tr("the file has been moved, changed or unplugged"))
