"""These benchmarks time books and movies: python -m tests.benchmarks.giving PHOTOS"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import av
from PIL import Image

from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.exporting import Wording, publish_as
from photodesk.presenting import book, headless, movie, pdf
from photodesk.presenting.papers import PAPERS
from tests.benchmarks.timing import beside, line, seconds
from tests.benchmarks.video import write_clip
from tests.libraries import add, found


def decode(path):
    with Image.open(path) as image:
        image.load()


def time_movie(name, library, photos, path):
    taken = seconds(
        publish_as, library, photos, path, Wording("Title"), partial(movie.write_movie, None), Job()
    )
    with av.open(path) as made:
        length = made.duration / 1e6
    line(name, f"{taken:.1f} s for {length:.0f} s, {length / taken:.2f} times as fast as it plays")


def main(photos):
    headless.prepare_painting()
    paths = sorted(path for path in photos.iterdir() if path.suffix.lower() == ".jpg")
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "library")) as library:
        add(library, *paths)
        stills, write = found(library), partial(pdf.write_pdf, partial(book.book, paper=PAPERS["a4"]))
        taken = seconds(publish_as, library, stills, Path(scratch, "a.pdf"), Wording("Title"), write, Job())
        line(
            f"A book of {len(stills)} photos",
            beside(taken, seconds(lambda: list(Job().each("", decode, paths)))),
        )
        time_movie("A movie of the photos", library, stills, Path(scratch, "a.mp4"))
        write_clip(Path(scratch, "clip.mp4"), "libx264", 30)
        add(library, Path(scratch, "clip.mp4"))
        time_movie("A movie of 1080p clips", library, found(library, "is:video") * 5, Path(scratch, "b.mp4"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
