"""This module exports a story as one file, such as a web page, a book or a movie."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.pictures import source_of
from photodesk.library.core.reports import DocumentReport
from photodesk.library.exports.story import Slide, Story, Wording, story
from photodesk.media import stores
from photodesk.media.writing import gallery
from photodesk.media.writing.files import draft_in, publish, sweep
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem
from photodesk.model.text import shown

T = TypeVar("T")
_READ_AHEAD = 4  # A print-sized picture or a clip takes tens of megabytes.


class Publication:
    """A writer gets this, to learn what to write where, and to read the pictures."""

    def __init__(self, library: Library, photos: list[int], wording: Wording, draft: Path, job: Job) -> None:
        self.library, self.draft, self.job = library, draft, job
        self._photos, self._wording = photos, wording
        self.unreadable: dict[int, Problem] = {}

    def story(self) -> Story:
        """Tell the story, without the photos that have so far turned out to be unreadable."""
        readable = [photo for photo in self._photos if photo not in self.unreadable]
        return self.library.call(story, readable, self._wording)

    def read_each(
        self, stage: str, read: Callable[[int], T], slides: Sequence[Slide]
    ) -> Iterator[tuple[int, T]]:
        """Yield each slide's position with what is read for that position, but for the unreadable ones."""

        def attempt(at: int) -> T | Problem:
            try:
                return read(at)
            except UnreadableFile as error:
                record = slides[at].record
                path = record.files[0].path if record.files else Path(tr("photo {}", record.id))
                return Problem(path, cause(error))

        for at, result in enumerate(self.job.each(stage, attempt, list(range(len(slides))), _READ_AHEAD)):
            if isinstance(result, Problem):
                self.unreadable[slides[at].record.id] = result
            else:
                yield at, result
        if self.unreadable.keys() >= set(self._photos):
            raise PhotodeskError(tr("None of the photos could be read."))


Writer = Callable[[Publication], None]


def publish_as(
    library: Library, photos: list[int], path: Path, wording: Wording, write: Writer, job: Job
) -> DocumentReport:
    """Write the file. This blocks until it is done, and never overwrites another."""
    path = path.expanduser().absolute()
    with (report := DocumentReport()).recording(), draft_in(path.parent) as draft:
        publication = Publication(library, photos, wording, draft, job)
        stores.refuse_inside(path.parent)
        try:
            with suppress(FileExistsError):  # If a file is in the way, the first write says so more clearly.
                path.parent.mkdir(parents=True)
            sweep(path.parent)
            draft.touch()
            write(publication)
            report.copies.append(str(publish(draft, path)))
        except OSError as error:
            raise PhotodeskError(tr("{0} cannot be written: {1}.", shown(path), cause(error))) from error
        finally:
            report.skipped += publication.unreadable.values()
    return report


def write_page(publication: Publication, side: int = gallery.SIDE) -> None:
    told = publication.story()
    slides = told.slides

    def photo(at: int) -> gallery.GalleryPhoto:
        record = slides[at].record
        jpeg = publication.library.decoders.run(
            gallery.clean_jpeg, source_of(record.files), side, record.transform, record.original_size
        )
        return gallery.GalleryPhoto(jpeg, slides[at].aspect, slides[at].legend)

    photos = (made for _, made in publication.read_each(tr("Making the page"), photo, slides))
    gallery.write_page(publication.draft, told.title, told.dates, photos)
