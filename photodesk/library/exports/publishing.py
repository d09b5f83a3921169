"""This module exports a story as one file, such as a web page, a book or a movie."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.pictures import source_of
from photodesk.library.core.reports import DocumentReport
from photodesk.library.exports.story import Slide, Story, Wording, story
from photodesk.media import stores
from photodesk.media.decoding.processes import PARALLEL
from photodesk.media.writing import gallery
from photodesk.media.writing.files import draft_in, publish, sweep
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem
from photodesk.model.text import shown

T = TypeVar("T")


class Publication:
    """A writer gets this, to learn what to write where, and to read the pictures."""

    def __init__(self, library: Library, told: Story, draft: Path, job: Job) -> None:
        self.library, self.story, self.draft, self.job = library, told, draft, job
        self.unreadable: dict[int, Problem] = {}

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

        # Print-sized pictures and clips are large, so only a few are read ahead.
        for at, result in enumerate(self.job.each(stage, attempt, list(range(len(slides))), 2 * PARALLEL)):
            if isinstance(result, Problem):
                self.unreadable[slides[at].record.id] = result
            else:
                yield at, result
        if not self.story.without(set(self.unreadable)).chapters:
            raise PhotodeskError(tr("None of the photos could be read."))


Writer = Callable[[Publication], None]


def publish_as(
    library: Library, photos: list[int], path: Path, wording: Wording, write: Writer, job: Job
) -> DocumentReport:
    """Write the file. This blocks until it is done, and never overwrites another."""
    path = path.expanduser().absolute()
    with (report := DocumentReport()).recording(), draft_in(path.parent) as draft:
        publication = Publication(library, library.call(story, photos, wording), draft, job)
        stores.refuse_inside(path.parent)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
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
    slides = publication.story.slides

    def photo(at: int) -> gallery.GalleryPhoto:
        record = slides[at].record
        jpeg = publication.library.decoders.run(
            gallery.clean_jpeg, source_of(record.files), side, record.transform, record.original_size
        )
        return gallery.GalleryPhoto(jpeg, slides[at].aspect, slides[at].legend)

    photos = (made for _, made in publication.read_each(tr("Making the page"), photo, slides))
    gallery.write_page(publication.draft, publication.story.title, photos)
