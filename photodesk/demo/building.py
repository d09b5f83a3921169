"""This module fills a library with a made-up family's photos."""

from contextlib import suppress
from pathlib import Path
from random import Random

from photodesk.demo.family import simulate_family
from photodesk.demo.photo import write_photo
from photodesk.library.core.jobs import Cancelled, Job
from photodesk.library.core.library import Library
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.importing import import_paths

NAMED_SHARE = 0.4


def make_demo(library: Library, job: Job, photos: int = 420, side: int = 1400) -> ImportReport:
    """Draw and import the photos. They lie in the library's folder, so that they are thrown away with it."""
    family = simulate_family(seed=9, photos=photos, people=22, years=3, with_people=0.7)
    folder, random = library.folder / "Made-up family", Random(1)
    named = [random.random() < NAMED_SHARE for _ in family.shots]

    def paint(number: int) -> Path:
        shot = family.shots[number]
        path = folder / f"{shot.wall:%Y}" / f"DEMO_{number + 1:04}.jpg"
        names = [family.names[person] for person in shot.people]
        library.decoders.run(write_photo, path, shot, names, named[number], side)
        return path

    with suppress(Cancelled):
        painted = list(job.each("Painting a made-up family", paint, list(range(photos))))
        return import_paths(library, {path.parent for path in painted}, job)
    return ImportReport(cancelled=True)
